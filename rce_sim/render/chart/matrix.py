"""The confusion matrix. As the classes grow many, it drops their names, then its counts."""

import numpy as np
from pygame import Rect, Surface

from rce_sim.arrays import Ints
from rce_sim.language import gettext
from rce_sim.render.chart.curves import axis_font
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context
from rce_sim.render.theme import ClassLook
from rce_sim.view.story import story_of

# In units.
_HEADS = 24  # the height of the column heads, and the width of a row's marker
_LEAST_FONT = 11
_LEAST_COLUMN = 24  # that the rows' names leave for each class
_LARGEST_CELL = (150, 90)


def draw_matrix(
    canvas: Canvas, context: Context, area: Rect, table: Ints, with_counts: bool
) -> None:
    """`table` is a `Scoring.confusion`."""
    matrix = _Matrix(context, area, table)
    matrix.draw_cells(canvas)
    matrix.draw_heads(canvas)
    if with_counts:
        matrix.draw_counts(canvas)


class _Matrix:
    def __init__(self, context: Context, area: Rect, table: Ints) -> None:
        px = context.px
        self._px = px
        self._theme = context.theme
        all_classes = len(table)
        is_used = table.sum(axis=1) > 0  # a class with no sample gets no row
        is_used[context.run.data.outputs] = True
        classes = np.flatnonzero(is_used).tolist()
        self._looks = [context.looks[label] for label in classes]
        columns = classes
        self._extra_heads = []  # of the columns that are no class
        if "ambiguous" in story_of(context.run).score_rows():
            self._extra_heads = [gettext("ambiguous"), gettext("unknown")]
            columns = [*classes, all_classes, all_classes + 1]
        self._counts = table[np.ix_(classes, columns)]
        self._widest_count = "0" * len(str(table.sum(axis=1).max()))  # steady while it plays
        self._font = axis_font(px)
        self._widest_name = max(self._font.width(look.name) for look in self._looks)
        self._place_rows(area)
        self._place_columns(area)
        self._marker_radius = min(6 * px.unit, 0.36 * self._row_height, 0.36 * self._column_width)

    def _place_rows(self, area: Rect) -> None:
        px, rows = self._px, len(self._looks)
        free = max(1, area.height - px(_HEADS))
        self._row_height = min(free / rows, px(_LARGEST_CELL[1]))
        top = area.top + px(_HEADS) + (free - rows * self._row_height) / 2
        self._row_edges = [round(top + row * self._row_height) for row in range(rows + 1)]

    def _place_columns(self, area: Rect) -> None:
        px, font, classes = self._px, self._font, len(self._looks)
        extra = [min(font.width(head) + px(12), area.width / 4) for head in self._extra_heads]
        free = max(1, area.width - px(_HEADS) - sum(extra))
        self._names_width = 0.0
        if self._row_height >= font.pixels:
            widest = self._widest_name + px(8)
            column = max(px(_LEAST_COLUMN), font.width(self._widest_count) + px(4))
            spare = min(free - classes * column, area.width / 4)
            if spare >= min(widest, px(48)):
                self._names_width = min(widest, spare)
        self._column_width = min((free - self._names_width) / classes, px(_LARGEST_CELL[0]))
        widths = [self._column_width] * classes + extra
        heads_width = px(_HEADS) + self._names_width
        self._left = area.centerx - (heads_width + sum(widths)) / 2
        edges = self._left + heads_width + np.cumsum([0, *widths])
        self._column_edges: list[int] = edges.round().astype(int).tolist()

    def _cell(self, row: int, column: int) -> Rect:
        left, right = self._column_edges[column : column + 2]
        top, bottom = self._row_edges[row : row + 2]
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    def _color(self, row: int, column: int) -> int:
        """A right answer has its class's color, a wrong one is red, and none is gray."""
        if row == column:
            return self._looks[row].color
        return self._theme.hue("red") if column < len(self._looks) else self._theme.secondary

    def draw_cells(self, canvas: Canvas) -> None:
        px, theme = self._px, self._theme
        rows, columns = self._counts.shape
        whole = self._cell(0, 0).union(self._cell(rows - 1, columns - 1))
        canvas.fill(theme.well, whole)
        has_room = min(self._row_height, self._column_width) >= px(10)
        shares = self._counts / self._counts.sum(axis=1, keepdims=True).clip(1)
        # Under a count, a tint has to leave it legible. Even one sample must show.
        tints = 0.14 + 0.42 * np.sqrt(shares) if has_room else 0.25 + 0.75 * np.sqrt(shares)
        for row, column in np.argwhere(self._counts).tolist():
            color = mix(theme.well, self._color(row, column), tints.item(row, column))
            canvas.fill(color, self._cell(row, column))
        if has_room:
            for y in self._row_edges:
                canvas.fill(theme.panel, Rect(whole.left, y - 1, whole.width, px(2)))
        for x in self._column_edges if has_room else self._column_edges[rows:]:
            canvas.fill(theme.panel, Rect(x - 1, whole.top, px(2), whole.height))

    def draw_counts(self, canvas: Canvas) -> None:
        font = self._count_font()
        if font is None:
            return
        for row, column in np.argwhere(self._counts).tolist():
            text = str(self._counts[row, column])
            canvas.text(text, font, self._theme.text, self._cell(row, column).center, "center")

    def _count_font(self) -> Font | None:
        """The largest in which every count fits, if that is legible."""
        px = self._px
        largest = min(px.label.pixels, int(0.8 * self._row_height))
        for pixels in range(largest, px(_LEAST_FONT) - 1, -1):
            font = Font("sans", pixels)
            if font.width(self._widest_count) <= self._column_width - px(4):
                return font
        return None

    def draw_heads(self, canvas: Canvas) -> None:
        px, theme, font = self._px, self._theme, self._font
        y = self._row_edges[0] - px(_HEADS) / 2 - px(2)
        for index, look in enumerate(self._looks):
            cell = self._cell(index, index)
            if self._marker_radius < 3 * px.unit:  # too small, so a strip of the colors
                canvas.fill(look.color, Rect(self._left + px(12), cell.top, px(7), cell.height))
                canvas.fill(look.color, Rect(cell.left, y + px(2), cell.width, px(7)))
            else:
                self._draw_row_head(canvas, look, cell.centery)
                self._draw_column_head(canvas, look, cell.centerx, y)
        for column, head in enumerate(self._extra_heads, len(self._looks)):
            cell = self._cell(0, column)
            fitted = font.fitted(head, cell.width)
            text = fitted.shortened(head, cell.width)
            canvas.text(text, fitted, theme.secondary, (cell.centerx, y), "center")

    def _draw_row_head(self, canvas: Canvas, look: ClassLook, y: float) -> None:
        """A marker and a name. With room for only one, a name as short as a digit says more."""
        px, font = self._px, self._font
        is_short = self._widest_name <= px(_HEADS - 4) and self._row_height >= font.pixels
        if is_short and not self._names_width:
            canvas.text(look.name, font, look.color, (self._left + px(8), y), "center")
            return
        canvas.stamp(self._marker(look), (self._left + px(8), y))
        name = font.shortened(look.name, self._names_width - px(4))
        canvas.text(name, font, self._theme.secondary, (self._left + px(22), y))

    def _draw_column_head(self, canvas: Canvas, look: ClassLook, x: float, y: float) -> None:
        px, font = self._px, self._font
        spare = self._column_width - self._widest_name
        if spare >= px(30):
            left = x - (font.width(look.name) + px(18)) / 2
            canvas.stamp(self._marker(look), (left + px(6), y))
            canvas.text(look.name, font, self._theme.secondary, (left + px(18), y))
        elif spare >= px(4):
            canvas.text(look.name, font, look.color, (x, y), "center")
        else:
            canvas.stamp(self._marker(look), (x, y))

    def _marker(self, look: ClassLook) -> Surface:
        return sprites.shape(look.marker, self._marker_radius, look.color)
