"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from rce_sim.data.readers.decimals import decimal_mark
from rce_sim.data.readers.grid import all_rows, filled_rows, lay_out
from rce_sim.data.readers.header import GLANCE, Cells, Row, has_figures, usual_width
from rce_sim.data.readers.limits import MOST_ROWS, check_size
from rce_sim.data.table import Table
from rce_sim.errors import InputError

_DELIMITERS = "\t;,| "  # the earlier wins a tie: "1,5;2,5" is two numbers
_MISCUT = re.compile(r"[;\t]|^\d+ +-?(?!\d{3}$)\d+$")
_LINE_OF_NUMBERS = re.compile(r"\n[^#%\d\n]*+\d")
# "P\n0,5\n1,25": the header has one name, so the commas below it separate nothing.
_ONE_COLUMN = re.compile(r"\s*[^\W\d][^\n,;\t]*(\n-?\d+(,\d+)?)++\s*")


def read(text: str, source: str) -> Table:
    start = text[: 10**6]
    if _ONE_COLUMN.fullmatch(start[: start.rfind("\n")] if len(start) < len(text) else start):
        delimiter = ";"
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(_glance(start, candidate)))
    _check_size_early(text, source, usual_width(map(len, _glance(start, delimiter))))
    try:
        rows = all_rows(_rows(text, delimiter), source)
    except csv.Error as error:
        raise InputError(
            f'{source} cannot be read as a table: {error}. Look for a quote (") that is not closed.'
        ) from error
    if '"' in text:
        _check_quotes(source, rows, delimiter)
    table = lay_out(rows, source)
    mark = decimal_mark(
        table.columns, lambda row: f"{source}, line {table.lines[row]}", delimiter == ";"
    )
    return replace(table, decimal=mark)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines: Iterable[str] = io.StringIO(text)
    if delimiter == " ":
        lines = (line.replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return filled_rows((reader.line_num, row) for row in reader)


def _glance(text: str, delimiter: str) -> list[Cells]:
    """The first rows that hold numbers."""
    rows: list[Row] = []
    with suppress(csv.Error):  # a wrong delimiter makes one overlong cell of a wide row
        rows.extend(islice(_rows(text, delimiter), GLANCE))
    return [row for _, row in rows if has_figures(row)]


def _fit(rows: list[Cells]) -> tuple[int, int]:
    """How well a delimiter has cut the rows into clean numbers."""
    # "1,5;2,5;oak" cut at commas leaves "5;2", and "1,5 2,5 oak" leaves "5 2".
    clean = [row for row in rows if not any(map(_MISCUT.search, row))]
    widths = Counter(len(row) for row in clean if len(row) > 1)
    return max(widths.values(), default=0), len(rows)


def _check_size_early(text: str, source: str, width: int) -> None:
    """Counting lines is much quicker than cutting them. A quoted cell may hold several."""
    lines = sum(1 for _ in islice(_LINE_OF_NUMBERS.finditer(text), MOST_ROWS + 1))
    check_size(source, min(lines, MOST_ROWS) if '"' in text else lines, width)


def _check_quotes(source: str, rows: list[Row], delimiter: str) -> None:
    """A quote that is never closed swallows the rows after it."""
    row_inside = re.compile(rf"\n[^\n]*\d{re.escape(delimiter)}")
    for (previous, _), (line, row) in pairwise([(0, ()), *rows]):
        if line > previous + 1 and any(map(row_inside.search, row)):
            raise InputError(
                f'{source}, line {previous + 1}: a quote (") is opened and not closed.'
            )
