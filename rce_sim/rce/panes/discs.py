"""All the neurons' discs, redrawn only where a radius changed.

Each color has two integer tallies a pixel: how many discs cover it, and how much outline. A change
subtracts the old circle and adds the new one, and integers leave no residue, so a picture is the
same however it was reached. Each class is filled as one union, which reads better than a stack of
translucent discs.

A moving camera changes every disc in every frame. So a whole picture is drawn from the places where
the tallies step up or down, and they are only spelled out pixel by pixel once a change needs them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.metric import EUCLIDEAN, Metric
from rce_sim.rce.panes.steps import Steps, layers_from, step_codes
from rce_sim.render.paint.canvas import FULL, Canvas, PaletteNumbers, blended, faded
from rce_sim.render.paint.circles import Outlines, Rows, stripes, trace_outlines
from rce_sim.render.paint.colors import channels
from rce_sim.render.paint.sprites import Pixels

_BATCH_ROWS = 20_000  # keeps the temporary arrays small enough for the processor's cache
_ABSENT = -1.0
_GRID, _HATCH, _FIRST_COLOR = 1, 2, 4  # a pixel's layers, as bits; each color's union has one
_NONE: Ints = np.empty(0, np.intp)

Tallies = NDArray[np.int32]


class DiscStyle(NamedTuple):
    colors: tuple[int, ...]  # distinct; at most 14
    paper: int
    grid: int
    fill: float
    outline: float
    width: float
    hatch: int = 0  # pixels between the stripes that mark ambiguous regions; 0 for none
    hatch_color: int = 0
    metric: Metric = EUCLIDEAN


class _Untallied(NamedTuple):
    """What a whole picture was drawn from. The first two have an entry for each color."""

    cover: list[Steps]
    ink: list[tuple[Ints, Tallies]]  # the outlines' pixels, and the tally at each
    votes: Steps


class Discs:
    def __init__(self, size: tuple[int, int]) -> None:
        self.canvas = Canvas(size)
        # Kept from run to run, and only ever grown: fresh pages cost more than drawing on them.
        self._tallies = np.empty((0, self.canvas.flat.size), np.int32)
        self._layers: PaletteNumbers = np.zeros(self.canvas.pixels.shape, np.uint16)
        self._radii: Floats | None = None
        self._untallied: _Untallied | None = None
        self._scratch = np.zeros(self.canvas.flat.size, np.int32)  # all 0 between uses

    def arrange(
        self,
        style: DiscStyle,
        centers: Floats,
        labels: Ints,
        colors: Ints,
        outlined: Bools,
        grid: tuple[Sequence[int], ...],
    ) -> None:
        """Set where every disc of the run will be, and the grid's pixel columns and rows."""
        self.style, self._palette = style, _palette(style)
        # Classes can share a color, so ambiguity has tallies of its own: see `answers_from`.
        vote_rows = 3 if style.hatch else 0
        rows = np.cumsum([len(style.colors), len(style.colors), vote_rows])
        if len(self._tallies) < rows[-1]:
            self._tallies = np.empty((rows[-1], self._tallies.shape[1]), np.int32)
        self._cover, self._ink, self._votes, _ = np.split(self._tallies, rows)
        if style.hatch:
            self._stripes = _hatch_bits(self.canvas.pixels.shape, style.hatch)
        self._centers, self._colors, self._outlined, self._grid = centers, colors, outlined, grid
        self._gap_to_view = style.metric.hypot(
            *(centers - centers.clip(0, self.canvas.rect.size)).T
        )
        # From this radius on, a disc covers every pixel, and growing changes nothing.
        farthest = np.maximum(centers, self.canvas.rect.size - centers)
        self._covers_all = style.metric.hypot(*farthest.T) + style.width + 2
        self._weights = (labels ** np.arange(len(self._votes))[:, None]).astype(np.int32)
        self._radii = None

    def show(self, radii: Floats) -> None:
        """Bring the canvas up to date. Discs of radius -1, or past the end, are not drawn."""
        new = np.full(len(self._centers), _ABSENT)
        new[: len(radii)] = np.minimum(radii, self._covers_all[: len(radii)])
        old, self._radii = self._radii, new
        if old is None:
            self._draw_all(new)
            return
        changed = np.flatnonzero(old != new)
        if not len(changed):
            return
        # Rough counts of the pixels that either way would touch.
        pixels, before, after = self.canvas.flat.size, old[changed].clip(0), new[changed].clip(0)
        swept = np.minimum(np.pi * np.abs(after - before) * (after + before), pixels).sum()
        edges = self._edge_cost(np.append(before, after))
        all_edges = self._edge_cost(new[(new < self._covers_all) & (new > self._gap_to_view)])
        colors = len(self._cover)
        if (swept + 2 * edges) * max(1, colors / 3) > pixels * colors / 6 + all_edges:
            self._draw_all(new)
        else:
            self._spell_out_tallies()
            self._draw_changes(changed, old, new)

    def _edge_cost(self, radii: Floats) -> float:
        return float(20 * radii.clip(0, self.canvas.height / 2).sum())

    def _batches(self, discs: Ints, radii: Floats) -> Iterator[Ints]:
        rows = (2 * radii[discs].clip(1, self.canvas.height / 2)).cumsum()
        if not len(discs):
            return
        cuts = rows.searchsorted(np.arange(_BATCH_ROWS, rows[-1], _BATCH_ROWS)).tolist()
        for start, end in pairwise([0, *cuts, len(discs)]):
            yield discs[start:end]

    def _draw_all(self, radii: Floats) -> None:
        margin = self.style.width + 1
        in_view = radii + margin >= np.maximum(self._gap_to_view, margin)
        codes = []
        inks = []
        for color in range(len(self._cover)):
            discs = np.flatnonzero((self._colors == color) & in_view)
            codes.append(self._step_codes(discs, radii))
            inks.append(self._ink_of(discs[radii[discs] < self._covers_all[discs]], radii))
        covers = [Steps.of(each) for each in codes]
        votes = Steps.of(np.concatenate([_NONE, *codes]) if self.style.hatch else _NONE)
        self._untallied = _Untallied(covers, inks, votes)

        self._draw_fills(covers, votes)
        flat = self.canvas.flat
        for color, (indexes, amounts) in enumerate(inks):
            flat[indexes] = self._inked(flat.take(indexes), amounts, color)

    def _step_codes(self, discs: Ints, radii: Floats) -> Ints:
        canvas = self.canvas
        is_whole = radii[discs] == self._covers_all[discs]
        first = np.zeros(is_whole.sum(), np.intp)
        codes = [step_codes(first, first + canvas.flat.size, discs[is_whole])]
        for batch in self._batches(discs[~is_whole], radii):
            rows = Rows.of(canvas, self._centers[batch], radii[batch], self.style.metric)
            left, right = rows.spans(canvas, radii[batch])
            row_starts = rows.y * canvas.width
            codes.append(step_codes(row_starts + left, row_starts + right, batch[rows.circle]))
        return np.concatenate(codes)

    def _ink_of(self, discs: Ints, radii: Floats) -> tuple[Ints, Tallies]:
        """The pixels of some discs' outlines, and how much ink they leave there together."""
        touched = [_NONE]
        for batch in self._batches(discs[self._outlined[discs]], radii):
            traced = self._traced(batch, radii[batch])
            np.add.at(self._scratch, traced.indexes, traced.coverage.astype(np.int32))
            touched.append(traced.indexes)
        indexes = np.concatenate(touched)
        amounts = self._scratch.take(indexes)
        self._scratch[indexes] = 0
        return indexes, amounts

    def _draw_fills(self, covers: list[Steps], votes: Steps) -> None:
        """The rows are cut into stretches of one color, which are then filled."""
        switches = [_NONE]
        for color, steps in enumerate(covers):
            switches.append(steps.switches(steps.signs.cumsum() > 0, _FIRST_COLOR << color))
        if self.style.hatch:
            switches.append(votes.switches(_is_ambiguous(self._votes_after(votes)), _HATCH))
        layers = layers_from(np.concatenate(switches), self.canvas.flat.size, len(self._palette))
        self._layers = layers.reshape(self.canvas.pixels.shape)
        columns, rows = self._grid
        self._layers[:, columns] |= _GRID
        self._layers[rows, :] |= _GRID
        if self.style.hatch:
            layers &= self._stripes | ~np.uint16(_HATCH)
        self.canvas.fill_from_palette(self._layers, self._palette)

    def _votes_after(self, steps: Steps) -> Tallies:
        changes = steps.signs * self._weights[:, steps.discs]
        votes: Tallies = changes.cumsum(axis=1, dtype=np.int32)
        return votes

    def _spell_out_tallies(self) -> None:
        if self._untallied is None:
            return
        covers, inks, votes = self._untallied
        self._untallied = None
        self._layers = self._layers.astype(np.uint16)
        pixels = self.canvas.flat.size
        for cover, steps in zip(self._cover, covers, strict=True):
            cover[:] = steps.tally(steps.signs.cumsum(), pixels)
        for tally, after_each in zip(self._votes, self._votes_after(votes), strict=True):
            tally[:] = votes.tally(after_each, pixels)
        for ink, (indexes, amounts) in zip(self._ink, inks, strict=True):
            ink.fill(0)
            ink[indexes] = amounts

    def _draw_changes(self, changed: Ints, old: Floats, new: Floats) -> None:
        """All colors go together, since a few discs cost little more than one."""
        swept = self._sweep(changed, old[changed], new[changed])
        outlined = changed[self._outlined[changed]]
        indexes = np.concatenate([swept, self._move_outlines(outlined, old, new)])
        pixels = self._palette.take(self._layers.take(indexes))
        for color, ink in enumerate(self._ink):
            amounts = ink.take(indexes)
            inked = np.flatnonzero(amounts > 0)
            pixels[inked] = self._inked(pixels[inked], amounts[inked], color)
        self.canvas.flat[indexes] = pixels

    def _sweep(self, discs: Ints, old: Floats, new: Floats) -> Ints:
        """Cover or uncover the band between each disc's two radii. Returns those pixels."""
        canvas, layers = self.canvas, self._layers.reshape(-1)
        inner, outer = np.minimum(old, new), np.maximum(old, new)
        rows = Rows.of(canvas, self._centers[discs], outer, self.style.metric)
        starts, lengths = rows.between(canvas, inner, outer)
        swept = rows.indexes(canvas, starts, lengths)
        in_row = lengths[0::2] + lengths[1::2]
        signs = np.where(new > old, 1, -1).astype(np.int32)[rows.circle]
        row_discs = discs[rows.circle]
        row_colors = self._colors[row_discs]

        cover = self._cover.reshape(-1)  # one color's tallies after another's
        places = swept + (row_colors * canvas.flat.size).repeat(in_row)
        np.add.at(cover, places, signs.repeat(in_row))
        bits = (_FIRST_COLOR << row_colors).astype(np.uint16).repeat(in_row)
        # A pixel may be swept in several colors, but in each it gets the same verdict.
        is_covered = cover.take(places) > 0
        flips = np.flatnonzero(is_covered != (layers.take(swept) & bits > 0))
        rises, falls = flips[is_covered[flips]], flips[~is_covered[flips]]
        np.bitwise_or.at(layers, swept[rises], bits[rises])
        np.bitwise_and.at(layers, swept[falls], ~bits[falls])
        if self.style.hatch:
            for votes, weights in zip(self._votes, self._weights, strict=True):
                np.add.at(votes, swept, (signs * weights[row_discs]).repeat(in_row))
            layers[swept] = layers[swept] & ~np.uint16(_HATCH) | self._hatching(swept)
        return swept

    def _move_outlines(self, discs: Ints, old: Floats, new: Floats) -> Ints:
        """Take the discs' old outlines out of the ink, and add the new. Returns their pixels."""
        radii = np.concatenate([old[discs], new[discs]])
        signs = np.array([-1, 1], np.int32).repeat(len(discs))
        is_drawn = radii >= 0
        circles = np.concatenate([discs, discs])[is_drawn]
        traced = self._traced(circles, radii[is_drawn])
        places = traced.indexes + traced.for_pixels(self._colors[circles] * self.canvas.flat.size)
        amounts = traced.coverage.astype(np.int32) * traced.for_pixels(signs[is_drawn])
        np.add.at(self._ink.reshape(-1), places, amounts)
        return traced.indexes

    def _hatching(self, indexes: Ints) -> NDArray[np.uint16]:
        return np.where(_is_ambiguous(self._votes[:, indexes]), self._stripes[indexes], 0)

    def _traced(self, discs: Ints, radii: Floats) -> Outlines:
        style = self.style
        return trace_outlines(self.canvas, self._centers[discs], radii, style.width, style.metric)

    def _inked(self, pixels: Pixels, amounts: Tallies, color: int) -> Pixels:
        coverage = faded(np.minimum(amounts, FULL).view(np.uint32), self.style.outline)
        return blended(pixels, coverage, self.style.colors[color])


