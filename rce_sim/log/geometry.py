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
    pending = [(np.arange(len(points)), np.arange(len(centers)))] if len(points) else []
    while pending:
        members, neurons = pending.pop()
        part, near = points[members], centers[neurons]
        low, high = part.min(axis=0), part.max(axis=0)
        neurons = neurons[distances(near.T, near.clip(low, high).T) <= reach(radii[neurons])]
        if len(members) * len(neurons) <= _DENSE_PAIRS or len(members) == 1:
            by_feature = np.ascontiguousarray(centers[neurons].T)
            gaps = distances(np.ascontiguousarray(part.T)[:, :, None], by_feature[:, None, :])
            yield members, neurons, gaps <= radii[neurons]
        else:
            half = len(members) // 2
            members = members[part[:, (high - low).argmax()].argpartition(half)]
            pending += [(members[:half], neurons), (members[half:], neurons)]
