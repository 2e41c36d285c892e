"""A sweep as a picture: curves for one parameter, and a heat map for two."""

import math
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from rce_sim.errors import InputError
from rce_sim.files import atomic_write
from rce_sim.language import gettext, ngettext
from rce_sim.log.parameters import Value, shown_name, written
from rce_sim.numerals import whole
from rce_sim.render.layout import Scale, check_size
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.strokes import draw_line
from rce_sim.render.space.axes import Axis
from rce_sim.render.theme import find_theme
from rce_sim.study.sweeps import Figure, Sweep, Values

_SIZE = (1600, 900)  # at which a unit is a pixel
_LEAST_ERROR = 1e-300  # errors are drawn by their logarithm, and 0 has none
_WORST_SHADED = 3  # powers of ten above the least error; all beyond get the faintest shade


def check(path: Path, size: tuple[int, int] | None) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(
            "`sweep -o` draws a figure. End its name with .png. The numbers go to stdout."
        )
    if size:
        check_size(size)


def save(sweep: Sweep, path: Path, size: tuple[int, int] | None, theme: str) -> None:
    canvas = draw(sweep, size or _SIZE, theme)
    with atomic_write(path) as scratch, scratch.open("wb") as file:
        pygame.image.save(canvas.surface, file, "png")


def draw(sweep: Sweep, size: tuple[int, int], theme: str) -> Canvas:
    painter = _Painter(sweep, size, theme)
    painter.draw_words()
    if len(sweep.swept) == 1:
        painter.draw_curves()
    else:
        painter.draw_heat_map()
    return painter.canvas


class _Span(NamedTuple):
    """What a chart's height stands for."""

    low: float
    high: float
    ticks: list[tuple[float, str]]

    def height_in(self, area: Rect, level: float) -> float:
        return area.bottom - area.height * (level - self.low) / (self.high - self.low)


