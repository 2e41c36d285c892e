"""Bells that add up: each times its weight, in the graph's own coordinates, standing on the bias.

A bell rises there from the strip when it gets its weight, and sinks back if the weights come to
cancel.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from rce_sim.arrays import Floats, Ints
from rce_sim.rbf.panes.bells import MOST_BELLS, NARROWEST_BELL, bell_heights, bell_step, bell_strip
from rce_sim.rbf.panes.field import Recent, drawn_columns, run_of
from rce_sim.rbf.panes.weights import GRADES, weight_ink
from rce_sim.rbf.story.terms import MOST_TERMS, Terms, cancels_from
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.colors import channels, mix
from rce_sim.render.paint.strokes import draw_gentle_graphs, fill_columns
from rce_sim.render.pane import Context
from rce_sim.render.space.plot import Plot
from rce_sim.view.camera import View

_FLATTEST = 0.6  # pixels; where a bell is lower, the line that it stands on is all there is
_STEEPEST = 200  # pixels up for each one across, to which a stroke keeps its width
_MOST_STRONG = 24  # bells; more are only outlined, and faintly
_SHADES = 127  # of the tint of either sign
_ONE_BELL = 16  # shades that a bell's area adds to those under it


class Pose(NamedTuple):
    """Where some bells are drawn. Heights are pixel rows, and each array has a row a bell."""

    neurons: Ints
    heights: Floats  # a column for each pixel column
    feet: Floats
    weights: Floats
    lifts: Floats  # from 0 in the strip to 1 in the graph

    @property
    def sizes(self) -> Floats:
        """How far each is from its foot, in each pixel column."""
        sizes: Floats = np.abs(self.heights - self.feet[:, None])
        return sizes


class _Fit(NamedTuple):
    """The terms of one fit, at each pixel column."""

    terms: Terms
    levels: Floats


class Sum:
    """The terms of one output as a camera sees them, at any moment of a run."""

    def __init__(self, context: Context, plot: Plot, column: int) -> None:
        self._run = run_of(context)
        self._view = view = plot.view
        self.column = column
        self.cancels_from = cancels_from(self._run, drawn_columns(context))
        self.is_crowded = len(self._run.network) > MOST_TERMS
        pixels = np.arange(0.5, context.layout.space.width)
        self._inputs = (view.x + (pixels - view.left) / view.scale)[:, None]
        self._narrowest = NARROWEST_BELL / view.scale
        self.step = bell_step(plot)
        self._recent = Recent[_Fit]()

    def _is_shown(self, count: int) -> bool:
        """Whether the fit after `count` events is shown as a sum."""
        cancels = self.cancels_from is not None and count >= self.cancels_from
        return count > 0 and not cancels and not self.is_crowded

    def _fit(self, count: int) -> _Fit:
        def measured() -> _Fit:
            terms = Terms(self._run.network_at(count), self.column)
            return _Fit(terms, terms.levels(self._inputs, self._narrowest))

        return self._recent.get(count, measured)

    def _shown(self, context: Context) -> dict[int, float]:
        """Of the two fits that the picture is between, those shown as sums, with their shares."""
        before, after, share = context.animation.refit
        parts = {before: 1 - share, after: share}
        return {count: part for count, part in parts.items() if part and self._is_shown(count)}

    def presence(self, context: Context) -> float:
        """How far the graph shows a sum, from 0 to 1."""
        return sum(self._shown(context).values())

    def blended(self, context: Context, measure: Callable[[Terms], Floats]) -> Floats:
        """Some numbers of the shown fits, eased. A fit that has fewer is padded with zeros."""
        shown = self._shown(context)
        parts = [part * measure(self._fit(count).terms) for count, part in shown.items()]
        total = np.zeros(max(map(len, parts)))
        for part in parts:
            total[: len(part)] += part
        return total / self.presence(context)

    def base(self, context: Context) -> float:
        return self.blended(context, lambda terms: np.array([terms.base])).item()

    def base_row(self, context: Context) -> float:
        return output_rows(self._view, np.array([self.base(context)])).item()

    def lifted(self, context: Context) -> Ints:
        """The neurons whose bells have left the strip."""
        shown = self._shown(context)
        if not shown:
            return np.empty(0, np.intp)
        return np.flatnonzero(self._fit(max(shown)).terms.network.connected)

    def rising(self, context: Context) -> Ints:
        """Those of them that are on their way up."""
        before, _, share = context.animation.refit
        if share == 1:
            return np.empty(0, np.intp)
        lifted = self.lifted(context)
        return lifted[self._run.events.connected_at[lifted] >= before]

    def pose(self, context: Context, neurons: Ints) -> Pose:
        """Where some of the lifted bells are now."""
        before, after, share = context.animation.refit
        end = self._pose_at(context, after, neurons)
        if share == 1:
            return end
        start = self._pose_at(context, before, neurons)
        return Pose(
            neurons,
            heights=start.heights + share * (end.heights - start.heights),
            feet=start.feet + share * (end.feet - start.feet),
            weights=start.weights + share * (end.weights - start.weights),
            lifts=start.lifts + share * (end.lifts - start.lifts),
        )

    def _pose_at(self, context: Context, count: int, neurons: Ints) -> Pose:
        _, strip_foot = bell_strip(context)
        heights = np.empty((len(neurons), len(self._inputs)))
        feet = np.full(len(neurons), strip_foot)
        weights = np.zeros(len(neurons))
        is_up = np.zeros(len(neurons), bool)
        if self._is_shown(count):
            terms, levels = self._fit(count)
            is_up = self._run.events.connected_at[neurons] < count
            up = neurons[is_up]
            weights[is_up] = terms.weights[up]
            heights[is_up] = output_rows(
                self._view, terms.base + terms.weights[up, None] * levels[up]
            )
            feet[is_up] = output_rows(self._view, np.array([terms.base]))
        if not is_up.all():
            latest = self._fit(max(self._shown(context))).terms.network
            down = neurons[~is_up]
            spreads = np.maximum(latest.spreads[down], self._narrowest)
            plain = latest.basis.activations(self._inputs, latest.scaled_centers[down], spreads)
            heights[~is_up] = bell_heights(context, plain.T)
        return Pose(neurons, heights, feet, weights, is_up.astype(np.float64))

    def drawn_pose(self, context: Context) -> Pose:
        """The pose of the lifted bells: of the largest in view, if they are many."""
        lifted = self.lifted(context)
        if self._run.events.normalized:  # its bells are all alike, so an even share says more
            lifted = lifted[lifted % self.step == 0]
        elif len(lifted) > MOST_BELLS:
            terms, levels = self._fit(max(self._shown(context)))
            areas = np.abs(terms.weights[lifted]) * levels.sum(axis=1)[lifted]
            lifted = np.sort(lifted[np.argsort(-areas, kind="stable")[:MOST_BELLS]])
        return self.pose(context, lifted)


def output_rows(view: View, values: Floats) -> Floats:
    """The pixel rows of values of the output."""
    farthest = 1e6 / view.up_scale
    rows: Floats = view.top - (values - view.y).clip(-farthest, farthest) * view.up_scale
    return rows


def summed_column(context: Context) -> int:
    """The output whose terms are shown. Of classes: the hovered one, the probe's, or the first."""
    data, hover = context.run.data, context.scene.overlays.hover
    if not data.has_classes:
        return context.output
    if hover and hover.kind == "output" and hover.number in data.outputs:
        return data.outputs.index(hover.number)
    if context.reading and context.reading.outputs:
        return data.outputs.index(context.reading.outputs[0])
    return 0


