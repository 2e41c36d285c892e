"""The help overlay: how to read the picture, and every command."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import Rect

from rce_sim.app.commands import GROUPS
from rce_sim.app.keys import spelled
from rce_sim.app.ui.widgets import Gesture, Style, Widget
from rce_sim.render.layout import Scale
from rce_sim.render.paint.canvas import Board, Position

_MOUSE: list[tuple[str, tuple[str, ...]]] = [
    ("Zoom the space or timeline", ("Wheel",)),
    ("Pan either", ("Middle drag",)),
    ("Snap to round numbers", ("Shift+click",)),
    ("Turn a 3-D view", ("Drag",)),
    ("Erase with any tool", ("Right button",)),
    ("Loop part of the timeline", ("Right drag",)),
    ("Pin a neuron’s life", ("Click its center",)),
]
# In units.
_COLUMN, _GUTTER, _ROW, _MARGIN, _TOP = 400, 44, 32, 40, 170
_COLUMNS = 3


@dataclass(frozen=True)
class Help(Widget):
    close: Callable[[], None] = field(compare=False)
    about: str
    left_out: frozenset[str] = frozenset()
    scrolls = True

    def press(self, at: Position, button: int) -> Gesture:
        return Gesture(release=lambda _at: self.close())

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        theme = style.theme
        columns: list[list[tuple[str, tuple[str, ...] | None]]] = [[] for _ in range(_COLUMNS)]
        groups = {
            title: [
                (command.label, command.keys)
                for command in commands
                if command.keys and command.name not in self.left_out
            ]
            for title, commands in GROUPS.items()
        }
        for title, entries in (groups | {"Mouse": _MOUSE}).items():
            rows = min(columns, key=len)
            rows += [("", None)] * bool(rows) + [(title, None), *entries] if entries else []
        width = _COLUMNS * (_COLUMN + _GUTTER) - _GUTTER + 2 * _MARGIN
        height = _TOP + max(map(len, columns)) * _ROW + _MARGIN / 2
        unit = min(
            style.px.unit * 1.1, 0.97 * self.rect.width / width, 0.97 * self.rect.height / height
        )
        px = Scale(unit, False)
        card = Rect(0, 0, px(width), px(height))
        card.center = self.rect.center
        board.box(self.rect, 0, 0x080A0F, opacity=0.6)
        board.box(card, px(16), theme.panel, theme.raised, px(1.5))

        left, y = card.left + px(_MARGIN), card.top + px(48)
        board.text("RCE Sim", px.font(28, "bold"), theme.text, (left, y))
        hint_at = (card.right - px(_MARGIN), y)
        board.text("Click or press Esc to close", px.label, theme.secondary, hint_at, "right")
        for index, line in enumerate(px.label.wrapped(self.about, card.width - 2 * px(_MARGIN))):
            board.text(line, px.label, theme.secondary, (left, y + px(46 + 28 * index)))
        for column, rows in enumerate(columns):
            x = left + column * px(_COLUMN + _GUTTER)
            for row, (label, keys) in enumerate(rows):
                y = card.top + px(_TOP + row * _ROW)
                font = px.label.in_face("bold" if keys is None else "sans")
                board.text(label, font, theme.text, (x, y))
                _draw_keys(board, Style(px, theme), keys or (), (x + px(_COLUMN), y))


def _draw_keys(board: Board, style: Style, keys: tuple[str, ...], right: tuple[int, int]) -> None:
    (px, theme), (x, y) = style, right
    for key in map(spelled, reversed(keys)):
        cap = Rect(0, 0, max(px(28), px.small.width(key) + px(16)), px(27))
        cap.midright = (x, y)
        board.box(cap, px(6), theme.raised)
        board.text(key, px.small, theme.text, cap.center, "center")
        x = cap.left - px(6)
