"""The built-in sets that come from a formula. They are seeded, so a lecture always looks the same.

The same formula gives fresh samples, which no network has learned from.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import CLASS_NAMES, LIMITS, Dataset, Draw
from rce_sim.errors import InputError

FEWEST_SAMPLES = 10
_MOST_NOISE = 100
_FRESH_SAMPLES = (300, 2000)  # as many as the set has, within these bounds


@dataclass(frozen=True)
class _Pen:
    """The size, noise and seed of a set, and the steps that all formulas share."""

    samples: int
    noise: float
    seed: int
    is_fresh: bool = False

    def shares(self, weights: Sequence[float]) -> list[int]:
        """The samples, divided among the classes."""
        ends = np.cumsum([0, *weights]) * self.samples / sum(weights)
        return [int(size) for size in np.diff(ends.round())]

    def along(self, count: int, closed: bool = False) -> Floats:
        """Places on a curve, from 0 to 1. Fresh samples must not repeat the even ones."""
        if self.is_fresh:
            return np.random.RandomState([self.seed, count]).uniform(0, 1, count)
        return np.arange(count) / count if closed else np.linspace(0, 1, count)

    def rounded(self, values: Floats) -> Floats:
        """A small set can be checked on paper, and a large one keeps its samples apart."""
        return values.round(2 if self.samples <= 1000 else 5)

    def scatter(self, shapes: list[Floats]) -> Dataset:
        """One class a shape, jittered and shuffled."""
        points = np.concatenate(shapes)
        points = points + np.random.RandomState(self.seed).normal(0, self.noise, points.shape)
        labels = np.arange(len(shapes)).repeat([len(shape) for shape in shapes])
        features = ("x", "y", "z")[: points.shape[1]]
        data = Dataset(self.rounded(points), labels, CLASS_NAMES[: len(shapes)], features)
        return data.shuffled(self.seed)

    def measure(self, points: Floats, heights: Floats, names: tuple[str, ...]) -> Dataset:
        """A numeric target, shuffled. The last name is the target's."""
        values = self.rounded(heights)[:, None]
        data = Dataset.of_numbers(self.rounded(points), values, names[:-1], names[-1:])
        return data.shuffled(self.seed)


def _polar(radius: Floats | float, turns: Floats) -> Floats:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(pen: _Pen) -> Dataset:
    upper, lower = (_polar(3, 0.5 * pen.along(size)) - (1.5, 0.7) for size in pen.shares([1, 1]))
    return pen.scatter([upper, -lower])


def _spirals(pen: _Pen) -> Dataset:
    arms = []
    for arm, size in enumerate(pen.shares([1] * 3)):
        along = pen.along(size)
        arms.append(_polar(0.8 + 3.4 * along, 0.5 * along + arm / 3))
    return pen.scatter(arms)


def _rings(pen: _Pen) -> Dataset:
    rings = zip((0.7, 2.5, 4.4), pen.shares([12, 32, 52]), strict=True)
    return pen.scatter([_polar(radius, pen.along(size, closed=True)) for radius, size in rings])


def _xor(pen: _Pen) -> Dataset:
    random = np.random.RandomState(pen.seed)
    rising, falling = (random.uniform(0.3, 4, (size, 2)) for size in pen.shares([1, 1]))
    rising[::2] *= -1
    falling[::2] *= -1
    return pen.scatter([rising, falling * (1, -1)])


def _blobs(pen: _Pen) -> Dataset:
    centers = ((-3.0, 1.5), (0.5, 2.2), (3.2, -0.8), (-1.0, -1.8))
    blobs = zip(centers, pen.shares([1] * 4), strict=True)
    return pen.scatter([np.tile(center, (size, 1)) for center, size in blobs])


def _galaxy(pen: _Pen) -> Dataset:
    arms = []
    for arm, size in enumerate(pen.shares([1] * 5)):
        along = pen.along(size) ** 0.7
        arms.append(_polar(0.5 + 7.5 * along, 0.85 * along + arm / 5))
    return pen.scatter(arms)


def _links(pen: _Pen) -> Dataset:
    """Two linked rings, which no view of two features can part."""
    flat, upright = (_polar(3, pen.along(size, closed=True)) for size in pen.shares([1, 1]))
    flat = np.insert(flat, 2, 0, axis=1) - (1.5, 0, 0)
    upright = np.insert(upright, 1, 0, axis=1) - (-1.5, 0, 0)
    return pen.scatter([flat, upright])