def term_color(context: Context, weight: float) -> int:
    """As the weight's edge in the network. Among classes, colors mean classes."""
    data = context.run.data
    if data.has_classes:
        return context.looks[data.outputs[summed_column(context)]].color
    if run_of(context).events.normalized:  # its terms are not signed as its weights are
        return context.looks[-1].color
    color, _ = weight_ink(context, GRADES if weight >= 0 else -GRADES)
    return color


def _colors(context: Context, pose: Pose) -> Ints:
    """Each bell's color, which turns from its neuron's to its term's as it rises."""
    bells = zip(pose.neurons.tolist(), pose.weights.tolist(), pose.lifts.tolist(), strict=True)
    colors = [
        mix(context.look_of(neuron).color, term_color(context, weight), lift)
        for neuron, weight, lift in bells
    ]
    return np.array(colors, np.intp)


def _areas(context: Context, pose: Pose, amounts: Ints) -> np.typing.NDArray[np.int16]:
    """For each pixel, the sum of the amounts of the bells whose areas hold it."""
    width, height = context.layout.space.size
    _, floor = bell_strip(context)
    tops = np.minimum(pose.heights, pose.feet[:, None]).round().clip(0, floor).astype(np.int16)
    bottoms = np.maximum(pose.heights, pose.feet[:, None]).round().clip(0, floor).astype(np.int16)
    total = np.zeros((height, width), np.int16)
    for top, bottom, amount in zip(tops, bottoms, amounts.tolist(), strict=True):
        filled = np.flatnonzero(top < bottom)
        if len(filled):
            columns = slice(filled[0], filled[-1] + 1)
            first, end = int(top.min()), int(bottom.max())
            rows = np.arange(first, end, dtype=np.int16)[:, None]
            inside = (top[columns] <= rows) & (rows < bottom[columns])
            area = total[first:end, columns]
            np.add(area, amount, out=area, where=inside)
    return total


