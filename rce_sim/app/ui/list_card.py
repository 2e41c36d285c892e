"""A floating card with a long list, which shows the page that holds its marked row."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.popups import Outside, Plate, scrolled
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.render.layout import Scale

# In units.
_WIDTH, _PADDING, _TITLE, _ROW = 620, 20, 56, 39
_MOST_ROWS = 20


class ListCard(NamedTuple):
    """The card without its rows, and the places for them."""

    widgets: list[Widget]
    rows: dict[int, Rect]  # by their number in the whole list
    foot: Rect


class Listing(NamedTuple):
    """A list's title and length, and what can be done with it."""

    title: str
    length: int
    marked: int
    mark: Callable[[int], None]
    close: Callable[[], None]


def list_card(
    name: str, listing: Listing, window: Rect, area: Rect, px: Scale, foot: int = 14
) -> ListCard:
    """The card stands in the middle of `area`. `foot` is the height under the rows, in units."""
    title, count, marked, mark, close = listing
    rows_that_fit = max(1, (area.height - px(_TITLE + foot + 24)) // px(_ROW))
    page = min(count, _MOST_ROWS, rows_that_fit)
    first = marked // page * page
    card = Rect(0, 0, min(px(_WIDTH), area.width), px(_TITLE + foot) + page * px(_ROW))
    card.center = area.center
    inside = card.inflate(-2 * px(_PADDING), 0)

    def scroll(amount: float) -> None:
        mark(scrolled(marked, amount, count - 1))

    widgets: list[Widget] = [
        Outside("outside", window, close),
        Plate(name, card, scroll, (min(first, count - page), page, count)),
    ]
    buttons = [("close", "close", close, True)]
    if page < count:
        buttons += [
            ("later", "next-chapter", partial(mark, first + page), first + page < count),
            ("earlier", "previous-chapter", partial(mark, first - page), first > 0),
        ]
    head = Rect(inside.left, card.top + px(14), inside.width, px(34))
    for button, icon, action, enabled in buttons:
        head.width -= px(44)
        rect = Rect(head.right + px(4), head.top, px(40), head.height)
        widgets.append(
            Button(f"{name}-{button}", rect, action, icon=icon, look="bare", enabled=enabled)
        )
    widgets.append(Label(f"{name}-title", head, title, "bold", 19))

    rows = {}
    for place, number in enumerate(range(first, min(first + page, count))):
        top = card.top + px(_TITLE) + place * px(_ROW)
        rows[number] = Rect(inside.left, top, inside.width, px(_ROW - 4))
    return ListCard(
        widgets, rows, Rect(inside.left, card.bottom - px(foot), inside.width, px(foot))
    )
