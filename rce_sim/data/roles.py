"""Which columns of a table are the features and which the target. Doubt is an error."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rce_sim.data import kinds
from rce_sim.data.kinds import TargetKind
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.numerals import listed

Column = str | int  # a name, or a number from 1


class UnclearColumnsError(InputError):
    """The table can be read, but the user has to say which columns to use."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates  # for the target


class Roles(NamedTuple):
    features: list[int]
    targets: list[int]
    kind: TargetKind
    left_out: dict[int, str]  # would be features, but for this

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
        rest = [column for column in range(len(table.names)) if column not in chosen]
        free = [column for column in rest if not kinds.is_id(table.names, column)]
        outputs = _find_all(table, targets) if targets else [_guess_target(table, free, kind)]
        if len({*chosen, *outputs}) < len(chosen) + len(outputs):
            raise InputError("A column is given twice. Give each feature, and the target, once.")
        others = [] if chosen else [column for column in free if column not in outputs]
        objections = {column: _objection(table, column, outputs[0]) for column in others}
        measured = [column for column in others if not objections[column]]
        if len(measured) > 2 and kinds.is_counter(table, measured[0]):
            objections[measured[0]] = "only counts the rows"
        chosen = chosen or [column for column in others if not objections[column]]
        if not chosen:
            raise UnclearColumnsError(
                f"{table.source} has no column of numbers beside its target. "
                "Write one sample a line, without brackets, such as: 1.5,2.0,oak"
            )
        kind = kind or ("number" if len(outputs) > 1 else kinds.kind_of(table, outputs[0]))
        if kind == "class" and len(outputs) > 1:
            raise InputError("Classes come from one column. Several targets must be numbers.")
        for column in chosen + outputs * (kind == "number"):
            if not kinds.holds_numbers(table, column):
                role = "a feature" if column in chosen else "a numeric target"
                raise InputError(
                    f"Column {table.names[column]} holds text, so it cannot be {role}."
                )
        return cls(
            chosen, outputs, kind, {column: why for column, why in objections.items() if why}
        )


def column_list(given: Column | Sequence[Column] | None) -> list[Column] | None:
    """From "a,b", from one column or from several."""
    if isinstance(given, str):
        return [name.strip() for name in given.split(",")]
    return None if given is None else list(given) if isinstance(given, Iterable) else [given]


def _objection(table: Table, column: int, target: int) -> str:
    if all(kinds.names_a_class(table.names[each]) for each in (column, target)):
        return "would give the class away"
    return kinds.objection(table, column)


def _find_all(table: Table, columns: Sequence[Column]) -> list[int]:
    """A list that was cut at its commas may be one name that holds some. 3-7 is a range."""
    whole = [i for i, name in enumerate(table.names) if re.split(r"\s*,\s*", name) == [*columns]]
    if len(whole) == 1:
        return whole
    found: list[int] = []
    for column in columns:
        span = re.fullmatch(r"(\d+)-(\d+)", str(column)) if column not in table.names else None
        ends = span.groups() if span else [column]
        places = [find_column(table.unique_names, end, table.source) for end in ends]
        found += range(min(places), max(places) + 1)
    return found


def find_column(names: Sequence[str], column: Column, source: str) -> int:
    wanted = str(column).strip()
    for spell in (str, str.casefold, _without_unit) if isinstance(column, str) else ():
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


def _without_unit(name: str) -> str:
    return re.sub(r"\s*[(\[].*[)\]]$", "", name).casefold()


def _guess_target(table: Table, free: list[int], kind: TargetKind | None) -> int:
    """By its header; or the first or the last column, if only one of them could be it."""
    if not free:
        raise InputError(f"{table.source} has no column left for the target.")
    if table.target is not None and table.target in free:
        return table.target
    numeric = [column for column in free if not kinds.objection(table, column)]
    pool = numeric if kind == "number" and numeric else free
    if named := [column for column in pool if kinds.names_a_class(table.names[column])]:
        return named[-1]
    if kind != "class" and kinds.has_units(last_cells := table.columns[free[-1]]):
        raise UnclearColumnsError(
            f"Column {table.unique_names[free[-1]]} holds numbers with units, such as "
            f"{last_cells[0]}. Remove the units, or name the target with --target."
        )
    if kind == "number":
        return pool[-1]
    candidates = _text_candidates(table, [c for c in free if c not in numeric], numeric, free[-1])
    usable = sorted([*candidates, *numeric]) or free
    first, last = usable[0], usable[-1]
    if last in numeric and last not in candidates:
        candidates += _numeric_candidates(table, first, last, kind, has_names=bool(candidates))
    if not candidates and kind == "class":
        candidates = [c for c in numeric if kinds.could_number_classes(table.numbers(c))] or free
    elif len(candidates) <= 1:
        if (candidates or [last])[0] in (first, last):
            return (candidates or [last])[0]
        if kind == "class":
            return candidates[0]
        candidates.append(last)
    names = [table.unique_names[column] for column in sorted(set(candidates))]
    raise UnclearColumnsError(
        f"Which column of {table.source} is the target? "
        f"Name it with --target: {' or '.join(names[:8])}.",
        names,
    )


def _text_candidates(table: Table, texts: list[int], numeric: list[int], last: int) -> list[int]:
    texts = [column for column in texts if not kinds.names_remarks(table.names[column])]
    found = [c for c in texts if kinds.could_name_classes(table.columns[c], may_be_unique=False)]
    found = found or [
        c for c in texts if c == last and kinds.could_name_classes(table.columns[c], True)
    ]
    varied = [column for column in found if len(set(table.columns[column])) > 1]
    if varied or not found:
        return varied
    # The same word in every row is a remark, or the only class.
    return found + numeric[-1:] * (table.has_header and len(table.lines) > 8)


def _numeric_candidates(
    table: Table, first: int, last: int, kind: TargetKind | None, has_names: bool
) -> list[int]:
    """With numbers in the last column."""
    firsts, lasts = table.numbers(first), table.numbers(last)
    ends_in_classes = kinds.could_number_classes(lasts)
    levels = [len(np.unique(values)) for values in (firsts, lasts)]
    starts_with_classes = 1 < levels[0] < len(firsts) and kinds.could_number_classes(firsts)
    if has_names or first == last or not starts_with_classes:
        return [last] * ends_in_classes
    # A pixel or a rating can look like a class too, but then it has more levels, or only one.
    if ends_in_classes and 1 < levels[1] <= max(levels[0], 4):
        return [last]
    return [] if kind == "class" and not ends_in_classes else [first, last]
