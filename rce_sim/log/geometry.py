"""Distance, rounded in exactly one way, and indexes that only ever propose candidates for it."""

from collections.abc import Iterator

import numpy as np

from rce_sim.arrays import Bools, Floats, Ints

_DENSE_PAIRS = 1 << 16


def distances(a: Floats, b: Floats) -> Floats:
    """Between points whose *first* axis runs over the features. The other axes broadcast.

    The squares are summed left to right. Any other order rounds differently, and on grid data
    that changes which neurons fire.
    """
    squares = a - b
    squares *= squares
    total = squares[0]
    for square in squares[1:]:
        total += square
    result: Floats = np.sqrt(total)
    return result


def reach(radius: "Floats | float") -> "Floats | float":
    """How far an index must look so that neither rounding nor underflow hides a point."""
    return radius * (1 + 1e-9) + 1e-150


def firing_blocks(
    points: Floats, centers: Floats, radii: Floats
) -> Iterator[tuple[Ints, Ints, Bools]]:
    """Yield (points, neurons, which of them fire for which). Each point is in one block.

    The points are halved along their widest axis until few neurons can reach each part.
    """
    columns, center_columns = np.ascontiguousarray(points.T), np.ascontiguousarray(centers.T)
    pending = [(np.arange(len(points)), np.arange(len(centers)))] if len(points) else []
    while pending:
        members, neurons = pending.pop()
        part, near = columns.take(members, axis=1), center_columns.take(neurons, axis=1)
        low, high = part.min(axis=1, keepdims=True), part.max(axis=1, keepdims=True)
        neurons = neurons[distances(near, near.clip(low, high)) <= reach(radii[neurons])]
        if len(members) * len(neurons) <= _DENSE_PAIRS or len(members) == 1 or len(neurons) < 8:
            gaps = distances(part[:, None, :], center_columns.take(neurons, axis=1)[:, :, None])
            yield members, neurons, (gaps <= radii[neurons, None]).T
        else:
            half = len(members) // 2
            members = members[part[(high - low).argmax()].argpartition(half)]
            pending += [(members[:half], neurons), (members[half:], neurons)]
