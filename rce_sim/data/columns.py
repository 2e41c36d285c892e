"""The samples in a table's columns. Whatever is left out or renamed gets a notice."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from rce_sim.arrays import Bools, Ints, complete_rows
from rce_sim.data.classes import class_notices, classes_by_cell
from rce_sim.data.dataset import LIMITS, Dataset, Label, in_order
from rce_sim.data.roles import Column, Roles
from rce_sim.data.table import Table, TargetKind, UnclearTableError, left_out_notice
from rce_sim.data.totals import without_totals
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import listed

_MANY_ROWS = 20


def select_columns(
    table: Table,
    features: Sequence[Column] | None = None,
    targets: Sequence[Column] | None = None,
    kind: TargetKind | None = None,
) -> tuple[Dataset, list[str]]:
    """The samples in a table, and notices about whatever was left out."""
    table = without_totals(table)
    roles = Roles.of(table, features, targets, kind)
    if len(roles.features) > LIMITS["features"]:
        raise UnclearTableError(
            gettext(
                "There are {count:,} features, and the limit is {limit:,}. Choose some "
                "with --features, such as 1-20."
            ).format(count=len(roles.features), limit=LIMITS["features"])
        )
    points = table.matrix(roles.features)
    values = table.matrix(roles.targets if roles.kind == "number" else [])
    usable = _complete_rows(table, roles.features)
    if not features:
        _check_enough_rows(table, roles, usable)
    usable &= complete_rows(values)
    classes: Mapping[str, Label] = {}
    if roles.kind == "class":
        classes = classes_by_cell(table, roles.targets[0])
        usable &= np.array([cell in classes for cell in table.columns[roles.targets[0]]])
    if not usable.any():
        raise UnclearTableError(
            gettext("Every row of {source} has a missing or unreadable cell.").format(
                source=table.source
            )
        )

    if not usable.all():
        points, values = points[usable], values[usable]
    name = Path(table.source).name
    names = tuple(table.unique_names[column] for column in roles.features)
    outputs = tuple(table.unique_names[column] for column in roles.targets)
    if roles.kind == "class":
        column = table.columns[roles.targets[0]]
        own = [classes[cell] for cell, keep in zip(column, usable, strict=True) if keep]
        labels, in_use = _labeled(own, outputs[0])
        data = Dataset(points, labels, in_use, names, outputs, name)
    else:
        data = Dataset.of_numbers(points, values, names, outputs, name)
    notices = [
        *table.notices,
        *_column_notices(table, roles),
        *_row_notices(table, roles, ~usable),
        *class_notices(classes),
    ]
    return data, notices


def _complete_rows(table: Table, columns: list[int]) -> Bools:
    with_gaps = [column for column in columns if table.gaps(column)]
    return complete_rows(table.matrix(with_gaps))


def _labeled(own: list[Label], target: str) -> tuple[Ints, tuple[Label, ...]]:
    if (count := len(set(own))) > LIMITS["classes"]:
        raise UnclearTableError(
            gettext(
                "Column {target} has {count:,} classes, and the limit is {limit}. Name "
                "the class column with --target."
            ).format(target=target, count=count, limit=LIMITS["classes"])
        )
    return in_order(own)


def _check_enough_rows(table: Table, roles: Roles, is_complete: Bools) -> None:
    """Refuse a table whose rows mostly have gaps: the remainder would say little about it."""
    complete, rows = int(is_complete.sum()), len(is_complete)
    if rows > _MANY_ROWS and complete < rows / 3:
        raise UnclearTableError(
            gettext(
                "Only {complete:,} of the {count:,} rows of {source} have a number in "
                "every column. Most gaps are in {names}. Choose other columns with "
                "--features."
            ).format(
                complete=complete,
                count=rows,
                source=table.source,
                names=listed(_names_with_gaps(table, roles.features), 4),
            )
        )


def _names_with_gaps(table: Table, columns: list[int]) -> list[str]:
    """The names of the columns that lack some numbers, the worst first."""
    gaps = {column: table.gaps(column).total() for column in columns}
    worst = sorted(gaps, key=lambda column: -gaps[column])
    return [table.unique_names[column] for column in worst if gaps[column]]


def _column_notices(table: Table, roles: Roles) -> Iterator[str]:
    for why in dict.fromkeys(roles.left_out.values()):
        names = [table.unique_names[column] for column, own in roles.left_out.items() if own == why]
        yield left_out_notice(names, why)
    in_use = sorted(roles.features + roles.targets)
    renamed = [column for column in in_use if table.names[column] != table.unique_names[column]]
    numbers = listed([column + 1 for column in renamed])
    called = listed([table.unique_names[column] for column in renamed])
    if len(renamed) == 1:
        yield gettext("Column {numbers} has no name of its own, so it is called {called}.").format(
            numbers=numbers, called=called
        )
    elif renamed:
        yield gettext(
            "Columns {numbers} have no names of their own, so they are called {called}."
        ).format(numbers=numbers, called=called)


def _row_notices(table: Table, roles: Roles, damaged: Bools) -> Iterator[str]:
    if count := int(damaged.sum()):
        with_gaps = _names_with_gaps(table, roles.features) or [
            table.unique_names[c] for c in roles.targets
        ]
        notice = ngettext(
            "Left out {count:,} row with a missing or unreadable cell: {lines}.",
            "Left out {count:,} rows with a missing or unreadable cell: {lines}.",
            count,
        ).format(count=count, lines=table.name_lines(damaged))
        hint = gettext("See {names}.").format(names=listed(with_gaps, 4))
        yield f"{notice} {hint}" if count > 3 else notice
