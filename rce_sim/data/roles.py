"""Which columns of a table are the features and which the target. Doubt is an error."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data import cells
from rce_sim.data.table import CLASS_HEADERS, Table
from rce_sim.errors import InputError
from rce_sim.numerals import listed

Column = str | int  # a name, or a number from 1
TargetKind = Literal["class", "number"]

_ID = re.compile(r"(^|[ _.-])(?i:id)$|[a-z]I[Dd]$")  # Id, user_id, PassengerId


class UnclearTargetError(InputError):
    def __init__(self, source: str, candidates: list[str]) -> None:
        self.candidates, names = candidates, " or ".join(candidates[:8])
        super().__init__(f"Which column of {source} is the target? Name it with --target: {names}.")


class Roles(NamedTuple):
    features: list[int]
    targets: list[int]
    kind: TargetKind
    unusable: list[int]  # would be features if they held numbers

    @classmethod
    def of(
        cls,
        table: Table,
        features: Sequence[Column] | None,
        targets: Sequence[Column] | None,
        kind: TargetKind | None,
    ) -> "Roles":
        """Whatever is None is worked out from the table."""
        chosen = _find_all(table, features or ())
        free = [c for c in range(len(table.names)) if c not in chosen and not is_id(table.names, c)]
        outputs = _find_all(table, targets) if targets else [_guess_target(table, free, kind)]
        if len({*chosen, *outputs}) < len(chosen) + len(outputs):
            raise InputError("A column is given twice. Give each feature, and the target, once.")
        others = [] if chosen else [column for column in free if column not in outputs]
        chosen = chosen or [column for column in others if _is_measured(table, column)]
        if not chosen:
            raise InputError(f"{table.source} has no column of numbers beside its target.")
        kind = kind or ("number" if len(outputs) > 1 else kind_of(table, outputs[0]))
        if kind == "class" and len(outputs) > 1:
            raise InputError("Classes come from one column. Several targets must be numbers.")
        for column in chosen + outputs * (kind == "number"):
            if not holds_numbers(table, column):
                role = "a feature" if column in chosen else "a numeric target"
                raise InputError(
                    f"Column {table.names[column]} holds text, so it cannot be {role}."
                )
        return cls(chosen, outputs, kind, [column for column in others if column not in chosen])


def column_list(given: Column | Sequence[Column] | None) -> list[Column] | None:
    """From "a,b", from one column or from several."""
    if isinstance(given, str):
        return [name.strip() for name in given.split(",")]
    return None if given is None else list(given) if isinstance(given, Iterable) else [given]


def is_id(names: Sequence[str], column: int) -> bool:
    name = names[column]
    return bool(_ID.search(name)) or (column == 0 and name.lower() in ("", "index", "unnamed: 0"))


def holds_numbers(table: Table, column: int) -> bool:
    unread = np.flatnonzero(np.isnan(table.numbers(column))).tolist()
    read = len(table.lines) - len(unread)
    return read > 0 and read >= sum(not cells.is_missing(table.columns[column][i]) for i in unread)


def _is_measured(table: Table, column: int) -> bool:
    return column not in table.nominal and holds_numbers(table, column)


def kind_of(table: Table, column: int) -> TargetKind:
    named = table.names[column].lower() in set(CLASS_HEADERS) - {"target"}
    if named or not _is_measured(table, column) or could_number_classes(table.numbers(column)):
        return "class"
    return "number"


def could_number_classes(values: Floats) -> bool:
    """Whole numbers that repeat: a few of any kind, or more that count up from 0 or 1."""
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    if not 0 < len(distinct) <= max(3, len(present) / 2) or (distinct != distinct.round()).any():
        return False
    if len(distinct) == len(present):  # too few rows to tell, unless they look like labels
        return bool(np.abs(distinct).max() <= 3)
    counts_up = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    return len(distinct) <= 10 or bool(counts_up)


def _find_all(table: Table, columns: Sequence[Column]) -> list[int]:
    """A list that was cut at its commas may be one name that holds some."""
    whole = [i for i, name in enumerate(table.names) if re.split(r"\s*,\s*", name) == [*columns]]
    return (
        whole
        if len(whole) == 1
        else [find_column(table.names, column, table.source) for column in columns]
    )


def find_column(names: Sequence[str], column: Column, source: str) -> int:
    wanted = str(column).strip()
    for spell in (str, str.casefold) if isinstance(column, str) else ():
        found = [i for i, name in enumerate(names) if spell(name) == spell(wanted)]
        if len(found) > 1:
            raise InputError(f"Several columns are named {wanted}. Give its number, from 1.")
        if found:
            return found[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InputError(
        f"{source} has no column {wanted}. "
        f"Choose from {listed(names)}, or a number from 1 to {len(names)}."
    )


def _guess_target(table: Table, free: list[int], kind: TargetKind | None) -> int:
    """The last column, unless a header or the values say otherwise."""
    if not free:
        raise InputError(f"{table.source} has no column left for the target.")
    if table.target is not None and table.target in free:
        return table.target
    numeric = [column for column in free if _is_measured(table, column)]
    pool = numeric if kind == "number" and numeric else free
    first, last = pool[0], pool[-1]
    named = [column for column in pool if table.names[column].lower() in CLASS_HEADERS]
    if named or kind == "number":
        return (named or pool)[-1]
    texts = [column for column in free if column not in numeric]
    candidates = [column for column in texts if _could_name_classes(table.columns[column])]
    if len(candidates) > 1:  # a column that says the same in every row is a remark
        candidates = [c for c in candidates if len(set(table.columns[c])) > 1] or candidates
    if last in candidates or (last in texts and not candidates):
        return last
    candidates += [last] * (last in numeric and could_number_classes(table.numbers(last)))
    if len(candidates) == 1:
        return candidates[0]
    if not candidates and kind == "class":
        candidates = [c for c in numeric if could_number_classes(table.numbers(c))] or free
    elif not candidates:  # a measurement comes last: it is the target, unless a class comes first
        values = table.numbers(first)
        repeats = len(np.unique(values)) < len(values)
        if first == last or not (repeats and could_number_classes(values)):
            return last
        candidates = [first, last]
    raise UnclearTargetError(table.source, [table.names[column] for column in candidates])


def _could_name_classes(column: Sequence[str]) -> bool:
    """Unlike a column of notes or of names, it is mostly filled and it repeats."""
    present = [cell for cell in column if not cells.is_missing(cell)]
    return 2 * len(present) > len(column) and len(set(present)) < len(present)
