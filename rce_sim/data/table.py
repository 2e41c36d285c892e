"""Delimited text in, named columns of cells out; and the way back."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Self, TextIO

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data import cells
from rce_sim.data.dataset import LIMITS, Dataset, unnamed
from rce_sim.errors import InputError
from rce_sim.files import read_bytes
from rce_sim.numerals import exact

MOST_MEGABYTES = 200
CLASS_HEADERS = ("class", "label", "target", "category", "species")
_DELIMITERS = "\t;,| "  # the earlier wins a tie: "1,5;2,5" is two numbers
_MISCUT = re.compile(r"[;\t]|^\d+ +-?(?!\d{3}$)\d+$")
_GLANCE = 200  # rows that decide the delimiter and the header

Row = tuple[int, list[str]]  # a line number and its cells


@dataclass(frozen=True)
class Table:
    source: str
    names: tuple[str, ...]
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    has_header: bool = True
    decimal: str = "."

    _numbers: dict[int, Floats] = field(default_factory=dict, init=False, compare=False, repr=False)

    def numbers(self, column: int) -> Floats:
        """A column's values, with NaN where a cell holds no usable number."""
        if column not in self._numbers:
            self._numbers[column] = cells.numbers(self.columns[column], self.decimal)
        return self._numbers[column]

    @classmethod
    def of(cls, data: Dataset) -> Self:
        numbers = data.measured if data.values is None else np.hstack([data.measured, data.values])
        columns = [[exact(value) for value in column] for column in numbers.T.tolist()]
        if data.has_classes:
            columns.append([str(data.classes[label]) for label in data.labels])
        return cls(
            data.name or "X", (*data.features, *data.targets), columns, range(1, len(data) + 1)
        )


def write_csv(file: TextIO, names: Sequence[str], columns: Iterable[Sequence[str]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(cells.defuse, names))
    writer.writerows(zip(*(map(cells.defuse, column) for column in columns), strict=True))


def read_table(path: Path) -> Table:
    text = _read_text(path)
    try:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate))
        rows = list(islice(_rows(text, delimiter), LIMITS["samples"] + _GLANCE))
    except csv.Error as error:
        raise InputError(f"{path} is not a table that can be read: {error}.") from error
    if len(rows) == LIMITS["samples"] + _GLANCE:
        raise InputError(f"{path} has more rows than the limit of {LIMITS['samples']:,}.")
    if '"' in text:
        _check_quotes(path, rows, delimiter)
    header, body = _split_header(rows)
    if not body:
        raise InputError(
            f"{path} holds no table of numbers. Expected one sample a line, such as: 1.5,2.0,oak"
        )
    width = max(len(header or ()), _usual_width(body))
    # A row with too many cells cannot be lined up with the columns, so all of it is unreadable.
    fitted = [row + [""] * (width - len(row)) if len(row) <= width else ["?"] * width
              for _, row in body]  # fmt: skip
    columns = list(zip(*fitted, strict=True))
    names = unnamed(width) if header is None else (*header, *[""] * (width - len(header)))
    used = [number for number in range(width) if any(columns[number])]
    return Table(
        source=str(path),
        names=tuple(cells.undefuse(names[number]) for number in used),
        columns=[columns[number] for number in used],
        lines=[line for line, _ in body],
        has_header=header is not None,
        decimal=_decimal_mark(path, body, delimiter) if "," in text else ".",
    )


def _read_text(path: Path) -> str:
    import chardet

    content = read_bytes(path, MOST_MEGABYTES)
    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not a text table. Save it as CSV.")
    # macOS keeps accents as characters of their own, which would split a class in two.
    return unicodedata.normalize("NFC", content.decode(encoding, errors="replace"))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Rows without padding or empty cells at their end. Empty rows are dropped."""
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if delimiter == " ":
        lines = (line.replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for raw in reader:
        row = [cell.strip() for cell in raw]
        while row and not row[-1]:
            row.pop()
        if row:
            yield reader.line_num, row


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter cuts the first rows into clean numbers."""
    rows = [row for _, row in islice(_rows(text[: 10**6], delimiter), _GLANCE)]
    rows = [row for row in rows if any(map(cells.looks_numeric, row))]
    # "1,5;2,5;oak" cut at commas leaves "5;2", and "1,5 2,5 oak" leaves "5 2".
    clean = [row for row in rows if not any(map(_MISCUT.search, row))]
    widths = Counter(len(row) for row in clean if len(row) > 1)
    return max(widths.values(), default=0), len(rows)


