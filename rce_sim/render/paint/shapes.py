"""Markers and icons as signed distances, which anti-alias at any size."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from rce_sim.arrays import Floats

Point = tuple[float, float]
Field = Callable[[Floats, Floats], Floats]  # negative inside; the shape spans about -1 to 1


def _line(*corners: Point, width: float = 0) -> Field:
    def field(x: Floats, y: Floats) -> Floats:
        nearest: Floats = np.full(np.broadcast(x, y).shape, np.inf)
        for (ax, ay), (bx, by) in pairwise(corners):
            dx, dy = bx - ax, by - ay
            along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)).clip(0, 1)
            nearest = np.minimum(nearest, np.hypot(x - ax - along * dx, y - ay - along * dy))
        return nearest - width / 2

    return field


def _polygon(*corners: Point, rounding: float = 0) -> Field:
    closed = (*corners, corners[0])

    def field(x: Floats, y: Floats) -> Floats:
        inside = np.zeros(np.broadcast(x, y).shape, bool)
        for (ax, ay), (bx, by) in pairwise(closed):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -1, 1) * _line(*closed)(x, y) - rounding

    return field


def _around(radii: Sequence[float], start: float = 0, step: float | None = None) -> list[Point]:
    """Points at the given radii, clockwise from the top, `step` turns apart."""
    angles = (2 * math.pi * (start + i * (step or 1 / len(radii))) for i in range(len(radii)))
    return [(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def _union(*fields: Field) -> Field:
    return lambda x, y: np.minimum.reduce([field(x, y) for field in fields])


def _mirrored(field: Field) -> Field:
    return lambda x, y: field(-x, y)


def _arrow(left: float, right: float, half: float = 0.72) -> Field:
    return _polygon((left, -half), (right, 0), (left, half), rounding=0.07)


def _bar(x: float, width: float = 0.26) -> Field:
    return _line((x, -0.68), (x, 0.68), width=width)


_STEP = _union(_bar(-0.55), _arrow(-0.1, 0.8, 0.62))
_END = _union(_arrow(-0.95, -0.15, 0.6), _arrow(-0.1, 0.7, 0.6), _bar(0.88))
_PASS = _union(_arrow(-0.85, -0.02, 0.6), _arrow(0.08, 0.9, 0.6))
_UNDO = _union(
    _line(
        (-0.75, -0.35),
        *[(x + 0.25, y + 0.2) for x, y in _around([0.55] * 9, 0, 1 / 16)],
        (-0.3, 0.75),
        width=0.2,
    ),
    _line((-0.35, -0.78), (-0.8, -0.35), (-0.35, 0.08), width=0.2),
)
_QUESTION = _union(
    _line(
        *[(x, y - 0.42) for x, y in _around([0.42] * 12, -0.24, 0.058)],
        (0, 0.18),
        (0, 0.3),
        width=0.22,
    ),
    _line((0, 0.76), (0, 0.78), width=0.3),
)

SHAPES: dict[str, Field] = {
    "circle": lambda x, y: np.hypot(x, y) - 1,
    "triangle": _polygon(*_around([1.36] * 3)),
    "square": _polygon(*_around([1.27] * 4, 1 / 8)),
    "diamond": _polygon(*_around([1.28] * 4)),
    "pentagon": _polygon(*_around([1.16] * 5)),
    "wedge": _polygon(*_around([1.36] * 3, 1 / 2)),
    "star": _polygon(*_around([1.42, 0.68] * 5)),
    "plus": _union(_line((-0.8, 0), (0.8, 0), width=0.8), _line((0, -0.8), (0, 0.8), width=0.8)),
    "cross": _union(
        _line((-0.62, -0.62), (0.62, 0.62), width=0.78),
        _line((-0.62, 0.62), (0.62, -0.62), width=0.78),
    ),
    "hexagon": _polygon(*_around([1.12] * 6, 1 / 12)),
    "play": _arrow(-0.45, 0.85),
    "rewind": _mirrored(_arrow(-0.45, 0.85)),
    "pause": _union(_bar(-0.4, 0.4), _bar(0.4, 0.4)),
    "step-forward": _STEP,
    "step-back": _mirrored(_STEP),
    "pass-forward": _PASS,
    "pass-back": _mirrored(_PASS),
    "end": _END,
    "start": _mirrored(_END),
    "replay": _union(
        _line(*_around([0.75] * 20, 0, 0.043), width=0.24),
        _polygon((0.08, -1.1), (-0.42, -0.75), (0.08, -0.4), rounding=0.03),
    ),
    "reverse": _union(
        _line((-0.75, -0.42), (0.8, -0.42), width=0.2),
        _line((-0.38, -0.8), (-0.8, -0.42), (-0.38, -0.04), width=0.2),
        _line((-0.8, 0.42), (0.75, 0.42), width=0.2),
        _line((0.38, 0.8), (0.8, 0.42), (0.38, 0.04), width=0.2),
    ),
    "less": _line((-0.6, 0), (0.6, 0), width=0.22),
    "dots": _union(*[_line((x, 0), (x + 0.01, 0), width=0.34) for x in (-0.65, 0, 0.65)]),
    "gear": _union(
        lambda x, y: np.abs(np.hypot(x, y) - 0.5) - 0.17,
        *[_line((0.6 * x, 0.6 * y), (0.76 * x, 0.76 * y), width=0.3) for x, y in _around([1] * 8)],
    ),
    "help": _QUESTION,
    "unanswered": lambda x, y: _QUESTION(x, y) - 0.04,  # bolder, to be read among samples
    "loop": _union(
        _line((-0.8, 0.05), (-0.8, -0.25), (-0.55, -0.5), (0.7, -0.5), width=0.2),
        _line((0.4, -0.85), (0.75, -0.5), (0.4, -0.15), width=0.2),
        _line((0.8, -0.05), (0.8, 0.25), (0.55, 0.5), (-0.7, 0.5), width=0.2),
        _line((-0.4, 0.85), (-0.75, 0.5), (-0.4, 0.15), width=0.2),
    ),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "open-menu": _line((-0.5, -0.22), (0, 0.28), (0.5, -0.22), width=0.2),
    "close-menu": _line((-0.5, 0.22), (0, -0.28), (0.5, 0.22), width=0.2),
    "next-chapter": _line((-0.7, -0.35), (0, 0.35), (0.7, -0.35), width=0.24),
    "previous-chapter": _line((-0.7, 0.35), (0, -0.35), (0.7, 0.35), width=0.24),
    "chapters": _union(*[_line((-0.7, y), (0.7, y), width=0.2) for y in (-0.55, 0, 0.55)]),
    "what-if": _union(
        *[_line((-0.8, y), (0.8, y), width=0.18) for y in (-0.42, 0.42)],
        *[_line((x, x - 0.3), (x, x + 0.3), width=0.3) for x in (-0.42, 0.42)],
    ),
    "close": lambda x, y: _line((0, 0), (0.5, 0.5), width=0.2)(np.abs(x), np.abs(y)),
    "right": _line((-0.7, 0.05), (-0.2, 0.55), (0.75, -0.55), width=0.32),
    "wrong": lambda x, y: _line((0, 0), (0.52, 0.52), width=0.32)(np.abs(x), np.abs(y)),
    "sidebar": _union(
        _line(
            (-0.85, -0.68), (0.85, -0.68), (0.85, 0.68), (-0.85, 0.68), (-0.85, -0.68), width=0.18
        ),
        _line((-0.28, -0.68), (-0.28, 0.68), width=0.18),
    ),
    "bell": _line(
        *[(x / 10, 0.55 - 1.2 * math.exp(-((x / 4.2) ** 2))) for x in range(-10, 11)], width=0.2
    ),
    "wide-bell": _line(
        *[(x / 10, 0.55 - 1.2 / (1 + (x / 3) ** 2)) for x in range(-10, 11)], width=0.2
    ),
    "tent": _line((-1, 0.55), (-0.7, 0.55), (0, -0.65), (0.7, 0.55), (1, 0.55), width=0.2),
    "probe": _union(
        lambda x, y: np.abs(np.hypot(x, y) - 0.6) - 0.06,
        lambda x, y: _line((0.3, 0), (1, 0), width=0.12)(np.abs(x), y),
        lambda x, y: _line((0, 0.3), (0, 1), width=0.12)(x, np.abs(y)),
    ),
    "language": _union(  # a globe
        lambda x, y: np.abs(np.hypot(x, y) - 0.8) - 0.08,
        lambda x, y: np.maximum(
            np.abs(np.hypot(np.abs(x) + 0.7, y) - 1.06) - 0.07, np.abs(y) - 0.8
        ),
        _line((-0.8, 0), (0.8, 0), width=0.14),
    ),
    "theme": lambda x, y: np.minimum(
        np.abs(np.hypot(x, y) - 0.78) - 0.09, np.maximum(np.hypot(x, y) - 0.78, -x)
    ),
    "fullscreen": lambda x, y: _line((0.3, 0.75), (0.75, 0.75), (0.75, 0.3), width=0.2)(
        np.abs(x), np.abs(y)
    ),
}
MARKERS = tuple(SHAPES)[:10]
