"""What the text in one cell of a table means."""

import math
import re
from collections.abc import Sequence

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import LARGEST_VALUE

_MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a"}
_NUMBER_LIKE = re.compile(r"[-+−]?(\d[\d.,'’\s]*|[.,]\d+)([eE][-+]?\d+)?")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_GROUPED = {
    decimal: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{group}'’\s]\d{{3}})+([{decimal}]\d*)?")
    for decimal, group in (".,", ",.")
}
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def looks_numeric(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None


def decimal_mark(cell: str) -> str | None:
    """The mark that a cell is sure to use. 1,234 could be a thousand or about one: None."""
    if not looks_numeric(cell) or _EITHER_WAY.fullmatch(cell):
        return None
    return next((mark for mark in reversed(cell) if cell.count(mark) == 1 and mark in ".,"), None)


def reads_either_way(cell: str) -> bool:
    return _EITHER_WAY.fullmatch(cell) is not None


def numbers(cells: Sequence[str], decimal: str) -> Floats:
    """A column's values, with NaN where a cell holds no usable number."""
    try:
        if decimal != "." or "_" in "".join(cells):  # Python would read 1_0 as ten
            raise ValueError
        values = np.array(cells, np.float64)
    except ValueError:
        known = {cell: _number(cell, decimal) for cell in set(cells)}
        values = np.array([known[cell] for cell in cells], np.float64)
    values[np.abs(values) > LARGEST_VALUE] = np.nan
    return values


def _number(cell: str, decimal: str) -> float:
    cell = cell.replace("−", "-")
    if _GROUPED[decimal].fullmatch(cell):
        cell = re.sub(rf"[^-\d{decimal}]", "", cell)
    try:
        return math.nan if "_" in cell else float(cell.replace(decimal, "."))
    except ValueError:
        return math.nan


def defuse(text: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    risky = text.lstrip("'").startswith(_FORMULA_START) and not looks_numeric(text)
    return "'" + text if risky else text


def undefuse(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and defuse(cell[1:]) == cell else cell
