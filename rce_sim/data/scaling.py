"""Standardizing: between the user's units and the space in which distances are measured."""

from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats

_FARTHEST = 1e120  # standard deviations; squared distances stay finite below this


def deviations_of(points: Floats) -> Floats:
    """Each feature's standard deviation, which is 0 if it is too small to divide by."""
    deviations = points.std(axis=0)
    # The mean of equal values can be off by a rounding, which must not count as a deviation.
    varies = (np.ptp(points, axis=0) > 0) & (deviations > 1e-150)
    return np.where(varies, deviations, 0)


class Scaling(NamedTuple):
    """Without a mean and a scale for each feature, it changes nothing."""

    mean: tuple[float, ...] = ()
    scale: tuple[float, ...] = ()

    @classmethod
    def standardizing(cls, measured: Floats) -> "Scaling":
        if not len(measured):
            return cls()
        deviations = deviations_of(measured)
        scale = np.where(deviations > 0, deviations, 1)
        return cls(tuple(measured.mean(axis=0).tolist()), tuple(scale.tolist()))

    def __bool__(self) -> bool:
        return bool(self.mean)

    def apply(self, measured: Floats) -> Floats:
        if not self:
            return measured
        points: Floats = ((measured - self.mean) / self.scale).clip(-_FARTHEST, _FARTHEST)
        return points

    def undo(self, points: Floats) -> Floats:
        return points * self.scale + self.mean if self else points
