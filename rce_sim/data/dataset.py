"""Samples with their classes or numeric targets, in the order in which they are presented."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rce_sim.arrays import Floats, Ints, frozen
from rce_sim.data.pictures import PictureFormat, find_picture_format
from rce_sim.data.scaling import Scaling
from rce_sim.data.twins import point_ids
from rce_sim.errors import InputError
from rce_sim.language import gettext, gettext_noop

Label = str | int | float | bool

LARGEST_VALUE = 1e100  # squared distances stay finite below this
LIMITS = {"samples": 200_000, "features": 1_000, "classes": 100, "targets": 100}
CLASS_NAMES = (
    gettext_noop("Blue"), gettext_noop("Orange"), gettext_noop("Green"), gettext_noop("Pink"),
    gettext_noop("Yellow"), gettext_noop("Purple"), gettext_noop("Red"), gettext_noop("Gray"),
)  # fmt: skip
DRAWING = gettext_noop("drawing")  # the name of what is drawn on an empty canvas
# The names that the built-in sets give. They are shown translated, and are typed and saved as here.
_OUR_NAMES = {
    *CLASS_NAMES, gettext_noop("class"), gettext_noop("digit"), gettext_noop("species"),
    gettext_noop("sepal length"), gettext_noop("sepal width"),
    gettext_noop("petal length"), gettext_noop("petal width"),
}  # fmt: skip


class Draw(NamedTuple):
    """How a generated set is drawn."""

    samples: int
    noise: float
    seed: int


class TestSamples(NamedTuple):
    """Samples that are only tested on. With none, a run gets no score on new samples."""

    samples: "Dataset"
    rows: tuple[int, ...] = ()  # where they stood among the others, if they were held out


@dataclass(frozen=True, eq=False)
class Dataset:
    """`measured` has one row a sample, and `labels` holds each one's index into `classes`.

    With numeric targets, `values` has a column for each, there are no classes, and every label
    is 0.
    """

    measured: Floats  # in the user's units
    labels: Ints
    classes: tuple[Label, ...]
    features: tuple[str, ...]
    targets: tuple[str, ...] = ("class",)
    name: str = ""
    values: Floats | None = None
    scaling: Scaling = Scaling()  # noqa: RUF009  (immutable)
    draw: Draw | None = None  # of a generated set, if it is not the usual one
    test: TestSamples | None = None

    def __post_init__(self) -> None:
        samples, features = self.measured.shape
        check_limit("samples", samples)
        check_limit("features", features)
        check_limit("classes", len(self.classes))
        check_limit("targets", len(self.targets))
        object.__setattr__(self, "measured", _kept(self.measured))
        object.__setattr__(self, "labels", frozen(np.asarray(self.labels, np.intp)))
        if self.values is not None:
            object.__setattr__(self, "values", _kept(self.values))

    @classmethod
    def of_numbers(
        cls,
        measured: Floats,
        values: Floats,
        features: tuple[str, ...],
        targets: tuple[str, ...],
        name: str = "",
    ) -> Self:
        return cls(measured, np.zeros(len(values), np.intp), (), features, targets, name, values)

    @cached_property
    def points(self) -> Floats:
        """The samples as the network sees them. Distances and radii are measured among these."""
        return frozen(self.scaling.apply(self.measured)) if self.scaling else self.measured

    @property
    def has_classes(self) -> bool:
        return self.values is None

    @cached_property
    def desired(self) -> Floats:
        """What a network should answer: the targets, or 0 or 1 for each class that is present."""
        if self.values is not None:
            return self.values
        return frozen(np.array(self.labels[:, None] == self.present_labels, np.float64))

    @property
    def names(self) -> tuple[Label, ...]:
        """The names of the classes, or of the numeric targets."""
        return self.classes or self.targets

    def shown(self, name: Label) -> str:
        """A class's or a column's name in the viewer's language. The user's own stay as typed."""
        text = str(name)
        return gettext(text) if text in _OUR_NAMES and self._has_our_names else text

    @property
    def _has_our_names(self) -> bool:
        """Our colors keep their order, even once some are renamed. A table's seldom have it."""
        colors = [(label, name) for label, name in enumerate(self.classes) if name in CLASS_NAMES]
        are_in_place = all(CLASS_NAMES.index(str(name)) == label for label, name in colors)
        return self.name in ("iris", "digits") or (bool(colors) and are_in_place)

    @property
    def shown_title(self) -> str:
        return gettext(DRAWING) if self.name == DRAWING else self.name

    @property
    def shown_names(self) -> list[str]:
        return [self.shown(name) for name in self.names]

    @property
    def shown_features(self) -> list[str]:
        return [self.shown(name) for name in self.features]

    def classes_of(self, labels: Ints) -> NDArray[Any]:
        """The classes of some labels, in their own type, so other libraries can compare them."""
        has_names = any(isinstance(name, str) for name in self.classes)
        return np.array(self.classes, dtype=object if has_names else None)[labels]

    @cached_property
    def outputs(self) -> list[int]:
        """For each column of `desired`, its index into `names`."""
        return self.present_labels if self.has_classes else list(range(len(self.targets)))

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset) or self.test != other.test:
            return False
        fields = self.__dataclass_fields__.keys() - {"test"}
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in fields)

    def has_samples_of(self, other: "Dataset") -> bool:
        """Whether both hold the same samples, in whatever order."""
        same_classes = self.classes == other.classes
        return same_classes and np.array_equal(self._sorted_rows(), other._sorted_rows())

    def _sorted_rows(self) -> Floats:
        targets = self.labels if self.values is None else self.values
        rows: Floats = np.column_stack([self.measured, targets])
        return rows[np.lexsort(rows.T)]

    def __hash__(self) -> int:
        return hash((self.measured.shape, self.classes, self.features))

    def shuffled(self, seed: int) -> Self:
        if (
            isinstance(seed, bool)
            or not isinstance(seed, int | np.integer)
            or not 0 <= seed < 2**32
        ):
            raise InputError(f"The shuffle seed must be a whole number from 0 to {2**32 - 1}.")
        # RandomState, unlike Generator, gives the same order in every numpy release.
        return self.subset(np.random.RandomState(seed).permutation(len(self)))

    def measured_at(self, samples: Ints) -> Floats:
        """Some rows of `measured`. They are read-only too, so they can be shared."""
        rows = self.measured[samples]
        rows.flags.writeable = False
        return rows

    def subset(self, samples: Ints) -> Self:
        values = None if self.values is None else self.values[samples]
        measured = self.measured_at(samples)
        return replace(self, measured=measured, labels=self.labels[samples], values=values)

    def followed_by(self, others: Sequence["Dataset"]) -> Self:
        """These samples and then those, which have the same columns."""
        if not others:
            return self
        parts: list[Dataset] = [self, *others]
        values = [part.values for part in parts if part.values is not None]
        return replace(
            self,
            measured=np.concatenate([part.measured for part in parts]),
            labels=np.concatenate([part.labels for part in parts]),
            values=np.concatenate(values) if values else None,
        )

    def standardized(self, wanted: bool = True) -> Self:
        return replace(self, scaling=Scaling.standardizing(self.measured) if wanted else Scaling())

    @cached_property
    def present_labels(self) -> list[int]:
        """The classes that have a sample."""
        return [int(label) for label in np.flatnonzero(np.bincount(self.labels))]

    @cached_property
    def picture(self) -> PictureFormat | None:
        """How to show a point as a picture, if the features are pixels."""
        return find_picture_format(self.measured, self.features)

    @cached_property
    def point_ids(self) -> Ints:
        """A number for each sample, shared by exactly those that lie on the same point."""
        return point_ids(self.points)

    @cached_property
    def has_twins(self) -> bool:
        """Whether some samples lie on the same point."""
        return bool(self.point_ids.max(initial=0) + 1 < len(self))

    @cached_property
    def contradictions(self) -> Ints:
        """The samples that share their point with a sample of another class."""
        some_label = np.zeros(len(self), np.intp)
        some_label[self.point_ids] = self.labels
        contested = self.point_ids[self.labels != some_label[self.point_ids]]
        return np.flatnonzero(np.isin(self.point_ids, contested))


