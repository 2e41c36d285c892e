"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise

from rce_sim.data.packed import PackedRow
from rce_sim.data.readers.decimals import with_points
from rce_sim.data.readers.grid import all_rows, filled_rows, lay_out, skipped_lines
from rce_sim.data.readers.header import TOP_ROWS, Row, has_figures, usual_width
from rce_sim.data.readers.limits import MOST_ROWS, check_size
from rce_sim.data.table import Decimal, Table
from rce_sim.errors import InputError
from rce_sim.language import gettext

_DELIMITERS = "\t;,| "  # the earlier wins a tie: "1,5;2,5" is two numbers
_START = 10**6  # characters that hold the first rows
_WIDE, _LARGE = 10, 10**6  # cells in a row and characters in all, from which packing pays
_MISCUT = re.compile(r"[;\t]|^\d+ +-?(?!\d{3}$)\d+$")
_LINE_OF_NUMBERS = re.compile(r"\n[^#%\d\n]*+\d")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+(,\d+([eE][-+]?\d+)?)?")
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def read(text: str, source: str, decimal: Decimal | None) -> Table:
    start = text[:_START]
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(_top_rows(start, candidate)))
    if delimiter == "," and _is_one_column(_top_rows(start, "\t")):
        delimiter = "\t"
    width = usual_width(len(row) for _, row in _top_rows(start, delimiter) if has_figures(row))
    _check_size_early(text, source, width)
    cut = _packed_rows if width >= _WIDE and len(text) >= _LARGE else _rows
    try:
        rows = all_rows(cut(text, delimiter), source)
    except csv.Error as error:
        raise InputError(
            gettext(
                '{source} cannot be read as a table: {error}. Look for a quote (") '
                "that is not closed."
            ).format(source=source, error=error)
        ) from error
    if '"' in text:
        _check_quotes(source, rows, delimiter)
    if delimiter == " ":
        _rejoin_names(rows, start, width)
        _check_not_fann(source, rows)
    table = lay_out(rows, source, "spaces" if delimiter == " " else "delimiters")
    columns = with_points(
        table.columns,
        table.unique_names,
        lambda row: f"{source}, line {table.lines[row]}",
        decimal,
        usual_mark="," if delimiter == ";" else ".",
    )
    skipped = skipped_lines(table)
    lines = text.split("\n") if skipped else []
    # An empty line is spacing, unless the table has only one column.
    blank = [
        number
        for number in skipped
        if not lines[number - 1].strip(f'"{delimiter} \t')
        and (len(table.names) == 1 or delimiter in lines[number - 1].strip(" "))
    ]
    return replace(table, columns=columns, blank_lines=tuple(blank))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text, delimiter), delimiter=delimiter, skipinitialspace=True)
    return filled_rows((reader.line_num, row) for row in reader)


def _packed_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The same rows as `_rows`. Those below the header and the first samples are packed."""
    lines = _lines(text, delimiter)
    number = 0
    for line in lines:
        if number >= TOP_ROWS and (cells := _bare_cells(line, delimiter)):
            number += 1
            yield number, PackedRow(cells, delimiter)
            continue
        # A quoted cell may go on in the next lines.
        reader = csv.reader(chain([line], lines), delimiter=delimiter, skipinitialspace=True)
        row = next(reader)
        number += reader.line_num
        for _, filled in filled_rows([(number, row)]):
            yield number, PackedRow.of(filled, delimiter) if number > TOP_ROWS else filled


def _bare_cells(line: str, delimiter: str) -> str:
    """A line without its quotes and padding, or nothing if it takes `csv` to read it."""
    if len(line) > csv.field_size_limit():
        return ""
    padded = delimiter + " "
    if " " in line and padded in line:  # one character is far quicker to look for than two
        line = line.replace(padded, delimiter)
        if padded in line:
            return ""
    line = line.lstrip(" ")
    if '"' in line:
        if not _has_idle_quotes(line, delimiter):
            return ""
        line = line.replace('"', "")
    cells = line.rstrip(delimiter + " \n")
    return "" if cells[-1:].isspace() else cells


def _has_idle_quotes(line: str, delimiter: str) -> bool:
    """Whether each pair of quotes starts a cell, and holds no delimiter, quote or line break."""
    parts = (delimiter + line).split('"')
    outside, quoted = parts[0::2], parts[1::2]
    are_closed = len(outside) > len(quoted)
    start_cells = all(part.endswith(delimiter) for part in outside[:-1])
    return are_closed and start_cells and delimiter not in "".join(quoted)


def _lines(text: str, delimiter: str) -> Iterator[str]:
    """The lines with their ends. `io.StringIO` would copy the text, at four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        line = text[start:end]
        yield line.replace("\t", " ") if delimiter == " " else line
        start = end


