"""Predicted against actual numbers. A perfect network has every dot on the diagonal."""

import math

import numpy as np
from pygame import Rect

from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext
from rce_sim.log.score import Answers, Score
from rce_sim.numerals import figure
from rce_sim.render.chart.curves import axis_font
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.stamps import stamps_of_one
from rce_sim.render.paint.strokes import draw_line
from rce_sim.render.pane import Context
from rce_sim.view.scores import written

_MOST_DOTS = 2000
_MARGIN = 0.08  # of the actual values' range, beyond each end


def draw_scatter(
    canvas: Canvas,
    context: Context,
    area: Rect,
    samples: Dataset,
    answers: Answers,
    with_figures: bool,
) -> None:
    px, theme = context.px, context.theme
    font = axis_font(px)
    actual = samples.desired[:, context.output]
    predicted = answers.values[:, context.output]
    low, high = float(actual.min()), float(actual.max())
    extent = (high - low) or abs(high) or 1
    start, length = low - _MARGIN * extent, extent * (1 + 2 * _MARGIN)

    ticks = {(value - start) / length: figure(value) for value in (low, high)}
    left = area.left + max(map(font.width, ticks.values())) + px(8)
    height = max(1, area.height - px(22))
    width = max(1, min(area.right - px(130) - left, round(1.6 * height)))
    plot = Rect(left, area.top, width, height)
    canvas.fill(theme.well, plot)
    for share, text in ticks.items():
        x = round(plot.left + share * plot.width)
        y = round(plot.bottom - share * plot.height)
        canvas.fill(theme.grid, Rect(x, plot.top, 1, plot.height))
        canvas.fill(theme.grid, Rect(plot.left, y, plot.width, 1))
        canvas.text(text, font, theme.secondary, (x, plot.bottom + px(13)), "center")
        canvas.text(text, font, theme.secondary, (plot.left - px(8), y), "right")
    draw_line(canvas, plot.bottomleft, plot.topright, 1.4 * px.unit, theme.secondary)

    every = math.ceil(len(actual) / _MOST_DOTS)
    across = (actual[::every] - start) / length
    up = (predicted[::every].clip(start, start + length) - start) / length  # wild ones on the edge
    is_dense = len(across) > 100
    dot = sprites.shape("circle", (2.2 if is_dense else 3.5) * px.unit, theme.hue("orange"))
    centers = np.column_stack([plot.left + across * plot.width, plot.bottom - up * plot.height])
    canvas.surface.fblits(stamps_of_one(dot, centers, 0.59 if is_dense else 1))

    if with_figures:
        beside = Rect(plot.right + px.padding, plot.top, 0, plot.height)
        beside.width = area.right - beside.left
        _draw_figures(canvas, context, beside, Score.of(answers, samples, len(samples.targets)))


def _draw_figures(canvas: Canvas, context: Context, area: Rect, score: Score) -> None:
    px, theme, targets = context.px, context.theme, context.run.data.targets
    figures = score.figures()
    r2 = gettext("R² {value}").format(value=written(figures, "r2"))
    rms = gettext("RMS {value}").format(value=written(figures, "rms"))
    rows = [(r2, px.label.in_face("bold"), theme.text), (rms, px.small, theme.secondary)]
    if len(targets) > 1:
        drawn = gettext("dots: {target}").format(target=targets[context.output])
        rows.append((gettext("of all targets"), px.small, theme.secondary))
        rows.append((drawn, px.small, theme.hue("orange")))
    for row, (text, font, color) in enumerate(rows):
        at = (area.left, area.top + px(12) + row * px(28))
        canvas.text(font.shortened(text, area.width + px(16)), font, color, at)