def _kept(values: Floats) -> Floats:
    """A read-only copy, unless it is one already: then large samples are shared."""
    points = as_points(values)
    is_frozen = points.flags.owndata and not points.flags.writeable and points.flags.c_contiguous
    return points if is_frozen else frozen(points)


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
    if not (points.min(initial=0) >= -LARGEST_VALUE and points.max(initial=0) <= LARGEST_VALUE):
        row, column = np.argwhere(~(np.abs(points) <= LARGEST_VALUE))[0]
        raise InputError(
            f"The value at [{row}, {column}] is {points[row, column]}. "
            f"Values must be finite and at most {LARGEST_VALUE:g} in size."
        )
    return points


def in_order(own: Sequence[Label]) -> tuple[Ints, tuple[Label, ...]]:
    """Each sample's label, and the classes: numbers in rising order, names as they first appear."""
    classes: list[Any] = list(dict.fromkeys(own))
    check_limit("classes", len(classes))
    if not any(isinstance(name, str) for name in classes):
        classes.sort()
    index = {name: label for label, name in enumerate(classes)}
    return np.array([index[name] for name in own], np.intp), tuple(classes)


def unnamed(columns: int) -> tuple[str, ...]:
    """Names for columns that have none."""
    return tuple(f"x{number + 1}" for number in range(columns))


def are_unnamed(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch(r"x\d+", name) for name in names)
