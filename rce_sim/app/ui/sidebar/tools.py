"""What a click does, and which class or value it adds."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from rce_sim.app.ui.drawing import SWATCHES, swatch_value
from rce_sim.app.ui.fields import Label, Swatch
from rce_sim.app.ui.menus import command_button
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.widgets import Button
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.numerals import exact
from rce_sim.render.space.ramp import ramp_colors
from rce_sim.render.theme import THEMES, ClassLook, class_looks


def add_tools(rows: Rows) -> None:
    bench = rows.bench
    rows.start_section()
    rows.heading("tools", gettext("Click to"))
    texts = {
        "add": gettext("Add"),
        "erase": gettext("Erase"),
        "test": gettext("Test"),
        "inspect": gettext("Inspect"),
    }
    usable = _usable_tools(bench)
    lit = bench.view.tool if bench.view.tool in usable else "test"  # which a click then does
    for (tool, text), rect in zip(texts.items(), rows.cells_for(34, *texts.values()), strict=True):
        enabled = tool in usable
        selected = enabled and tool == lit
        button = command_button(bench, tool, rect, text=text, selected=selected, enabled=enabled)
        rows.widgets.append(button)
    cells = rows.cells(32, *[1] * SWATCHES, gap=3)
    if "add" in usable:
        _add_swatches(rows, cells)


def _usable_tools(bench: Workbench) -> list[str]:
    if bench.player.quiz.shown:  # a click gives an answer
        return []
    if bench.edits_allowed:
        return ["add", "erase", "test", "inspect"]
    return ["test", "inspect"]


def _swatch_looks(bench: Workbench) -> Sequence[ClassLook]:
    """Returns a look for each class or, for a numeric target, for each value on offer."""
    current = bench.document.current
    data = current.data
    if data.has_classes:
        # Those in use and one more, so that the next class is always on offer.
        last = max(int(data.labels.max(initial=0)) + 1, bench.view.label)
        return class_looks(current.palette, bench.window.theme)[: last + 1]
    if bench.view.camera.graph:  # the click gives the value
        return []
    colors = ramp_colors(THEMES[bench.window.theme])
    looks = []
    for swatch in range(SWATCHES):
        value = swatch_value(data, bench.view.output_of(data), swatch)
        color = colors[swatch * 255 // (SWATCHES - 1)]
        looks.append(ClassLook(exact(value), int(color), "circle"))
    return looks


def _add_swatches(rows: Rows, cells: list[Rect]) -> None:
    view = rows.bench.view
    current = rows.bench.document.current
    looks = _swatch_looks(rows.bench)
    has_pages = len(looks) > SWATCHES
    page_size = SWATCHES - 1 if has_pages else SWATCHES  # the last cell turns the page
    first = view.label // page_size * page_size
    next_page = first + page_size
    if current.data.classes:
        tip = gettext("Add samples of class {name}")
    else:
        tip = gettext("Add samples of value {name}")
    for label, rect in zip(range(first, min(next_page, len(looks))), cells, strict=False):
        rows.widgets.append(
            Swatch(
                f"class-{label}",
                rect,
                partial(view.choose_class, label),
                selected=view.tool == "add" and view.label == label,
                class_look=looks[label],
                rimmed=not current.data.has_classes,
                tip=tip.format(name=current.data.shown(looks[label].name)[:40]),
            )
        )
    if not looks:
        hint = gettext("A click gives the input and the target")
        rows.widgets.append(Label("add-hint", cells[0].union(cells[-1]), hint, size=15, muted=True))
    if has_pages:
        turn = partial(view.choose_class, next_page if next_page < len(looks) else 0)
        tip = gettext("More classes")
        rows.widgets.append(
            Button("more-classes", cells[-1], turn, icon="pass-forward", look="bare", tip=tip)
        )
