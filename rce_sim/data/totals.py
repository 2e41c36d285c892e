"""Rows that sum up the others, as people add them below a table."""

import re
from dataclasses import replace

import numpy as np

from rce_sim.arrays import Bools, Floats
from rce_sim.data.kinds import holds_numbers
from rce_sim.data.packed import cells_at
from rce_sim.data.table import Table
from rce_sim.language import gettext
from rce_sim.numerals import listed

_LABEL = re.compile(
    r"(?i)(.*\s)?((sub)?totals?|sum|average|avg|mean|median|min(imum)?|max(imum)?|st\.? ?dev|std"
    r"|celkem|součet|průměr|summe|gesamt|mittelwert|somme|suma|всього|разом|середнє)(\W.*)?"
)
_MOST_LABELED = 100  # a word that more rows have is a class
_MANY_ROWS = 8  # with fewer, a row may equal the sum by chance, as the last of XOR's does


def without_totals(table: Table) -> Table:
    """The table without its rows of totals or means, and with a notice about them."""
    numeric = [column for column in range(len(table.names)) if holds_numbers(table, column)]
    if not numeric:
        return table
    totals = _summary_rows(table, numeric)
    if not totals.any():
        return table
    labels = [table.columns[0][row] for row in np.flatnonzero(totals).tolist()]
    named = f" ({listed(labels, 4)})" if all(map(_LABEL.fullmatch, labels)) else ""
    notice = gettext("Left out {lines}{named}: a summary of other rows.").format(
        lines=table.name_lines(totals), named=named
    )
    kept = np.flatnonzero(~totals)
    return replace(
        table,
        columns=[cells_at(column, kept) for column in table.columns],
        lines=[table.lines[row] for row in kept.tolist()],
        notices=(*table.notices, notice),
    )


def _summary_rows(table: Table, numeric: list[int]) -> Bools:
    """Which rows sum up others. A label is not enough: the figures must agree with it."""
    found = np.zeros(len(table.lines), bool)
    labeled = _labeled_rows(table)
    numbers = table.matrix(numeric if labeled else [])
    plain = np.ones(len(numbers), bool)
    plain[labeled] = False
    group_start = 0
    for row in labeled:
        group = slice(group_start, row)
        groups = (numbers[group][plain[group]], numbers[plain])
        if any(_sums_up(numbers[row], rows) for rows in groups):
            found[row], group_start = True, row + 1
    if len(numbers) > _MANY_ROWS and not found.any():
        found[-1] = _ends_in_its_sum([table.numbers(column) for column in numeric])
    return found


def _labeled_rows(table: Table) -> list[int]:
    rows: set[int] = set()
    for column in {0, len(table.names) - 1}:
        labels = {cell for cell in table.gaps(column) if len(cell) < 60 and _LABEL.fullmatch(cell)}
        if labels:
            rows |= {row for row, cell in enumerate(table.columns[column]) if cell in labels}
    return sorted(rows) if len(rows) <= _MOST_LABELED else []


def _sums_up(row: Floats, others: Floats) -> bool:
    """Whether most of a row's numbers are one statistic of their columns, if rounded."""
    given = ~np.isnan(row) & (np.count_nonzero(~np.isnan(others), axis=0) > 1)
    if not given.any():
        return False
    row, others = row[given], others[:, given]
    figures = [np.nansum(others, axis=0), np.nanmean(others, axis=0)]
    figures.append(np.nanstd(others, axis=0, ddof=1))
    if len(others) >= _MANY_ROWS:
        figures += list(np.nanpercentile(others, [0, 50, 100], axis=0))
    return any(np.isclose(row, figure, rtol=0.005).mean() > 0.5 for figure in figures)


def _ends_in_its_sum(columns: list[Floats]) -> bool:
    given = [column for column in columns if not np.isnan(column[-1])]
    return len(given) >= 2 and all(_is_exact_sum(column[-1], column[:-1]) for column in given)


def _is_exact_sum(value: float, others: Floats) -> bool:
    largest = np.abs(np.nan_to_num(others)).max()
    return bool(np.isclose(value, np.nansum(others), 1e-9, 0) and abs(value) > largest)
