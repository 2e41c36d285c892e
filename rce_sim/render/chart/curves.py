"""Curves over a run, lit up to the playhead. A family says what they are, as a `Chart`."""

import math
from typing import NamedTuple

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats, Ints
from rce_sim.playback.easing import lerp
from rce_sim.render.chart.header import draw_chart_header
from rce_sim.render.layout import Scale
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.strokes import draw_graph
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context, Kept, Pane, draw_edge
from rce_sim.render.theme import Theme
from rce_sim.view.animation import Refit

FAINT = 0.25  # the opacity of what is not so at the playhead
_LABEL_PITCH = 1.3  # of the font's size
_LEAST_PLOT_WIDTH = 230  # units, beside the labels
_VIOLET = 0x9D8CFF
_DASH, _DASH_PITCH = 6, 11  # units


class Line(NamedTuple):
    """A curve. Like every place on a chart, its points are shares of the way across and up."""

    counts: Ints  # the events after which each point is reached
    across: Floats
    up: Floats
    color: int
    is_bold: bool = False
    crossed: tuple[int, ...] = ()  # the indexes of the points that are crossed out


class Tick(NamedTuple):
    share: float
    text: str


class Level(NamedTuple):
    """A dashed line to measure the curves against."""

    up: float
    text: str
    color: int


class Chart(NamedTuple):
    """All that stays the same while a run plays."""

    lines: dict[str, Line]  # the last is drawn on top
    up_ticks: list[Tick]  # from the top down; those that would crowd are left out
    across_ticks: list[Tick]  # the most important first
    widest_labels: dict[str, str]  # to leave room for
    note: str = ""
    level: Level | None = None
    shaded: Tick | None = None  # where a named stretch at the right starts


class Inks(NamedTuple):
    """The colors of the lines, which mean the same in every chart."""

    training: int
    new: int
    third: int
    level: int

    @classmethod
    def of(cls, theme: Theme) -> "Inks":
        # The light theme's own gray and violet are too dark to tell from its text in thin lines.
        gray = mix(theme.secondary, theme.panel, 0.15)
        violet = mix(theme.hue("violet"), _VIOLET, 0.55)
        return cls(training=gray, new=theme.text, third=violet, level=theme.hue("green"))


def axis_font(px: Scale) -> Font:
    return px.tick if px.on_stage else px.small.scaled(0.9)


class CurvesPane(Pane):
    def __init__(self) -> None:
        self._pictures = Kept[_Pictures]()

    def chart_key(self, context: Context) -> object:
        """What the chart depends on, beyond the layout and the theme."""
        raise NotImplementedError

    def chart(self, context: Context) -> Chart:
        raise NotImplementedError

    def labels(self, context: Context) -> dict[str, str]:
        """The name and the present value of each line."""
        raise NotImplementedError

    def reached(self, context: Context) -> Refit | None:
        """How far the lines are lit, if at all."""
        raise NotImplementedError

    def rect(self, context: Context) -> Rect:
        return context.layout.chart if "error" in context.scene.panes else Rect()

    def key(self, context: Context) -> object:
        scene = context.scene
        figures = (scene.scores, context.animation.scored, scene.is_resting)
        return self.chart_key(context), self.reached(context), figures

    def paint(self, canvas: Canvas, context: Context) -> None:
        key = (self.chart_key(context), context.layout, context.theme)
        pictures = self._pictures.get(key, lambda: _Pictures(self.chart(context), context))
        canvas.copy_from(pictures.faint)
        if reached := self.reached(context):
            is_over = reached.share == 1 and reached.after >= context.run.changes.max(initial=0)
            pictures.light(canvas, reached, is_over)
        pictures.draw_labels(canvas, self.labels(context))
        draw_chart_header(canvas, context, pictures.chart.note)
        draw_edge(canvas, context.px, context.theme)


