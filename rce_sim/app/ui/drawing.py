"""From places in the picture to samples, rounded so that an exercise can be checked on paper."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.workbench import Workbench
from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import distances
from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.numerals import round_number
from rce_sim.render.layout import layout_of
from rce_sim.render.space.ramp import ramp_ends
from rce_sim.view.camera import View, graph_points
from rce_sim.view.probe import point_behind
from rce_sim.view.story import is_graphed

SWATCHES = 8
_SNAP = 60  # units; about half a step of the grid

Place = tuple[float, float]


def swatch_value(data: Dataset, output: int, swatch: int) -> float:
    """Returns one of the swatches' even steps through the range of a numeric target."""
    low, high = ramp_ends(data, output)
    return _rounded(low + (high - low) * swatch / (SWATCHES - 1), (high - low) / 50)


def _rounded(value: float, pixel: float) -> float:
    """Returns a value with the digits that a pixel of this size can tell, and never -0."""
    return round(value, math.ceil(-math.log10(max(pixel, 1e-300)))) + 0


class Pen(NamedTuple):
    """Makes the snapshot that adding or moving samples at places in the picture leads to."""

    bench: Workbench
    view: View

    @property
    def _data(self) -> Dataset:
        return self.bench.document.current.data

    @property
    def _output(self) -> int:
        return self.bench.view.output_of(self._data)

    def sample_pixels(self) -> Floats:
        if is_graphed(self.bench.run):
            return self.view.to_pixels(graph_points(self._data, self._output))
        return self.view.to_pixels(self._data.points)

    def point(self, place: Place) -> Floats:
        """Returns the point at a place, in the user's units."""
        return self._round_point(point_behind(self._data, self.view.plane, np.array(place)))

    def _round_point(self, point: Floats) -> Floats:
        """Only the features that lie in the picture are rounded."""
        plane = self.view.plane
        scales = self._data.scaling.scale or [1] * len(point)
        values = point.tolist()
        for feature, scale in enumerate(scales):
            if not plane.across or plane.across[feature] or plane.up[feature]:
                values[feature] = self._round_value(values[feature], scale / self.view.scale)
        return np.array(values)

    def _round_value(self, value: float, pixel: float) -> float:
        if self.bench.window.shift_held:  # snap to the grid
            unit = layout_of(self.bench.scene()).scale.unit
            step = round_number(max(pixel * _SNAP * unit, 1e-300))
            value = round(value / step) * step
        return _rounded(value, pixel)

    def moved(self, sample: int, place: Place) -> Snapshot:
        data = self._data
        point = data.scaling.undo(self.view.plane.moved_to(data.points[sample], np.array(place)))
        unmoved = np.isclose(point, data.measured[sample], rtol=1e-14, atol=0)
        point = np.where(unmoved, data.measured[sample], self._round_point(point))
        targets = None
        if data.values is not None and is_graphed(self.bench.run):
            targets = data.values[sample].copy()
            targets[self._output] = self._round_value(place[1], 1 / self.view.up_scale)
        return self.bench.document.current.with_sample_at(sample, point, targets)

    def added(self, places: Sequence[Place]) -> Snapshot:
        bench = self.bench
        data = self._data
        plane = self.view.plane
        if plane.across and not plane.sliced:
            raise InputError(
                gettext(
                    "A click gives two features, and these samples have {count:,}. "
                    "Turn on Slice to add samples on its plane."
                ).format(count=len(data.features))
            )
        points = np.array([self.point(place) for place in places])
        if data.values is None:
            return bench.document.current.with_samples(points, bench.view.label)
        # The targets that are not on show are those of the nearest sample.
        output = self._output
        values = np.zeros((len(points), len(data.targets)))
        if len(data):
            for row, point in enumerate(data.scaling.apply(points)):
                values[row] = data.values[distances(data.points.T, point[:, None]).argmin()]
        if is_graphed(bench.run):
            values[:, output] = [self._round_value(y, 1 / self.view.up_scale) for _, y in places]
        else:
            values[:, output] = swatch_value(data, output, bench.view.label)
        return bench.document.current.with_samples(points, 0, values)
