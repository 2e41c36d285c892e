"""The one table of commands. Keys, buttons, tooltips and the help all read it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rce_sim.app.keys import spelled
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext, gettext_noop


class Command(NamedTuple):
    name: str
    label: str
    keys: tuple[str, ...]
    run: Callable[[Workbench], None]
    repeats: bool = False  # while its key is held

    @property
    def tip(self) -> str:
        label = gettext(self.label)
        if not self.keys:
            return label
        return gettext("{command}  ({key})").format(command=label, key=spelled(self.keys[0]))


def _record(suffix: str, turn: float = 0) -> Callable[[Workbench], None]:
    def record(bench: Workbench) -> None:
        if bench.player.tour:
            bench.recorder.record_tour(bench.player.tour.tour, bench.window.theme, suffix)
        else:
            scene = bench.view.follower.filmed(bench.scene())
            bench.recorder.record(replace(scene, turn=turn), suffix)

    return record


def _record_tour(suffix: str) -> Callable[[Workbench], None]:
    def record(bench: Workbench) -> None:
        if player := bench.lecture.tour:
            bench.recorder.record_tour(player.tour, bench.window.theme, suffix)

    return record


# fmt: off
GROUPS = {
    gettext_noop("Play"): (
        Command("play", gettext_noop("Play or pause"), ("Space",), Workbench.toggle_play),
        Command("reverse", gettext_noop("Reverse direction"), ("V",),
                lambda b: b.player.transport.reverse()),
        Command("replay", gettext_noop("Replay from the start"), ("R",),
                lambda b: b.player.transport.restart()),
        Command("slower", gettext_noop("Slower"), ("−",),
                lambda b: b.player.transport.change_speed(-1)),
        Command("faster", gettext_noop("Faster"), ("+",),
                lambda b: b.player.transport.change_speed(1)),
        Command("loop", gettext_noop("Loop this pass, or stop"), ("L",),
                lambda b: b.player.transport.toggle_loop()),
        Command("start", gettext_noop("Go to the start"), ("Home",),
                lambda b: b.player.transport.jump(0)),
        Command("end", gettext_noop("Learn at once"), ("End",),
                lambda b: b.player.transport.jump(float("inf"))),
    ),
    gettext_noop("Step"): (
        Command("step-forward", gettext_noop("Next event"), ("→", "PageDown"),
                lambda b: b.step(1), repeats=True),
        Command("step-back", gettext_noop("Previous event"), ("←", "PageUp"),
                lambda b: b.step(-1), repeats=True),
        Command("sample-forward", gettext_noop("Next sample"), ("Ctrl+→",),
                lambda b: b.player.transport.step_sample(1), repeats=True),
        Command("sample-back", gettext_noop("Previous sample"), ("Ctrl+←",),
                lambda b: b.player.transport.step_sample(-1), repeats=True),
        Command("pass-forward", gettext_noop("Next pass"), ("Shift+→",),
                lambda b: b.player.transport.jump_pass(1), repeats=True),
        Command("pass-back", gettext_noop("Previous pass"), ("Shift+←",),
                lambda b: b.player.transport.jump_pass(-1), repeats=True),
    ),
    gettext_noop("Quiz"): (
        Command("quiz", gettext_noop("Ask what happens next, or stop"), ("Q",),
                lambda b: b.quizmaster.toggle()),
        Command("answer-1", gettext_noop("Give the first answer"), ("1",),
                lambda b: b.quizmaster.answer(0)),
        Command("answer-2", gettext_noop("Give the second"), ("2",),
                lambda b: b.quizmaster.answer(1)),
        Command("answer-3", gettext_noop("Give the third"), ("3",),
                lambda b: b.quizmaster.answer(2)),
    ),
    gettext_noop("Edit"): (
        Command("undo", gettext_noop("Undo"), ("Ctrl+Z",),
                lambda b: b.document.history.undo(), repeats=True),
        Command("redo", gettext_noop("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"),
                lambda b: b.document.history.redo(), repeats=True),
        Command("shuffle", gettext_noop("Shuffle the order"), ("S",), Workbench.shuffle),
        Command("clear", gettext_noop("Start an empty canvas"), (), lambda b: b.document.clear()),
        Command("open", gettext_noop("Open data, a run or a tour"), ("Ctrl+O",),
                lambda b: b.document.opener.ask_to_open()),
        Command("columns", gettext_noop("Choose features and target"), ("Ctrl+K",),
                lambda b: b.document.opener.choose_columns()),
        Command("rename", gettext_noop("Rename classes and axes"), ("F2",),
                lambda b: b.document.renamer.open()),
        Command("save", gettext_noop("Save the run"), ("Ctrl+S",),
                lambda b: b.document.saver.ask_to_save_run()),
        Command("save-samples", gettext_noop("Save the samples"), ("Ctrl+Shift+S",),
                lambda b: b.document.saver.ask_to_save_samples()),
    ),
    gettext_noop("Show"): (
        Command("present", gettext_noop("Present"), ("Ctrl+P",),
                lambda b: b.window.toggle_presenting()),
        Command("compare", gettext_noop("Pin this run to compare"), ("C",),
                Workbench.toggle_comparison),
        Command("blank", gettext_noop("Blank the screen"), ("B", "."),
                lambda b: b.window.toggle_blank()),
        Command("next-chapter", gettext_noop("Next chapter of a tour"), ("↓",),
                lambda b: b.lecture.skip_chapter(1)),
        Command("previous-chapter", gettext_noop("Previous chapter"), ("↑",),
                lambda b: b.lecture.skip_chapter(-1)),
        Command("chapters", gettext_noop("List the chapters"), ("J",),
                lambda b: b.lecture.toggle_chapter_list()),
        Command("what-if", gettext_noop("From tour to workbench, or back"), ("Y",),
                lambda b: b.lecture.toggle_workbench()),
        Command("record-tour", gettext_noop("Record the tour"), (), _record_tour(".mp4")),
        Command("record-tour-html", gettext_noop("Record the tour as a web page"), (),
                _record_tour(".html")),
        Command("record-slides", gettext_noop("Save one still for each step of the tour"), (),
                _record_tour(".png")),
        Command("record-mp4", gettext_noop("Record a video"), ("Ctrl+R",), _record(".mp4")),
        Command("record-turning", gettext_noop("Record a video that turns slowly"), (),
                _record(".mp4", turn=8)),
        Command("record-webm", gettext_noop("Record a web video"), (), _record(".webm")),
        Command("record-gif", gettext_noop("Record a looping GIF"), (), _record(".gif")),
        Command("record-html", gettext_noop("Record a web page"), (), _record(".html")),
        Command("record-png", gettext_noop("Save this moment as a still"), (), _record(".png")),
        Command("record-live", gettext_noop("Record live, or stop"), ("Ctrl+L",),
                lambda b: b.recorder.toggle_live()),
        Command("screenshot", gettext_noop("Screenshot"), ("F12",),
                lambda b: b.recorder.screenshot(b.scene())),
    ),
    gettext_noop("Tools"): (
        Command("add", gettext_noop("Add, spray or move samples"), ("A",),
                lambda b: b.view.choose_tool("add")),
        Command("erase", gettext_noop("Erase samples"), ("E",),
                lambda b: b.view.choose_tool("erase")),
        Command("test", gettext_noop("Test with a probe"), ("P",),
                lambda b: b.view.choose_tool("test")),
        Command("inspect", gettext_noop("Pin a neuron, or pan"), ("I",),
                lambda b: b.view.choose_tool("inspect")),
        Command("marks", gettext_noop("Mark ambiguity and errors"), ("M",),
                lambda b: b.view.toggle_marks()),
        Command("new-samples", gettext_noop("Show new samples"), ("H",),
                Workbench.toggle_new_samples),
        Command("guess", gettext_noop("Shade the best guess"), ("G",), Workbench.toggle_best_guess),
    ),
    gettext_noop("View"): (
        Command("fit", gettext_noop("Fit everything into view"), ("Z",), lambda b: b.view.fit()),
        Command("follow", gettext_noop("Follow the action"), ("Shift+F",),
                Workbench.toggle_follow),
        Command("numbers", gettext_noop("Number samples and neurons"), ("D",),
                lambda b: b.view.toggle_numbers()),
        Command("next-view", gettext_noop("Turn to the next view"), ("N",),
                lambda b: b.view.next_view()),
        Command("slice", gettext_noop("Slice or projection"), ("X",), Workbench.toggle_slice),
        Command("slice-nearer", gettext_noop("Move the slice nearer"), ("Ctrl+↑",),
                lambda b: b.view.nudge_slice(1), repeats=True),
        Command("slice-farther", gettext_noop("Move the slice farther"), ("Ctrl+↓",),
                lambda b: b.view.nudge_slice(-1), repeats=True),
        Command("distances", gettext_noop("True distances from a neuron"), ("W",),
                Workbench.toggle_distances),
        Command("next-output", gettext_noop("Show the next target"), ("O",),
                lambda b: b.view.next_output()),
        Command("confusion", gettext_noop("Curves or confusion matrix"), ("K",),
                lambda b: b.window.swap_chart()),
    ),
    gettext_noop("Window"): (
        Command("sidebar", gettext_noop("Show or hide the sidebar"), ("Tab",),
                lambda b: b.window.toggle_sidebar()),
        Command("fullscreen", gettext_noop("Full screen"), ("F", "F11"),
                lambda b: b.window.toggle_fullscreen()),
        Command("slideshow", gettext_noop("Full screen, or resume a tour"), ("F5", "Shift+F5"),
                Workbench.start_slideshow),
        Command("escape", gettext_noop("Close, cancel or leave"), ("Esc",), Workbench.escape),
        Command("theme", gettext_noop("Dark or light"), ("T",), lambda b: b.window.toggle_theme()),
        Command("help", gettext_noop("Help"), ("?", "F1"), lambda b: b.window.toggle_help()),
        Command("stats", gettext_noop("Frame times"), ("F3",), lambda b: b.window.toggle_stats()),
        Command("quit", gettext_noop("Quit"), ("Ctrl+Q",), lambda b: b.window.quit()),
    ),
}
# fmt: on
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys}
_EDITS = frozenset(command.name for command in GROUPS["Edit"])
_NOT_IN_A_TOUR = _EDITS | {"present", "compare", "sidebar", "quiz"}
_ONLY_IN_A_TOUR = frozenset({"next-chapter", "previous-chapter", "chapters"})
_PAUSING_A_TOUR = {
    command.name for group in ("Play", "Step", "Tools", "View") for command in GROUPS[group]
}
_PAUSING_A_TOUR -= {"play", "slower", "faster", "step-forward", "step-back", "follow"}


def unavailable(bench: Workbench) -> frozenset[str]:
    if bench.player.tour:
        return _NOT_IN_A_TOUR
    return _ONLY_IN_A_TOUR if bench.lecture.waiting else _ONLY_IN_A_TOUR | {"what-if"}


def execute(bench: Workbench, command: Command) -> None:
    if command.name in unavailable(bench) and not bench.window.blank:
        if command.name == "quiz":
            bench.quizmaster.refuse_in_tour()
        return
    if bench.window.blank and command.name not in ("quit", "record-live"):
        bench.window.unblank()  # any key brings the picture back, and does no more
        return
    if command.name in _PAUSING_A_TOUR:
        bench.player.pause_tour()
    command.run(bench)