class _Pictures:
    """A chart, drawn twice: with its lines lit, and with them faint."""

    def __init__(self, chart: Chart, context: Context) -> None:
        px = context.px
        self.chart = chart
        self._px = px
        self._theme = context.theme
        width, height = context.layout.chart.size
        left = px(26) + max((axis_font(px).width(text) for _, text in chart.up_ticks), default=0)
        top = px.header + px(6)
        self._area = Rect(left, top, width - left - px(24), height - top - px(36))
        self._label_places = self._place_labels(width)
        self._area.size = (max(2, self._area.width), max(2, self._area.height))

        self.faint = Canvas((width, height), context.theme.panel)
        self._draw_axes(self.faint)
        self._lit = Canvas((width, height))
        self._lit.copy_from(self.faint)
        for line in chart.lines.values():
            self._draw_line(self._lit, line)
        plot = self._area.inflate(px(16), px(16)).clip(self._lit.rect)
        self.faint.paste(self._lit.surface.subsurface(plot), plot.topleft, FAINT)

    def _x(self, across: float) -> float:
        return self._area.left + across * self._area.width

    def _y(self, up: float) -> float:
        return self._area.bottom - up * self._area.height

    def _pixels(self, line: Line) -> tuple[Floats, Floats]:
        area = self._area
        return area.left + line.across * area.width, area.bottom - line.up * area.height

    # What changes with the playhead

    def light(self, canvas: Canvas, reached: Refit, is_over: bool) -> None:
        px = self._px
        heads = [
            (line, head)
            for line in self.chart.lines.values()
            if (head := self._head(line, reached))
        ]
        lit_width = round(max((x for _, (x, _) in heads), default=0))
        if is_over:
            lit_width = canvas.width  # with what was tried beyond the end
        canvas.pixels[:, :lit_width] = self._lit.pixels[:, :lit_width]
        opacity = 1 if reached.before else reached.share  # the first answers fade in
        for line, head in heads:
            radius = (5 if line.is_bold else 3.8) * px.unit
            dot = sprites.shape("circle", radius, line.color, self._theme.panel, 1.5 * px.unit)
            canvas.stamp(dot, head, opacity)

    def _head(self, line: Line, reached: Refit) -> Position | None:
        """Where a line has come to, if it has begun."""
        end = int(line.counts.searchsorted(reached.after, "right")) - 1
        if end < 0:
            return None
        start = max(0, int(line.counts.searchsorted(reached.before, "right")) - 1)
        across = lerp(line.across.item(start), line.across.item(end), reached.share)
        up = lerp(line.up.item(start), line.up.item(end), reached.share)
        return self._x(across), self._y(up)

    def draw_labels(self, canvas: Canvas, labels: dict[str, str]) -> None:
        for name, (x, y) in self._label_places.items():
            line = self.chart.lines[name]
            font = self._label_font(line)
            canvas.text(font.shortened(labels[name], canvas.width - x), font, line.color, (x, y))

    def _label_font(self, line: Line) -> Font:
        return self._px.small.in_face("bold") if line.is_bold else self._px.small

    # What is drawn once

    def _place_labels(self, pane_width: int) -> dict[str, Position]:
        """Take the labels' room from the plot: at its right or, in a narrow pane, above it."""
        px, area = self._px, self._area
        widths = {
            name: self._label_font(line).width(self.chart.widest_labels[name])
            for name, line in self.chart.lines.items()
        }
        pitch = _LABEL_PITCH * px.small.pixels
        narrowed = area.width - max(widths.values()) - px(4)
        if narrowed >= min(px(_LEAST_PLOT_WIDTH), 1.3 * area.height):
            area.width = narrowed
            heights = self._label_heights(pitch)
            return {name: (area.right + px(14), y) for name, y in heights.items()}

        places: dict[str, Position] = {}
        x, y = px.padding, float(px.header + px(4))
        for name in reversed(widths):
            if places and x + widths[name] > pane_width - px(8):
                x, y = px.padding, y + pitch
            places[name] = (x, y)
            x += widths[name] + px(12)
        bottom = area.bottom
        area.top = round(y + pitch + px(2))
        area.height = bottom - area.top
        return places

    def _label_heights(self, pitch: float) -> dict[str, float]:
        """Each label is at the end of its line, but clear of the others."""
        ends = {
            name: self._y(line.up.item(-1) if len(line.up) else 0.5)
            for name, line in self.chart.lines.items()
        }
        heights = {}
        free = float(self._area.top)
        for name in sorted(ends, key=ends.__getitem__):  # push them down
            heights[name] = max(ends[name], free)
            free = heights[name] + pitch
        free = self._area.bottom - pitch / 4
        for name in reversed(heights):  # and back up, where that went too far
            heights[name] = min(heights[name], free)
            free = heights[name] - pitch
        return heights

    def _draw_axes(self, canvas: Canvas) -> None:
        chart = self.chart
        if chart.shaded:
            self._draw_shade(canvas, chart.shaded)
        self._draw_up_ticks(canvas)
        taken = []  # of the row under the plot
        if chart.level:
            taken.append(self._draw_level(canvas, chart.level))
        self._draw_across_ticks(canvas, taken)

    def _draw_shade(self, canvas: Canvas, start: Tick) -> None:
        px, theme, area = self._px, self._theme, self._area
        left = round(self._x(start.share))
        shade = Rect(left, area.top, area.right - left, area.height)
        canvas.fill(mix(theme.panel, theme.raised, 0.45), shade)
        font = axis_font(px)
        if font.width(start.text) + px(8) <= shade.width:
            at = (shade.centerx, shade.top + px(13))
            canvas.text(start.text, font, theme.secondary, at, "center")

    def _draw_up_ticks(self, canvas: Canvas) -> None:
        px, theme, area = self._px, self._theme, self._area
        font = axis_font(px)
        free_from = -math.inf
        for share, text in self.chart.up_ticks:
            y = round(self._y(share))
            if y > free_from:
                free_from = y + 1.5 * font.pixels
                canvas.fill(theme.grid, Rect(area.left, y, area.width, 1))
                canvas.text(text, font, theme.secondary, (area.left - px(10), y), "right")

    def _draw_across_ticks(self, canvas: Canvas, taken: list[Rect]) -> None:
        px, area = self._px, self._area
        font = axis_font(px)
        for share, text in self.chart.across_ticks:
            rect = Rect(0, 0, font.width(text), font.pixels)
            rect.center = (round(self._x(share)), area.bottom + px(18))
            rect.left = max(rect.left, area.left - px(5))
            if rect.inflate(px(24), 0).collidelist(taken) < 0:
                canvas.text(text, font, self._theme.secondary, rect.midleft)
                taken.append(rect)

    def _draw_level(self, canvas: Canvas, level: Level) -> Rect:
        """Its name goes under the plot, where no curve crosses it. Returns the name's place."""
        px, area = self._px, self._area
        self._draw_dashes(canvas, area.left, area.right, round(self._y(level.up)), level.color)
        font = axis_font(px)
        key_width = 2 * px(_DASH_PITCH)
        rect = Rect(0, 0, key_width + px(3) + font.width(level.text), font.pixels)
        rect.midright = (canvas.width - px.padding, area.bottom + px(18))
        self._draw_dashes(canvas, rect.left, rect.left + key_width, rect.centery, level.color)
        canvas.text(level.text, font, level.color, rect.midright, "right")
        return rect

    def _draw_dashes(self, canvas: Canvas, left: int, right: int, y: int, color: int) -> None:
        px = self._px
        for x in range(left, right, px(_DASH_PITCH)):
            canvas.fill(color, Rect(x, y, min(px(_DASH), right - x), px(1.4)))

    def _draw_line(self, canvas: Canvas, line: Line) -> None:
        px = self._px
        x, y = self._pixels(line)
        if len(x) > 1 and x[-1] < canvas.width:
            columns = np.arange(int(x[0]), int(x[-1]) + 1)
            heights = np.interp(columns + 0.5, x, y)
            width = (2.6 if line.is_bold else 1.5) * px.unit
            draw_graph(canvas, heights, width, line.color, left=columns.item(0))
        if len(x) and len(x) * px(12) < max(x[-1] - x[0], px(24)):  # few enough to tell apart
            dot = sprites.shape("circle", (3 if line.is_bold else 2.4) * px.unit, line.color)
            for place in zip(x.tolist(), y.tolist(), strict=True):
                canvas.stamp(dot, place)
        cross = sprites.shape("close", 6 * px.unit, self._theme.hue("red"))
        for index in line.crossed:
            canvas.stamp(cross, (x.item(index), y.item(index)))
