"""Chooses the size of a growing network, by how well each size predicts samples left out."""

import math
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset
from rce_sim.rbf.events import LARGEST_ERROR, Fit, Validation
from rce_sim.rbf.learners.common import point_means, target_ranges
from rce_sim.rbf.network import mean_square

_HANDFUL = 5  # points; so few cannot predict one another
_PATIENCE = 10  # the fewest neurons that must gain nothing before it has stalled
_SHORTLIST_PATIENCE = 40  # a few shortlists in a row may hold nothing good


class Stage(NamedTuple):
    """The network at one size."""

    weights: Floats  # the first is the bias
    fit: Fit

    @property
    def size(self) -> int:
        """The number of neurons."""
        return len(self.weights) - 1


class Validator:
    """Follows the error at each point when all its samples are left out.

    That is their mean residual over one minus their leverage. No refit is needed.
    """

    def __init__(self, data: Dataset, is_uneven: bool, is_shortlisted: bool) -> None:
        self._data = data
        self._is_uneven = is_uneven
        self._is_shortlisted = is_shortlisted
        self._patience = _SHORTLIST_PATIENCE if is_shortlisted else _PATIENCE
        self._ranges = target_ranges(data)
        samples_on_point = np.bincount(data.point_ids)
        self._points = len(samples_on_point)
        self._replicates = samples_on_point[data.point_ids]
        self._variance = float((data.desired / self._ranges).var(axis=0).mean())
        self._best: Stage | None = None
        self._through_all: Stage | None = None  # passes through the mean at each point
        self.lowest = self._clearly_lowest = np.inf
        self._clear_size = 0
        self._errors: list[float] = []  # one for each size
        self._swinging: list[int] = []

    def has_stalled(self, stage: Stage, errors: Floats, leverage: Floats, is_tame: bool) -> bool:
        """Take note of one more size. Returns whether the last few have gained nothing."""
        size = stage.size
        errors = errors / self._ranges
        misses = point_means(self._data, errors)
        freedom = 1 - leverage * self._replicates
        error = self._left_out_error(errors, misses, freedom, size)
        self._errors.append(error)
        if not is_tame:
            self._swinging.append(size)
        if is_tame and (self._best is None or error < self.lowest):
            self._best, self.lowest = stage, error
        if is_tame and mean_square(misses) < 1e-12 * self._variance:
            self._through_all = stage
        if error < 0.99 * self._clearly_lowest:
            self._clearly_lowest, self._clear_size = error, size
        return size >= self._clear_size + max(self._patience, self._clear_size // 4)

    def _left_out_error(self, errors: Floats, misses: Floats, freedom: Floats, size: int) -> float:
        mean_freedom = freedom.mean()
        if mean_freedom < 1e-9:  # it would pass through any targets, which tells nothing
            return np.inf
        # No other point predicts a lonely one, and that must not keep it from being fitted.
        least = 0.5 * mean_freedom if self._is_uneven else 1e-12
        left_out = errors - misses + misses / np.maximum(freedom, least)[:, None]
        return self._price(size) * mean_square(left_out)

    def _price(self, size: int) -> float:
        """A factor on the error, where that alone would reward neurons that fit the noise."""
        if self._is_uneven:  # where a lonely point's leverage is limited
            power = max(math.log(self._points) - 1, 0)
        elif self._is_shortlisted:  # among so many samples, one always happens to fit the noise
            power = 0.5
        else:
            return 1.0
        unused = max(self._points - size - 1, 0.5)
        return math.pow(self._points / unused, power)

    @property
    def has_lost_to_swings(self) -> bool:
        """Whether a size that predicts much better had to be passed over."""
        return bool(self.lowest > 1.5 * self._clearly_lowest)

    def choice(self) -> Stage:
        """The size to keep."""
        # A handful of points, such as XOR's four, cannot predict one another. Their exact fit
        # stands, if its weights are moderate.
        is_blind = self._points <= _HANDFUL or self.lowest > 0.5 * self._variance
        if self._through_all and is_blind:
            moderate = 100 * len(self._data) * self._data.desired.std()
            if np.abs(self._through_all.weights[1:]).sum() < moderate:
                return self._through_all
        assert self._best is not None  # the mean is tame
        return self._best

    def logged(self) -> Validation:
        """The errors in the targets' units. One factor serves all, so the lowest stays so."""
        factor = 1.0
        if self._variance:
            factor = float(self._data.desired.var(axis=0).mean()) / self._variance
        errors = (error * factor for error in self._errors)
        known = tuple(error if error < LARGEST_ERROR else None for error in errors)
        return Validation(known, tuple(self._swinging))
