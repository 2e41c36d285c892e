"""Whether a table writes one and a half as 1.5 or as 1,5.

Most cells tell by themselves. 1.200 and 1,200 do not: the mark may as well group thousands.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice

import numpy as np

from rce_sim.data import cells
from rce_sim.data.packed import PackedColumn, odd_cells
from rce_sim.data.table import Decimal, UnclearTableError

Column = Sequence[str]
Locate = Callable[[int], str]  # from a row's index to its place, such as "trees.csv, line 7"

MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}
_OTHER = {".": ",", ",": "."}
_EITHER_WAY = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
_SMALL_WHOLE = re.compile(r"[-+−–]?\d{1,3}")
# Lines that are empty or hold a number such as -1,5 or 2,5e-3.
_USUAL_COMMAS = re.compile(r"((-?\d{1,99}+(,\d++)?+([eE][-+]?\d\d?+)?+)?+\n)*+")
_ENOUGH = 1000  # cells that are sure of their mark


def with_points(
    columns: Sequence[Column],
    names: Sequence[str],
    locate: Locate,
    decimal: Decimal | None,
    usual_mark: str = ".",
) -> list[Column]:
    """The columns with decimal points throughout. Doubt is an error, unless `decimal` is given."""
    written = [_marks_in(column) for column in columns]
    enough = _ENOUGH if len(set().union(*written)) > 1 else 1  # a mark without a rival wins at once
    votes = [_votes(column, marks, enough) for column, marks in zip(columns, written, strict=True)]
    table_votes = {mark: sum(own[mark] for own in votes) for mark in ".,"}
    result = []
    for index, (column, own) in enumerate(zip(columns, votes, strict=True)):
        evidence = own if any(own.values()) else table_votes
        if decimal:
            mark = MARKS[decimal]
        else:
            mark = max(evidence, key=lambda mark: (evidence[mark], mark == usual_mark))
            row = _doubtful_row(column, written[index], mark, evidence)
            if row is not None:
                raise _question(column[row], names[index], index, locate(row))
        result.append(_converted(column, written[index], mark))
    return result


def _marks_in(column: Column) -> set[str]:
    """Which of the point and the comma it is written with."""
    text = "".join(odd_cells(column))
    marks = {mark for mark in ".," if mark in text}
    return marks | column.plain_marks if isinstance(column, PackedColumn) else marks


def _sure_mark(cell: str) -> str | None:
    if _EITHER_WAY.fullmatch(cell) or not cells.looks_numeric(cell):
        return None
    last = "," if cell.rfind(",") > cell.rfind(".") else "."
    return last if cell.count(last) == 1 else None


def _votes(column: Column, written: set[str], enough: int) -> dict[str, int]:
    """For each mark, the cells that surely use it for decimals."""
    votes = {".": 0, ",": 0}
    for mark in written:
        sure = (cell for cell in column if mark in cell and _sure_mark(cell) == mark)
        votes[mark] = len(list(islice(sure, enough)))
    return votes


def _doubtful_row(
    column: Column, written: set[str], mark: str, votes: dict[str, int]
) -> int | None:
    """The first cell that `mark`, the likely decimal one, might make a thousand times off."""
    other = _OTHER[mark]

    def either_way(written_with: str) -> list[int]:
        if written_with not in written:
            return []
        marked = ((row, cell) for row, cell in enumerate(column) if written_with in cell)
        return [row for row, cell in marked if _EITHER_WAY.fullmatch(cell)]

    # 1.234 beside 1,5 is a thousand, but not on the word of a few cells that may be slips.
    thousands = either_way(other)
    if thousands and (votes[other] or 3 * votes[mark] < min(len(thousands), _ENOUGH)):
        return thousands[0]
    # Whoever writes 1.200 for one and a fifth would write 950.000, and not 950.
    is_unsettled = not votes[mark] or votes[other]
    if is_unsettled and mark in written and any(map(_SMALL_WHOLE.fullmatch, column)):
        return next(iter(either_way(mark)), None)
    return None


def _question(cell: str, name: str, column: int, place: str) -> UnclearTableError:
    written: Decimal = "comma" if "," in cell else "point"
    other: Decimal = "point" if "," in cell else "comma"
    as_decimals = cell.replace(",", ".").rstrip("0").rstrip(".")
    as_thousands = re.sub("[.,]", "", cell)
    return UnclearTableError(
        f"{place}: the {written} in {cell}, in column {name}, could mark decimals or thousands. "
        f"Add --decimal {written} if it means {as_decimals}, or --decimal {other} if it means "
        f"{as_thousands}.",
        columns=[column],
        doubtful_cell=cell,
        readings={written: as_decimals, other: as_thousands},
    )


def _converted(column: Column, written: set[str], mark: str) -> Column:
    if not written or (written == {"."} and mark == "."):
        return column
    if isinstance(column, PackedColumn):
        if _OTHER[mark] in column.plain_marks:  # it was taken for decimals, and may group thousands
            column = replace(column, plain_values=np.full(len(column), np.nan))
        return replace(column, respell=lru_cache(partial(_with_point, mark=mark)))
    lines = "\n".join([*column, ""])
    if mark == "," and _USUAL_COMMAS.fullmatch(lines) and lines.count("\n") == len(column):
        return lines.replace(",", ".").splitlines()  # the usual case, done quickly
    known = {cell: _with_point(cell, mark) for cell in set(column)}
    return [known[cell] for cell in column]


def _with_point(cell: str, mark: str) -> str:
    """Commas that group thousands can stay, since `cells.numbers` reads those."""
    if (_sure_mark(cell) or mark) == "." or not cells.looks_numeric(cell):
        return cell
    swapped = cell.translate(str.maketrans(_OTHER))
    return swapped if cells.is_number(swapped) else cell