def tint_bells(canvas: Canvas, context: Context, pose: Pose) -> None:
    """Paint the whole ground: the bells' areas, deeper where they overlap."""
    if len(context.run.network) > _MOST_STRONG:
        return
    amounts = (np.sign(pose.weights) * pose.lifts * _ONE_BELL).round().astype(np.intp)
    shades = (_areas(context, pose, amounts).clip(-_SHADES, _SHADES) + _SHADES).astype(np.uint8)
    picture = pygame.image.frombuffer(shades.data, canvas.rect.size, "P")
    picture.set_palette(
        _palette(context.theme.panel, term_color(context, -1), term_color(context, 1))
    )
    canvas.surface.blit(picture, (0, 0))


@lru_cache(maxsize=8)
def _palette(paper: int, negative: int, positive: int) -> list[tuple[int, int, int]]:
    """The tints from the deepest negative, through the bare paper, to the deepest positive."""
    tints = []
    for shade in range(-_SHADES, _SHADES + 1):
        strength = 0.3 * (1 - 0.7 ** (abs(shade) / _ONE_BELL))
        tints.append(channels(mix(paper, negative if shade < 0 else positive, strength)))
    return tints


def outline_bells(
    canvas: Canvas, context: Context, pose: Pose, is_lit: bool = False, strength: float = 1
) -> None:
    if canvas.width <= 1:
        return
    unit = context.px.unit
    width, opacity = max(1, 1.5 * unit), 0.7
    if is_lit:
        width, opacity = 3 * unit, 1.0
    elif len(context.run.network) > _MOST_STRONG:
        width, opacity = max(1, 1.2 * unit), 0.45
    _, floor = bell_strip(context)
    drawn = (pose.sizes > _FLATTEST) & (pose.heights < floor)
    colors = _colors(context, pose)
    for color in sorted(set(colors.tolist())):
        own = colors == color
        draw_gentle_graphs(
            canvas, pose.heights[own], drawn[own], width, color, opacity * strength, _STEEPEST
        )


def light_term(canvas: Canvas, context: Context, pose: Pose, strength: float, filled: bool) -> None:
    """Make the one bell of a pose stand out."""
    if filled:
        _, floor = bell_strip(context)
        columns = np.flatnonzero(pose.sizes[0] > _FLATTEST)
        heights = np.minimum(pose.heights[0, columns], floor)
        foot = np.full(len(columns), min(pose.feet.item(), floor))
        fill_columns(canvas, columns, heights, foot, _colors(context, pose).item(), 0.24 * strength)
    outline_bells(canvas, context, pose, is_lit=True, strength=strength)


def draw_base(canvas: Canvas, context: Context, row: float, strength: float) -> None:
    """The dashed line that the bells stand on."""
    px, theme = context.px, context.theme
    _, floor = bell_strip(context)
    if 0 <= row < floor:
        dashes = np.flatnonzero(np.arange(canvas.width) % px(12) < px(7))
        middle = np.full(len(dashes), row)
        half = max(0.5, 0.75 * px.unit)
        fill_columns(canvas, dashes, middle - half, middle + half, theme.secondary, 0.8 * strength)


def term_at(context: Context, pose: Pose, at: Position) -> int | None:
    """The neuron whose outline passes near a pixel."""
    x, y = at
    reach = context.px(8)
    columns = np.arange(int(x) - reach, int(x) + reach + 1).clip(0, pose.heights.shape[1] - 1)
    # The outline's extent within reach on either side, since a steep one is far at x itself.
    near = pose.heights[:, columns]
    passes = (near.min(axis=1) - reach <= y) & (y <= near.max(axis=1) + reach)
    stands_out = pose.sizes[:, columns].max(axis=1) > context.px(3)
    found = np.flatnonzero(passes & stands_out)
    if not len(found):
        return None
    gaps = np.hypot(columns - x, near[found] - y).min(axis=1)
    return pose.neurons.item(found[gaps.argmin()])
