"""Which columns of a table are the features, and which one is the class."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data import cells
from rce_sim.data.dataset import LIMITS, Dataset, Label, are_unnamed, check_limit
from rce_sim.data.table import CLASS_HEADERS, Table
from rce_sim.errors import InputError
from rce_sim.numerals import at_lines, counted, exact, listed

Column = str | int  # a name, or a number from 1

_ID = re.compile(r"(^|[ _.-])(?i:id)$|[a-z]I[Dd]$")  # Id, user_id, PassengerId


class UnclearTargetError(InputError):
    def __init__(self, source: str, candidates: list[str]) -> None:
        self.candidates, names = candidates, " or ".join(candidates[:8])
        super().__init__(f"Which column of {source} is the class? Name it with --target: {names}.")


def select_columns(
    table: Table, features: Sequence[Column] | None = None, target: Column | None = None
) -> tuple[Dataset, list[str]]:
    """The samples in a table, and notices about whatever was left out."""
    check_limit("features", len(features) if features else len(table.names) - 2)
    values = [cells.numbers(column, table.decimal) for column in table.columns]
    chosen = [_find(table, feature) for feature in features or ()]
    free = [c for c in range(len(values)) if c not in chosen and not _is_id(table, c)]
    class_column = _guess_target(table, values, free) if target is None else _find(table, target)
    if len({*chosen, class_column}) <= len(chosen):
        raise InputError("A column is given twice. Give each feature, and the target, once.")
    others = [] if chosen else [column for column in free if column != class_column]
    chosen = chosen or [column for column in others if _holds_numbers(table, values, column)]
    if not chosen:
        raise InputError(f"{table.source} has no column of numbers beside its class.")
    for column in chosen:
        if not _holds_numbers(table, values, column):
            raise InputError(f"Column {table.names[column]} holds text, so it cannot be a feature.")

    points = np.column_stack([values[column] for column in chosen])
    names = class_names(table, class_column)
    usable = ~np.isnan(points).any(axis=1) & np.array([name is not None for name in names])
    if not usable.any():
        raise InputError(f"Every row of {table.source} has a missing or unreadable cell.")
    kept = [name for name, keep in zip(names, usable, strict=True) if keep and name is not None]
    classes = list(dict.fromkeys(kept))
    if all(map(cells.looks_numeric, classes)) and _holds_numbers(table, values, class_column):
        classes = [classes[i] for i in cells.numbers(classes, ".").argsort(kind="stable")]
    if len(classes) > LIMITS["classes"]:
        raise InputError(
            f"Column {table.names[class_column]} has {len(classes):,} classes, and the limit is "
            f"{LIMITS['classes']}. Name the class column with --target."
        )
    index = {name: number for number, name in enumerate(classes)}
    data = Dataset(
        points[usable],
        np.array([index[name] for name in kept]),
        tuple(classes),
        features=tuple(table.names[column] or f"x{column + 1}" for column in chosen),
        target=table.names[class_column] or "class",
        name=Path(table.source).name,
    )
    notices = [
        f"Left out column {table.names[column]}: it does not hold numbers."
        for column in others
        if column not in chosen
    ]
    if lines := [table.lines[row] for row in np.flatnonzero(~usable).tolist()]:
        notices.append(
            f"Left out {counted(len(lines), 'row')} with a missing or unreadable cell: "
            f"{at_lines(lines)}."
        )
    return data, notices + _spelling_notices(data.classes)


def match_columns(table: Table, trained: Dataset) -> tuple[list[int], int | None]:
    """Where a table of new points keeps the features that a run was trained on, and its class."""
    wanted = len(trained.features)
    names = [name.casefold() for name in table.names]
    free = [column for column in range(len(names)) if not _is_id(table, column)]
    if all(names.count(feature.casefold()) == 1 for feature in trained.features):
        features = [names.index(feature.casefold()) for feature in trained.features]
    elif table.has_header and not are_unnamed(trained.features):
        raise InputError(
            f"{table.source} needs one column each named {listed(trained.features)}, "
            f"but has {listed(table.names)}."
        )
    elif len(free) in (wanted, wanted + 1):
        text_first = not any(map(cells.looks_numeric, table.columns[free[0]]))
        features = free[-wanted:] if text_first else free[:wanted]
    else:
        raise InputError(
            f"The run has {counted(wanted, 'feature')} ({listed(trained.features)}), but "
            f"{table.source} has {counted(len(free), 'column')}. Give both files the same header."
        )
    rest = [column for column in free if column not in features]
    named = [column for column in rest if names[column] in (trained.target.casefold(), "class")]
    by_place = rest if len(rest) == 1 and not table.has_header else []
    return features, next(iter(named + by_place), None)


def class_names(table: Table, column: int) -> list[str | None]:
    """Each row's class, or None. 1, 1.0 and +1 are one class."""
    distinct = [cell for cell in set(table.columns[column]) if not cells.is_missing(cell)]
    names = {cell: cells.undefuse(" ".join(cell.split())) for cell in distinct}
    values = cells.numbers(distinct, table.decimal)
    if (np.abs(values) < 2**53).all():
        names = {cell: exact(value + 0) for cell, value in zip(distinct, values, strict=True)}
    return [names.get(cell) for cell in table.columns[column]]


