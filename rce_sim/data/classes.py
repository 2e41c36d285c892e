"""The classes that a column's cells stand for. No two are merged, or kept apart, in silence."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rce_sim.data import cells
from rce_sim.data.dataset import Label
from rce_sim.data.table import Table
from rce_sim.language import gettext
from rce_sim.numerals import listed

_BOOLEANS = {"true": True, "false": False}
_PADDED = re.compile(r"[-+]?0\d+|.*\.\d*[1-9]0+")  # 007 and 3.10, but not 1.0


def classes_by_cell(table: Table, column: int) -> dict[str, Label]:
    """The class that each distinct cell of a column stands for. Missing cells are left out."""
    written = dict.fromkeys(table.columns[column])
    distinct = [cell for cell in written if not cells.is_missing(cell)]
    if column not in table.strings:
        if all(cell.lower() in _BOOLEANS for cell in distinct):
            return {cell: _BOOLEANS[cell.lower()] for cell in distinct}
        values = cells.numbers(distinct)
        fractions = values[values != values.round()]
        are_versions = len(set(fractions.tolist())) < len(fractions)  # such as 3.1 and 3.10
        if (np.abs(values) < 2**53).all() and not are_versions:
            numbers = values.tolist() if len(fractions) else values.astype(np.int64).tolist()
            return dict(zip(distinct, numbers, strict=True))
    return {cell: _name_in(cell) for cell in distinct}


def _name_in(cell: str) -> str:
    return cells.undefuse(" ".join(cell.split()))


def class_notices(classes: Mapping[str, Label]) -> Iterator[str]:
    spellings: dict[Label, list[str]] = {}
    for cell, name in classes.items():
        spellings.setdefault(name, []).append(cell)
    padded = []
    for name, written in spellings.items():
        if len(written) > 1:
            yield gettext("{names} count as one class, {name}.").format(
                names=listed(written), name=name
            )
        elif not isinstance(name, str) and _PADDED.fullmatch(written[0]):
            padded.append(gettext("{cell} as {name}").format(cell=written[0], name=name))
    if padded:
        yield gettext("The classes are read as numbers: {names}.").format(names=listed(padded, 4))
    lookalikes: dict[object, list[Label]] = {}
    for name in spellings:
        lookalikes.setdefault(_plain(str(name)), []).append(name)
    for alike in lookalikes.values():
        if len(alike) > 1:
            yield (
                gettext(
                    "{names} look like one name spelled differently, but count as separate classes."
                ).format(names=listed(alike))
            )


def labels_among(classes: Sequence[Label], column: Sequence[str]) -> list[int | None]:
    """Each cell's index into `classes`: past their end if it is a new class, None if missing."""
    as_written = {str(name): label for label, name in enumerate(classes)}
    by_value = {value_of(str(name)): label for label, name in enumerate(classes)}
    known: dict[str, int | None] = {}
    for cell in set(column):
        name = _name_in(cell)
        otherwise = None if cells.is_missing(cell) else by_value.get(value_of(name), len(classes))
        known[cell] = as_written.get(name, otherwise)
    return [known[cell] for cell in column]


def value_of(name: str) -> Label:
    """What a table takes a name for: 1 and 1.0 are one number, and True and true one word."""
    if cells.is_number(name):
        return float(cells.numbers([name]).item())
    return name.lower() if name.lower() in _BOOLEANS else name


def _plain(name: str) -> Label:
    return value_of(unicodedata.normalize("NFKC", name).casefold().rstrip(".,;"))
