"""Values that have a type, from a sheet, JSON or Python, as the text of cells."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from rce_sim.data import cells
from rce_sim.data.readers.decimals import Locate, decimal_mark
from rce_sim.numerals import exact

_FLOATS = (float, np.floating)


def text_columns(columns: Sequence[Sequence[object]], locate: Locate) -> list[list[str]]:
    """With decimal points throughout, also where a number was kept as text with a comma."""
    texts = [list(map(cell_text, column)) for column in columns]
    if not any("," in "".join(column) for column in texts):
        return texts
    # Only what was given as text has a say: the float 1.234 is never a thousand.
    given = [
        [cell if isinstance(value, str) else "" for value, cell in zip(*pair, strict=True)]
        for pair in zip(columns, texts, strict=True)
    ]
    if decimal_mark(given, locate) == ",":
        for column, text in zip(given, texts, strict=True):
            for row, value in enumerate(cells.numbers(column, ",").tolist()):
                if value == value and not column[row].isdecimal():
                    text[row] = exact(value)
    return texts


def cell_text(value: object) -> str:
    """A float reads back exactly, and None, NaN, NaT and NA are empty."""
    if isinstance(value, _FLOATS):
        return exact(float(value)) if value == value else ""
    if isinstance(value, str):
        if not value.isascii():
            # Half of a surrogate pair, which JSON can spell, could not be printed or saved.
            value = unicodedata.normalize("NFC", value.encode(errors="replace").decode())
        return str.strip(value)
    if isinstance(value, bytes):
        return cell_text(value.decode(errors="replace"))
    if isinstance(value, int) and value.bit_length() > 1024:
        return "inf"  # beyond any float, and perhaps more digits than `str` writes
    text = str(value)
    return "" if value is None or text in ("NaT", "<NA>") else text
