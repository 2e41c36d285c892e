"""The built-in sets: the list of them all, and those that are tables."""

import csv
from collections.abc import Callable
from functools import partial
from importlib.resources import files

import numpy as np

from rce_sim.data.dataset import CLASS_NAMES, Dataset, in_order
from rce_sim.data.digits import digits
from rce_sim.data.generated import generate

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


def _iris() -> Dataset:
    text = (files("rce_sim.assets") / "data" / "iris.csv").read_text("utf-8")
    (*features, target), *rows = csv.reader(text.splitlines())
    labels, classes = in_order([row[-1] for row in rows])
    points = np.array([row[:-1] for row in rows], np.float64)
    return Dataset(points, labels, classes, tuple(features), (target,))


def _lab() -> Dataset:
    """The curve-fitting exercise that MATLAB courses set for `newrb`."""
    targets = np.array([
        -2.09, -1.66, -1.06, -0.65, -0.25, 0.10, 0.56, 0.85, 1.07, 1.16,
        1.52, 1.63, 1.78, 2.07, 2.09, 2.10, 2.12, 2.17, 2.21, 2.31,
    ])  # fmt: skip
    return Dataset.of_numbers(np.arange(1, 21)[:, None] / 10, targets[:, None], ("P",), ("T",))


BUILT_IN: dict[str, Callable[[], Dataset]] = {
    "intro": _intro,
    "moons": partial(generate, "moons"),
    "spirals": partial(generate, "spirals"),
    "rings": partial(generate, "rings"),
    "xor": partial(generate, "xor"),
    "blobs": partial(generate, "blobs"),
    "iris": _iris,
    "galaxy": partial(generate, "galaxy"),
    "links": partial(generate, "links"),
    "lab": _lab,
    "wave": partial(generate, "wave"),
    "surface": partial(generate, "surface"),
    "digits": digits,
}
