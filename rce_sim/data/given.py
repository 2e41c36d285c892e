"""Samples that a Python program hands over as X and y."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset, Label, as_points, check_limit, unnamed
from rce_sim.data.roles import TargetKind, could_number_classes, is_id
from rce_sim.errors import InputError


def samples_of(X: ArrayLike, y: ArrayLike, kind: TargetKind | None) -> Dataset:
    features = _names(X) if np.ndim(getattr(X, "columns", 0)) else ()
    if measured := [column for column in range(len(features)) if not is_id(features, column)]:
        X, features = np.asarray(X)[:, measured], tuple(features[column] for column in measured)
    points = as_points(X)
    # As objects, so that numpy does not turn a missing label among names into "nan".
    values = np.asarray(y, dtype=object)
    values = values[:, None] if values.ndim == 1 else values
    if values.ndim != 2 or len(values) != len(points) or not values.shape[1]:
        raise InputError(
            f"X has {len(points)} rows but y has shape {np.shape(values)}. "
            "Give one row and one target for each sample."
        )
    labels = [_as_label(value) for value in values.flat]
    features = features or (_names(X) if points.shape[1] == 1 else ()) or unnamed(points.shape[1])
    targets, several = _names(y), values.shape[1] > 1
    if kind == "class" and several:
        raise InputError("Classes come from one column. Several targets must be numbers.")
    if kind == "class" or (kind is None and not several and _are_classes(labels)):
        return Dataset(points, *_number_classes(labels), features, targets or ("class",))
    numbered = tuple(f"y{n + 1}" for n in range(values.shape[1])) if several else ("y",)
    return Dataset.of_numbers(points, as_points(values), features, targets or numbered)


def as_matlab_gives(P: ArrayLike, T: ArrayLike) -> tuple[ArrayLike, ArrayLike]:
    """A 1×Q row is Q samples. Anything else with its samples in columns is refused."""
    inputs, targets = as_points(P), np.asarray(T, dtype=object)
    shapes = (np.shape(P), targets.shape)
    if targets.ndim == 2 and len(targets) == 1 and len(inputs) == 1 == inputs.shape[0]:
        if inputs.shape[1] == targets.shape[1]:
            return inputs[0], targets[0]
    elif targets.ndim == 1 and inputs.shape == (1, len(targets)):
        return inputs[0], T
    elif targets.shape == (1, len(inputs)) and inputs.shape[1] != len(inputs):
        return P, targets[0]
    if targets.ndim in (1, 2) and _has_samples_in_columns(inputs, targets):
        raise InputError(
            f"P has shape {shapes[0]} and T {shapes[1]}, so the samples seem to be in columns, as "
            "in MATLAB. Here rows are samples: transpose both, as in newrb(P.T, T.T)."
        )
    return P, T


def _has_samples_in_columns(inputs: Floats, targets: np.ndarray[Any, Any]) -> bool:
    rows, columns = inputs.shape
    if len(targets) != rows:
        return targets.shape[-1] in (columns, rows)
    return targets.ndim == 2 and targets.shape[1] == columns >= rows > 1


def _names(table: object) -> tuple[str, ...]:
    """Of a data frame's columns, or of a series. pandas numbers those that have none."""
    names = list(getattr(table, "columns", [getattr(table, "name", None)]))
    is_named = names != list(range(len(names))) and None not in names
    return tuple(map(str, names)) if is_named and all(map(str, names)) else ()


def _are_classes(labels: list[Label]) -> bool:
    if any(isinstance(label, str | bool) for label in labels):
        return True
    return not labels or could_number_classes(as_points(labels)[:, 0])


def _number_classes(values: list[Label]) -> tuple[Ints, tuple[Label, ...]]:
    """Each value's index, and the classes: numbers in rising order, names as they first appear."""
    classes: list[Any] = list(dict.fromkeys(values))
    check_limit("classes", len(classes))
    if not any(isinstance(value, str) for value in classes):
        classes.sort()
    index = {value: number for number, value in enumerate(classes)}
    return np.array([index[value] for value in values], np.intp), tuple(classes)


def _as_label(value: object) -> Label:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value
    raise InputError(f"y holds {value!r}. Every target must be a name or a finite number.")


def with_numeric_classes(data: Dataset) -> Dataset:
    """A table holds text, but a program expects the numbers back that it gave."""
    names = [str(name) for name in data.classes]
    if not names or not all(re.fullmatch(r"0|-?[1-9]\d{0,14}", name) for name in names):
        return data
    return replace(data, classes=tuple(map(int, names)))
