"""The built-in sets, the columns in use, and what else can be done with the samples."""

from functools import partial

from pygame import Rect

from rce_sim.app.commands import COMMANDS
from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.ui.fields import Dropdown, Thumbnail
from rce_sim.app.ui.menus import Item, command_button, command_item
from rce_sim.app.ui.sidebar.draw import draw_item
from rce_sim.app.ui.sidebar.rows import Rows
from rce_sim.app.workbench import Workbench
from rce_sim.data.builtin import BUILT_IN, OPENING_FEATURES
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import listed

_TILES_ACROSS, _TILES_DOWN = 5, 3


def data_height(current: Snapshot) -> int:
    """Of the row that is not always there, in units."""
    return 36 if _shows_columns(current) else 0


def add_data(rows: Rows) -> Rect:
    """Returns the place of the sets' tiles."""
    bench, document = rows.bench, rows.bench.document
    heading = rows.heading("data", gettext("Data"))
    tip = gettext("Vary, shuffle, clear, rename or save the samples")
    more = rows.add_more("data-menu", heading, partial(_data_items, bench), tip)
    _add_undo(rows, left_of=more)

    tiles = []
    for _ in range(_TILES_DOWN):
        tiles += rows.cells(46, *[1] * _TILES_ACROSS, gap=5)
    for name, rect in zip(BUILT_IN, tiles, strict=False):
        rows.widgets.append(
            Thumbnail(
                name,
                rect,
                partial(document.choose_set, name),
                name,
                selected=document.current.data.name == name,
                theme=bench.window.theme,
                tip=gettext("The built-in set “{name}”").format(name=name),
            )
        )
    spare = tiles[len(BUILT_IN)].union(tiles[-1])
    rows.widgets.append(command_button(bench, "open", spare, text=gettext("Open…")))
    if _shows_columns(document.current):
        _add_columns(rows)
    return tiles[0].union(tiles[-1])


def _add_undo(rows: Rows, left_of: Rect) -> None:
    """The two buttons appear with the first edit."""
    history = rows.bench.document.history
    if not history.can_undo and not history.can_redo:
        return
    rect = left_of.move_to(width=rows.px(34))
    for name, enabled in (("redo", history.can_redo), ("undo", history.can_undo)):
        rect = rect.move(-rect.width, 0)
        button = command_button(rows.bench, name, rect, icon=name, look="bare", enabled=enabled)
        rows.widgets.append(button)


def _data_items(bench: Workbench) -> list[Item]:
    count = len(bench.document.current.data)
    return [
        draw_item(bench),
        command_item(bench, "shuffle", enabled=count > 1),
        command_item(bench, "clear", gettext("Clear, and draw your own")),
        command_item(bench, "rename", gettext("Rename…"), starts_group=True),
        command_item(bench, "columns", gettext("Columns…"), enabled=count > 0),
        command_item(bench, "save", gettext("Save the run (.rce)…"), starts_group=True),
        command_item(bench, "save-samples", gettext("Save the samples (.csv)…")),
    ]


def _shows_columns(current: Snapshot) -> bool:
    """Whether there is more to say about them than the picture's two axes do."""
    data = current.data
    return current.is_users_table or data.name in OPENING_FEATURES or len(data.features) > 2


def _add_columns(rows: Rows) -> None:
    document = rows.bench.document
    data = document.current.data
    count = len(data.features)
    targets = [data.shown(target) for target in data.targets]
    features = ", ".join(data.shown_features)
    if len(features) >= 18:
        features = ngettext("{count:,} feature", "{count:,} features", count).format(count=count)
    text = f"{features} → {', '.join(targets)}"
    tip = gettext("{command}. Now: {features} → {targets}").format(
        command=COMMANDS["columns"].tip,
        features=listed(data.shown_features),
        targets=listed(targets),
    )
    choose = document.opener.choose_columns
    rows.widgets.append(Dropdown("columns-in-use", rows.row(30), choose, text, tip=tip))
