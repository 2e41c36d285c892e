"""The cells of a large table, with one string for each row.

A string for each cell would take thirty times the file's size in memory, so a cell becomes one only
when it is asked for.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Floats, Ints
from rce_sim.data.plain_numbers import scan

Places = NDArray[np.unsignedinteger[Any]]

_CELLS_AT_ONCE = 60_000  # so that they fit the processor's cache
_ESCAPED = "\0"  # stands for a delimiter within a cell. Decoded text has none of its own.


class PackedRow(Sequence[str]):
    """Cells with only a delimiter between them. It equals a tuple of its cells."""

    def __init__(self, text: str, delimiter: str) -> None:
        self.text, self.delimiter = text, delimiter
        self._count = text.count(delimiter) + 1
        self._first = _unpacked(text.partition(delimiter)[0], delimiter)  # it tells a comment

    @classmethod
    def of(cls, cells: Sequence[str], delimiter: str) -> Self:
        return cls(delimiter.join([cell.replace(delimiter, _ESCAPED) for cell in cells]), delimiter)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return (_unpacked(cell, self.delimiter) for cell in self.text.split(self.delimiter))

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        return self._first if index == 0 else tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | PackedRow) or self._count != len(other):
            return False
        return self._first == other[0] and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


@dataclass(frozen=True, eq=False, repr=False)
class PackedColumn(Sequence[str]):
    """The places of a column's cells in their rows, and the values of its plain numbers."""

    rows: NDArray[np.object_]  # the text of each
    delimiter: str
    starts: Places  # of its cell in each row
    next_starts: Places
    plain_values: Floats  # NaN for any other cell
    plain_marks: frozenset[str]  # the decimal marks that they were written with
    respell: Callable[[str], str] | None = None  # applied to each cell that is asked for

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[str]:
        places = zip(self.rows, self.starts.data, self.next_starts.data, strict=True)
        for row, start, next_start in places:
            cell = _unpacked(row[start : next_start - 1], self.delimiter)
            yield self.respell(cell) if self.respell else cell

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return list(self.only(index))
        cell = self.rows[index][self.starts.item(index) : self.next_starts.item(index) - 1]
        cell = _unpacked(cell, self.delimiter)
        return self.respell(cell) if self.respell else cell

    def only(self, rows: slice | Ints) -> Self:
        return replace(
            self,
            rows=self.rows[rows],
            starts=self.starts[rows],
            next_starts=self.next_starts[rows],
            plain_values=self.plain_values[rows],
        )

    @cached_property
    def odd_rows(self) -> Ints:
        """Where the cells are no plain numbers."""
        return np.flatnonzero(np.isnan(self.plain_values))

    @cached_property
    def odd_cells(self) -> list[str]:
        return list(map(sys.intern, self.only(self.odd_rows)))  # equal cells share a string


def packed_columns(rows: Sequence[Sequence[str]], delimiter: str) -> list[PackedColumn]:
    """The columns of some rows, of which the short ones end in empty cells."""
    packed = [row if isinstance(row, PackedRow) else PackedRow.of(row, delimiter) for row in rows]
    width = max(map(len, packed))
    filled = [row.text + delimiter * (width - len(row)) for row in packed]
    longest = max(map(len, filled))
    starts = np.zeros((len(rows), width + 1), np.min_scalar_type(longest + 1))
    values = np.empty((width, len(rows)))
    has_mark = {".": np.zeros(width, bool), ",": np.zeros(width, bool)}
    height = max(1, _CELLS_AT_ONCE // width)
    for first in range(0, len(rows), height):
        some = slice(first, first + height)
        text = delimiter.join([*filled[some], ""])
        found = scan(text, delimiter, comma=_ESCAPED if delimiter == "," else ",")
        ends = found.ends.reshape(-1, width)
        previous_row_ends = np.append(-1, ends[:-1, -1])
        starts[some, 1:] = ends - previous_row_ends[:, None]  # a cell starts after the one before
        values[:, some] = found.values.reshape(-1, width).T
        marked_columns = found.marked % width
        has_mark[found.mark][marked_columns] = True
    texts = np.array(filled, object)
    return [
        PackedColumn(
            texts,
            delimiter,
            starts=starts[:, column],
            next_starts=starts[:, column + 1],
            plain_values=values[column],
            plain_marks=frozenset(mark for mark in has_mark if has_mark[mark][column]),
        )
        for column in range(width)
    ]


def cells_at(column: Sequence[str], rows: Ints) -> Sequence[str]:
    if isinstance(column, PackedColumn):
        return column.only(rows)
    return [column[row] for row in rows.tolist()]


def odd_cells(column: Sequence[str]) -> Sequence[str]:
    """The cells that may be other than plain numbers. Unless the column is packed, all may."""
    return column.odd_cells if isinstance(column, PackedColumn) else column


def _unpacked(cell: str, delimiter: str) -> str:
    return cell.strip().replace(_ESCAPED, delimiter)
