"""Rows of cells as people lay them out, in text or on a sheet, made into a table."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Literal

from rce_sim.data import cells
from rce_sim.data.dataset import unnamed
from rce_sim.data.packed import PackedRow, odd_cells, packed_columns
from rce_sim.data.readers import orange
from rce_sim.data.readers.header import Cells, Parts, Row, has_figures, split_rows, usual_width
from rce_sim.data.readers.limits import MOST_ROWS, check_size
from rce_sim.data.table import Table, left_out_notice, numbered
from rce_sim.errors import InputError
from rce_sim.language import gettext, gettext_noop

# What keeps cells apart. A sheet's cells cannot slip, and spaces cannot mark an empty one.
Separation = Literal["sheet", "delimiters", "spaces"]

_ACCOUNTING_MINUS = re.compile(r"\n(\(\d[\d.,]*+\)|\d[\d.,]*+-)\n")
_MOST_MISFITS = 0.2  # of the rows


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    """Rows without padding or empty cells at their end. Empty rows are dropped."""
    for line, raw in rows:
        row = list(map(str.strip, raw))
        while row and not row[-1]:
            row.pop()
        if row:
            yield line, tuple(row)


def _columns_of(rows: list[Cells]) -> Sequence[Sequence[str]]:
    """They are packed if the rows are."""
    for row in rows:
        if isinstance(row, PackedRow):
            return packed_columns(rows, row.delimiter)
    return list(zip_longest(*rows, fillvalue=""))


def all_rows(rows: Iterable[Row], source: str) -> list[Row]:
    taken = list(islice(rows, MOST_ROWS + 1))
    check_size(source, len(taken))
    return taken


def lay_out(rows: list[Row], source: str, separation: Separation) -> Table:
    declared = orange.declarations(rows)
    parts = Parts(declared.names, declared.samples) if declared else split_rows(rows)
    header, body = parts.header, parts.samples
    if not body:
        raise no_table(source, rows)
    width = max(len(header or ()), usual_width(len(row) for _, row in body))
    check_size(source, len(body), width)
    _check_widths(parts, width, source, separation)

    # On a sheet, a cell too many is a note. In text, it may have shifted the others.
    is_sheet = separation == "sheet"
    if is_sheet:
        columns = _columns_of([row[:width] for _, row in body])
    else:
        unreadable = ("?",) * width
        columns = _columns_of([row if len(row) <= width else unreadable for _, row in body])
    names = [cells.undefuse(name) for name in header or ()] + [""] * width
    used = [number for number, column in enumerate(columns) if any(column)]
    if not used:
        raise no_table(source, rows)

    noun = "row" if is_sheet else "line"
    notices = list(_skipping_notices(parts, noun))
    unused = sorted(set(range(width)).difference(used))
    if empty := [names[number] for number in unused if names[number]]:
        notices.append(left_out_notice(empty, gettext_noop("is empty")))
    if is_sheet and (noted := [line for line, row in body if len(row) > width]):
        notices.append(
            gettext("Left out the cells to the right of the table in {lines}.").format(
                lines=numbered(noun, noted)
            )
        )
    table = Table(
        source=source,
        names=unnamed(len(used)) if header is None else tuple(names[number] for number in used),
        columns=[columns[number] for number in used],
        lines=[line for line, _ in body],
        has_header=header is not None,
        line_noun=noun,
        notices=(*notices, *_accounting_notice(columns)),
    )
    return replace(table, declared=declared.roles(used)) if declared else table


def _check_widths(parts: Parts, width: int, source: str, separation: Separation) -> None:
    """A few rows of another length are slips. Many mean that a row is not a sample."""
    if separation == "sheet":
        return
    if separation == "spaces":
        shortest = usual_width(len(row) for _, row in parts.samples)
    else:  # its last cells may be empty
        shortest = 0 if parts.header else width - 1
    misfits = [(line, row) for line, row in parts.samples if not shortest <= len(row) <= width]
    if len(misfits) >= max(3, _MOST_MISFITS * len(parts.samples)):
        line, row = misfits[0]
        raise InputError(
            gettext(
                "{source} is not a table of one sample a line: {count:,} of its "
                "{other_count:,} rows do not have {width:,} cells. Line {line} has "
                "{third_count:,}. Put each sample's features and target on one line, "
                "and quote any cell that holds the separator."
            ).format(
                source=source,
                count=len(misfits),
                other_count=len(parts.samples),
                width=width,
                line=line,
                third_count=len(row),
            )
        )


def _skipping_notices(parts: Parts, noun: str) -> Iterator[str]:
    if parts.titles:
        yield gettext("Left out {lines}: a title, units or a repeated header.").format(
            lines=numbered(noun, parts.titles)
        )
    if parts.commented_out:
        yield gettext("Left out {lines}: # and % start a comment.").format(
            lines=numbered(noun, parts.commented_out)
        )


def _accounting_notice(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    """(5.5) or 5.5- may as well be a standard error or a grade, so it is not read as negative."""
    for column in columns:
        text = "\n" + "\n".join(odd_cells(column)) + "\n"
        # Looking for one character is far quicker than for two, or for the pattern.
        may_have_one = "(" in text or ("-" in text and "-\n" in text)
        if may_have_one and (odd := _ACCOUNTING_MINUS.search(text)):
            plain = "-" + odd[1].strip("()-")
            yield gettext(
                "{odd} is not read as a number. If it is negative, write {plain}."
            ).format(odd=odd[1], plain=plain)
            return


def no_table(source: str, rows: Sequence[Row] = ()) -> InputError:
    """The error for a file without samples, which says what it holds instead."""
    found = ""
    if not any(has_figures(row) for _, row in rows):
        found = gettext("It is all text, and distances need numbers.") + " "
    if rows:
        start = textwrap.shorten(" ".join(rows[0][1])[:200], 60, placeholder="…")
        found += gettext('It starts with "{start}".').format(start=start) + " "
    return InputError(
        gettext(
            "{source} holds no table of numbers. {found}Expected one sample a line, "
            "such as: 1.5,2.0,oak"
        ).format(source=source, found=found)
    )


def skipped_lines(table: Table) -> list[int]:
    """The lines between the first sample and the last that hold none."""
    first, last = table.lines[0], table.lines[-1]
    if last - first < len(table.lines):
        return []
    return sorted(set(range(first, last)).difference(table.lines))