def _check_quotes(path: Path, rows: list[Row], delimiter: str) -> None:
    """A quote that is never closed swallows the rows after it."""
    row_inside = re.compile(rf"\n[^\n]*\d{re.escape(delimiter)}[^\n]*\d")
    for (previous, _), (_, row) in pairwise([(0, []), *rows]):
        if any("\n" in cell and row_inside.search(cell) for cell in row):
            raise InputError(f'{path}, line {previous + 1}: a quote (") is opened and not closed.')


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row) for _, row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _split_header(rows: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """The header, if there is one, and the rows of samples. Titles and comments are dropped."""
    remarks = [(line, row) for line, row in rows if _is_comment(row)]
    rows = [(line, row) for line, row in rows if not _is_comment(row)] if remarks else rows
    with_numbers = [row for row in rows[:_GLANCE] if any(map(cells.looks_numeric, row[1]))]
    if not with_numbers:
        return None, []
    width = _usual_width(with_numbers)
    typical = [row for _, row in with_numbers if len(row) == width]
    numeric = [
        2 * sum(map(cells.looks_numeric, column)) >= len(column)
        for column in zip(*typical, strict=True)
    ]
    start = next((i for i, (_, row) in enumerate(rows) if _is_sample(row, numeric)), len(rows))
    start += _is_header_of_numbers([row for _, row in rows[start : start + _GLANCE]], numeric)
    titles = rows[:start] or [row for row in remarks if row[0] < rows[0][0]]
    # The first of the full rows: a row of units may follow it.
    header = next((row for _, row in titles if len(row) >= width), None)
    if header is None and start and len(titles[-1][1]) == width - 1 >= 2:
        header = ["", *titles[-1][1]]  # R leaves out the cell above the row names
    body = [row for row in rows[start:] if row[1] != header]  # joined files repeat their header
    if header is not None and _is_comment(header):
        header = [header[0].lstrip("#% "), *header[1:]]
    return header, body


def _is_header_of_numbers(rows: list[list[str]], numeric: list[bool]) -> bool:
    """Such as "2019,2020,grade": rising whole numbers unlike those below, and a class of one."""
    rows = [row for row in rows if len(row) == len(numeric)]
    if len(rows) < 5 or numeric[-1] or not all(numeric[:-1]) or len(numeric) < 3:
        return False
    *columns, classes = zip(*rows, strict=True)
    if not all(column[0].isdecimal() for column in columns) or classes[0] in classes[1:]:
        return False
    values = np.array([cells.numbers(column, ".") for column in columns])
    first, rest = values[:, 0], np.nan_to_num(values[:, 1:])
    apart = first.min() > rest.max() or first.max() < rest.min()
    return bool(apart and (np.diff(first) > 0).all() and len(set(classes)) < len(classes) / 2 + 1)


def _is_comment(row: list[str]) -> bool:
    """A first cell such as #DIV/0! or #ff0000 belongs to a sample."""
    return row[0][:1] in ("#", "%") and (
        row[0][1:2] in " #%" or not any(map(cells.looks_numeric, row[1:]))
    )


def _is_sample(row: list[str], numeric: list[bool]) -> bool:
    if row[-1].lower() in CLASS_HEADERS:
        return False
    named = row if row[0] else row[1:]
    if not all(numeric) and len(row) == len(numeric) and named == list(map(str, range(len(named)))):
        return False  # pandas numbers the columns that have no name
    measured = [cell for cell, is_number in zip(row, numeric, strict=False) if is_number]
    present = [cell for cell in measured if not cells.is_missing(cell)]
    found = sum(map(cells.looks_numeric, present))
    if len(row) < len(numeric):  # a title such as "Trees, 2026", or a sample that lacks its end
        return 2 * len(row) > len(numeric) and found == len(present) > 0
    return found > 0 and 2 * found >= len(present)


def _decimal_mark(path: Path, body: list[Row], delimiter: str) -> str:
    with_comma = [
        (line, cell) for line, row in body for cell in row
        if "," in cell and cells.looks_numeric(cell)
    ]  # fmt: skip
    if not with_comma:
        return "."
    if any(cells.decimal_mark(cell) == "," for _, cell in with_comma):
        return ","
    if any(cells.decimal_mark(cell) == "." for _, row in body for cell in row):
        return "."
    if delimiter == ";":
        return ","
    line, cell = with_comma[0]
    if not cells.reads_either_way(cell):
        return "."
    raise InputError(
        f"{path}, line {line}: the comma in {cell} could mark decimals or thousands. "
        "Save the file with decimal points and no thousands separators."
    )
