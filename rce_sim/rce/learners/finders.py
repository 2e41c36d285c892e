"""Finds the samples that a sphere meets, with their distances and in the order of their turns."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import distances, reach, within
from rce_sim.data.lookout import Lookout, in_turn
from rce_sim.data.metric import Metric

_WINDOW = 1024  # samples
_FEW_VALUES = 6000  # of samples × features
_KEPT_SETS = 8  # a set and its folds
_KEPT_MEETINGS = 200_000  # samples met, for each set; about 5 MB


class Meetings(NamedTuple):
    """The samples that can matter to a sphere, in the order of their turns."""

    rivals: list[tuple[int, float]]  # of other classes, each with its distance
    own: Ints  # of its class
    own_gaps: Floats
    rivals_before: Ints  # for each of its own, how many rivals come first

    @property
    def size(self) -> int:
        return len(self.rivals) + len(self.own)


def _meetings(labels: Ints, center: int, samples: Ints, gaps: Floats) -> Meetings:
    """Once a sphere has met another class, it reaches no farther than that, whatever alpha is."""
    is_rival = labels[samples] != labels.item(center)
    if not np.count_nonzero(is_rival):
        return Meetings([], samples, gaps, np.zeros(len(samples), np.intp))
    matters = gaps <= np.minimum.accumulate(np.where(is_rival, gaps, np.inf))
    rivals = (matters & is_rival).nonzero()[0]
    own = (matters & ~is_rival).nonzero()[0]
    pairs = list(zip(samples[rivals].tolist(), gaps[rivals].tolist(), strict=True))
    return Meetings(pairs, samples[own], gaps[own], rivals.searchsorted(own))


class _Direct:
    """It measures all samples, which for a small set costs less than narrowing them down."""

    def __init__(self, data: Dataset, metric: Metric) -> None:
        self._metric, self._labels, self._count = metric, data.labels, len(data)
        # Two passes, so that a round from any sample on is one slice.
        self._columns = np.ascontiguousarray(np.tile(data.points.T, 2))
        self._samples = np.tile(np.arange(len(data)), 2)
        # What a new neuron meets is the same for every alpha, so a drag or a sweep finds it once.
        self._kept: dict[int, tuple[float, Meetings]] = {}  # by center, for radii up to some size
        self._room = _KEPT_MEETINGS

    def in_reach(self, center: int, radius: float) -> Ints:
        samples, _ = self._inside(center, radius, now=0)
        return samples

    def next_few(self, center: int, radius: float, now: int) -> None:
        """A whole round costs no more."""

    def whole_round(self, center: int, radius: float, now: int) -> Meetings:
        is_new = now == center
        kept_radius, kept = self._kept.get(center, (-1, None))
        if is_new and kept and radius <= kept_radius:
            return kept
        samples, gaps = self._inside(center, radius, now)
        meetings = _meetings(self._labels, center, samples, gaps)
        if is_new and self._room > 0:
            self._kept[center] = (radius, meetings)
            self._room -= meetings.size - (kept.size if kept else 0)
        return meetings

    def _inside(self, center: int, radius: float, now: int) -> tuple[Ints, Floats]:
        turns = slice(now + 1, now + 1 + self._count)
        gaps = distances(self._columns[:, turns], self._columns[:, center, None], self._metric)
        inside = within(gaps, radius).nonzero()[0]
        return self._samples[turns][inside], gaps[inside]


class _Sorted:
    """For a large set. Along the widest axis, the samples in reach are one slice."""

    def __init__(self, data: Dataset, metric: Metric) -> None:
        self._metric, self._labels = metric, data.labels
        self._columns = np.ascontiguousarray(data.points.T)
        self._axis = int(data.points.std(axis=0).argmax()) if len(data) else 0
        self._order = data.points[:, self._axis].argsort()
        self._sorted = np.ascontiguousarray(data.points[self._order].T)
        self._keys: list[float] = self._sorted[self._axis].tolist()

    def in_reach(self, center: int, radius: float) -> Ints:
        samples, _ = self._inside(center, radius)
        return samples

    def next_few(self, center: int, radius: float, now: int) -> Meetings | None:
        in_reach = self._slice(center, radius)
        if in_reach.stop - in_reach.start <= _WINDOW:
            return None  # a whole round costs no more
        window = self._columns[:, now + 1 : now + 1 + _WINDOW]
        gaps = distances(window, self._columns[:, center, None], self._metric)
        inside = within(gaps, radius).nonzero()[0]
        return _meetings(self._labels, center, inside + (now + 1), gaps[inside])

    def whole_round(self, center: int, radius: float, now: int) -> Meetings:
        samples, gaps = self._inside(center, radius)
        turns = ((samples - (now + 1)) % len(self._order)).argsort()
        return _meetings(self._labels, center, samples[turns], gaps[turns])

    def _inside(self, center: int, radius: float) -> tuple[Ints, Floats]:
        in_reach = self._slice(center, radius)
        gaps = distances(self._sorted[:, in_reach], self._columns[:, center, None], self._metric)
        inside = within(gaps, radius).nonzero()[0]
        return self._order[in_reach][inside], gaps[inside]

    def _slice(self, center: int, radius: float) -> slice:
        middle, span = self._columns.item(self._axis, center), reach(radius)
        return slice(
            bisect_left(self._keys, middle - span), bisect_right(self._keys, middle + span)
        )


class _Screened:
    """For many features, where no axis helps. It may name a few samples too many."""

    def __init__(self, lookout: Lookout, labels: Ints) -> None:
        self._lookout, self._labels = lookout, labels

    def in_reach(self, center: int, radius: float) -> Ints:
        self._lookout.look_from(center)
        return self._lookout.in_reach(radius)

    def next_few(self, center: int, radius: float, now: int) -> Meetings | None:
        if len(self._labels) <= _WINDOW:
            return None
        self._lookout.look_from(center)
        samples = self._lookout.in_reach(radius, now + 1, now + 1 + _WINDOW // 4)
        samples, gaps = self._lookout.met(samples, radius)
        return _meetings(self._labels, center, samples, gaps)

    def whole_round(self, center: int, radius: float, now: int) -> Meetings:
        samples = self.in_reach(center, radius)
        if len(samples) == 1:  # only its center, as is usual with many features
            return _meetings(self._labels, center, samples, np.zeros(1))
        samples, gaps = self._lookout.met(in_turn(samples, now), radius)
        return _meetings(self._labels, center, samples, gaps)


kept_finder = lru_cache(maxsize=_KEPT_SETS)(_Direct)


def finder_for(
    data: Dataset, metric: Metric, lookout: Lookout | None
) -> _Direct | _Sorted | _Screened:
    if lookout:
        return _Screened(lookout, data.labels)
    if data.points.size <= _FEW_VALUES:
        return kept_finder(replace(data, test=None), metric)
    return _Sorted(data, metric)
