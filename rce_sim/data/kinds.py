"""What a column holds, by its header and its cells."""

import re
from collections.abc import Sequence

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data import cells
from rce_sim.data.dataset import LIMITS, Dataset
from rce_sim.data.table import CLASS_HEADERS, Table, TargetKind
from rce_sim.language import gettext_noop

AN_ID = gettext_noop("is an id")

_CLASS = re.compile(rf"({'|'.join(CLASS_HEADERS)})([ _.-]?id)?", re.IGNORECASE)
_REMARKS = re.compile(r"(?i)(note|remark|comment)s?")
_WITH_UNIT = re.compile(r"[-+−]?[$€£¥]? ?\d[\d.,]* ?[^\d.,\s]{0,8}[23]?")
_DATE = re.compile(r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}")
_FEW_ROWS = 20  # in so few, every class may occur only once


def names_a_class(header: str) -> bool:
    return _CLASS.fullmatch(header) is not None


def names_remarks(header: str) -> bool:
    return _REMARKS.fullmatch(header) is not None


def has_units(column: Sequence[str]) -> bool:
    """Whether a column holds measurements that cannot be read, such as "12.5 kg" or "$3.20"."""
    some = column[:200]
    marked = [cell for cell in some if _WITH_UNIT.fullmatch(cell) and not cells.looks_numeric(cell)]
    return len(some) > 3 and len(set(marked)) > len(some) / 2


def is_whole(values: Floats) -> bool:
    present = values[~np.isnan(values)]
    return bool((present == present.round()).all())


def _count_cells(table: Table, column: int) -> tuple[int, int]:
    """How many of its cells are numbers, and how many are text."""
    gaps = table.gaps(column)
    texts = sum(count for cell, count in gaps.items() if not cells.is_missing(cell))
    return len(table.lines) - gaps.total(), texts


def holds_numbers(table: Table, column: int) -> bool:
    numbers, texts = _count_cells(table, column)
    return numbers > 0 and numbers >= texts


def objection(table: Table, column: int) -> str:
    """Why a column is no measurement, unless it is asked for; or nothing."""
    numbers, texts = _count_cells(table, column)
    if column in table.nominal or not numbers or texts > min(numbers, max(3, numbers / 10)):
        return gettext_noop("holds text") if texts or numbers else gettext_noop("is empty")
    rows = len(table.lines)
    return gettext_noop("is mostly empty") if rows > _FEW_ROWS and numbers < rows / 2 else ""


def kind_of_samples(data: Dataset) -> TargetKind:
    return "class" if data.has_classes else "number"


def kind_of(table: Table, column: int) -> TargetKind:
    if column in table.nominal or not holds_numbers(table, column):
        return "class"
    return kind_of_numbers(table.names[column], table.numbers(column))


def kind_of_numbers(header: str, values: Floats) -> TargetKind:
    named = names_a_class(header) and header.lower() != "target"
    return "class" if named or could_number_classes(values) else "number"


def could_number_classes(values: Floats) -> bool:
    """Whole numbers that repeat: a few of any kind, or more that count up from 0 or 1."""
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    if not 0 < len(distinct) <= max(3, len(present) / 2) or not is_whole(distinct):
        return False
    if len(distinct) == len(present):  # too few rows to tell, unless they look like labels
        return bool(np.abs(distinct).max() <= 3)
    counts_up = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    return len(distinct) <= 10 or bool(counts_up and len(distinct) <= LIMITS["classes"])


def could_name_classes(column: Sequence[str], may_be_unique: bool) -> bool:
    """Unlike a column of notes, dates or people's names, it is mostly filled and it repeats."""
    names = {cell for cell in set(column) if not cells.is_missing(cell)}
    present = sum(cell in names for cell in column)
    repeats = len(names) < present or (may_be_unique and len(column) <= _FEW_ROWS)
    few = len(names) <= max(_FEW_ROWS, present / 2)
    filled = 2 * present > len(column) and len(column) - present <= max(3, len(column) / 4)
    return filled and repeats and few and not all(map(_DATE.match, names))
