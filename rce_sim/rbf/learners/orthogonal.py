"""Gram-Schmidt, one column at a time: the algebra under `newrb`."""

from typing import NamedTuple, Self

import numpy as np

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import blocks
from rce_sim.rbf.basis import Basis
from rce_sim.rbf.learners.spreads import distinct_subset

INDEPENDENT = 1e-8  # of its norm must be left of a column, or what is left is rounding noise
WORN = 1e-4  # a norm that subtraction has brought down to this share is measured again
_EPSILON = float(np.finfo(float).eps)
_FIRST_ROOM = 3000  # rows
_BLOCK = 48  # rows that are back-substituted at once


def squared_norms(rows: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", rows, rows)
    return squares


def unit_targets(data: Dataset) -> Floats:
    """Each column of targets that is not all 0, at the length 1."""
    targets = data.desired[:, data.desired.any(axis=0)]
    targets = targets / np.abs(targets).max(axis=0)  # so that no square overflows
    units: Floats = targets / np.linalg.norm(targets, axis=0)
    return units


def ols_scores(products: Floats, squares: Floats) -> Floats:
    """How much columns explain, given their products with the targets and their squared norms."""
    scores: Floats = np.linalg.norm(np.square(products) / squares[:, None], axis=1)
    return scores


class Rows:
    """A matrix that grows by a row at a time."""

    def __init__(self, width: int) -> None:
        # Ample room spares copies, and what is not written takes no memory.
        self._room = np.empty((min(_FIRST_ROOM, width), width))
        self._count = 0

    @property
    def all(self) -> Floats:
        return self._room[: self._count]

    def append(self, row: Floats) -> None:
        if self._count == len(self._room):
            rows = self._room
            self._room = np.empty((2 * len(rows), len(row)))
            self._room[: len(rows)] = rows
        self._room[self._count] = row
        self._count += 1


class Orthonormal(Rows):
    """Orthonormal rows."""

    def split(
        self, vectors: Floats, along: Floats | None = None, first: int = 0
    ) -> tuple[Floats, Floats]:
        """The vectors' components along the rows from `first` on, and what is left of them.

        Projected twice: once leaves too much behind where neurons are nearly alike. `along` is
        the first projection, if that is known.
        """
        rows = self.all[first:]
        if along is None:
            along = vectors @ rows.T
        rest = vectors - along @ rows
        again = rest @ rows.T
        return along + again, rest - again @ rows


class Column(NamedTuple):
    """A neuron's activations on the samples, taken apart along those of the neurons so far."""

    sample: int
    spread: float
    along: Floats  # its components, and last the length of what is left
    direction: Floats  # of what is left

    @classmethod
    def of(cls, sample: int, spread: float, along: Floats, rest: Floats) -> Self:
        """From the two parts that `Orthonormal.split` returns."""
        left = float(np.linalg.norm(rest))
        return cls(sample, spread, np.append(along, left), rest / left)


class OutputLayer:
    """The least-squares weights and bias, as neurons are added.

    The bias takes no part in choosing neurons, so it is orthogonalized after them all.
    """

    def __init__(self, data: Dataset, basis: Basis) -> None:
        self._data = data
        self._basis = basis
        self.directions = Orthonormal(len(data))
        self._neurons: list[tuple[int, float]] = []  # each one's sample and spread
        self._hidden = Rows(len(data))  # their activations, as far as they were needed
        # What the neurons leave of the bias's column of ones and of the targets, a row each.
        self._rest = np.vstack([np.ones(len(data)), data.desired.T])
        self._taken = Rows(len(self._rest))  # what each direction took of those
        self._upper = np.zeros((16, 16))  # the R of a QR factorization, with room to grow
        self._leverage = np.zeros(len(data))

    @property
    def leverage(self) -> Floats:
        """For each sample, how much its own target pulls the fit there, from 0 to 1."""
        ones = self._rest[0]
        total: Floats = self._leverage + ones * ones / float(ones @ ones)
        return total

    def add(self, column: Column) -> bool:
        """Add a neuron, unless the layer can already form it. Returns whether it was added."""
        size = len(column.along)
        taken = self._rest @ column.direction
        rest = self._rest - np.outer(taken, column.direction)
        if np.linalg.norm(rest[0]) <= 1e-14 * np.sqrt(rest.shape[1]):
            return False
        if size > len(self._upper):
            self._upper = np.pad(self._upper, (0, size // 2))
        self._upper[:size, size - 1] = column.along
        self._rest = rest
        self._leverage += column.direction**2
        self.directions.append(column.direction)
        self._neurons.append((column.sample, column.spread))
        self._taken.append(taken)
        return True

    def solve(self) -> tuple[Floats, Floats]:
        """The weights, the first of which is the bias, and the outputs that they give."""
        ones = self._rest[0]
        taken = self._taken.all
        bias = self._rest[1:] @ ones / float(ones @ ones)
        weights = taken[:, 1:] - np.outer(taken[:, 0], bias)
        # Back substitution, a block at a time. scipy's would double the time to the first picture.
        for end in range(len(taken), 0, -_BLOCK):
            block = slice(max(0, end - _BLOCK), end)
            weights[block] = np.linalg.solve(self._upper[block, block], weights[block])
            weights[: block.start] -= self._upper[: block.start, block] @ weights[block]
        return np.vstack([bias, weights]), self._outputs(weights, bias)

    def _outputs(self, weights: Floats, bias: Floats) -> Floats:
        # What the neurons leave of the targets is the error, unless large weights cancel.
        errors: Floats = self._rest[0, :, None] * bias - self._rest[1:].T
        rounding = _EPSILON * len(errors) * np.abs(weights).sum(axis=0)
        if (rounding <= 1e-8 * np.abs(errors).sum(axis=0)).all():
            return self._data.desired + errors
        points = self._data.points
        for sample, spread in self._neurons[len(self._hidden.all) :]:
            self._hidden.append(self._basis.activations(points[sample, None], points, spread)[0])
        outputs: Floats = (weights.T @ self._hidden.all).T + bias
        return outputs


class Candidates:
    """The samples that could still become centers."""

    def __init__(self, data: Dataset, basis: Basis, spread: float, chosen: Orthonormal) -> None:
        self._data = data
        self._basis = basis
        self._spread = spread
        self._chosen = chosen
        self._samples = distinct_subset(data, len(data))
        self._open: Bools = np.ones(len(self._samples), bool)

    def column(self, candidate: int) -> Floats:
        points = self._data.points
        center = points[self._samples[candidate], None]
        return self._basis.activations(center, points, self._spread).ravel()

    def scores(self, errors: Floats) -> Floats:
        """How much each candidate is wanted as a center: here, its squared error."""
        return squared_norms(errors[self._samples])

    def best(self, errors: Floats) -> Column | None:
        """Take the open sample with the highest score that brings something new."""
        scores = np.where(self._open, self.scores(errors), -1)
        while (highest := scores.max()) >= 0:
            candidate = int((scores >= highest * (1 - 1e-13)).argmax())  # rounding breaks no tie
            self._open[candidate] = False
            scores[candidate] = -1
            sample = self._samples.item(candidate)
            column = self.column(candidate)
            along, rest = self._chosen.split(column)
            if np.linalg.norm(rest) >= INDEPENDENT * np.linalg.norm(column):
                return Column.of(sample, self._spread, along, rest)
        return None

    def accept(self, direction: Floats) -> None:
        """Take note that a direction has been chosen."""


class OlsCandidates(Candidates):
    """Candidates that are scored by how much of the targets their column's new part explains."""

    def __init__(self, data: Dataset, basis: Basis, spread: float, chosen: Orthonormal) -> None:
        super().__init__(data, basis, spread, chosen)
        self._targets = unit_targets(data)
        self._columns = basis.activations(data.points[self._samples], data.points, spread)
        # For what is left of each column: its squared norm, and its products with the targets.
        self._original = squared_norms(self._columns)
        self._squares = self._original.copy()
        self._exact = self._original.copy()  # as last measured
        self._products = self._columns @ self._targets

    def column(self, candidate: int) -> Floats:
        column: Floats = self._columns[candidate]
        return column

    def scores(self, errors: Floats) -> Floats:
        return ols_scores(self._products, np.where(self._open, self._squares, 1))

    def accept(self, direction: Floats) -> None:
        along = self._columns @ direction
        self._squares -= along * along
        self._products -= np.outer(along, direction @ self._targets)
        self._refresh()

    def _refresh(self) -> None:
        """Measure again what subtraction has worn down, and close what brings nothing new."""
        stale = np.flatnonzero(self._open & (self._squares < WORN**2 * self._exact))
        for part in blocks(len(stale), len(self._data) // 16):
            self._measure(stale[part])
        self._open &= self._squares >= INDEPENDENT**2 * self._original

    def _measure(self, stale: Ints) -> None:
        _, rest = self._chosen.split(self._columns[stale])
        self._squares[stale] = self._exact[stale] = squared_norms(rest)
        self._products[stale] = rest @ self._targets
