"""The sidebar's column, which its sections fill from the top down."""

from collections.abc import Callable

from pygame import Rect

from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.menus import Item, menu_button
from rce_sim.app.ui.widgets import Widget
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.render.pane import Context

_ROOMIEST = 1.2  # how much the rows may be stretched
_USUAL_HEIGHT = 925  # units; all that need no more get one size, so that the controls stay in place


class Rows:
    """Rows that need `least` units, drawn a little tighter or looser to fill the sidebar."""

    def __init__(self, bench: Workbench, context: Context, least: int) -> None:
        self.bench = bench
        self.px = context.px
        self.widgets: list[Widget] = []
        self._area = context.layout.sidebar.inflate(-2 * self.px(16), -2 * self.px(12))
        self._y = float(self._area.top)
        self._stretch = min(self._area.height / max(least, _USUAL_HEIGHT), self.px.unit * _ROOMIEST)

    def skip(self, units: float) -> None:
        self._y += units * self._stretch

    def go_to_last(self) -> None:
        self._y = self._area.bottom - 36 * self._stretch

    def cells(self, height: float, *weights: float, gap: float = 6) -> list[Rect]:
        """Returns the next row, divided into cells whose widths go by `weights`."""
        space = self.px(gap)
        top = round(self._y)
        share = (self._area.width - space * (len(weights) - 1)) / sum(weights)
        cells = []
        x = float(self._area.left)
        for weight in weights:
            width = round(x + weight * share) - round(x)
            cells.append(Rect(round(x), top, width, round(height * self._stretch)))
            x += weight * share + space
        self._y += (height + 6) * self._stretch
        return cells

    def cells_for(self, height: float, *texts: str) -> list[Rect]:
        """Returns the next row, with a cell for each text that is as wide as it needs."""
        font = self.px.font(17)
        return self.cells(height, *(font.width(text) + self.px(12) for text in texts))

    def row(self, height: float) -> Rect:
        return self.cells(height, 1)[0]

    def start_section(self) -> None:
        self.skip(16)

    def heading(self, name: str, text: str) -> Rect:
        rect = self.row(26)
        self.skip(-2)
        words = rect.move_to(width=self.px.font(15, "bold").width(text.upper()) + self.px(4))
        self.widgets.append(Label(f"heading-{name}", words, text.upper(), "bold", 15, muted=True))
        return rect

    def add_more(self, name: str, heading: Rect, items: Callable[[], list[Item]], tip: str) -> Rect:
        """Add a section's menu at the right end of its heading, and return its place."""
        text = gettext("More")
        width = self.px.font(17).width(text) + self.px(36)
        rect = heading.inflate(0, self.px(4)).move_to(width=width, right=heading.right)
        self.widgets.append(
            menu_button(self.bench, name, rect, items, text=text, look="bare", margin=6, tip=tip)
        )
        return rect
