"""Basis functions: how a neuron's answer falls with the distance from its center.

With u = distance / spread, each is 1 at u = 0 and one half at u = 1.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.distances import blocks, squared_distances
from rce_sim.data.metric import EUCLIDEAN, Metric
from rce_sim.language import gettext_noop

NARROWEST = 1e-150  # of spreads; its square is still a normal float
_FAINTEST = -345.0  # of exponents: products of two such activations are not denormal, and slow


@dataclass(frozen=True)
class Basis:
    name: str  # as it is typed and saved
    title: str = field(repr=False)  # of the hidden layer; translated when it is shown
    formula: str = field(repr=False)  # in u
    glyph: str = field(repr=False)  # the name of its shape among the icons
    # From squared distances and spreads to activations. It overwrites the squares.
    of_squares: "Callable[[Floats, Floats | float], Floats]" = field(repr=False)

    def activations(
        self, points: Floats, centers: Floats, spreads: "Floats | float", metric: Metric = EUCLIDEAN
    ) -> Floats:
        """Each neuron's answer to each point, with one row a point and one column a neuron."""
        table = np.empty((len(points), len(centers)))
        for rows in blocks(len(points), len(centers)):
            table[rows] = self.of_squares(squared_distances(points[rows], centers, metric), spreads)
        return table


def steepness(spreads: "Floats | float") -> Floats:
    """b², where a Gaussian answers exp(−(d × b)²), which is 0.5 at d = spread."""
    squared: Floats = (math.sqrt(math.log(2)) / np.maximum(spreads, NARROWEST)) ** 2
    return squared


def exponents(squares: Floats, spreads: "Floats | float") -> Floats:
    """A Gaussian's −(d × b)² for these squared distances, computed in place."""
    with np.errstate(over="ignore"):
        squares *= -steepness(spreads)
    return np.maximum(squares, -1e300, out=squares)


def to_activations(powers: Floats) -> Floats:
    """A Gaussian's activations for these exponents, computed in place."""
    if powers.min(initial=0) >= _FAINTEST:
        return np.exp(powers, out=powers)
    faint = powers < _FAINTEST
    np.exp(np.maximum(powers, _FAINTEST, out=powers), out=powers)
    powers[faint] = 0
    return powers


def _gaussian(squares: Floats, spreads: "Floats | float") -> Floats:
    return to_activations(exponents(squares, spreads))


def _inverse_quadratic(squares: Floats, spreads: "Floats | float") -> Floats:
    """1 / (1 + u²), which is spread² / (spread² + d²)."""
    spread_squares = np.square(np.maximum(spreads, NARROWEST))
    squares += spread_squares
    return np.divide(spread_squares, squares, out=squares)


def _triangular(squares: Floats, spreads: "Floats | float") -> Floats:
    """1 − u / 2, down to 0."""
    levels = np.sqrt(squares, out=squares)
    levels *= -0.5 / np.maximum(spreads, NARROWEST)
    levels += 1
    return np.maximum(levels, 0, out=levels)


GAUSSIAN = Basis("gaussian", gettext_noop("Gaussian"), "2^(−u²)", "bell", _gaussian)
INVERSE_QUADRATIC = Basis(
    "inverse-quadratic",
    gettext_noop("inverse quadratic"),
    "1 / (1 + u²)",
    "wide-bell",
    _inverse_quadratic,
)
TRIANGULAR = Basis(
    "triangular", gettext_noop("triangular"), "max(0, 1 − u / 2)", "tent", _triangular
)
BASES = {basis.name: basis for basis in (GAUSSIAN, INVERSE_QUADRATIC, TRIANGULAR)}
