"""Checks that a fit is tame: that it does not swing far from its targets between the samples.

Least squares holds a fit only at the samples themselves.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset
from rce_sim.rbf.basis import Basis
from rce_sim.rbf.learners.common import target_ranges
from rce_sim.rbf.learners.orthogonal import Column, Rows

# How far a fit may pass its targets, as a share of their range. The promise is one half, and the
# rest is for what lies between the points that are checked.
_LEEWAY = 0.25
_GAP_LEEWAY = 0.1  # likewise, for a curve and the samples on either side
_DIRECTIONS = 32  # in which the outermost samples are looked for
_TRIES_ON_A_LINE, _TRIES_IN_SPACE = 100, 1000  # points on lines across the data
_RIM_GAPS = 4.5  # the rim's width in mean gaps: one gap in 100 between random samples is wider
_RIM_SHARE = 0.01  # of new points may fall where the fit is least certain


class SwingCheck:
    """Points between the samples, and what a tame fit answers there.

    A fit bends only near its neurons, so most points lie on either side of a center, at each of
    `steps` times its spread.
    """

    def __init__(
        self,
        data: Dataset,
        centers: Floats,
        spreads: Floats,
        steps: Sequence[float] = (0.1, 0.4, 0.8, 1.4),
    ) -> None:
        distances = np.outer(steps, spreads).ravel()
        origins = np.tile(centers, (len(steps), 1))
        self.points = _points_between(data.points, origins, distances)
        self._low = data.desired.min(axis=0)
        self._high = data.desired.max(axis=0)
        self._rounding = 1e-13 * np.abs(data.desired).max(axis=0)
        self._neighbors = None
        if len(data.features) == 1:  # then the sample on either side of each point is checked too
            order = data.points[:, 0].argsort(kind="stable")
            after = data.points[order, 0].searchsorted(self.points[:, 0])
            neighbors = order.take([after - 1, after], mode="clip")
            samples, rows = np.unique(neighbors, return_inverse=True)
            self._neighbors = len(self.points) + rows.reshape(neighbors.shape)
            self._neighbor_targets = data.desired[neighbors]
            self.points = np.vstack([self.points, data.points[samples]])

    def is_in_range(self, outputs: Floats) -> bool:
        """Whether a fit's outputs at these points stay near the range of the targets."""
        return self._is_near(outputs, self._low, self._high, _LEEWAY)

    def is_tame(self, outputs: Floats) -> bool:
        """Whether they are in range, and a curve neither dips nor bulges between two samples."""
        if not self.is_in_range(outputs):
            return False
        if self._neighbors is None:
            return True
        ends = np.concatenate([outputs[self._neighbors], self._neighbor_targets])
        inside = outputs[: ends.shape[1]]
        return self._is_near(inside, ends.min(axis=0), ends.max(axis=0), _GAP_LEEWAY)

    def _is_near(self, outputs: Floats, low: Floats, high: Floats, leeway: float) -> bool:
        margin = leeway * (self._high - self._low) + self._rounding
        return bool(((low - margin <= outputs) & (outputs <= high + margin)).all())


def _points_between(samples: Floats, origins: Floats, distances: Floats) -> Floats:
    """Points at `distances` from `origins`, and some more at random.

    Each lies on a line to a sample, and so never outside the samples.
    """
    random = np.random.RandomState(0)
    heights = random.normal(size=(_DIRECTIONS, samples.shape[1])) @ samples.T
    outermost = samples[heights.argmin(axis=1)], samples[heights.argmax(axis=1)]
    found = list(outermost)
    # A line has only two ways to go. With more features, each origin tries several.
    is_line = samples.shape[1] == 1
    tries = _TRIES_ON_A_LINE if is_line else _TRIES_IN_SPACE
    turns = 1 if is_line else math.ceil(tries / max(1, len(origins)))
    origins = origins.repeat(turns, axis=0)
    distances = distances.repeat(turns)
    for ends in outermost:
        ways = ends[random.randint(_DIRECTIONS, size=len(origins))] - origins
        lengths = np.linalg.norm(ways, axis=1)
        inside = distances < lengths
        shares = distances[inside] / lengths[inside]
        found.append(origins[inside] + ways[inside] * shares[:, None])
    starts, ends = samples[random.randint(len(samples), size=(2, tries))]
    ends[::2] = np.vstack(outermost)[random.randint(2 * _DIRECTIONS, size=len(ends[::2]))]
    found.append(starts + (ends - starts) * random.random_sample((tries, 1)))
    return np.vstack(found)