def _is_ambiguous(votes: Tallies) -> Bools:
    """Whether the covering discs' labels differ, from their count, sum and sum of squares."""
    count, total, squares = votes
    differ: Bools = count * squares != total * total
    return differ


@lru_cache(maxsize=2)
def _hatch_bits(shape: tuple[int, ...], pitch: int) -> NDArray[np.uint16]:
    """For each pixel, the hatching's bit if a stripe passes through it."""
    return np.where(stripes(shape, pitch), _HATCH, 0).astype(np.uint16).reshape(-1)


@lru_cache(maxsize=8)
def _palette(style: DiscStyle) -> Pixels:
    """The color for every combination of layers. Overlaps mix evenly, and a little stronger."""
    combinations = np.arange(_FIRST_COLOR << len(style.colors))
    covering = combinations[:, None] >> np.arange(2, len(style.colors) + 2) & 1
    count = covering.sum(axis=1, keepdims=True)
    colors = np.array([channels(color) for color in style.colors]).reshape(-1, 3)
    under = np.where(combinations[:, None] & _GRID, channels(style.grid), channels(style.paper))
    opacity = 1 - (1 - style.fill) ** np.minimum(count, 2)
    mixed = under + (covering @ colors / np.maximum(count, 1) - under) * opacity
    mixed += (channels(style.hatch_color) - mixed) * 0.45 * (combinations[:, None] >> 1 & 1)
    palette: Pixels = (mixed.round().astype(np.int64) @ (1 << 16, 1 << 8, 1)).astype(np.uint32)
    return palette
