"""What the text in one cell of a table means."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.packed import PackedColumn

_SHEET_ERRORS = {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
# As programs spell them. Na, Nan and Null are names.
_MISSING = {"", "?", "NA", "na", "<NA>", "N/A", "n/a", "NaN", "nan", "NAN"}
_MISSING |= {"NULL", "null", "<null>", *_SHEET_ERRORS}
# A minus sign, an en dash and full-width punctuation. Not NFKC, which would make 52 of 5².
_PLAIN_SIGNS = str.maketrans("−–\uff0d\uff0b\uff0e", "---+.")
_NUMBER_LIKE = re.compile(r"[-+−–\uff0d\uff0b]?(\d[\d.\uff0e,'’\s]*|[.,]\d+)([eE][-+−]?\d+)?")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?")


def is_missing(cell: str) -> bool:
    return cell in _MISSING


def is_number(cell: str) -> bool:
    return math.isfinite(_number(cell))


def looks_numeric(cell: str) -> bool:
    return _NUMBER_LIKE.fullmatch(cell) is not None


def is_figure(cell: str) -> bool:
    """Meant as a number, even if it cannot be read as one, such as (5.5), 5.5- or 12%."""
    return looks_numeric(cell.strip("()-%$€£ "))


def numbers(cells: Sequence[str]) -> Floats:
    """A column's values, with NaN where a cell holds no number."""
    if isinstance(cells, PackedColumn):
        if not cells.odd_cells:
            return cells.plain_values
        values = cells.plain_values.copy()
        values[cells.odd_rows] = numbers(cells.odd_cells)
        return values
    if "_" not in "".join(cells):  # Python would read 1_0 as ten
        with suppress(ValueError):
            return np.array(cells, np.float64)
    known = {cell: _number(cell) for cell in set(cells)}
    return np.array([known[cell] for cell in cells], np.float64)


def _number(cell: str) -> float:
    cell = cell if cell.isascii() else cell.translate(_PLAIN_SIGNS)
    if _GROUPED.fullmatch(cell):
        cell = re.sub(r"[^-\d.]", "", cell)
    try:
        return math.nan if "_" in cell else float(cell)
    except ValueError:
        return math.nan


def defuse(text: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    risky = text.lstrip("'").startswith(_FORMULA_START) and not looks_numeric(text)
    return "'" + text if risky else text


def undefuse(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and defuse(cell[1:]) == cell else cell