def _find(table: Table, column: Column) -> int:
    wanted = str(column).strip()
    for spell in (str, str.casefold) if isinstance(column, str) else ():
        found = [i for i, name in enumerate(table.names) if spell(name) == spell(wanted)]
        if len(found) > 1:
            raise InputError(f"Several columns are named {wanted}. Give its number, from 1.")
        if found:
            return found[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.names):
        return int(wanted) - 1
    raise InputError(
        f"{table.source} has no column {wanted}. "
        f"Choose from {listed(table.names)}, or a number from 1 to {len(table.names)}."
    )


def _is_id(table: Table, column: int) -> bool:
    name = table.names[column]
    return bool(_ID.search(name)) or (column == 0 and name.lower() in ("", "index", "unnamed: 0"))


def _holds_numbers(table: Table, values: list[Floats], column: int) -> bool:
    unread = np.flatnonzero(np.isnan(values[column])).tolist()
    read = len(values[column]) - len(unread)
    return read > 0 and read >= sum(not cells.is_missing(table.columns[column][i]) for i in unread)


def _guess_target(table: Table, values: list[Floats], free: list[int]) -> int:
    """The last column, unless a header or the values say otherwise. Doubt is an error."""
    if not free:
        raise InputError(f"{table.source} has no column left for the class.")
    last = free[-1]
    named = [column for column in free if table.names[column].lower() in CLASS_HEADERS]
    if named:
        return named[-1]
    texts = [column for column in free if not _holds_numbers(table, values, column)]
    candidates = [column for column in texts if _could_name_classes(table.columns[column])]
    if last in candidates or (last in texts and not candidates):
        return last
    candidates += [last] * (last not in texts and _could_number_classes(values[last]))
    if len(candidates) == 1:
        return candidates[0]
    candidates = candidates or [c for c in free if _could_number_classes(values[c])] or free
    raise UnclearTargetError(table.source, [table.names[column] for column in candidates])


def _could_name_classes(column: Sequence[str]) -> bool:
    """Unlike a column of notes or of names, it is mostly filled and it repeats."""
    present = [cell for cell in column if not cells.is_missing(cell)]
    return 2 * len(present) > len(column) and len(set(present)) < len(present)


def _could_number_classes(values: Floats) -> bool:
    """Whole numbers that repeat: a few of any kind, or more that count up from 0 or 1."""
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    if not 0 < len(distinct) <= max(3, len(present) / 2) or (distinct != distinct.round()).any():
        return False
    counts_up = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    return len(distinct) <= 10 or bool(counts_up)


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