def levels_off(data: Dataset) -> bool:
    """Whether the plane that fits the samples best passes their targets, as it does at a step."""
    offsets = data.points - data.points.mean(axis=0)
    targets = (data.desired - data.desired.mean(axis=0)) / target_ranges(data)
    plane = offsets @ np.linalg.lstsq(offsets, targets, rcond=None)[0]
    beyond = np.maximum(plane - targets.max(axis=0), targets.min(axis=0) - plane)
    return bool(beyond.max() > _LEEWAY)


class SwingGuard:
    """Follows a growing fit between the samples, and turns away neurons that would harm it there.

    The fit is a sum of orthonormal directions, the first of which is the bias. The steps that
    make a direction from a neuron's activations are repeated at the points in between.
    """

    def __init__(
        self,
        data: Dataset,
        basis: Basis,
        points: Floats,
        test: Callable[[Floats], bool],
        is_strict: bool,
    ) -> None:
        """`test` says whether the outputs at `points` are tame.

        Unless it is strict, the fit may swing for a while, since later neurons can mend that.
        """
        self._data = data
        self._basis = basis
        self._test = test
        self._is_strict = is_strict
        self._points = np.vstack([points, _rim(data.points)])
        self._neurons_between = Rows(len(self._points))  # the output layer's directions there
        # What those directions leave of the bias's column of ones.
        self._bias, self._bias_between = np.ones(len(data)), np.ones(len(self._points))
        self._ranges = target_ranges(data)
        mean = data.desired.mean(axis=0)
        self._residuals = data.desired - mean
        self._outputs = np.tile(mean, (len(points), 1))
        self.is_tame = True

    def admit(self, column: Column) -> bool:
        """Take the neuron into the fit, unless it does harm. Returns whether it was taken."""
        center = self._data.points[column.sample, None]
        hidden = self._basis.activations(center, self._points, column.spread)[0]
        along, left = column.along[:-1], column.along[-1]
        neuron_between = (hidden - along @ self._neurons_between.all) / left
        # The column's direction is square to the other neurons, but not yet to the bias.
        overlap = float(column.direction @ self._bias)
        bias_share = overlap / float(self._bias @ self._bias)
        rest = column.direction - bias_share * self._bias
        length = float(np.linalg.norm(rest))
        bias = self._bias - overlap * column.direction
        if left * length < 1e-12 or np.abs(bias).sum() < 1e-13 * len(bias):
            return False  # the bias and the others can form it
        direction = rest / length
        direction_between = (neuron_between - bias_share * self._bias_between) / length
        weights = direction @ self._residuals
        residuals = self._residuals - np.outer(direction, weights)

        # A direction that is far larger off the samples than on them magnifies their noise.
        magnification = np.square(direction_between).max()
        noise = np.square(residuals / self._ranges).sum()
        gain = np.square(weights / self._ranges).sum()
        if magnification > 1 and _RIM_SHARE * magnification * noise > gain:
            return False
        outputs = self._outputs + np.outer(direction_between[: len(self._outputs)], weights)
        is_tame = self._test(outputs)
        if self._is_strict and not is_tame:
            return False

        self._neurons_between.append(neuron_between)
        self._bias = bias
        self._bias_between = self._bias_between - overlap * neuron_between
        self._residuals = residuals
        self._outputs = outputs
        self.is_tame = is_tame
        return True


def _rim(samples: Floats) -> Floats:
    """Points just beyond each feature's extremes, where one more sample could well fall."""
    steps = np.diag(np.ptp(samples, axis=0) * min(0.1, _RIM_GAPS / len(samples)))
    lowest = samples[samples.argmin(axis=0)]
    highest = samples[samples.argmax(axis=0)]
    return np.vstack([lowest - steps, highest + steps])
