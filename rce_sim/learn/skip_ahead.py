"""Finds the next sample that will change the network, so the rest need not be presented."""

import numpy as np

from rce_sim.data.dataset import Dataset
from rce_sim.log.geometry import distances, reach

_FOREIGN = -(1 << 32)  # outweighs any number of a sample's own spheres


class SkipAhead:
    """Tallies the spheres over each sample: +1 for its own class, `_FOREIGN` for another.

    A sample is due unless its tally is positive. The samples are kept sorted along their widest
    axis, so a sphere that changes only has to be measured against one slice of them.
    """

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._axis = int(data.points.std(axis=0).argmax()) if len(data) else 0
        self._order = data.points[:, self._axis].argsort()
        self._sorted = np.ascontiguousarray(data.points[self._order].T)
        self._keys = self._sorted[self._axis]
        self._labels = data.labels[self._order].astype(np.uint8)
        self._tally = np.zeros(len(data), np.int64)
        self._weights = np.where(np.eye(len(data.classes), dtype=bool), 1, _FOREIGN)
        self._due = np.ones(len(data) + 1, bool)  # the extra one ends each pass

    def next_due(self, start: int) -> int:
        """The first due sample from `start` on, or the number of samples."""
        return start + int(self._due[start:].argmax())

    def resize(self, center_sample: int, old: float | None, new: float) -> None:
        """Note that the sphere on a sample was created (`old` is None) or has shrunk."""
        center = self._data.points[center_sample]
        middle, span = center[self._axis], reach(new if old is None else old)
        first = self._keys.searchsorted(middle - span, "left")
        last = self._keys.searchsorted(middle + span, "right")
        gaps = distances(self._sorted[:, first:last], center[:, None])
        crossed = (gaps <= new if old is None else (gaps > new) & (gaps <= old)).nonzero()[0]
        crossed += first
        weights = self._weights[self._data.labels[center_sample]].take(self._labels[crossed])
        tally = self._tally[crossed]
        tally += weights if old is None else -weights
        self._tally[crossed] = tally
        self._due[self._order[crossed]] = tally <= 0
