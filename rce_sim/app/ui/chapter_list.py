"""The list from which a tour's chapter is chosen, and its keys."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from rce_sim.app.lecture import Lecture
from rce_sim.app.ui.list_card import Listing, list_card
from rce_sim.app.ui.widgets import Button, Style, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.lesson.tour import Tour
from rce_sim.render.layout import Layout
from rce_sim.render.paint.canvas import Board

# A clicker sends the Page keys, and has no others to move with.
_MOVES = {
    pygame.K_DOWN: 1,
    pygame.K_PAGEDOWN: 1,
    pygame.K_UP: -1,
    pygame.K_PAGEUP: -1,
    pygame.K_RIGHT: 10,
    pygame.K_LEFT: -10,
    pygame.K_END: 1000,
    pygame.K_HOME: -1000,
}
_CHOOSING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_F5)


@dataclass
class _ChapterRow(Button):
    number: int = 0

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        if self.selected or hot:
            board.box(self.rect, px(8), theme.text if self.selected else theme.raised)
        ink = theme.panel if self.selected else theme.text
        faint = theme.panel if self.selected else theme.secondary
        left, y = self.rect.midleft
        board.text(str(self.number), px.font(17, "mono"), faint, (left + px(42), y), "right")
        title = px.font(19).shortened(self.text, self.rect.width - px(70))
        board.text(title, px.font(19), ink, (left + px(58), y))


def chapter_list(bench: Workbench, tour: Tour, layout: Layout) -> list[Widget]:
    lecture = bench.lecture
    listing = Listing(
        gettext("Chapters"),
        len(tour.chapters),
        lecture.marked_chapter,
        lecture.mark_chapter,
        bench.window.close_menu,
    )
    window = Rect((0, 0), bench.window.size)
    widgets, rows, _foot = list_card("list", listing, window, layout.body, layout.scale)
    for chapter, rect in rows.items():
        widgets.append(
            _ChapterRow(
                f"chapter-{chapter}",
                rect,
                partial(lecture.go_to_chapter, chapter),
                " ".join(tour.chapters[chapter].title.split()),
                selected=chapter == lecture.marked_chapter,
                number=chapter + 1,
            )
        )
    return widgets


def press_in_chapter_list(lecture: Lecture, key: int) -> bool:
    """Returns whether the key means something in the list."""
    if key in _MOVES:
        lecture.mark_chapter(lecture.marked_chapter + _MOVES[key])
    elif key in _CHOOSING_KEYS:
        lecture.go_to_chapter(lecture.marked_chapter)
    else:
        return False
    return True
