"""How the network at the playhead does, on its training samples and on new ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from rce_sim.app.commands import COMMANDS
from rce_sim.app.document.document import Document
from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.menus import Item, command_button, menu_button
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.widgets import Button, Style
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.log.scores import Scores
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Board
from rce_sim.render.pane import Context
from rce_sim.study.scoring import FEWEST_TO_FOLD
from rce_sim.study.testing import NO_TEST
from rce_sim.view.new_samples import why_no_new_samples, why_no_shade
from rce_sim.view.scores import MISSING, Cells, method_text
from rce_sim.view.story import has_best_guess, score_cells, story_of

_FIGURE_ROW = 23  # units
_COLUMNS = (1.38, 1, 1)
_HELD_OUT = 0.3


class _Switch(NamedTuple):
    command: str
    text: str
    is_on: bool
    about: str
    why_not: str = ""  # a sentence, if it is unavailable

    @property
    def is_lit(self) -> bool:
        return self.is_on and not self.why_not


@dataclass
class _Fold(Button):
    """A heading with an arrow, which is `selected` while its section is open."""

    summary: str = ""

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        ink = theme.text if hot else theme.secondary
        left, y = self.rect.midleft
        width = board.text(self.text.upper(), px.font(15, "bold"), ink, (left, y))
        arrow = sprites.shape("close-menu" if self.selected else "open-menu", 12 * px.unit, ink)
        board.stamp(arrow, (left + width + px(13), y))
        board.text(self.summary, px.font(17), ink, self.rect.midright, "right")


def score_height(context: Context) -> int:
    """Of its figures, in units. They have their room even while folded, so that nothing moves."""
    return _FIGURE_ROW * len(story_of(context.run).score_rows())


def _is_open(bench: Workbench) -> bool:
    """Until the user says otherwise, it is open for their own table, if that can be scored."""
    if bench.window.showing_score is not None:
        return bench.window.showing_score
    current = bench.document.current
    has_new_samples = len(current.data) >= FEWEST_TO_FOLD or bool(current.data.test)
    return current.is_users_table and has_new_samples


def add_score(rows: Rows, context: Context, dragging: bool) -> None:
    bench, scores = rows.bench, context.scene.scores
    is_open = _is_open(bench)
    is_moving = dragging or bench.player.transport.playing
    cells = score_cells(context.run, scores, context.animation.scored, exact=not is_moving)
    rows.start_section()
    title, training, new = rows.cells(30, *_COLUMNS)
    rows.skip(-3)
    fold = _Fold(
        "score-fold",
        title,
        partial(bench.window.show_score, not is_open),
        gettext("Score"),
        selected=is_open,
        tip=gettext("Every figure on training and new samples, and where the errors are"),
    )
    if is_open:
        items = partial(_test_items, bench.document)
        rows.widgets += [
            fold,
            Label("heading-training", training, gettext("training"), muted=True, align="right"),
            menu_button(
                bench,
                "test-menu",
                new,
                items,
                text=gettext("new"),
                margin=9,
                tip=_about_new(scores),
            ),
        ]
        _add_figures(rows, context, cells)
    else:
        first = next(iter(cells.values()))
        summary = "" if first.new == MISSING else gettext("new {value}").format(value=first.new)
        rows.widgets.append(replace(fold, rect=title.union(new), summary=summary))
    switches = _switches(context)
    if is_open or any(switch.is_lit for switch in switches):
        _add_switches(rows, switches)


def _add_figures(rows: Rows, context: Context, cells: dict[str, Cells]) -> None:
    about_new = _about_new(context.scene.scores)
    for name, (words, tip) in story_of(context.run).score_rows().items():
        title, training, new = rows.cells(22, *_COLUMNS)
        rows.skip(-5)
        on_training, on_new = cells[name]
        rows.widgets += [
            Label(f"{name}-label", title, words, muted=True, tip=tip),
            Label(name, training, on_training, "mono", muted=True, align="right", tip=tip),
            Label(f"new-{name}", new, on_new, "mono", align="right", tip=about_new),
        ]
    rows.skip(5)


def _about_new(scores: Scores | None) -> str:
    if scores is None:
        return gettext("The score on new samples is being worked out.")
    return method_text(scores.new) if scores.new else scores.why_none


def _test_items(document: Document) -> list[Item]:
    data = document.current.data
    choose = document.opener.choose_test
    is_held_out = bool(data.test and data.test.rows)
    is_none = bool(data.test and not len(data.test.samples))
    is_file = bool(data.test) and not is_held_out and not is_none
    choices: list[tuple[str, str, Callable[[], None], bool]] = [
        ("usual", gettext("Fresh, or cross-validated"), partial(choose, None), not data.test),
        ("share", gettext("Hold out 30%"), partial(choose, _HELD_OUT), is_held_out),
        ("file", gettext("From a table…"), document.opener.ask_for_test, is_file),
        ("none", gettext("None"), partial(choose, NO_TEST), is_none),
    ]
    return [
        Item(f"test-{name}", action, text, selected=selected, enabled=len(data) > 0)
        for name, text, action, selected in choices
    ]


def _add_switches(rows: Rows, switches: list[_Switch]) -> None:
    """One row for what can be laid over the input space."""
    cells = rows.cells_for(30, *(switch.text for switch in switches))
    for switch, cell in zip(switches, cells, strict=True):
        name, why_not = switch.command, switch.why_not
        button = command_button(
            rows.bench, name, cell, text=switch.text, selected=switch.is_lit, enabled=not why_not
        )
        tip = gettext("{command}  ({key})").format(command=switch.about, key=COMMANDS[name].keys[0])
        rows.widgets.append(replace(button, tip=why_not or tip))


def _switches(context: Context) -> list[_Switch]:
    scene, overlays = context.scene, context.scene.overlays
    about_new = gettext(
        "Shows the new samples, hollow, and marks those that are missed. Under cross-validation, "
        "it marks the training samples that were missed when left out. Hover one to see why."
    )
    why_not = why_no_new_samples(scene)
    new = _Switch("new-samples", gettext("New samples"), overlays.new_samples, about_new, why_not)
    if not context.run.data.has_classes:
        about_new = gettext("Shows the new samples, hollow. Hover one to see what is predicted.")
        return [new._replace(about=about_new)]

    about_marks = gettext("Frames each training sample that is not yet classified correctly.")
    marks = _Switch("marks", gettext("Errors"), overlays.mark_errors, about_marks)
    if not any(has_best_guess(run) for run in scene.runs):
        return [marks, new]

    about_marks = gettext(
        "Hatches the ambiguous regions, and frames each training sample that is not yet "
        "classified correctly."
    )
    about_guess = gettext(
        "Shades the whole plane, faintly, by the class of the neuron with the least d / r."
    )
    why_not = why_no_shade(scene)
    guess = _Switch("guess", gettext("Best guess"), overlays.best_guess, about_guess, why_not)
    return [marks._replace(about=about_marks), new._replace(text=gettext("New")), guess]
