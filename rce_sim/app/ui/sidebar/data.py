"""The built-in sets, the columns in use, and the buttons that open, save and undo."""

from functools import partial

from rce_sim.app.commands import COMMANDS
from rce_sim.app.ui.fields import Dropdown, Thumbnail
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.ui.transport_bar import command_button
from rce_sim.app.ui.widgets import Button
from rce_sim.data.builtin import BUILT_IN
from rce_sim.numerals import counted, listed


def add_data(rows: Rows) -> None:
    bench, editor = rows.bench, rows.bench.editor
    rows.heading("Data")
    tiles = rows.cells(40, *[1] * 6, gap=4) + rows.cells(40, *[1] * 6, gap=4)
    for name, rect in zip(BUILT_IN, tiles, strict=True):
        choose, chosen = partial(bench.choose_set, name), bench.work.data.name == name
        tip = f"The built-in set “{name}”"
        rows.widgets.append(
            Thumbnail(name, rect, choose, name, selected=chosen, theme=bench.theme, tip=tip)
        )
    _add_columns(rows)
    opening, saving = rows.cells(34, 1, 1)
    shuffle, blank, undo, redo = rows.cells(34, 2.1, 1.8, 1, 1)
    rows.widgets += [
        command_button(bench, "clear", blank, text="Clear"),
        command_button(bench, "open", opening, text="Open…"),
        Button(
            "save-menu",
            saving,
            partial(bench.open_menu, "save"),
            "Save…",
            tip="Save the run or the samples",
        ),
        command_button(bench, "shuffle", shuffle, text="Shuffle", enabled=len(bench.work.data) > 1),
        command_button(bench, "undo", undo, icon="undo", enabled=editor.can_undo),
        command_button(bench, "redo", redo, icon="redo", enabled=editor.can_redo),
    ]
    rows.command_menu(
        "save", saving, {"save": "The run (.rce)", "save-samples": "The samples (.csv)"}
    )


def _add_columns(rows: Rows) -> None:
    bench = rows.bench
    data = bench.work.data
    inputs = ", ".join(data.features)
    inputs = inputs if len(inputs) < 18 else counted(len(data.features), "feature")
    inputs = f"{len(data.features):,} standardized" if data.scaling else inputs
    roles = f"{inputs} → {', '.join(data.targets)}"
    tip = f"{COMMANDS['columns'].tip}. Now: {listed(data.features)} → {listed(data.targets)}"
    rows.widgets.append(
        Dropdown("columns", rows.cells(30, 1)[0], bench.filing.pick_columns, roles, tip=tip)
    )
