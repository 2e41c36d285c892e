"""How `newrb` picks its centers among many samples, when nothing asks for MATLAB's.

To score every sample takes the square of their number, in memory and for each neuron. So centers
are picked in rounds, each from a new shortlist. A round compares its samples with the network in a
few matrix products, which is several times quicker than one sample at a time.
"""

from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.rbf.basis import Basis
from rce_sim.rbf.learners.common import target_ranges
from rce_sim.rbf.learners.orthogonal import (
    INDEPENDENT,
    WORN,
    Column,
    Orthonormal,
    ols_scores,
    squared_norms,
    unit_targets,
)
from rce_sim.rbf.learners.spreads import distinct_subset

_LONGEST = 400  # samples on a list
_MOST_ACTIVATIONS = 1_600_000  # of a list's samples on all; so among 10,000 it holds 160
_FEWEST_PICKS, _MOST_PICKS = 10, 48  # in a round; between these, the network grows by a quarter


class _Pick(NamedTuple):
    """A column, taken apart along the neurons from before its round."""

    sample: int
    along: Floats
    rest: Floats


class Shortlist:
    """Offers centers by orthogonal least squares, like `OlsCandidates`, but in rounds."""

    def __init__(self, data: Dataset, basis: Basis, spread: float, chosen: Orthonormal) -> None:
        self._data = data
        self._basis = basis
        self._spread = spread
        self._chosen = chosen
        self._targets = unit_targets(data)
        self._length = min(_LONGEST, _MOST_ACTIVATIONS // len(data))
        self._random = np.random.RandomState(0)
        self._open = distinct_subset(data, len(data))  # the samples that could become centers
        self._listed: Ints = np.empty(0, np.intp)
        self._picks: list[_Pick] = []
        self._has_grown = False  # in this round

    def best(self, errors: Floats) -> Column | None:
        """This round's next pick, or the first of a new round."""
        while not self._picks:
            if not self._has_grown:  # even the best of the list were turned away
                self._close(self._listed)
            if not len(self._open):
                return None
            self._listed = self._draw(errors)
            self._picks = self._pick_from(self._listed)
            self._has_grown = False
        pick = self._picks.pop(0)
        along_newer, rest = self._chosen.split(pick.rest, first=len(pick.along))
        along = np.append(pick.along, along_newer)
        return Column.of(pick.sample, self._spread, along, rest)

    def accept(self, direction: Floats) -> None:
        self._has_grown = True

    def _close(self, samples: Ints) -> None:
        self._open = np.setdiff1d(self._open, samples)

    def _draw(self, errors: Floats) -> Ints:
        """A seeded draw, in which a sample's chance goes with its squared error."""
        misses = squared_norms(errors[self._open] / target_ranges(self._data))
        luck = misses / self._random.exponential(size=len(misses))
        return self._open[luck.argsort()[-self._length :]]

    def _pick_from(self, samples: Ints) -> list[_Pick]:
        points, directions = self._data.points, self._chosen.all
        columns = self._basis.activations(points[samples], points, self._spread)
        squares = squared_norms(columns)
        along = columns @ directions.T
        # What is new in the columns: its products with one another, and with the targets.
        overlaps = columns @ columns.T - along @ along.T
        products = columns @ self._targets - along @ (directions @ self._targets)
        floors = WORN**2 * squares
        if np.mean(overlaps.diagonal() <= floors) > 0.5:  # subtraction has left too few digits
            _, rests = self._chosen.split(columns, along)
            overlaps = rests @ rests.T
            products = rests @ self._targets
            noise = INDEPENDENT**2 * squares
            self._close(samples[overlaps.diagonal() <= noise])
            floors = np.maximum(WORN**2 * overlaps.diagonal(), noise)

        count = min(max(len(directions) // 4, _FEWEST_PICKS), _MOST_PICKS)
        best = _best_in_turn(overlaps, products, floors, count)
        self._close(samples[best])
        along, rests = self._chosen.split(columns[best], along[best])
        return list(map(_Pick, samples[best].tolist(), along, rests))


def _best_in_turn(overlaps: Floats, products: Floats, floors: Floats, count: int) -> list[int]:
    """The best columns, each judged by what those before it leave. This is Cholesky's method.

    A column is out once its squared norm is down to its floor.
    """
    picks: list[int] = []
    for _ in range(count):
        squares = overlaps.diagonal()
        contenders = np.flatnonzero(squares > floors)
        if not len(contenders):
            break
        pick = contenders.item(ols_scores(products[contenders], squares[contenders]).argmax())
        picks.append(pick)
        shares = overlaps[pick] / squares[pick]
        products = products - np.outer(shares, products[pick])
        overlaps = overlaps - np.outer(shares, overlaps[pick])
    return picks
