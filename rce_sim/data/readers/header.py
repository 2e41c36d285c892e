"""Which rows of a text file or a sheet are the header, which are samples, and which are neither.

A row is a sample only if its cells fit their columns.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from rce_sim.data import cells
from rce_sim.data.dataset import LARGEST_VALUE
from rce_sim.data.table import CLASS_HEADERS

TOP_ROWS = 200  # rows that decide the delimiter and the header
_COMMENT_MARKS = ("#", "%")
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_LOOSE_NUMBER = re.compile(r"(?<![\w^])\d(?!/)")  # in "about 2", but not in m2, m^2 or 1/s

Cells = Sequence[str]  # a tuple, or a long row that is packed
Row = tuple[int, Cells]  # a line number and its cells


class Parts(NamedTuple):
    header: Cells | None
    samples: list[Row]
    titles: Sequence[int] = ()  # the lines of titles, units and repeated headers
    commented_out: Sequence[int] = ()  # the lines of comments that look like samples


def usual_width(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def has_figures(row: Sequence[str]) -> bool:
    return any(map(cells.is_figure, row))


def split_rows(rows: list[Row]) -> Parts:
    unmarked = (row for _, row in rows if not _has_comment_mark(row))
    top = list(filter(has_figures, islice(unmarked, TOP_ROWS)))
    # Every sample may start with a mark, as colors such as #ff0000 do.
    columns = _Columns(top or [row for _, row in rows[:TOP_ROWS] if has_figures(row)])
    comments = {
        line: row for line, row in rows if _has_comment_mark(row) and columns.is_comment(row)
    }
    rows = [(line, row) for line, row in rows if line not in comments]
    first = next((i for i, (_, row) in enumerate(rows[:TOP_ROWS]) if columns.is_whole(row)), None)
    if first is None:
        first = next((i for i, (_, row) in enumerate(rows[:TOP_ROWS]) if columns.fits(row)), None)
    if first is None:
        return Parts(None, [])

    place = _find_header(rows[:first], columns)
    if place is None:
        above, between = [], rows[:first]
        opening = [row for line, row in comments.items() if line < rows[0][0]]
        header = _commented_header(opening, columns.width)
    else:
        above, between = rows[:place], rows[place + 1 : first]
        header = columns.completed(rows[place][1])
    # What stands between the header and the first whole sample is damaged samples, or units.
    samples, titles = [], [line for line, _ in above]
    for line, row in between:
        if columns.fits(row) or (header and _is_mistyped(row)):
            samples.append((line, row))
        else:
            titles.append(line)
    for line, row in rows[first:]:
        if row == header:  # joined files repeat it
            titles.append(line)
        else:
            samples.append((line, row))
    commented_out = [line for line, row in comments.items() if columns.is_commented_out(row)]
    return Parts(header, samples, titles, commented_out)


class _Columns:
    """What the samples of a table look like, judged by its first rows that hold figures."""

    def __init__(self, top: list[Cells]) -> None:
        self.width = usual_width(map(len, top))
        self._typical = [row for row in top if len(row) == self.width]
        self._columns = list(zip(*self._typical, strict=True))
        self._numeric = [
            2 * sum(map(cells.is_figure, column)) >= len(column) for column in self._columns
        ]

    def fits(self, row: Cells) -> bool:
        """Whether a row is a sample, if perhaps a damaged one."""
        if self._names_the_columns(row):
            return False
        if self._shares_its_names(row):
            return True
        measured = self._measured(row)
        present = [cell for cell in measured if not cells.is_missing(cell)]
        figures = sum(map(cells.is_figure, present))
        if len(row) < self.width:  # a title such as "Trees, 2026", or a sample that lacks its end
            return 2 * len(row) >= self.width and figures > 0 and figures == len(present)
        return 2 * figures >= len(present) and any(measured)

    def is_whole(self, row: Cells) -> bool:
        """Whether a row is a sample with no text where numbers belong."""
        return self._has_its_numbers(row) and not self._names_the_columns(row)

    def is_comment(self, row: Cells) -> bool:
        """Whether a row that starts with # or % is a comment, and not a sample of such a class."""
        if len(row) != self.width or self._numeric[0] or not self._has_its_numbers(row):
            return True
        name = _without_mark(row)[0] if len(row[0]) > 1 else row[0]
        return row[0][1:2] == " " or (name != row[0] and name in self._columns[0])

    def is_commented_out(self, comment: Cells) -> bool:
        return self._has_its_numbers(_without_mark(comment))

    def completed(self, header: Cells) -> Cells:
        """A header that is one name short lacks the class's, or, as in R, that of the row names."""
        if len(header) >= self.width:
            return header
        first = self._columns[0]
        is_distinct = len(set(first)) == len(first)
        if self._numeric[0]:
            lacks_first = is_distinct and all(map(str.isdecimal, first))
        else:
            lacks_first = is_distinct or self._numeric[-1]
        return ("", *header) if lacks_first else (*header, "")

    def _measured(self, row: Cells) -> list[str]:
        return [cell for cell, numeric in zip(row, self._numeric, strict=False) if numeric]

    def _has_its_numbers(self, row: Cells) -> bool:
        present = [cell for cell in self._measured(row) if not cells.is_missing(cell)]
        return len(row) >= self.width and bool(present) and all(map(cells.is_figure, present))

    def _shares_its_names(self, row: Cells) -> bool:
        """A row of oak is a sample whatever its numbers are, if other samples are oak."""
        if len(row) != self.width:
            return False
        named = [i for i in range(self.width) if row[i] and not self._numeric[i]]
        others = (other for other in self._typical if other != row)
        return bool(named) and any(all(other[i] == row[i] for i in named) for other in others)

    def _names_the_columns(self, row: Cells) -> bool:
        """Whether a row is a header, even if of numbers: years, wavelengths, or pandas' 0,1,2."""
        below = list(zip(*(other for other in self._typical if other != row), strict=True))
        if len(row) < self.width or not below:
            return False
        pairs = list(zip(row, below, strict=False))
        if any(cell.lower() in CLASS_HEADERS and cell not in column for cell, column in pairs):
            return True
        numbered = [(cell, column) for cell, column in pairs if cells.looks_numeric(cell)]
        if not _is_a_scale([cell for cell, _ in numbered]):
            return False
        # Any one of these can happen to a sample, but hardly two.
        own = _values(row)
        even_rows = (_is_even(other) for other in self._typical if _values(other) != own)
        is_even = _is_even(row) and sum(even_rows) <= len(below[0]) / 10
        lies_apart = all(_lies_apart(cell, column) for cell, column in numbered)
        has_odd_word = any(_is_odd_word(cell, column) for cell, column in pairs)
        is_written_apart = all(_is_written_apart(cell, column) for cell, column in numbered)
        is_long = len(numbered) >= 6
        signs = [is_even, lies_apart, has_odd_word, is_written_apart, is_even and is_long]
        return (is_even or lies_apart) and sum(signs) >= 2