def _wave(pen: _Pen) -> Dataset:
    random = np.random.RandomState(pen.seed)
    x = (np.arange(pen.samples) + random.uniform(0, 1, pen.samples)) * 10 / pen.samples
    y = np.sin(1.3 * x) + 0.12 * x + random.normal(0, pen.noise, pen.samples)
    return pen.measure(x[:, None], y, ("x", "y"))


def _surface(pen: _Pen) -> Dataset:
    """Two hills and a hollow, sampled on a jittered grid."""
    random = np.random.RandomState(pen.seed)
    columns = round(math.sqrt(1.25 * pen.samples))
    rows = math.ceil(pen.samples / columns)
    grid = np.mgrid[:columns, :rows].reshape(2, -1).T
    grid = grid[np.linspace(0, len(grid) - 1, pen.samples).round().astype(np.intp)]
    points = (grid + random.uniform(0.1, 0.9, grid.shape)) * (10 / columns, 8 / rows) - (5, 4)
    hills = (((-2.3, 1.2), 3.0, 4.0), ((2.8, 1.8), 2.0, 2.5), ((1.0, -1.8), -2.5, 5.0))
    z = random.normal(0, pen.noise, pen.samples)
    for center, height, width in hills:
        z += height * np.exp(-((points - center) ** 2).sum(axis=1) / width)
    return pen.measure(points, z, ("x", "y", "z"))


class _Formula(NamedTuple):
    make: Callable[[_Pen], Dataset]
    usual: Draw


GENERATED = {
    "moons": _Formula(_moons, Draw(samples=60, noise=0.35, seed=4)),
    "spirals": _Formula(_spirals, Draw(samples=60, noise=0.2, seed=7)),
    "rings": _Formula(_rings, Draw(samples=96, noise=0.2, seed=3)),
    "xor": _Formula(_xor, Draw(samples=80, noise=0, seed=5)),
    "blobs": _Formula(_blobs, Draw(samples=80, noise=0.85, seed=2)),
    "galaxy": _Formula(_galaxy, Draw(samples=5000, noise=0.33, seed=11)),
    "links": _Formula(_links, Draw(samples=120, noise=0.3, seed=6)),
    "wave": _Formula(_wave, Draw(samples=60, noise=0.15, seed=3)),
    "surface": _Formula(_surface, Draw(samples=180, noise=0.08, seed=2)),
}


def generate(
    name: str, samples: int | None = None, noise: float | None = None, seed: int | None = None
) -> Dataset:
    """None means what the set usually has."""
    make, usual = GENERATED[name]
    draw = checked_draw(
        usual.samples if samples is None else samples,
        usual.noise if noise is None else noise,
        usual.seed if seed is None else seed,
    )
    data = make(_Pen(draw.samples, draw.noise, draw.seed))
    return replace(data, name=name, draw=None if draw == usual else draw)


def checked_draw(samples: object, noise: object, seed: object) -> Draw:
    most = LIMITS["samples"]
    if not isinstance(samples, Integral) or not FEWEST_SAMPLES <= int(samples) <= most:
        raise InputError(
            f"samples must be a whole number from {FEWEST_SAMPLES} to {most:,}, not {samples}."
        )
    if not isinstance(noise, Real) or not 0 <= float(noise) <= _MOST_NOISE:
        raise InputError(f"noise must be a number from 0 to {_MOST_NOISE}, not {noise}.")
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**32:
        raise InputError(f"seed must be a whole number from 0 to {2**32 - 1}, not {seed}.")
    return Draw(int(samples), float(noise), int(seed))


def draw_of(data: Dataset) -> Draw | None:
    """How these samples were generated, in any order and under any names. None once edited."""
    if data.name not in GENERATED:
        return None
    draw = data.draw or GENERATED[data.name].usual
    if draw.samples != len(data):
        return None
    original = generate(data.name, draw.samples, draw.noise, draw.seed)
    if len(original.classes) != len(data.classes):
        return None
    renamed = replace(original, classes=data.classes)
    is_same = len(original.features) == len(data.features) and renamed.has_samples_of(data)
    return draw if is_same else None


def fresh_samples(name: str, draw: Draw) -> Dataset:
    fewest, most = _FRESH_SAMPLES
    count = min(max(draw.samples, fewest), most)
    seed = (draw.seed + 2**31) % 2**32  # far from the seeds that people type
    return GENERATED[name].make(_Pen(count, draw.noise, seed, is_fresh=True))
