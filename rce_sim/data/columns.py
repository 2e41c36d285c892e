"""The samples in a table's columns, and where a table of new points keeps a run's features."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from rce_sim.arrays import Bools, Floats, complete_rows
from rce_sim.data import cells
from rce_sim.data.dataset import LIMITS, Dataset, Label, are_unnamed, check_limit
from rce_sim.data.roles import Column, Roles, TargetKind, is_id
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.numerals import counted, exact, listed


def select_columns(
    table: Table,
    features: Sequence[Column] | None = None,
    targets: Sequence[Column] | None = None,
    kind: TargetKind | None = None,
) -> tuple[Dataset, list[str]]:
    """The samples in a table, and notices about whatever was left out."""
    check_limit("features", len(features) if features else len(table.names) - 1 - LIMITS["targets"])
    roles = Roles.of(table, features, targets, kind)
    points = np.column_stack([table.numbers(column) for column in roles.features])
    usable = complete_rows(points)
    names = tuple(table.names[column] or f"x{column + 1}" for column in roles.features)
    if roles.kind == "class":
        data = _classified(table, roles.targets[0], points, usable, names)
    else:
        values = np.column_stack([table.numbers(column) for column in roles.targets])
        usable &= complete_rows(values)
        outputs = tuple(table.names[column] or f"y{column + 1}" for column in roles.targets)
        data = Dataset.of_numbers(points[usable], values[usable], names, outputs)
    if not usable.any():
        raise InputError(f"Every row of {table.source} has a missing or unreadable cell.")
    notices = [
        f"Left out column {table.names[column]}: it does not hold numbers."
        for column in roles.unusable
    ]
    if unusable := int((~usable).sum()):
        notices.append(
            f"Left out {counted(unusable, 'row')} with a missing or unreadable cell: "
            f"{table.places_of(~usable)}."
        )
    notices += _spelling_notices(data.classes)
    return replace(data, name=Path(table.source).name), [*table.notices, *notices]


def _classified(
    table: Table, column: int, points: Floats, usable: Bools, features: tuple[str, ...]
) -> Dataset:
    """Rows that have no class are struck from `usable`."""
    names = class_names(table, column)
    usable &= np.array([name is not None for name in names])
    kept = [name for name, keep in zip(names, usable, strict=True) if keep and name is not None]
    classes = list(dict.fromkeys(kept))
    if len(classes) > LIMITS["classes"]:
        raise InputError(
            f"Column {table.names[column]} has {len(classes):,} classes, and the limit is "
            f"{LIMITS['classes']}. Name the class column with --target."
        )
    if all(map(cells.looks_numeric, classes)):
        classes = [classes[i] for i in cells.numbers(classes, ".").argsort(kind="stable")]
    index = {name: number for number, name in enumerate(classes)}
    labels = np.array([index[name] for name in kept])
    target = table.names[column] or "class"
    return Dataset(points[usable], labels, tuple(classes), features, (target,))


def match_columns(table: Table, trained: Dataset) -> tuple[list[int], list[int]]:
    """Where a table keeps the features that a run was trained on, and its targets if it has all."""
    wanted, outputs = len(trained.features), len(trained.targets)
    names = [name.casefold() for name in table.names]
    free = [column for column in range(len(names)) if not is_id(table.names, column)]
    if all(names.count(feature.casefold()) == 1 for feature in trained.features):
        features = [names.index(feature.casefold()) for feature in trained.features]
    elif table.has_header and not are_unnamed(trained.features):
        raise InputError(
            f"{table.source} needs one column each named {listed(trained.features)}, "
            f"but has {listed(table.names)}."
        )
    elif len(free) in (wanted, wanted + outputs):
        text_first = not any(map(cells.looks_numeric, table.columns[free[0]]))
        features = free[-wanted:] if text_first else free[:wanted]
    else:
        raise InputError(
            f"The run has {counted(wanted, 'feature')} ({listed(trained.features)}), but "
            f"{table.source} has {counted(len(free), 'column')}. Give both files the same header."
        )
    rest = {names[column]: column for column in reversed(free) if column not in features}
    for spelling in (trained.targets, ["class"] * trained.has_classes):
        if spelling and all(name.casefold() in rest for name in spelling):
            return features, [rest[name.casefold()] for name in spelling]
    return features, sorted(rest.values()) if len(rest) == outputs and not table.has_header else []


def class_names(table: Table, column: int) -> list[str | None]:
    """Each row's class, or None. 1, 1.0 and +1 are one class."""
    distinct = [cell for cell in set(table.columns[column]) if not cells.is_missing(cell)]
    names = {cell: cells.undefuse(" ".join(cell.split())) for cell in distinct}
    values = cells.numbers(distinct, table.decimal)
    if (np.abs(values) < 2**53).all():
        names = {cell: exact(value + 0) for cell, value in zip(distinct, values, strict=True)}
    return [names.get(cell) for cell in table.columns[column]]


def _spelling_notices(classes: Sequence[Label]) -> list[str]:
    spellings: dict[str, list[Label]] = {}
    for name in classes:
        plain = unicodedata.normalize("NFKC", str(name)).casefold().rstrip(".,;")
        spellings.setdefault(plain, []).append(name)
    return [
        f"{listed(alike)} look like one name spelled differently, but count as separate classes."
        for alike in spellings.values()
        if len(alike) > 1
    ]
