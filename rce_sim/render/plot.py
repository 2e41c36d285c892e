"""A run as one camera sees it: all that does not change with the playhead."""

import math

import numpy as np

from rce_sim.arrays import Bools, Floats
from rce_sim.playback.camera import View
from rce_sim.render import sprites
from rce_sim.render.axes import Axes
from rce_sim.render.canvas import Position
from rce_sim.render.discs import Discs, DiscStyle
from rce_sim.render.layout import view_of
from rce_sim.render.marks import Marks, within
from rce_sim.render.pane import Context

_RINGED_CENTERS = 120  # with more neurons than this, rings around their centers are clutter


class Plot:
    def __init__(self, context: Context, retired: "Plot | None") -> None:
        run, px, theme, size = context.run, context.px, context.theme, context.layout.space.size
        self.view: View = view_of(context.scene)
        self.axes = Axes.of(context, self.view)
        self.samples = self.view.to_pixels(run.data.points)
        self.centers = self.samples[run.events.center_samples]
        in_view = within(self.samples, size)
        self.visible = np.flatnonzero(in_view)

        crowd = max(1, len(self.visible))
        self.marker = round(4 * max(1, px.unit * min(7, max(1.3, 7 * (100 / crowd) ** 0.3)))) / 4
        rim = min(1.25 * px.unit, self.marker / 5) if self.marker > 2.5 else 0
        shapes = [
            sprites.shape_pixels(look.marker, self.marker, look.color, theme.panel, rim)
            for look in context.looks
        ]
        self._marks_key: object = (run.data, self.view, context.layout, theme)
        self.marks: Marks
        if retired and retired._marks_key == self._marks_key:  # only a setting has changed
            self.marks = retired.marks
        else:
            spare = retired.marks if retired else None
            self.marks = Marks(size, self.samples, run.data.labels, shapes, 0.55, spare)

        centers_in_view = in_view[run.events.center_samples]
        busy = centers_in_view.sum() > _RINGED_CENTERS
        self.ringed = np.flatnonzero(centers_in_view & ~busy)
        colors = tuple(
            dict.fromkeys(context.looks[label].color for label in run.data.present_labels)
        )
        width = max(1.1, px.unit * (1.2 if busy else 1.7))
        style = DiscStyle(colors, theme.panel, theme.grid, 0.16, 0.55 if busy else 0.85, width)
        # In a projection, circles that overlap on screen need not overlap at all.
        if context.scene.overlays.mark_errors and len(run.data.features) <= 2:
            style = style._replace(hatch=px(9), hatch_color=theme.text)
        same_size = retired is not None and retired.discs.canvas.rect.size == size
        self.discs: Discs = retired.discs if retired and same_size else Discs(size)
        slot = {color: index for index, color in enumerate(colors)}
        color_of_class = np.array([slot.get(look.color, 0) for look in context.looks], np.intp)
        self.discs.arrange(
            style,
            self.centers,
            run.network.labels,
            color_of_class[run.network.labels],
            _worth_outlining(self.centers, self.view.to_length(run.network.radii), size, px.unit),
            tuple([tick.pixel for tick in ticks] for ticks in self.axes),
        )

    def at(self, sample: int) -> Position:
        return self.samples.item(sample, 0), self.samples.item(sample, 1)

    def center(self, neuron: int) -> Position:
        return self.centers.item(neuron, 0), self.centers.item(neuron, 1)


def _worth_outlining(centers: Floats, radii: Floats, size: tuple[int, int], unit: float) -> Bools:
    """Where outlines would merge into a solid sheet, keep an even share of them."""
    reach = np.hypot(*(centers - np.divide(size, 2)).T)
    crosses = np.abs(reach - radii) < math.hypot(*size) / 2
    length = np.minimum(2 * np.pi * radii[crosses], 2 * sum(size)).sum()
    every = max(1, math.ceil(length * unit / (0.3 * size[0] * size[1])))
    order = np.arange(len(radii))
    kept: Bools = (order % every == 0) | (order < 40) | (radii < 4 * unit)
    return kept
