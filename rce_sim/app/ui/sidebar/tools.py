"""What a click does, and which class or value it adds."""

from functools import partial

from rce_sim.app.ui.drawing import swatch_value
from rce_sim.app.ui.fields import Label, Swatch
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.transport_bar import command_button
from rce_sim.app.ui.widgets import Button
from rce_sim.numerals import exact
from rce_sim.render.space.ramp import ramp_colors
from rce_sim.render.theme import THEMES, ClassLook, class_looks

_SWATCHES = 8


def add_tools(rows: Rows) -> None:
    bench = rows.bench
    rows.heading("Click to")
    tools = ("add", "erase", "test", "inspect")
    for tool, rect in zip(tools, rows.cells(34, 4, 4.7, 4.2, 5.8), strict=True):
        rows.widgets.append(
            command_button(
                bench,
                tool,
                rect,
                text=tool.title(),
                selected=bench.tool == tool,
                enabled=bench.edits_allowed or tool in tools[2:],
            )
        )
    _add_swatches(rows)


def _add_swatches(rows: Rows) -> None:
    bench, palette = rows.bench, rows.bench.work.palette
    cells = rows.cells(32, *[1] * _SWATCHES, gap=3)
    page = _SWATCHES - (len(palette) > _SWATCHES)
    first = bench.label // page * page
    looks = class_looks(palette, bench.theme)
    data, graphed = bench.work.data, bench.camera.graph
    if not data.has_classes:  # in a map, each swatch is a value; in a graph, the click gives it
        colors, output = ramp_colors(THEMES[bench.theme]), bench.viewpoint.output
        looks = tuple(
            ClassLook(exact(swatch_value(data, output, n)), int(colors[n * 255 // 7]), "circle")
            for n in range(_SWATCHES * (not graphed))
        )
    for label, rect in zip(range(first, min(first + page, len(looks))), cells, strict=False):
        choose, chosen = (
            partial(bench.choose_class, label),
            bench.tool == "add" and bench.label == label,
        )
        look = looks[label]
        rows.widgets.append(
            Swatch(
                f"class-{label}",
                rect,
                choose,
                selected=chosen,
                class_look=look,
                rimmed=not data.has_classes,
                tip=f"Add samples of {'class' if data.classes else 'value'} {look.name[:40]}",
            )
        )
    if not looks:
        hint = "A click gives the input and the target"
        rows.widgets.append(Label("add-hint", cells[0].union(cells[-1]), hint, size=15, muted=True))
    if page < _SWATCHES:
        turn = partial(bench.choose_class, first + page if first + page < len(palette) else 0)
        rows.widgets.append(
            Button(
                "more-classes",
                cells[-1],
                turn,
                icon="pass-forward",
                look="bare",
                tip="More classes",
            )
        )
