"""Labelled samples, in the order in which they are presented."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.arrays import Floats, Ints, frozen
from rce_sim.errors import InputError

Label = str | int | float | bool

LARGEST_VALUE = 1e100  # squared distances stay finite below this
LIMITS = {"samples": 200_000, "features": 1_000, "classes": 100}


@dataclass(frozen=True, eq=False)
class Dataset:
    """`points` has one row a sample, and `labels` holds each one's index into `classes`."""

    points: Floats
    labels: Ints
    classes: tuple[Label, ...]
    features: tuple[str, ...]
    target: str = "class"
    name: str = ""

    def __post_init__(self) -> None:
        for what, count in zip(LIMITS, (*self.points.shape, len(self.classes)), strict=True):
            check_limit(what, count)
        object.__setattr__(self, "points", frozen(as_points(self.points)))
        object.__setattr__(self, "labels", frozen(np.asarray(self.labels, np.intp)))

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike) -> Self:
        points = as_points(X)
        # As objects, so that numpy does not turn a missing label among names into "nan".
        values = np.asarray(y, dtype=object)
        if values.shape not in ((len(points),), (len(points), 1)):
            raise InputError(
                f"X has {len(points)} rows but y has shape {values.shape}. "
                "Give one row and one class for each sample."
            )
        labels, classes = number_classes([_as_label(value) for value in values.flat])
        names = getattr(X, "columns", None)
        features = unnamed(points.shape[1]) if names is None else tuple(map(str, names))
        return cls(points, labels, classes, features)

    def __len__(self) -> int:
        return len(self.points)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and all(
            np.array_equal(getattr(self, field), getattr(other, field))
            for field in self.__dataclass_fields__
        )

    def __hash__(self) -> int:
        return hash((self.points.shape, self.classes, self.features))

    def shuffled(self, seed: int) -> Self:
        if (
            isinstance(seed, bool)
            or not isinstance(seed, int | np.integer)
            or not 0 <= seed < 2**32
        ):
            raise InputError(f"The shuffle seed must be a whole number from 0 to {2**32 - 1}.")
        # RandomState, unlike Generator, gives the same order in every numpy release.
        return self.subset(np.random.RandomState(seed).permutation(len(self)))

    def subset(self, samples: Ints) -> Self:
        return replace(self, points=self.points[samples], labels=self.labels[samples])

    @cached_property
    def present_labels(self) -> list[int]:
        """The classes that have a sample."""
        return [int(label) for label in np.flatnonzero(np.bincount(self.labels))]

    @cached_property
    def places(self) -> Ints:
        """A number for each sample, shared by exactly those that lie on the same point."""
        order = np.lexsort(self.points.T)
        ordered = self.points[order]
        places = np.zeros(len(self), np.intp)
        places[order[1:]] = (ordered[1:] != ordered[:-1]).any(axis=1).cumsum()
        return places

    @cached_property
    def contradictions(self) -> Ints:
        """The samples that share their point with a sample of another class."""
        some_label = np.zeros(len(self), np.intp)
        some_label[self.places] = self.labels
        contested = self.places[self.labels != some_label[self.places]]
        return np.flatnonzero(np.isin(self.places, contested))


def check_limit(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise InputError(f"There are {count:,} {what}, and the limit is {LIMITS[what]:,}.")


def as_points(values: ArrayLike) -> Floats:
    """Rows of finite floats. A plain list of numbers is that many samples of one feature."""
    try:
        points = np.asarray(values).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        try:
            points = np.asarray(values, dtype=object).astype(np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"Points must be equally long rows of numbers: {error}.") from error
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or not points.shape[1]:
        raise InputError(f"Points must be rows of numbers, not an array of shape {points.shape}.")
    unusable = np.argwhere(~(np.abs(points) <= LARGEST_VALUE))
    if len(unusable):
        row, column = unusable[0]
        raise InputError(
            f"The value at [{row}, {column}] is {points[row, column]}. "
            f"Values must be finite and at most {LARGEST_VALUE:g} in size."
        )
    return points


def number_classes(values: list[Label]) -> tuple[Ints, tuple[Label, ...]]:
    """Each value's index, and the classes: numbers in rising order, names as they first appear."""
    classes: list[Any] = list(dict.fromkeys(values))
    check_limit("classes", len(classes))
    if not any(isinstance(value, str) for value in classes):
        classes.sort()
    index = {value: number for number, value in enumerate(classes)}
    return np.array([index[value] for value in values], np.intp), tuple(classes)


def unnamed(columns: int) -> tuple[str, ...]:
    """Names for columns that have none."""
    return tuple(f"x{number + 1}" for number in range(columns))


def are_unnamed(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch(r"x\d+", name) for name in names)


def _as_label(value: object) -> Label:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value
    raise InputError(f"y holds {value!r}. Every class must be a name or a finite number.")
