"""How `newrb` picks its centers among many samples, when nothing asks for MATLAB's.

To score every sample takes the square of their number, in memory and for each neuron. So centers
are picked in rounds, each from a new shortlist. A round compares its samples with the network in a
few matrix products, which is several times quicker than one sample at a time.
"""

from collections.abc import Iterator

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

_LENGTH = 160  # samples
_FEWEST_PICKS, _MOST_PICKS = 10, 48  # in a round; a small network is choosier
_GROWTH = 4


class Shortlist:
    """Offers centers by orthogonal least squares, like `OlsCandidates`, but in rounds."""

    def __init__(self, data: Dataset, basis: Basis, spread: float, chosen: Orthonormal) -> None:
        self._data = data
        self._basis = basis
        self._spread = spread
        self._chosen = chosen
        self._targets = unit_targets(data)
        self._random = np.random.RandomState(0)
        self._open = distinct_subset(data, len(data))  # the samples that could become centers
        self._offers: Iterator[Column] = iter(())

    def best(self, errors: Floats) -> Column | None:
        """This round's next pick, or the first of a new round."""
        column = next(self._offers, None)
        while column is None and len(self._open):
            self._offers = self._round(self._draw(errors))
            column = next(self._offers, None)
        return column

    def accept(self, direction: Floats) -> None:
        """A round reads what has been chosen from the output layer."""

    def _draw(self, errors: Floats) -> Ints:
        """A seeded draw, in which a sample's chance goes with its squared error."""
        misses = squared_norms(errors[self._open] / target_ranges(self._data))
        luck = misses / self._random.exponential(size=len(misses))
        return self._open[luck.argsort()[-_LENGTH:]]

    def _round(self, samples: Ints) -> Iterator[Column]:
        points, directions = self._data.points, self._chosen.all
        columns = self._basis.activations(points[samples], points, self._spread)
        along = columns @ directions.T
        # What is new in the columns: its products with one another, and with the targets.
        overlaps = columns @ columns.T
        squares = overlaps.diagonal().copy()
        overlaps -= along @ along.T
        products = columns @ self._targets - along @ (directions @ self._targets)
        floors = WORN**2 * squares
        if np.mean(overlaps.diagonal() <= floors) > 0.5:  # subtraction has left too few digits
            _, rests = self._chosen.split(columns, along)
            overlaps = rests @ rests.T
            products = rests @ self._targets
            is_spent = overlaps.diagonal() <= INDEPENDENT**2 * squares
            self._open = np.setdiff1d(self._open, samples[is_spent])
            floors = np.maximum(WORN**2 * overlaps.diagonal(), INDEPENDENT**2 * squares)

        count = min(max(len(directions) // _GROWTH, _FEWEST_PICKS), _MOST_PICKS)
        picks = _picks(overlaps, products, floors, count)
        self._open = np.setdiff1d(self._open, samples[picks])
        along, rests = self._chosen.split(columns[picks], along[picks])
        for pick, along_older, rest in zip(picks, along, rests, strict=True):
            # Only the neurons of this round are still to be taken out of it.
            along_newer, rest = self._chosen.split(rest, first=len(directions))
            components = np.append(along_older, along_newer)
            yield Column.of(samples.item(pick), self._spread, columns[pick], components, rest)
        if len(self._chosen.all) == len(directions):  # even the best were turned away
            self._open = np.setdiff1d(self._open, samples)


def _picks(overlaps: Floats, products: Floats, floors: Floats, count: int) -> list[int]:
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
