"""New samples in the input space: hollow, and with a mark beside each one that is missed."""

import numpy as np
import pygame

from rce_sim.arrays import Bools, Floats
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.colors import channels, mix
from rce_sim.render.paint.marks import within
from rce_sim.render.paint.stamps import Stamps, one_to_a_patch, stamps, stamps_of_one
from rce_sim.render.pane import Context, Kept
from rce_sim.render.space.plot import (
    Plot,
    depth_levels,
    drawn_points,
    is_color_mapped,
    marker_radius,
    sample_tones,
)
from rce_sim.render.theme import Theme
from rce_sim.view.new_samples import NewSamples
from rce_sim.view.story import is_graphed

ON_COLOR_MAP = "diamond"  # a filled circle of its ground's color looks hollow already
_SMALLEST_HOLLOW = 2.6  # units of radius; a smaller marker would look filled
_CROWD = 80  # marks of one kind; more are thinned where they would hide one another


def hollow(marker: str, radius: float, color: int, width: float) -> pygame.Surface:
    """A marker's outline, about as large on the outside as a filled one of that radius."""
    return sprites.shape(marker, radius - 0.7 * width, None, color, width)


def wrong_mark(theme: Theme, radius: float) -> pygame.Surface:
    return sprites.shape("wrong", radius, theme.hue("red"), theme.panel, radius / 7)


def unanswered_mark(theme: Theme, radius: float, strength: float = 1) -> pygame.Surface:
    color = mix(theme.panel, theme.text, strength)
    return sprites.shape("unanswered", radius, color, theme.panel, radius / 7)


class NewSampleLayer:
    """The new samples as one camera sees them."""

    def __init__(self, context: Context, plot: Plot, new: NewSamples) -> None:
        unit = context.px.unit
        self._new = new
        self._theme = context.theme
        self._marks = Kept[Stamps]()
        points = drawn_points(context, new.samples)
        self.positions = plot.view.to_pixels(points)
        self._visible = np.flatnonzero(within(self.positions, context.layout.space.size))

        self._radius = plot.marker
        self._markers: Stamps = []
        if not new.are_left_out:
            crowded = min(plot.marker, marker_radius(len(self._visible), unit))
            self._radius = max(crowded, _SMALLEST_HOLLOW * unit, 2)
            self._markers = self._hollow_markers(context, plot, points)
        self._mark_radius = max(1.4 * self._radius, 7 * unit, 4)

    def _hollow_markers(self, context: Context, plot: Plot, points: Floats) -> Stamps:
        data, unit = context.run.data, context.px.unit
        graphed = is_graphed(context.run)
        _, tones = sample_tones(
            data, context.scene.theme, graphed, context.output, self._new.samples
        )
        levels, sample_levels = depth_levels(context, plot.view, points)
        kinds = (tones * len(levels) + sample_levels)[self._visible]
        positions = self.positions[self._visible]
        width = max(1, min(1.5 * unit, self._radius / 3))
        radii = [max(2, self._radius * scale) for scale, _ in levels]
        looks = [(tone, radius) for tone in plot.tones for radius in radii]
        if not is_color_mapped(context):
            markers = [hollow(tone.marker, radius, tone.color, width) for tone, radius in looks]
            return stamps(markers, kinds, positions)
        # A sample has the color of its ground if the network is right, so it needs an edge.
        edges = [
            hollow(ON_COLOR_MAP, radius + 1, _edge_color(tone.color), 2.5 * width)
            for tone, radius in looks
        ]
        markers = [hollow(ON_COLOR_MAP, radius, tone.color, width) for tone, radius in looks]
        return stamps(edges, kinds, positions) + stamps(markers, kinds, positions)

    def draw_markers(self, canvas: Canvas) -> None:
        canvas.surface.fblits(self._markers)

    def draw_marks(self, canvas: Canvas, context: Context) -> None:
        count = self._new.marked_count(context.animation)
        if count is not None:
            canvas.surface.fblits(self._marks.get(count, lambda: self._marks_at(count)))

    def _marks_at(self, count: int) -> Stamps:
        answers = self._new.labels_at(count)[self._visible]
        is_unanswered = answers < 0
        is_wrong = ~is_unanswered & (answers != self._new.samples.labels[self._visible])
        # A young network answers next to nothing, and that must not hide what it does.
        strength = round(max(0.5, min(1, _CROWD / max(1, is_unanswered.sum()))), 1)
        question = unanswered_mark(self._theme, self._mark_radius, strength)
        cross = wrong_mark(self._theme, self._mark_radius)
        return self._beside(is_unanswered, question) + self._beside(is_wrong, cross)

    def _beside(self, is_marked: Bools, mark: pygame.Surface) -> Stamps:
        offset = 0.7 * self._radius + 0.6 * self._mark_radius
        positions = self.positions[self._visible[is_marked]] + (offset, -offset)
        if len(positions) > _CROWD:
            positions = positions[one_to_a_patch(positions, round(2 * self._mark_radius))]
        return stamps_of_one(mark, positions)

    def at(self, sample: int) -> Position:
        """Where a sample is drawn."""
        return self.positions.item(sample, 0), self.positions.item(sample, 1)

    def sample_at(self, context: Context, at: Position, rival: float) -> int | None:
        """The one under a pixel, unless the nearest training sample, `rival` away, is nearer."""
        gaps = np.hypot(*(self.positions[self._visible] - at).T)
        # A sample that was left out is its own rival, and wins the tie.
        reach = min(1.4 * self._radius + context.px(2), rival + 0.01)
        if not len(gaps) or gaps.min() > reach:
            return None
        return self._visible.item(gaps.argmin())


def _edge_color(color: int) -> int:
    """A darker shade, or a lighter one of a color that is dark already."""
    _, green, _ = channels(color)  # it makes most of the brightness
    return mix(color, 0xFFFFFF, 0.55) if green < 90 else mix(color, 0x000000, 0.75)
