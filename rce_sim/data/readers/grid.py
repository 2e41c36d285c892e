"""Rows of cells as people lay them out, in text or on a sheet, made into a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from rce_sim.data import cells
from rce_sim.data.dataset import unnamed
from rce_sim.data.readers.header import Row, split_header, usual_width
from rce_sim.data.readers.limits import MOST_ROWS, check_size
from rce_sim.data.table import Table
from rce_sim.errors import InputError

_ACCOUNTING_MINUS = re.compile(r"\n(\(\d[\d.,]*+\)|\d[\d.,]*+-)\n")


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    """Rows without padding or empty cells at their end. Empty rows are dropped."""
    for line, raw in rows:
        row = list(map(str.strip, raw))
        while row and not row[-1]:
            row.pop()
        if row:
            yield line, tuple(row)


def all_rows(rows: Iterable[Row], source: str) -> list[Row]:
    taken = list(islice(rows, MOST_ROWS + 1))
    check_size(source, len(taken))
    return taken


def lay_out(rows: list[Row], source: str, aligned: bool = False) -> Table:
    """On a sheet the cells are `aligned`, so one too many is a note and shifts no other."""
    header, body = split_header(rows)
    if not body:
        raise no_table(source)
    width = max(len(header or ()), usual_width(len(row) for _, row in body))
    check_size(source, len(body), width)
    unreadable = ("?",) * width
    fitted = [row[:width] if aligned or len(row) <= width else unreadable for _, row in body]
    columns: list[Sequence[str]] = list(zip_longest(*fitted, fillvalue=""))
    names = [cells.undefuse(name) for name in header or ()] + [""] * width
    used = [number for number, column in enumerate(columns) if any(column)]
    if not used:
        raise no_table(source)
    empty = sorted(set(range(width)).difference(used))
    notices = [f"Left out column {names[n]}: it is empty." for n in empty if names[n]]
    # It may as well be a standard error or a grade, so its row is left out and not guessed at.
    found = (_ACCOUNTING_MINUS.search("\n".join(["", *column, ""])) for column in columns)
    if odd := next(filter(None, found), None):
        plain = "-" + odd[1].strip("()-")
        notices.append(f"{odd[1]} is not read as a number. If it is negative, write {plain}.")
    return Table(
        source=source,
        names=unnamed(len(used)) if header is None else tuple(names[number] for number in used),
        columns=[columns[number] for number in used],
        lines=[line for line, _ in body],
        has_header=header is not None,
        notices=tuple(notices),
    )


def no_table(source: str) -> InputError:
    return InputError(
        f"{source} holds no table of numbers. Expected one sample a line, such as: 1.5,2.0,oak"
    )


def skipped_lines(table: Table) -> list[int]:
    """Those between the first sample and the last that hold none."""
    first, last = table.lines[0], table.lines[-1]
    return (
        []
        if last - first < len(table.lines)
        else sorted(set(range(first, last)).difference(table.lines))
    )
