"""Distances, and the test of whether a neuron fires."""

from collections.abc import Iterator
from typing import overload

import numpy as np

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.metric import EUCLIDEAN, Metric

# Lengths that differ by no more than this share are equal on paper, and only rounding parts them:
# in floats, 4.4 - 2.4 is 2.0000000000000004.
TOLERANCE = 2**-34
# How far a radius stays "just under" a length. It is well beyond the tolerance, so it is no tie.
MARGIN = 2**-30

_DENSE_PAIRS = 1 << 16
FEW_FEATURES = 6  # with more, a matrix product is quicker than measuring each pair
MANY_FEATURES = 16  # beyond this, nothing is out of an index's reach


def distances(a: Floats, b: Floats, metric: Metric = EUCLIDEAN) -> Floats:
    """Distances between points whose *first* axis runs over the features. The others broadcast."""
    return metric.lengths(a - b)


def distance_table(points: Floats, centers: Floats, metric: Metric) -> Floats:
    """Distances, with one row a point and one column a center."""
    if metric is EUCLIDEAN:
        return np.sqrt(squared_distances(points, centers))
    if points.shape[1] > FEW_FEATURES:
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(points, centers, "minkowski", p=metric.power), np.float64)
    columns, center_columns = np.ascontiguousarray(points.T), np.ascontiguousarray(centers.T)
    return distances(columns[:, :, None], center_columns[:, None, :], metric)


def distances_from(center: Floats, points: Floats, metric: Metric = EUCLIDEAN) -> Floats:
    """How far each row of `points` is from one center, in blocks that fit the processor's cache."""
    lengths = np.empty(len(points))
    for rows in blocks(len(points), len(center)):
        lengths[rows] = distances(points[rows].T, center[:, None], metric)
    return lengths


@overload
def within(length: float, limit: float, tolerance: float = ...) -> bool: ...
@overload
def within(length: Floats, limit: Floats | float, tolerance: float = ...) -> Bools: ...
def within(
    length: Floats | float, limit: Floats | float, tolerance: float = TOLERANCE
) -> Bools | bool:
    """`length ≤ limit`, with ties as on paper. A neuron fires if `within(distance, radius)`."""
    return length <= limit * (1 + tolerance)


def firing_limit(radius: float) -> float:
    """The longest distance that is `within` a radius."""
    return radius * (1 + TOLERANCE)


def first_shortest(lengths: Floats) -> int:
    """The index of the shortest length, and the first of them on a tie."""
    return int(within(lengths, lengths.min()).argmax())


def reach(radius: "Floats | float") -> "Floats | float":
    """How far an index must look so that no tie, rounding or underflow hides a point."""
    return radius * (1 + TOLERANCE + 1e-9) + 1e-150


def firing(
    centers: Floats, radii: Floats, point: Floats, tolerance: float, metric: Metric = EUCLIDEAN
) -> Ints:
    """The spheres that hold one point."""
    return np.flatnonzero(within(distances(centers.T, point[:, None], metric), radii, tolerance))


def squared_distances(points: Floats, centers: Floats, metric: Metric = EUCLIDEAN) -> Floats:
    """Squared distances, with one row a point and one column a center."""
    if metric is not EUCLIDEAN:
        table = distance_table(points, centers, metric)
        return np.square(table, out=table)
    if points.shape[1] > FEW_FEATURES:
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(points, centers, "sqeuclidean"), np.float64)
    total = np.subtract.outer(points[:, 0], centers[:, 0])
    total *= total
    for feature in range(1, points.shape[1]):
        gaps = np.subtract.outer(points[:, feature], centers[:, feature])
        gaps *= gaps
        total += gaps
    return total


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of the rows of a large table, each small enough for the processor's cache."""
    height = max(1, _DENSE_PAIRS // max(1, columns))
    return (slice(start, start + height) for start in range(0, rows, height))


def stretch(points: Floats, metric: Metric) -> float:
    """How much longer than the Euclidean distances between these points its own are, on average."""
    if metric is EUCLIDEAN:
        return 1.0
    some = points[:: 1 + len(points) // 100]
    straight = distance_table(some, some, EUCLIDEAN).sum()
    return float(distance_table(some, some, metric).sum() / straight) if straight else 1.0


def nearest_centers(points: Floats, centers: Floats, metric: Metric = EUCLIDEAN) -> Ints:
    """For each point, the index of the nearest center."""
    if len(points) * len(centers) > 16 * _DENSE_PAIRS and points.shape[1] <= FEW_FEATURES:
        from scipy.spatial import KDTree

        return np.asarray(KDTree(centers).query(points, p=metric.power, workers=-1)[1], np.intp)
    nearest = np.empty(len(points), np.intp)
    for rows in blocks(len(points), len(centers)):
        nearest[rows] = squared_distances(points[rows], centers, metric).argmin(axis=1)
    return nearest
