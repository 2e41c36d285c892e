"""The one table of commands. Keys, buttons, tooltips and the help all read it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rce_sim.app.keys import spelled
from rce_sim.app.workbench import Workbench


class Command(NamedTuple):
    name: str
    label: str
    keys: tuple[str, ...]
    run: Callable[[Workbench], None]
    repeats: bool = False  # while its key is held

    @property
    def tip(self) -> str:
        return f"{self.label}  ({spelled(self.keys[0])})" if self.keys else self.label


def _flip(flag: str) -> Callable[[Workbench], None]:
    return lambda bench: setattr(bench, flag, not getattr(bench, flag))


def _record(suffix: str, turn: float = 0) -> Callable[[Workbench], None]:
    def record(bench: Workbench) -> None:
        if bench.guide:
            bench.studio.record_film(
                bench.guide.tour.film.restyled(theme=bench.theme), "Record the tour"
            )
        else:
            bench.studio.record(replace(bench.scene(), turn=turn), suffix)

    return record


# fmt: off
GROUPS = {
    "Play": (
        Command("play", "Play or pause", ("Space",), Workbench.toggle_play),
        Command("reverse", "Reverse direction", ("V",), lambda b: b.transport.reverse()),
        Command("replay", "Replay from the start", ("R",), lambda b: b.transport.restart()),
        Command("less", "Slower", ("−",), lambda b: b.transport.change_speed(-1)),
        Command("more", "Faster", ("+",), lambda b: b.transport.change_speed(1)),
        Command("speed", "Back to normal speed", (), lambda b: setattr(b.transport, "speed", 1.0)),
        Command("loop", "Loop this pass, or stop", ("L",), lambda b: b.transport.toggle_loop()),
        Command("start", "Go to the start", ("Home",), lambda b: b.transport.jump(0)),
        Command("end", "Learn at once", ("End",), lambda b: b.transport.jump(float("inf"))),
    ),
    "Step": (
        Command("step-forward", "Next event", ("→", "PageDown"),
                lambda b: b.step(1), repeats=True),
        Command("step-back", "Previous event", ("←", "PageUp"),
                lambda b: b.step(-1), repeats=True),
        Command("sample-forward", "Next sample", ("Ctrl+→",),
                lambda b: b.transport.step_sample(1), repeats=True),
        Command("sample-back", "Previous sample", ("Ctrl+←",),
                lambda b: b.transport.step_sample(-1), repeats=True),
        Command("pass-forward", "Next pass", ("Shift+→",),
                lambda b: b.transport.jump_pass(1), repeats=True),
        Command("pass-back", "Previous pass", ("Shift+←",),
                lambda b: b.transport.jump_pass(-1), repeats=True),
    ),
    "Edit": (
        Command("undo", "Undo", ("Ctrl+Z",), lambda b: b.editor.undo(), repeats=True),
        Command("redo", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"),
                lambda b: b.editor.redo(), repeats=True),
        Command("shuffle", "Shuffle the order", ("S",), Workbench.shuffle),
        Command("clear", "Start an empty canvas", (), lambda b: b.editor.edit(b.work.cleared())),
        Command("open", "Open data or a run", ("Ctrl+O",), lambda b: b.filing.ask_to_open()),
        Command("columns", "Choose features and target", ("Ctrl+K",),
                lambda b: b.filing.pick_columns()),
        Command("save", "Save the run", ("Ctrl+S",), lambda b: b.filing.ask_to_save(".rce")),
        Command("save-samples", "Save the samples", ("Ctrl+Shift+S",),
                lambda b: b.filing.ask_to_save(".csv")),
    ),
    "Show": (
        Command("present", "Present", ("Ctrl+P",), Workbench.toggle_presenting),
        Command("compare", "Pin this run to compare", ("C",), Workbench.toggle_comparison),
        Command("blank", "Blank the screen", ("B", "."), _flip("blank")),
        Command("next-chapter", "Next chapter of a tour", ("↓",), lambda b: b.skip_chapter(1)),
        Command("previous-chapter", "Previous chapter", ("↑",), lambda b: b.skip_chapter(-1)),
        Command("record-mp4", "Record a video", ("Ctrl+R",), _record(".mp4")),
        Command("record-turning", "Record a video that turns slowly", (), _record(".mp4", turn=8)),
        Command("record-webm", "Record a web video", (), _record(".webm")),
        Command("record-gif", "Record a looping GIF", (), _record(".gif")),
        Command("record-png", "Save this moment as a still", (), _record(".png")),
        Command("record-live", "Record live, or stop", ("Ctrl+L",),
                lambda b: b.studio.toggle_live()),
        Command("screenshot", "Screenshot", ("F12",), lambda b: b.studio.screenshot(b.scene())),
    ),
    "Tools": (
        Command("add", "Add, spray or move samples", ("A",), lambda b: b.choose_tool("add")),
        Command("erase", "Erase samples", ("E",), lambda b: b.choose_tool("erase")),
        Command("test", "Test with a probe", ("P",), lambda b: b.choose_tool("test")),
        Command("inspect", "Pin a neuron, or pan", ("I",), lambda b: b.choose_tool("inspect")),
        Command("marks", "Mark ambiguity and errors", ("M",), Workbench.switch_marks),
    ),
    "View": (
        Command("fit", "Fit everything into view", ("Z",), Workbench.fit),
        Command("numbers", "Number samples and neurons", ("D",), Workbench.switch_numbers),
        Command("next-view", "Turn to the next view", ("N",), lambda b: b.viewpoint.next_view()),
        Command("slice", "Slice or projection", ("X",), lambda b: b.viewpoint.switch_slice()),
        Command("slice-nearer", "Move the slice nearer", ("Ctrl+↑",),
                lambda b: b.viewpoint.nudge_slice(1), repeats=True),
        Command("slice-farther", "Move the slice farther", ("Ctrl+↓",),
                lambda b: b.viewpoint.nudge_slice(-1), repeats=True),
        Command("next-output", "Show the next target", ("O",),
                lambda b: b.show_output(b.overlays.output + 1)),
    ),
    "Window": (
        Command("sidebar", "Show or hide the sidebar", ("Tab",), _flip("showing_sidebar")),
        Command("fullscreen", "Full screen", ("F", "F11"), _flip("fullscreen")),
        Command("slideshow", "Full screen, or resume a tour", ("F5",), Workbench.start_show),
        Command("escape", "Close, cancel or leave", ("Esc",), Workbench.escape),
        Command("theme", "Dark or light", ("T",), Workbench.switch_theme),
        Command("help", "Help", ("?", "F1"), _flip("showing_help")),
        Command("stats", "Frame times", ("F3",), _flip("showing_stats")),
        Command("quit", "Quit", ("Ctrl+Q",), _flip("closing")),
    ),
}
# fmt: on
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys}
_NOT_IN_A_TOUR = {command.name for command in GROUPS["Edit"]} | {"present", "compare", "sidebar"}
_TAKING_OVER = {
    command.name for group in ("Play", "Step", "Tools", "View") for command in GROUPS[group]
}
_TAKING_OVER -= {"play", "less", "more", "speed", "step-forward", "step-back"}


def unavailable(bench: Workbench) -> frozenset[str]:
    return frozenset(_NOT_IN_A_TOUR if bench.guide else {"next-chapter", "previous-chapter"})


def execute(bench: Workbench, command: Command) -> None:
    if command.name in unavailable(bench) and not bench.blank:
        return
    if bench.blank and command.name not in ("quit", "record-live"):
        bench.blank = False  # any key brings the picture back, and does no more
        return
    if command.name in _TAKING_OVER:
        bench.take_over()
    command.run(bench)
