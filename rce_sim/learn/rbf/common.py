"""What the RBF algorithms share: the spread, its defaults, and the least-squares output layer."""

import math
from collections.abc import Callable

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.learn.algorithm import Number, RuleLine, around
from rce_sim.log.geometry import squared_distances
from rce_sim.log.rbf.events import Fit
from rce_sim.log.rbf.network import NARROWEST
from rce_sim.numerals import round_number

_GLIMPSE = 200  # samples that a default is measured from

# Shown for a log that some other program wrote.
ANY_RULE = (
    RuleLine("create a neuron at a sample", "create"),
    RuleLine("move its center", "move"),
    RuleLine("give it a spread", "width"),
    RuleLine("connect it to the outputs", "connect"),
    RuleLine("solve the output weights", "solve"),
)


def spread_parameter(estimate: Callable[[Dataset], float]) -> Number:
    default = typed(estimate)
    return Number(
        "spread",
        "The distance at which a neuron’s activation falls to one half, in the data’s units. Too "
        "narrow leaves holes between the samples; too wide makes all neurons alike.",
        lambda data: default(data) if len(data) else None,  # a drawing has it follow the samples
        low=0,
        high=LARGEST_VALUE,
        is_length=True,
        reach=around(default, widest=20),
    )


def typed(estimate: Callable[[Dataset], float]) -> Callable[[Dataset], float]:
    """An estimate of a spread, as a number that a person would type."""

    def default(data: Dataset) -> float:
        spread = estimate(data) if len(data) and extent(data) > NARROWEST else 1.0
        return round_number(min(max(spread, NARROWEST), LARGEST_VALUE), (1, 1.5, 2, 3, 4, 5, 7))

    return default


def extent(data: Dataset) -> float:
    """The samples' diagonal, or less where an outlier stretches it."""
    diagonal = math.hypot(*np.ptp(data.points, axis=0))
    ranks = [len(data) // 10, -1 - len(data) // 10]
    low, high = np.partition(data.points, ranks, axis=0)[ranks]
    return min(diagonal, 2 * math.hypot(*(high - low)) or diagonal)


def smooth_spread(data: Dataset) -> float:
    """A fifth of the extent, and less where many samples can carry more detail."""
    features = len(data.features)
    share = 0.2 * min(1, (120 / len(data)) ** (0.3 / features))
    return max(share * extent(data), min(1.5 * spacing(data), extent(data) / 2))


def repeats(data: Dataset) -> Ints:
    """A number for each sample, shared by rows of measurements that are copies of one another.

    A copy would vouch for its twin. Equal points of one class are as likely to be coincidence.
    """
    if data.values is None or data.places.max(initial=-1) + 1 == len(data):
        return np.arange(len(data))
    rows = np.column_stack([data.places, data.values])
    return np.unique(rows, axis=0, return_inverse=True)[1].ravel()


def glimpse(data: Dataset, most: int = _GLIMPSE) -> Ints:
    """An even share of the samples, without copies."""
    originals = np.sort(np.unique(repeats(data), return_index=True)[1])
    return originals[:: -(-len(originals) // most)]


def spacing(data: Dataset) -> float:
    """The mean distance from a sample to the nearest other point."""
    queries = data.points[glimpse(data, max(10, min(_GLIMPSE, 4_000_000 // data.points.size)))]
    gaps = squared_distances(queries, data.points)
    nearest = np.sqrt(gaps.min(axis=1, where=gaps > 0, initial=np.inf))
    return float(
        np.minimum(nearest, min(5 * np.sort(nearest)[len(nearest) // 2], extent(data))).mean()
    )


def is_exact(data: Dataset, fit: Fit) -> bool:
    return math.sqrt(fit.mse) <= 1e-12 * float(np.abs(data.desired).max(initial=0))


def basic_solution(design: Floats, targets: Floats, rows: int) -> Floats:
    """Least squares by column-pivoted QR, as MATLAB's backslash does it.

    Columns that the others account for, to the rounding of so many `rows`, get the weight 0.
    """
    from scipy.linalg import qr_multiply, solve_triangular

    rotated, upper, order = qr_multiply(design, targets.T, "right", pivoting=True)
    diagonal = np.abs(upper.diagonal())
    rank = int((diagonal > max(rows, design.shape[1]) * np.finfo(float).eps * diagonal[0]).sum())
    weights = np.zeros((design.shape[1], targets.shape[1]))
    weights[order[:rank]] = solve_triangular(upper[:rank, :rank], rotated.T[:rank])
    return weights


def is_logged(neurons: int, last_logged: int, every_up_to: int) -> bool:
    """A large run reports each time it has grown by 2%, which keeps its log in proportion."""
    return neurons <= every_up_to or neurons >= 1.02 * last_logged