class _Painter:
    def __init__(self, sweep: Sweep, size: tuple[int, int], theme: str) -> None:
        self.sweep = sweep
        self.theme = find_theme(theme)
        self.canvas = Canvas(size, self.theme.panel)
        self.px = px = Scale(min(size[0] / _SIZE[0], size[1] / _SIZE[1]))
        self.font = px.font(22)
        self.page = self.canvas.rect.inflate(-px(100), -px(70))
        self.plot = Rect(self.page).inflate(-px(120), -px(260)).move(px(60), px(10))

    def draw_words(self) -> None:
        sweep, px, page = self.sweep, self.px, self.page
        title = gettext("{data}: {algorithm}").format(data=sweep.data.name, algorithm=sweep.title)
        if best := sweep.best:
            verdict = gettext("Best on new samples: {setting}").format(setting=sweep.setting(best))
        else:
            verdict = gettext("There is no score on new samples.")
        lines = [
            (title, px.font(32, "bold"), self.theme.text, page.top + px(16)),
            (verdict, px.font(24), self.theme.text, page.top + px(60)),
            (sweep.typical.note, px.font(20), self.theme.secondary, page.bottom - px(6)),
        ]
        for text, font, color, y in lines:
            self.canvas.text(font.shortened(text, page.width), font, color, (page.left, y))

    def _level(self, figure: Figure, values: Values) -> float | None:
        """A cell's figure as it is drawn: in percent, as a count, or as an error's logarithm."""
        value = figure.value(self.sweep.cells[values])
        if value is None or not math.isfinite(value):
            return None
        if figure.name == "neurons":
            return value
        return 100 * value if self.sweep.data.has_classes else math.log10(max(value, _LEAST_ERROR))

    def _levels(self, figures: list[Figure]) -> list[float]:
        levels = [self._level(figure, values) for figure in figures for values in self.sweep.cells]
        return [level for level in levels if level is not None] or [0]

    def _name_columns(self, name: str, values: list[Value]) -> None:
        """The values are evenly spaced, whatever their sizes, so each that fits is named."""
        px, plot = self.px, self.plot
        texts = [self.font.shortened(written(value), px(240)) for value in values]
        width = plot.width / len(values)
        every = math.ceil((max(map(self.font.width, texts)) + px(16)) / width)
        for column in range(0, len(values), every):
            at = (plot.left + (column + 0.5) * width, plot.bottom + px(26))
            self.canvas.text(texts[column], self.font, self.theme.secondary, at, "center")
        at = (plot.centerx, plot.bottom + px(62))
        self.canvas.text(shown_name(name), self.font.in_face("bold"), self.theme.text, at, "center")

    # One parameter

    def draw_curves(self) -> None:
        px, plot, theme = self.px, self.plot, self.theme
        ((name, given),) = self.sweep.swept.items()
        values = _in_order(given)
        *scores, neurons = self.sweep.figures
        upper = Rect(plot.left, plot.top + px(10), plot.width, plot.height * 0.6)
        lower = Rect(plot).move_to(height=plot.height * 0.24, bottom=plot.bottom)
        if best := self.sweep.best:
            band = Rect(0, upper.top - px(10), px(36), plot.bottom - upper.top + px(18))
            band.centerx = round(
                plot.left + (values.index(best[0]) + 0.5) * plot.width / len(values)
            )
            self.canvas.box(band, px(8), mix(theme.panel, theme.hue("violet"), 0.16))
        levels = self._levels(scores)
        span = _percent_span(levels) if self.sweep.data.has_classes else _error_span(levels)
        self._draw_chart(upper, scores, span, values)
        self._draw_chart(lower, [neurons], _count_span(self._levels([neurons])), values)
        self._name_columns(name, values)

    def _draw_chart(
        self, area: Rect, figures: list[Figure], span: _Span, values: list[Value]
    ) -> None:
        canvas, px, theme = self.canvas, self.px, self.theme
        for level, label in span.ticks:
            y = round(span.height_in(area, level))
            canvas.fill(theme.grid, Rect(area.left, y, area.width, px(1)))
            canvas.text(label, self.font, theme.secondary, (area.left - px(14), y), "right")
        colors = {
            "new": theme.text,
            "best_guess": theme.hue("violet"),
            "training": theme.hue("blue"),
            "neurons": theme.hue("orange"),
        }
        x, y = area.left, area.top - px(32)
        for figure in figures:
            canvas.stamp(sprites.shape("circle", px(7), colors[figure.name]), (x + px(7), y))
            x += canvas.text(figure.title, self.font, theme.secondary, (x + px(24), y)) + px(60)

        columns = area.left + (np.arange(len(values)) + 0.5) * area.width / len(values)
        dot_radius = min(6 * px.unit, area.width / len(values) / 3)
        for figure in reversed(figures):  # the first on top
            color = colors[figure.name]
            levels = [self._level(figure, (value,)) for value in values]
            points = [
                None if level is None else (column, span.height_in(area, max(level, span.low)))
                for column, level in zip(columns.tolist(), levels, strict=True)
            ]
            for start, end in pairwise(points):
                if start and end and not isinstance(values[0], str):  # choices have no between
                    draw_line(canvas, start, end, 3 * px.unit, color)
            for point in filter(None, points):
                canvas.stamp(sprites.shape("circle", dot_radius, color), point)

    # Two parameters

    def draw_heat_map(self) -> None:
        canvas, px, plot, theme = self.canvas, self.px, self.plot, self.theme
        (down, rows), (across, columns) = self.sweep.swept.items()
        rows, columns = _in_order(rows), _in_order(columns)
        figure = self.sweep.figures[0]
        key = gettext("{figure}, and neurons. A stronger color is better.")
        at = (plot.right, plot.top - px(24))
        canvas.text(key.format(figure=figure.title), self.font, theme.secondary, at, "right")
        bold = self.font.in_face("bold")
        canvas.text(shown_name(down), bold, theme.text, (self.page.left, plot.top - px(24)))
        self._name_columns(across, columns)

        lefts = np.linspace(plot.left, plot.right, len(columns) + 1).round().tolist()
        tops = np.linspace(plot.top, plot.bottom, len(rows) + 1).round().tolist()
        every = math.ceil(px(26) * len(rows) / plot.height)
        levels, best = self._levels([figure]), self.sweep.best
        for index, (row, (top, bottom)) in enumerate(zip(rows, pairwise(tops), strict=True)):
            if index % every == 0:
                text = self.font.shortened(written(row), plot.left - px(24))
                at = (plot.left - px(14), (top + bottom) / 2)
                canvas.text(text, self.font, theme.secondary, at, "right")
            for column, (left, right) in zip(columns, pairwise(lefts), strict=True):
                box = Rect(left, top, right - left, bottom - top)
                values = (row, column)
                shade = self._shade(self._level(figure, values), levels)
                self._draw_cell(box, figure, values, shade, is_best=values == best)

    def _shade(self, level: float | None, levels: list[float]) -> int:
        if level is None:
            return self.theme.well
        if self.sweep.data.has_classes:
            best, worst = max(levels), min(levels)
        else:
            best, worst = min(levels), min(max(levels), min(levels) + _WORST_SHADED)
        share = 1 if best == worst else max(0, (level - worst) / (best - worst))
        return mix(self.theme.panel, self.theme.hue("blue"), 0.06 + 0.5 * share)

    def _draw_cell(
        self, box: Rect, figure: Figure, values: Values, shade: int, is_best: bool
    ) -> None:
        canvas, px, ink = self.canvas, self.px, self.theme.text
        cell = self.sweep.cells[values]
        gap = min(px(4), box.width // 8, box.height // 8)
        canvas.box(
            box.inflate(-gap, -gap), px(8), shade, ink if is_best else None, px(3) if is_best else 0
        )
        pixels = int(min(px(30), box.height / 2.8, box.width / 5.6))
        if pixels < px(9):  # the table has the figures
            return
        large = self.font._replace(face="bold", pixels=pixels)
        if cell.training is None:
            canvas.text(figure.text(cell), large, ink, box.center, "center")
            return
        small = large.in_face("sans").scaled(0.8)
        neurons = ngettext("{count:,} neuron", "{count:,} neurons", cell.neurons)
        neurons = neurons.format(count=cell.neurons)
        if small.width(neurons) > box.width * 0.8 or pixels < px(16):
            neurons = whole(cell.neurons)
        x, y = box.center
        canvas.text(figure.text(cell), large, ink, (x, y - 0.55 * pixels), "center")
        canvas.text(neurons, small, ink, (x, y + 0.65 * pixels), "center")


def _in_order(values: list[Value]) -> list[Value]:
    return values if isinstance(values[0], str) else sorted(values, key=float)


def _percent_span(levels: list[float]) -> _Span:
    low = min(90, 10 * math.floor(min(levels) / 10))
    ticks = Axis("").ticks(low, 100, gap=(100 - low) / 5)
    return _Span(low, 100, [(level, f"{label}%") for level, label in ticks])


def _error_span(levels: list[float]) -> _Span:
    """Powers of ten. An error of 0, or of mere rounding, lies on the bottom line."""
    high = math.floor(max(levels)) + 1
    telling = [level for level in levels if level > high - 16]
    low = math.floor(min(telling))
    powers = range(low, high + 1, math.ceil((high - low) / 6))
    ticks: list[tuple[float, str]] = [(power, f"{10.0**power:g}") for power in powers]
    if len(telling) < len(levels):
        ticks[0] = (low, f"≤ {10.0**low:g}")
    return _Span(low, high, ticks)


def _count_span(levels: list[float]) -> _Span:
    high = max(*levels, 2)
    return _Span(0, high, Axis("").ticks(0, high, gap=max(1, high / 3)))