def _values(row: Sequence[str]) -> list[float]:
    values = cells.numbers([cell.replace(",", ".") for cell in row])
    return [value for value in values.tolist() if abs(value) <= LARGEST_VALUE]


def _is_a_scale(row: Sequence[str]) -> bool:
    """Whether numbers only rise or only fall. A few small ones, such as 1,2,3, are a sample's."""
    values = _values(row)
    steps = np.diff(values)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    return len(values) >= 6 or min(values) >= 100 or values[:2] == [0, 1]


def _is_even(row: Sequence[str]) -> bool:
    steps = np.diff(_values(row))
    return len(steps) >= 2 and bool(steps[0]) and np.allclose(steps, steps[0], atol=0)


def _lies_apart(cell: str, column: Sequence[str]) -> bool:
    values = _values(column)
    if len(values) < 2:
        return False
    reach = 3 * (max(values) - min(values))
    return not any(min(values) - reach <= own <= max(values) + reach for own in _values([cell]))


def _is_odd_word(cell: str, column: Sequence[str]) -> bool:
    """A word above numbers, a number above words, or a new word above some that repeat."""
    if cell in column:
        return False
    if has_figures(column) != cells.is_figure(cell):
        return True
    return not cells.is_figure(cell) and len(set(column)) < len(column)


def _is_written_apart(cell: str, column: Sequence[str]) -> bool:
    """A whole number above numbers that all have decimals."""
    return cell.isdecimal() and not any(other.lstrip("-").isdecimal() for other in column)


def _find_header(rows: list[Row], columns: _Columns) -> int | None:
    """The header's index. Group names may stand above it, units below, and details before a gap."""
    unfit = [index for index, (_, row) in enumerate(rows) if not columns.fits(row)]
    full = [index for index in unfit if len(rows[index][1]) >= columns.width]
    if not full:
        is_one_short = unfit and columns.width > 2 and len(rows[unfit[-1]][1]) == columns.width - 1
        return unfit[-1] if is_one_short else None
    last = full[-1]
    if columns.width == 1:  # the lone cells above it are titles
        return last
    after_gap = [index for index in full if rows[last][0] - rows[index][0] == last - index]
    # Of rows that tie, the first has the names and the next the units.
    return max(after_gap, key=lambda index: _rank_as_header(rows[index][1], columns.width))


def _rank_as_header(row: Cells, width: int) -> tuple[bool, int, int, bool]:
    names = {cell for cell in row if cell and not _UNIT.fullmatch(cell)}
    return not row[0].endswith(":"), min(len(names), width), -len(row), not has_figures(row)


def _is_mistyped(row: Cells) -> bool:
    return any(map(_LOOSE_NUMBER.search, row))


def _commented_header(comments: list[Cells], width: int) -> Cells | None:
    """The header in a comment, such as "# x,y,class" or "# x y class"."""
    for comment in reversed(comments):
        names = _without_mark(comment)
        if has_figures(names):  # a sample that is commented out
            continue
        if len(names) == width:
            return names
        if len(comment) == width:  # "#" heads a column of row numbers
            return ("", *comment[1:])
    return None


def _has_comment_mark(row: Cells) -> bool:
    return row[0].startswith(_COMMENT_MARKS) and not cells.is_missing(row[0])  # as #N/A is


def _without_mark(row: Cells) -> Cells:
    first = row[0].lstrip("#% ")
    return (first, *row[1:]) if first else row[1:]