def _top_rows(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # a wrong delimiter makes one overlong cell of a wide row
        rows.extend(islice(_rows(text, delimiter), TOP_ROWS))
    return rows


def _fit(top: list[Row]) -> tuple[int, int]:
    """How well a delimiter has cut the first rows into clean numbers."""
    below_header = top[1:] if len(top) > 2 else top  # spaces would cut "day 1" into a figure
    rows = [row for _, row in below_header if has_figures(row)]
    uncut = sum(len(row) == 1 for row in rows)
    if 2 * uncut > len(rows):  # one column, below a title such as "Run 3"
        return 0, uncut
    # "1,5;2,5;oak" cut at commas leaves "5;2", and "1,5 2,5 oak" leaves "5 2".
    clean = [row for row in rows if not any(map(_MISCUT.search, row))]
    widths = Counter(len(row) for row in clean if len(row) > 1)
    return max(widths.values(), default=0), len(rows)


def _is_one_column(top: list[Row]) -> bool:
    """Right below a header of one name, the comma in 0,5 separates nothing."""
    first = next((i for i, (_, row) in enumerate(top) if has_figures(row)), 0)
    if not first:
        return False
    (header_line, (name, *_)), (line, _) = top[first - 1 : first + 1]
    is_header = line == header_line + 1 and "," not in name and not name.startswith(("#", "%"))
    with_commas = [row[0] for _, row in top[first:] if "," in row[0]]
    return is_header and all(map(_DECIMAL_COMMA.fullmatch, with_commas))


def _rejoin_names(rows: list[Row], text: str, width: int) -> None:
    """A header such as "depth (m)   water temperature" is cut only at its wide gaps."""
    lines = text.split("\n")[:-1]
    for index, (line, row) in enumerate(rows[:TOP_ROWS]):
        if has_figures(row) or line > len(lines):
            return
        names = tuple(_WIDE_GAP.split(lines[line - 1].strip()))
        if len(names) == width and len(row) > width:
            rows[index] = line, names


def _check_not_fann(source: str, rows: list[Row]) -> None:
    """FANN counts its samples, inputs and outputs, and then gives each sample two rows."""
    if len(rows) > 2 and len(rows) % 2:
        counts = (len(rows) // 2, len(rows[1][1]), len(rows[2][1]))
        if rows[0][1] == tuple(map(str, counts)):
            raise InputError(
                gettext(
                    "{source} is a FANN training file, whose inputs and outputs are on "
                    "separate rows. Write one sample a line."
                ).format(source=source)
            )


def _check_size_early(text: str, source: str, width: int) -> None:
    """Counting lines is much quicker than cutting them. A quoted cell may hold several."""
    lines = sum(1 for _ in islice(_LINE_OF_NUMBERS.finditer(text), MOST_ROWS + 1))
    spans_lines = any(line.count('"') % 2 for line in text[:_START].split("\n")[:-1])
    check_size(source, min(lines, MOST_ROWS) if spans_lines else lines, width)


def _check_quotes(source: str, rows: list[Row], delimiter: str) -> None:
    """A quote that is never closed swallows the rows after it."""
    row_inside = re.compile(rf"\n[^\n]*\d{re.escape(delimiter)}")
    for (previous, _), (line, row) in pairwise([(0, ()), *rows]):
        if line > previous + 1 and any(map(row_inside.search, row)):
            raise InputError(
                gettext('{source}, line {previous}: a quote (") is opened and not closed.').format(
                    source=source, previous=previous + 1
                )
            )
