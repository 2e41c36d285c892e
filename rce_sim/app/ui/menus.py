"""Menus, and the buttons that open them or run a command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from heapq import nlargest
from typing import Any

from pygame import Rect

from rce_sim.app.commands import COMMANDS, execute
from rce_sim.app.keys import spelled
from rce_sim.app.ui.fields import Dropdown
from rce_sim.app.ui.popups import Outside, Plate, scrolled
from rce_sim.app.ui.widgets import Button, Style, Widget
from rce_sim.app.window_state import WindowState
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.render.layout import Scale
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Board
from rce_sim.render.paint.colors import mix

# In units.
_ROW, _PADDING, _WIDEST = 38, 6, 520
_MARGIN = 12
_INDENT = 40  # in place of the margin, in a menu that has check marks or icons


@dataclass
class Item(Button):
    """A row of a menu, which gives it its place. It has a check mark while `selected`."""

    rect: Rect = field(default_factory=Rect, kw_only=True)
    aside: str = ""  # at the right, faint: usually its key
    starts_group: bool = False  # it has a line above it
    indent: int = _INDENT  # of its text

    def width(self, px: Scale) -> int:
        """Without its indent."""
        return px.font(17).width(self.text) + px(36) + px.small.width(self.aside)

    def draw_line(self, board: Board, style: Style) -> None:
        if self.starts_group:
            board.box(self.rect.move_to(height=style.px(1)), 0, style.theme.raised)

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        self.draw_line(board, style)
        if hot and self.enabled:
            board.box(self.rect.inflate(0, -px(4)), px(8), theme.raised)
        ink = theme.text if self.enabled else mix(theme.panel, theme.text, 0.35)
        left, y = self.rect.midleft
        icon_at = (left + px(_INDENT / 2), y)
        if self.selected:
            board.stamp(sprites.shape("right", 8 * px.unit, ink), icon_at)
        elif self.icon:
            board.stamp(sprites.shape(self.icon, 10 * px.unit, theme.secondary), icon_at)
        text = px.font(17).shortened(self.text, self.rect.width - px(self.indent + 8))
        board.text(text, px.font(17), ink, (left + px(self.indent), y))
        aside_at = (self.rect.right - px(_MARGIN), y)
        board.text(self.aside, px.small, theme.secondary, aside_at, "right")


@dataclass
class Title(Item):
    """Names the group of items under it."""

    action: Callable[[], None] = field(default=lambda: None, compare=False)
    enabled: bool = False

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        self.draw_line(board, style)
        at = (self.rect.left + px(_MARGIN), self.rect.centery + px(3))
        board.text(self.text.upper(), px.font(15, "bold"), theme.secondary, at)


@dataclass
class MenuButton(Dropdown):
    """Its items are only made while its menu is open."""

    items: Callable[[], Sequence[Item]] = field(compare=False, kw_only=True)
    has_arrow: bool = True  # a text that ends in "…" needs none, and an icon never has one

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        if self.has_arrow and not self.icon:
            super().draw(board, style, hot)
        else:
            Button.draw(self, board, style, hot)


def menu_button(
    bench: Workbench, name: str, rect: Rect, items: Callable[[], Sequence[Item]], **look: Any
) -> MenuButton:
    return MenuButton(name, rect, partial(bench.window.open_menu, name), items=items, **look)


def command_button(bench: Workbench, name: str, rect: Rect, **look: Any) -> Button:
    command = COMMANDS[name]
    return Button(name, rect, partial(execute, bench, command), tip=command.tip, **look)


def command_item(bench: Workbench, name: str, text: str = "", **look: Any) -> Item:
    """Without a text of its own, it has the command's."""
    command = COMMANDS[name]
    key = spelled(command.keys[0]) if command.keys else ""
    action = partial(execute, bench, command)
    return Item(name, action, text or gettext(command.label), aside=key, **look)


def open_menu(window: WindowState, px: Scale, widgets: Sequence[Widget]) -> list[Widget]:
    """Returns the menu that is open, if its button is among the widgets."""
    for widget in widgets:
        if isinstance(widget, MenuButton) and widget.name == window.menu:
            return _menu(window, px, widget.rect, widget.items())
    return []


def _menu(window: WindowState, px: Scale, button: Rect, items: Sequence[Item]) -> list[Widget]:
    whole_window = Rect((0, 0), window.size)
    room = max(whole_window.bottom - button.bottom, button.top) - px(2 * _PADDING + 8)
    rows = min(len(items), max(1, room // px(_ROW)))
    first = min(window.menu_offset, len(items) - rows)
    # Only the longest are measured, since a table may have thousands of features.
    longest = nlargest(20, items, key=lambda item: len(item.text))
    indent = _INDENT if any(item.selected or item.icon for item in items) else _MARGIN
    width = px(indent) + max(item.width(px) for item in longest)
    width = min(width, px(_WIDEST)) + 2 * px(_PADDING)
    plate = Rect(0, 0, max(width, button.width), rows * px(_ROW) + 2 * px(_PADDING))
    plate.topleft = (button.left, button.bottom + px(4))
    if plate.bottom > whole_window.bottom:
        plate.bottom = button.top - px(4)
    plate.clamp_ip(whole_window)

    def scroll(amount: float) -> None:
        window.scroll_menu_to(scrolled(first, amount, len(items) - rows))

    def choose(item: Item) -> None:
        window.close_menu()
        item.action()

    widgets: list[Widget] = [
        Outside("outside", whole_window, window.close_menu),
        Plate("menu", plate, scroll, (first, rows, len(items))),
    ]
    row = plate.inflate(-2 * px(_PADDING), -2 * px(_PADDING)).move_to(height=px(_ROW))
    for item in items[first : first + rows]:
        widgets.append(replace(item, rect=row, indent=indent, action=partial(choose, item)))
        row = row.move(0, row.height)
    return widgets
