"""Samples that a Python program hands over: arrays, data frames, records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.arrays import Floats
from rce_sim.data.columns import select_columns
from rce_sim.data.dataset import Dataset, Label, as_points, in_order, unnamed
from rce_sim.data.ids import has_id_name
from rce_sim.data.kinds import kind_of_numbers
from rce_sim.data.matching import match_columns
from rce_sim.data.matlab import check_rows_are_samples
from rce_sim.data.readers import table_from
from rce_sim.data.roles import Column, check_one_class_column
from rce_sim.data.splits import known_labels
from rce_sim.data.table import Decimal, NumberColumn, TargetKind
from rce_sim.errors import InputError
from rce_sim.numerals import counted


def samples_in_table(
    X: object,
    features: Sequence[Column] | None,
    targets: Sequence[Column] | None,
    kind: TargetKind | None,
    decimal: Decimal | None,
) -> tuple[Dataset, list[str]]:
    """The samples in a table that has its own target, and notices, as for a file."""
    table = table_from(X, "X", decimal)
    if not table.has_header and targets is None:
        raise InputError("y is missing. Give the target of each row of X, or name its column.")
    data, notices = select_columns(table, features, targets, kind)
    return replace(data, name=""), notices


def samples_of(
    X: Any,
    y: ArrayLike,
    features: Sequence[Column] | None,
    kind: TargetKind | None,
    decimal: Decimal | None,
) -> tuple[Dataset, list[str]]:
    """The samples in inputs `X` and targets `y`, and notices about whatever was left out.

    Named columns that are not all clean measurements are read as a file's are.
    """
    values = _target_rows(y)
    names = _names(X)
    if features is None and not _holds_records(X) and not any(map(has_id_name, names)):
        try:
            points = as_points(X)
            return _joined(points, names or unnamed(points.shape[1]), values, _names(y), kind), []
        except InputError:
            if not hasattr(X, "columns"):
                raise
    table = table_from(X, "X", decimal)
    _check_lengths(len(table.lines), values)
    rows = replace(
        table,
        names=(*table.names, "row of y"),
        columns=[*table.columns, NumberColumn(np.arange(len(values)))],
    )
    data, notices = select_columns(rows, features, [len(rows.names)], "number")
    kept = values[data.desired[:, 0].astype(np.intp)]
    return _joined(data.measured, data.features, kept, _names(y), kind), notices


def samples_given_for(data: Dataset, X: Any, y: ArrayLike) -> Dataset:
    """New samples with the columns and the classes of `data`."""
    points = points_for(data, X)
    values = _target_rows(y)
    _check_lengths(len(points), values)
    if not len(points) or values.shape[1] != len(data.targets):
        targets = counted(len(data.targets), "target")
        raise InputError(f"Give at least one sample with {targets}, not y of shape {values.shape}.")
    if not data.has_classes:
        labels = np.zeros(len(points), np.intp)
        return replace(data, measured=points, labels=labels, values=as_points(values))
    labels = known_labels(data, [str(_as_label(value)) for value in values.flat], "y")
    if (labels < 0).any():
        raise InputError("y has a missing class.")
    return replace(data, measured=points, labels=labels)


def chosen_like(data: Dataset, X: Any, other: Any) -> Any:
    """Of a matrix as wide as `X`, the columns that `data` took from `X`. Names need no help."""
    if _names(other) or _holds_records(other):
        return other
    points = as_points(other)
    names = table_from(X, "X").unique_names
    if points.shape[1] != len(names):
        return other
    return points[:, [names.index(feature) for feature in data.features]]


def points_for(data: Dataset, given: Any) -> Floats:
    """Rows of a run's features. Where both have names, columns count by name."""
    is_row = hasattr(given, "iloc") and given.ndim == 1  # of a pandas frame
    if is_row and len(data.features) > 1 and all(isinstance(name, str) for name in given.index):
        given = [dict(given)]
    names = _names(given) if hasattr(given, "columns") else ()
    if _holds_records(given) or (names and names != data.features):
        table = table_from(given, "The table of points")
        return as_points(table.matrix(match_columns(table, data)[0]))
    rows = as_points([float(given)] if isinstance(given, Real) else given)
    wanted = len(data.features)
    is_flat_point = np.ndim(given) == 1 and len(rows) in (0, wanted)
    is_matlab_row = wanted == 1 and len(rows) == 1  # many points of one feature
    if is_flat_point or is_matlab_row:
        rows = rows.reshape(-1, wanted)
    if rows.shape[1] != wanted:
        hint = " Transpose them." if len(rows) == wanted else ""
        raise InputError(
            f"The network takes rows of {counted(wanted, 'feature')}, "
            f"but the points have shape {np.shape(given)}.{hint}"
        )
    return rows


def _target_rows(y: ArrayLike) -> np.ndarray[Any, Any]:
    # As objects, so that numpy does not turn a missing label among names into "nan".
    values = np.asarray(y, dtype=object)
    return values[:, None] if values.ndim == 1 else values


def _holds_records(given: object) -> bool:
    first = given[0] if isinstance(given, list | tuple) and given else given
    return isinstance(first, Mapping)


def _check_lengths(rows: int, values: np.ndarray[Any, Any]) -> None:
    if values.ndim != 2 or len(values) != rows or not values.shape[1]:
        raise InputError(
            f"X has {rows} rows but y has shape {np.shape(values)}. "
            "Give one row and one target for each sample."
        )


def _joined(
    points: Floats,
    features: tuple[str, ...],
    values: np.ndarray[Any, Any],
    targets: tuple[str, ...],
    kind: TargetKind | None,
) -> Dataset:
    if values.ndim == 2 and values.shape[1] > 1:
        check_rows_are_samples(points, values)
    _check_lengths(len(points), values)
    labels = [_as_label(value) for value in values.flat]
    several = values.shape[1] > 1
    check_one_class_column(kind, values.shape[1])
    if kind is None and not several:
        is_text = not labels or any(isinstance(label, str | bool) for label in labels)
        kind = "class" if is_text else kind_of_numbers("".join(targets), as_points(labels)[:, 0])
    if kind == "class":
        indexes, classes = in_order(labels)
        return Dataset(points, indexes, classes, features, targets or ("class",))
    numbered = tuple(f"y{n + 1}" for n in range(values.shape[1])) if several else ("y",)
    return Dataset.of_numbers(points, as_points(values), features, targets or numbered)


def _names(table: object) -> tuple[str, ...]:
    """The names of a data frame's columns or of a series, unless pandas only numbered them."""
    names = list(getattr(table, "columns", [getattr(table, "name", None)]))
    is_named = names != list(range(len(names))) and None not in names
    return tuple(map(str, names)) if is_named and all(map(str, names)) else ()


def _as_label(value: object) -> Label:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value.strip(" ") if isinstance(value, str) else value
    raise InputError(f"y holds {value!r}. Every target must be a name or a finite number.")
