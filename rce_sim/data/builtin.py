"""The built-in sets. They are seeded, so a lecture looks the same every time."""

import csv
from collections.abc import Callable
from importlib.resources import files

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset

CLASS_NAMES = ("Blue", "Orange", "Green", "Pink", "Yellow", "Purple", "Red", "Gray")
OPENING_SET = "spirals"
# The columns that a set opens on, where it has more than two.
OPENING_FEATURES = {"iris": ("petal length", "petal width")}
# The algorithm that a set opens with, and its parameters whenever that one is used.
OPENING_SETTINGS = {"lab": ("newrb", {"spread": 1.0, "goal": 0.0})}


def _intro() -> Dataset:
    """Laid out so that each line of the rule runs early, and pass 2 has to mend a shrink."""
    blue, orange, green = range(3)
    samples = [
        (2.0, 4.0, blue),
        (2.5, 4.5, blue),
        (3.8, 4.0, orange),
        (4.0, 4.5, orange),
        (9.0, 5.0, green),
        (10.5, 5.5, green),
        (0.5, 1.0, blue),
        (7.8, 3.4, orange),
        (7.5, 2.5, orange),
        (11.0, 1.5, green),
        (1.5, 0.5, blue),
        (6.5, 2.0, orange),
    ]
    table = np.array(samples)
    return Dataset(table[:, :2], table[:, 2].astype(np.intp), CLASS_NAMES[:3], ("x", "y"))


def _scatter(shapes: list[Floats], noise: float, seed: int, decimals: int = 2) -> Dataset:
    """One class a shape, jittered, shuffled, and rounded so that it can be checked on paper."""
    points = np.concatenate(shapes)
    points = (points + np.random.RandomState(seed).normal(0, noise, points.shape)).round(decimals)
    labels = np.arange(len(shapes)).repeat([len(shape) for shape in shapes])
    features = ("x", "y", "z")[: points.shape[1]]
    return Dataset(points, labels, CLASS_NAMES[: len(shapes)], features).shuffled(seed)


def _polar(radius: Floats | float, turns: Floats) -> Floats:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons() -> Dataset:
    moon = _polar(3, np.linspace(0, 0.5, 30)) - (1.5, 0.7)
    return _scatter([moon, -moon], noise=0.35, seed=4)


def _spirals() -> Dataset:
    along = np.linspace(0, 1, 20)
    arms = [_polar(0.8 + 3.4 * along, 0.5 * along + arm / 3) for arm in range(3)]
    return _scatter(arms, noise=0.2, seed=7)


def _rings() -> Dataset:
    sizes = ((0.7, 12), (2.5, 32), (4.4, 52))
    rings = [_polar(radius, np.arange(count) / count) for radius, count in sizes]
    return _scatter(rings, noise=0.2, seed=3)


def _xor() -> Dataset:
    corners = np.random.RandomState(5).uniform(0.3, 4, (2, 40, 2))
    corners[:, ::2] *= -1
    return _scatter([corners[0], corners[1] * (1, -1)], noise=0, seed=5)


def _blobs() -> Dataset:
    centers = ((-3.0, 1.5), (0.5, 2.2), (3.2, -0.8), (-1.0, -1.8))
    return _scatter([np.tile(center, (20, 1)) for center in centers], noise=0.85, seed=2)


def _galaxy() -> Dataset:
    along = np.linspace(0, 1, 1000) ** 0.7
    arms = [_polar(0.5 + 7.5 * along, 0.85 * along + arm / 5) for arm in range(5)]
    return _scatter(arms, noise=0.33, seed=11, decimals=5)


def _iris() -> Dataset:
    text = (files("rce_sim.assets") / "data" / "iris.csv").read_text("utf-8")
    (*features, target), *rows = csv.reader(text.splitlines())
    classes = tuple(dict.fromkeys(row[-1] for row in rows))
    labels = np.array([classes.index(row[-1]) for row in rows])
    points = np.array([row[:-1] for row in rows], np.float64)
    return Dataset(points, labels, classes, tuple(features), (target,))


def _lab() -> Dataset:
    """The curve-fitting exercise that MATLAB courses set for `newrb`."""
    targets = np.array([
        -2.09, -1.66, -1.06, -0.65, -0.25, 0.10, 0.56, 0.85, 1.07, 1.16,
        1.52, 1.63, 1.78, 2.07, 2.09, 2.10, 2.12, 2.17, 2.21, 2.31,
    ])  # fmt: skip
    return Dataset.of_numbers(np.arange(1, 21)[:, None] / 10, targets[:, None], ("P",), ("T",))


def _wave() -> Dataset:
    random = np.random.RandomState(3)
    x = (np.arange(60) + random.uniform(0, 1, 60))[:, None] / 6
    y = np.sin(1.3 * x) + 0.12 * x + random.normal(0, 0.15, x.shape)
    return Dataset.of_numbers(x.round(2), y.round(2), ("x",), ("y",)).shuffled(3)


def _surface() -> Dataset:
    """Two hills and a hollow, sampled on a jittered grid."""
    random = np.random.RandomState(2)
    grid = np.mgrid[:15, :12].reshape(2, -1).T
    points = (grid + random.uniform(0.1, 0.9, grid.shape)) * 2 / 3 - (5, 4)
    hills = (((-2.3, 1.2), 3.0, 4.0), ((2.8, 1.8), 2.0, 2.5), ((1.0, -1.8), -2.5, 5.0))
    z = sum(top * np.exp(-((points - at) ** 2).sum(axis=1) / width) for at, top, width in hills)
    heights = (z + random.normal(0, 0.08, len(points)))[:, None]
    return Dataset.of_numbers(points.round(2), heights.round(2), ("x", "y"), ("z",)).shuffled(2)


def _links() -> Dataset:
    """Two linked rings, which no view of two features can part."""
    ring = np.pad(_polar(3, np.arange(60) / 60), ((0, 0), (0, 1)))
    return _scatter([ring - (1.5, 0, 0), ring[:, [0, 2, 1]] + (1.5, 0, 0)], noise=0.3, seed=6)


BUILT_IN: dict[str, Callable[[], Dataset]] = {
    "intro": _intro,
    "moons": _moons,
    "spirals": _spirals,
    "rings": _rings,
    "xor": _xor,
    "blobs": _blobs,
    "iris": _iris,
    "galaxy": _galaxy,
    "links": _links,
    "lab": _lab,
    "wave": _wave,
    "surface": _surface,
}
