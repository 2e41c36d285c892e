"""Which rows of a text file or a sheet are titles, which is the header, and which are samples."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from rce_sim.data import cells
from rce_sim.data.table import CLASS_HEADERS

GLANCE = 200  # rows that decide the delimiter and the header
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_LOOSE_NUMBER = re.compile(r"(?<![\w^])\d(?!/)")  # in "about 2", but not in m2, m^2 or 1/s

Cells = tuple[str, ...]
Row = tuple[int, Cells]  # a line number and its cells


def usual_width(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def has_figures(row: Sequence[str]) -> bool:
    return any(map(cells.is_figure, row))


def split_header(rows: list[Row]) -> tuple[Cells | None, list[Row]]:
    """The header, if there is one, and the rows of samples. Titles and comments are dropped."""
    remarks = [row for row in rows if _is_comment(row[1])]
    rows = [row for row in rows if not _is_comment(row[1])] if remarks else rows
    top = [row for _, row in rows[:GLANCE]]
    if not any(map(has_figures, top)):
        return None, []
    pattern = _Pattern(top)
    start = pattern.first_sample(rows[:GLANCE])
    if not start:
        header = _commented_header([row for row in remarks if row[0] < rows[0][0]], pattern.width)
    elif (place := _choose_header(rows[:start], pattern.width)) is not None:
        header = rows[place][1]
        # What follows the header is a row of units, unless it may be a mistyped sample.
        start = next((i for i in range(place + 1, start) if _is_mistyped(rows[i][1])), start)
    else:
        header = _short_header(top[start - 1], top[start:], pattern.width)
    return header, [row for row in rows[start:] if row[1] != header]  # joined files repeat it


class _Pattern:
    """What the samples of a table look like."""

    def __init__(self, top: list[Cells]) -> None:
        with_figures = list(filter(has_figures, top))
        self.width = usual_width(map(len, with_figures))
        self._typical = [row for row in with_figures if len(row) == self.width]
        self._numeric = [
            2 * sum(map(cells.is_figure, column)) >= len(column)
            for column in zip(*self._typical, strict=True)
        ]

    def first_sample(self, rows: list[Row]) -> int:
        """Details such as "Rows,12" pass for damaged samples, unless a header follows them."""
        lines, top = zip(*rows, strict=True)
        samples = list(map(self._is_sample, top))
        if not any(samples):
            return len(top)
        whole = next(
            (index for index, row in enumerate(top) if samples[index] and self._is_whole(row)),
            samples.index(True),
        )
        full = [i for i in range(whole) if not samples[i] and len(top[i]) >= self.width]
        after_gap = [i for i in full if i and lines[i] > lines[i - 1] + 1]
        start = samples.index(True, (after_gap[-1:] or full or [0])[0])
        return start + self._is_header_of_numbers(top[start:])

    def _measured(self, row: Cells) -> list[str]:
        return [cell for cell, numeric in zip(row, self._numeric, strict=False) if numeric]

    def _is_whole(self, row: Cells) -> bool:
        return len(row) >= self.width and all(map(cells.is_figure, self._measured(row)))

    def _is_sample(self, row: Cells) -> bool:
        if self._shares_its_names(row):
            return True
        if row[-1].lower() in CLASS_HEADERS or self._is_numbered_by_pandas(row):
            return False
        measured = self._measured(row)
        present = [cell for cell in measured if not cells.is_missing(cell)]
        found = sum(map(cells.is_figure, present))
        if len(row) < self.width:  # a title such as "Trees, 2026", or a sample that lacks its end
            return 2 * len(row) >= self.width and found == len(present) > 0
        return 2 * found >= len(present) and any(measured)

    def _shares_its_names(self, row: Cells) -> bool:
        """A row of oak is a sample whatever its numbers are, if other samples are oak."""
        named = [i for i, numeric in enumerate(self._numeric[: len(row)]) if not numeric and row[i]]
        return (
            len(row) == self.width
            and bool(named)
            and any(
                other != row and all(other[i] == row[i] for i in named) for other in self._typical
            )
        )

    def _is_numbered_by_pandas(self, row: Cells) -> bool:
        """Columns without names are written as 0,1,2, and floats always with their point."""
        named = row if row[0] else row[1:]
        if len(row) != self.width or named != tuple(map(str, range(len(named)))):
            return False
        if not row[0] or not all(self._numeric):
            return True
        # Two columns are not enough: 0,1 starts a table of cosines.
        below = list(zip(*(other for other in self._typical if other != row), strict=True))
        return self.width > 2 and sum(not any(map(str.isdecimal, c)) for c in below) >= 2

    def _is_header_of_numbers(self, rows: Sequence[Cells]) -> bool:
        """Such as "2019,2020,grade": rising whole numbers unlike those below them."""
        if len(rows[0]) != self.width or self.width < 3 or not all(self._numeric[:-1]):
            return False
        columns = list(zip(*(row for row in rows if len(row) == self.width), strict=True))
        classes = () if self._numeric[-1] else columns.pop()
        if len(columns[0]) < 5 or not all(column[0].isdecimal() for column in columns):
            return False
        values = np.array([cells.numbers(column, ".") for column in columns])
        first, rest = values[:, 0], np.nan_to_num(values[:, 1:])
        steps = np.diff(first)
        if not (steps > 0).all():
            return False
        if not classes:
            return bool(first[0] > 2 * rest.max() > 0 and np.ptp(steps) == 0 and (rest % 1).any())
        apart = bool(first.min() > rest.max() or first.max() < rest.min())
        return apart and classes[0] not in classes[1:] and len(set(classes)) < len(classes) / 2 + 1


def _choose_header(titles: list[Row], width: int) -> int | None:
    """Group names may stand above it, a row of units below it, and details before a gap."""
    full = [index for index, (_, row) in enumerate(titles) if len(row) >= width][::-1]
    block = [i for back, i in enumerate(full) if titles[i][0] == titles[full[0]][0] - back]
    # Of rows that tie, the upper has the names and the lower the units. A lone cell is a title.
    ordered = block if width == 1 else block[::-1]
    return max(ordered, key=lambda index: _rank_as_header(titles[index][1], width), default=None)


def _rank_as_header(row: Cells, width: int) -> tuple[bool, int, int, bool]:
    names = {cell for cell in row if cell and not _UNIT.fullmatch(cell)}
    return not row[0].endswith(":"), min(len(names), width), -len(row), not has_figures(row)


def _is_mistyped(row: Cells) -> bool:
    return any(map(_LOOSE_NUMBER.search, row))


def _short_header(names: Cells, samples: list[Cells], width: int) -> Cells | None:
    """One column has no name. R leaves out the first, which holds the names of the rows."""
    if len(names) != width - 1 or width < 3:
        return None
    first = [row[0] for row in samples]
    names_rows = all(map(str.isdecimal, first)) or not has_figures(first)
    return ("", *names) if names_rows and len(set(first)) == len(first) else (*names, "")


def _commented_header(remarks: list[Row], width: int) -> Cells | None:
    """Such as "# x,y,class", or "# x y class", where the mark is a cell of its own."""
    for _, (first, *rest) in reversed(remarks):
        names = (*filter(None, [first.lstrip("#% ")]), *rest)
        if len(names) == width:
            return names
        if len(rest) + 1 == width:  # "#" heads a column of row numbers
            return ("", *rest)
    return None


def _is_comment(row: Cells) -> bool:
    """A first cell such as #DIV/0! or #ff0000 belongs to a sample."""
    return (
        row[0][:1] in ("#", "%")
        and not cells.is_missing(row[0])
        and (row[0][1:2] in " #%" or not any(map(cells.looks_numeric, row[1:])))
    )
