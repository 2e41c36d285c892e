"""The samples in a table's columns."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from rce_sim.arrays import Bools, Floats, complete_rows
from rce_sim.data import cells
from rce_sim.data.dataset import LIMITS, Dataset, Label
from rce_sim.data.kinds import TargetKind, counts_rows
from rce_sim.data.roles import Column, Roles, UnclearColumnsError
from rce_sim.data.table import Table
from rce_sim.numerals import counted, exact, listed


def select_columns(
    table: Table,
    features: Sequence[Column] | None = None,
    targets: Sequence[Column] | None = None,
    kind: TargetKind | None = None,
) -> tuple[Dataset, list[str]]:
    """The samples in a table, and notices about whatever was left out."""
    roles = Roles.of(table, features, targets, kind)
    if len(roles.features) > LIMITS["features"]:
        raise UnclearColumnsError(
            f"There are {len(roles.features):,} features, and the limit is {LIMITS['features']:,}. "
            "Choose some with --features, such as 1-20."
        )
    points = np.column_stack([table.numbers(column) for column in roles.features])
    usable = complete_rows(points)
    names = tuple(table.unique_names[column] for column in roles.features)
    if roles.kind == "class":
        data = _classified(table, roles.targets[0], points, usable, names)
    else:
        values = np.column_stack([table.numbers(column) for column in roles.targets])
        usable &= complete_rows(values)
        outputs = tuple(table.unique_names[column] for column in roles.targets)
        data = Dataset.of_numbers(points[usable], values[usable], names, outputs)
    if not usable.any():
        raise UnclearColumnsError(f"Every row of {table.source} has a missing or unreadable cell.")
    notices = [*table.notices, *_column_notices(table, roles, guessed=not features)]
    if unusable := int((~usable).sum()):
        gappy = [table.unique_names[c] for c in roles.features if np.isnan(table.numbers(c)).any()]
        gappy = gappy or [table.unique_names[column] for column in roles.targets]
        notices.append(
            f"Left out {counted(unusable, 'row')} with a missing or unreadable cell: "
            f"{table.places_of(~usable)}." + f" See {listed(gappy, 4)}." * (unusable > 3)
        )
    return replace(data, name=Path(table.source).name), notices + _spelling_notices(data.classes)


def _column_notices(table: Table, roles: Roles, guessed: bool) -> Iterator[str]:
    for why in dict.fromkeys(roles.left_out.values()):
        names = [table.unique_names[column] for column, own in roles.left_out.items() if own == why]
        if len(names) == 1:
            yield f"Left out column {names[0]}: it {why}."
        else:
            yield f"Left out columns {listed(names)}: each of them {why}."
    first = roles.features[0]
    if guessed and len(roles.features) > 2 and counts_rows(table, first):
        yield (
            f"Column {table.unique_names[first]} only counts the rows. If it is no measurement, "
            "choose the others (--features)."
        )


def _classified(
    table: Table, column: int, points: Floats, usable: Bools, features: tuple[str, ...]
) -> Dataset:
    """Rows that have no class are struck from `usable`."""
    names = class_names(table, column)
    usable &= np.array([name is not None for name in names])
    kept = [name for name, keep in zip(names, usable, strict=True) if keep and name is not None]
    classes = list(dict.fromkeys(kept))
    if len(classes) > LIMITS["classes"]:
        raise UnclearColumnsError(
            f"Column {table.names[column]} has {len(classes):,} classes, and the limit is "
            f"{LIMITS['classes']}. Name the class column with --target."
        )
    if all(map(cells.looks_numeric, classes)):
        classes = [classes[i] for i in cells.numbers(classes, ".").argsort(kind="stable")]
    index = {name: number for number, name in enumerate(classes)}
    labels = np.array([index[name] for name in kept])
    target = table.unique_names[column]
    return Dataset(points[usable], labels, tuple(classes), features, (target,))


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
