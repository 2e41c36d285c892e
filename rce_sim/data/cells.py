"""What the text in one cell of a table means."""

import math
import re
from collections.abc import Sequence

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import LARGEST_VALUE

_SHEET_ERRORS = {"#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#spill!", "#value!"}
_MISSING = {"", "?", "na", "<na>", "n/a", "nan", "null", "<null>", *_SHEET_ERRORS}
# A minus sign, an en dash and full-width punctuation. Not NFKC, which would make 52 of 5².
_PLAIN_SIGNS = str.maketrans("−–\uff0d\uff0b\uff0e", "---+.")
_NUMBER_LIKE = re.compile(r"[-+−–\uff0d\uff0b]?(\d[\d.\uff0e,'’\s]*|[.,]\d+)([eE][-+−]?\d+)?")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_GROUPED = {
    decimal: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{group}'’\s]\d{{3}})+([{decimal}]\d*)?")
    for decimal, group in (".,", ",.")
}
_EITHER_WAY = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def looks_numeric(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None


def is_figure(cell: str) -> bool:
    """Meant as a number, even if it cannot be read as one, such as (5.5), 5.5- or 12%."""
    return looks_numeric(cell.strip("()-%$€£ "))


def decimal_mark(cell: str) -> str | None:
    """The mark that a cell is sure to use. 1,234 could be a thousand or about one: None."""
    if not looks_numeric(cell) or _EITHER_WAY.fullmatch(cell):
        return None
    last = "," if cell.rfind(",") > cell.rfind(".") else "."
    return last if cell.count(last) == 1 else None


def reads_either_way(cell: str) -> bool:
    return _EITHER_WAY.fullmatch(cell) is not None


def numbers(cells: Sequence[str], decimal: str) -> Floats:
    """A column's values, with NaN where a cell holds no usable number."""
    joined = "".join(cells)
    try:
        # Python would read 1_0 as ten, and take a point between thousands for the decimal one.
        if "_" in joined or (decimal != "." and "." in joined):
            raise ValueError
        plain = cells if decimal == "." else [cell.replace(decimal, ".") for cell in cells]
        values = np.array(plain, np.float64)
    except ValueError:
        known = {cell: _number(cell, decimal) for cell in set(cells)}
        values = np.array([known[cell] for cell in cells], np.float64)
    values[np.abs(values) > LARGEST_VALUE] = np.nan
    return values


def _number(cell: str, decimal: str) -> float:
    cell = cell if cell.isascii() else cell.translate(_PLAIN_SIGNS)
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
