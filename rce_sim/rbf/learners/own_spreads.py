"""How `newrb` picks a neuron when no one spread suits the samples: center and spread together."""

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import squared_distances
from rce_sim.rbf.basis import Basis
from rce_sim.rbf.learners.common import target_ranges
from rce_sim.rbf.learners.orthogonal import Column, Orthonormal, squared_norms
from rce_sim.rbf.learners.spreads import coarse_to_fine, distinct_subset, rounded_spreads

_MOST_CENTERS = 400
_LONELY_CENTERS = 50
_MOST_HALVINGS = 60  # of the widest spread
_INDEPENDENT = 1e-3  # of its norm must be left of a column; less takes huge weights that cancel
_WIDTH_BONUS = 0.15  # twice the spread may explain a tenth less, since it follows less noise


class OwnSpreads:
    """The pairs of a sample and a spread that could still become neurons."""

    def __init__(self, data: Dataset, basis: Basis, chosen: Orthonormal) -> None:
        self._data = data
        self._basis = basis
        self._chosen = chosen
        self._ranges = target_ranges(data)
        self._samples, self.spreads = _pairs(data)
        self.centers = data.points[self._samples]
        self._open = np.ones(len(self._samples), bool)
        self._tried: list[int] = []
        self._bonus = (self.spreads / self.spreads.max(initial=0)) ** _WIDTH_BONUS
        self._targets = (data.desired - data.desired.mean(axis=0)) / self._ranges
        self._with_bias = Orthonormal(len(data))
        self._with_bias.append(np.full(len(data), len(data) ** -0.5))

    def columns(self, pairs: Ints) -> Floats:
        centers, spreads = self.centers[pairs], self.spreads[pairs]
        return self._basis.activations(self._data.points, centers, spreads).T

    def contenders(self, errors: Floats) -> tuple[Ints, Floats, Floats]:
        """The open pairs of the sample with the largest error, and what is new in their columns.

        That is its squared norm, and its products with the targets.
        """
        pairs = np.flatnonzero(self._open)
        samples = self._samples[pairs]
        misses = squared_norms(errors[samples] / self._ranges)
        pairs = pairs[samples == samples[misses.argmax()]]
        columns = self.columns(pairs)
        _, rest = self._with_bias.split(columns)
        squares = squared_norms(rest)
        is_new = squares > _INDEPENDENT**2 * squared_norms(columns)
        self._open[pairs] = is_new
        return pairs[is_new], squares[is_new], rest[is_new] @ self._targets

    def best(self, errors: Floats) -> Column | None:
        """Take the contender that explains the most."""
        while self._open.any():
            pairs, squares, products = self.contenders(errors)
            if not len(pairs):
                continue
            explained = squared_norms(products) / squares
            pair = pairs.item((explained * self._bonus[pairs]).argmax())
            self._open[pair] = False
            self._tried.append(pair)
            column = self.columns(np.array([pair]))[0]
            along, rest = self._chosen.split(column)
            return Column.of(self._samples.item(pair), self.spreads.item(pair), along, rest)
        return None

    def accept(self, direction: Floats) -> None:
        """Take note that the direction of the last pair that was tried has been chosen."""
        _, rest = self._with_bias.split(direction)
        self._with_bias.append(rest / np.linalg.norm(rest))
        self._tried.pop()
        # What was turned away may suit a better fit, so it is offered again at each doubling.
        if len(self._chosen.all).bit_count() == 1:
            self._open[self._tried] = True
            self._tried.clear()


class OlsOwnSpreads(OwnSpreads):
    """Picks by orthogonal least squares: all open pairs contend, not just one sample's."""

    def __init__(self, data: Dataset, basis: Basis, chosen: Orthonormal) -> None:
        super().__init__(data, basis, chosen)
        self._columns = self.columns(np.arange(len(self.spreads)))
        self._squares = squared_norms(self._columns)
        self._least = _INDEPENDENT**2 * self._squares
        self._products = self._columns @ self._targets
        self._take_out_last_direction()

    def contenders(self, errors: Floats) -> tuple[Ints, Floats, Floats]:
        pairs = np.flatnonzero(self._open)
        return pairs, self._squares[pairs], self._products[pairs]

    def accept(self, direction: Floats) -> None:
        super().accept(direction)
        self._take_out_last_direction()

    def _take_out_last_direction(self) -> None:
        direction = self._with_bias.all[-1]
        along = self._columns @ direction
        self._squares -= along * along
        self._products -= np.outer(along, direction @ self._targets)
        self._open &= self._squares > self._least


def _pairs(data: Dataset) -> tuple[Ints, Floats]:
    """The sample and the spread of each candidate.

    A sample's spreads halve from the size of the data to below the gap to its neighbor.
    """
    some = distinct_subset(data, _MOST_CENTERS)
    if len(some) <= data.point_ids.max():  # a share could miss the outliers
        lonely, _ = coarse_to_fine(data.points, _LONELY_CENTERS)
        some = np.union1d(some, lonely)
    order, room = coarse_to_fine(data.points[some])
    samples = some[order]
    squares = squared_distances(data.points[samples], data.points[samples])
    gaps = np.sqrt(squares.min(axis=1, where=squares > 0, initial=squares.max()))
    spreads = rounded_spreads(np.sqrt(squares.max()) / 2.0 ** np.arange(_MOST_HALVINGS))
    # Wide neurons on samples that lie close together are all alike, so only one offers them.
    offered = (spreads >= 0.35 * gaps[:, None]) & (spreads <= 6 * room[:, None])
    rows, columns = np.nonzero(offered)
    return samples[rows], spreads[columns]
