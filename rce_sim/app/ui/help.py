"""The help overlay: how to read the picture, and every command."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from rce_sim.app.commands import GROUPS
from rce_sim.app.keys import spelled
from rce_sim.app.ui.widgets import Gesture, Style, Widget
from rce_sim.language import gettext, gettext_noop
from rce_sim.render.layout import Scale
from rce_sim.render.paint.canvas import Board, Position

_MOUSE = [
    (gettext_noop("Zoom the space or timeline"), gettext_noop("Wheel")),
    (gettext_noop("Pan the space or timeline"), gettext_noop("Middle drag")),
    (gettext_noop("Snap to round numbers"), gettext_noop("Shift+click")),
    (gettext_noop("Turn a 3-D view"), gettext_noop("Drag")),
    (gettext_noop("Erase with any tool"), gettext_noop("Right button")),
    (gettext_noop("Loop part of the timeline"), gettext_noop("Right drag")),
    (gettext_noop("Pin a neuron’s life"), gettext_noop("Click its center")),
]
# In units.
_COLUMN, _GUTTER, _ROW, _MARGIN, _TOP = 400, 44, 32, 40, 170
_COLUMNS = 3


class _Row(NamedTuple):
    label: str
    keys: tuple[str, ...] = ()
    face: str = "sans"


@dataclass
class Help(Widget):
    close: Callable[[], None] = field(compare=False)
    about: str
    left_out: frozenset[str] = frozenset()
    scrolls = True

    def press(self, at: Position, button: int) -> Gesture:
        return Gesture(release=lambda _at: self.close())

    def _columns(self) -> list[list[_Row]]:
        """Returns the groups of commands, each put into the column that is shortest so far."""
        groups: list[tuple[str, list[_Row]]] = []
        for title, commands in GROUPS.items():
            rows = [
                _Row(gettext(command.label), tuple(map(spelled, command.keys)))
                for command in commands
                if command.keys and command.name not in self.left_out
            ]
            if rows:
                groups.append((gettext(title), rows))
        mouse_rows = [_Row(gettext(label), (gettext(action),)) for label, action in _MOUSE]
        groups.append((gettext("Mouse"), mouse_rows))

        columns: list[list[_Row]] = [[] for _ in range(_COLUMNS)]
        for title, rows in groups:
            column = min(columns, key=len)
            if column:
                column.append(_Row(""))
            column += [_Row(title, face="bold"), *rows]
        return columns

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        theme = style.theme
        columns = self._columns()
        width = _COLUMNS * (_COLUMN + _GUTTER) - _GUTTER + 2 * _MARGIN
        height = _TOP + max(map(len, columns)) * _ROW + _MARGIN / 2
        unit = min(
            style.px.unit * 1.1, 0.97 * self.rect.width / width, 0.97 * self.rect.height / height
        )
        px = Scale(unit)
        card = Rect(0, 0, px(width), px(height))
        card.center = self.rect.center
        board.box(self.rect, 0, 0x080A0F, opacity=0.6)
        board.box(card, px(16), theme.panel, theme.raised, px(1.5))

        left, y = card.left + px(_MARGIN), card.top + px(48)
        board.text("RCE Sim", px.font(28, "bold"), theme.text, (left, y))
        hint_at = (card.right - px(_MARGIN), y)
        hint = gettext("Click or press Esc to close")
        board.text(hint, px.label, theme.secondary, hint_at, "right")
        for index, line in enumerate(px.label.wrapped(self.about, card.width - 2 * px(_MARGIN))):
            board.text(line, px.label, theme.secondary, (left, y + px(46 + 28 * index)))
        for column, rows in enumerate(columns):
            x = left + column * px(_COLUMN + _GUTTER)
            for row, (label, keys, face) in enumerate(rows):
                y = card.top + px(_TOP + row * _ROW)
                board.text(label, px.label.in_face(face), theme.text, (x, y))
                _draw_keys(board, Style(px, theme), keys, (x + px(_COLUMN), y))


def _draw_keys(board: Board, style: Style, keys: tuple[str, ...], right: tuple[int, int]) -> None:
    px, theme = style
    x, y = right
    for key in reversed(keys):
        cap = Rect(0, 0, max(px(28), px.small.width(key) + px(16)), px(27))
        cap.midright = (x, y)
        board.box(cap, px(6), theme.raised)
        board.text(key, px.small, theme.text, cap.center, "center")
        x = cap.left - px(6)
