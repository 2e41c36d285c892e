"""The card on which classes and axes are renamed, and its keys."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from rce_sim.app.document.renamer import Renamer
from rce_sim.app.keys import chord_of
from rce_sim.app.text_entry import TextEntry
from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.list_card import Listing, list_card
from rce_sim.app.ui.widgets import Button, Style, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.data.dataset import Dataset
from rce_sim.data.names import Named
from rce_sim.language import gettext
from rce_sim.render.layout import Scale
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Board
from rce_sim.render.paint.colors import mix
from rce_sim.render.theme import ClassLook, class_looks

# In units.
_LABEL, _FOOT = 130, 62
_COMMANDS = ("Ctrl+Z", "Ctrl+S", "Ctrl+Shift+S", "Ctrl+Q")  # these finish the typing, and then act


@dataclass
class NameField(Button):
    """Shows a name, and is `selected` while it is typed in."""

    class_look: ClassLook | None = None
    cursor: int = 0
    all_selected: bool = False
    composing: str = ""

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        rim = self.rim_color(theme, hot, at_rest=theme.raised)
        board.box(self.rect, px(7), theme.well, rim, px(1))
        line = self.rect.inflate(-px(24), 0).move_to(height=px(24), centery=self.rect.centery)
        if look := self.class_look:
            line.width -= px(24)
            marker = sprites.shape(look.marker, 7.5 * px.unit, look.color)
            board.stamp(marker, (self.rect.right - px(20), self.rect.centery))
        if self.selected:
            self._draw_typing(board, style, line)
        else:
            font = px.font(18)
            board.text(font.shortened(self.text, line.width), font, theme.text, line.midleft)

    def _draw_typing(self, board: Board, style: Style, line: Rect) -> None:
        px, theme = style
        font = px.font(18)
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if self.composing and self.all_selected:  # it is about to replace the text
            before = after = ""
        before += self.composing
        while before and font.width(before) > line.width - px(20):
            before = before[1:]  # the cursor stays in view
        cursor = line.move_to(left=line.left + font.width(before), width=px(1.5))
        if self.all_selected and not self.composing:
            selection = line.move_to(width=font.width(before))
            board.box(selection, 0, mix(theme.well, theme.hues[0], 0.45))
        else:
            board.box(cursor, 0, theme.text)
        if self.composing:
            width = min(font.width(self.composing), font.width(before))
            board.box(Rect(cursor.left - width, line.bottom, width, px(1.5)), 0, theme.text)
        board.text(font.shortened(before + after, line.width), font, theme.text, line.midleft)


def rename_card(bench: Workbench, entry: TextEntry, px: Scale) -> list[Widget]:
    renamer = bench.document.renamer
    data = bench.document.current.data
    looks = class_looks(data.classes, bench.window.theme)
    title = gettext("Rename classes and axes") if data.has_classes else gettext("Rename the axes")
    listing = Listing(title, len(renamer.rows), renamer.marked, renamer.go_to, renamer.finish)
    window = Rect((0, 0), bench.window.size)
    widgets, rows, foot = list_card("names", listing, window, window, px, _FOOT)
    for row, rect in rows.items():
        named = renamer.rows[row]
        is_typed = row == renamer.marked
        label = rect.move_to(width=px(_LABEL))
        widgets += [
            Label(f"name-{row}-label", label, _label_of(named, data), muted=True),
            NameField(
                f"name-{row}",
                rect.move_to(left=label.right, width=rect.width - label.width),
                partial(renamer.go_to, row),
                entry.text if is_typed else renamer.name_in(row),
                selected=is_typed,
                class_look=looks[named.number] if named.kind == "class" else None,
                cursor=entry.cursor,
                all_selected=entry.all_selected,
                composing=entry.composing,
            ),
        ]
    done = Rect(0, 0, px(104), px(34)).move_to(midright=foot.midright)
    note = done.move_to(left=foot.left, width=foot.width - done.width - px(8))
    if renamer.refusal:
        widgets.append(Label("names-refusal", note, renamer.refusal, "bold"))
    else:
        hint = gettext("Tab goes to the next name.")
        widgets.append(Label("names-hint", note, hint, size=15, muted=True))
    return [*widgets, Button("names-done", done, renamer.finish, gettext("Done"))]


def _label_of(named: Named, data: Dataset) -> str:
    if named.kind == "class":
        text = gettext("Class {number}")
    elif named.kind == "feature":
        text = gettext("Feature {number}")
    elif len(data.targets) > 1:
        text = gettext("Target {number}")
    else:
        text = gettext("Target")
    return text.format(number=named.number + 1)


def press_in_rename_card(renamer: Renamer, entry: TextEntry, event: pygame.Event) -> bool:
    """Returns whether the key is the card's. Letters are, but they arrive as text events."""
    chord = chord_of(event)
    is_alt_gr = event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE)  # on Windows, it comes with Ctrl
    if entry.composing or is_alt_gr:
        return True
    if chord == "Ctrl+V" or (event.key == pygame.K_INSERT and event.mod & pygame.KMOD_SHIFT):
        entry.insert(_clipboard().strip())
    elif chord == "Ctrl+A":
        entry.select_all()
    elif chord in _COMMANDS:
        renamer.finish()
        return renamer.entry is not None  # a name that is refused holds the command up
    elif chord == "Esc":
        renamer.close()
    elif chord in ("Tab", "↓"):
        renamer.go_to(renamer.marked + 1)
    elif chord in ("Shift+Tab", "↑"):
        renamer.go_to(renamer.marked - 1)
    elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
        renamer.finish()
    else:
        _edit(entry, event.key)
    return True


def _edit(entry: TextEntry, key: int) -> None:
    if key == pygame.K_BACKSPACE:
        entry.backspace()
    elif key == pygame.K_DELETE:
        entry.delete()
    elif key == pygame.K_HOME or (key == pygame.K_LEFT and entry.all_selected):
        entry.move_to(0)
    elif key == pygame.K_END:
        entry.move_to(len(entry.text))
    elif key == pygame.K_LEFT:
        entry.move_to(entry.cursor - 1)
    elif key == pygame.K_RIGHT:
        entry.move_to(entry.cursor + 1)


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):  # it holds no text
        return ""
