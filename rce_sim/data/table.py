"""Named columns of cells, whatever they were read from; and the way back to a file."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TextIO, overload

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Bools, Floats
from rce_sim.data import cells
from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.data.packed import cells_at
from rce_sim.errors import InputError
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import exact, listed

TargetKind = Literal["class", "number"]
Decimal = Literal["point", "comma"]

CLASS_HEADERS = ("class", "label", "target", "category", "species")
_ROWS_AT_ONCE = 1000  # whole columns, copied one by one, would miss the processor's cache


class UnclearTableError(InputError):
    """The table can be read in several ways, and the user has to say which."""

    def __init__(
        self,
        message: str,
        columns: Sequence[int] = (),
        doubtful_cell: str = "",
        readings: Mapping[Decimal, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.columns = columns  # those that could be the target, or the one with the doubtful cell
        self.doubtful_cell = doubtful_cell  # such as 1.200
        self.readings = readings or {}  # what it means with each decimal mark


class Declared(NamedTuple):
    """What a file itself says about its columns."""

    features: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    kind: TargetKind | None = None
    left_out: Mapping[int, str] = {}  # and why


class NumberColumn(Sequence[str]):
    """A column that came as numbers. Its cells become text only when they are asked for."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [exact(value) for value in self.values[index].tolist()]
        return exact(self.values.item(index))


@dataclass(frozen=True)
class Table:
    """Named columns of text. Its numbers have decimal points, whatever the file had."""

    source: str
    names: tuple[str, ...]
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    has_header: bool = True
    declared: Declared = Declared()  # noqa: RUF009  (immutable)
    nominal: frozenset[int] = frozenset()  # columns declared to hold names, even if 1, 2 and 3
    strings: frozenset[int] = frozenset()  # columns that a program gave as strings, such as "1"
    is_sparse: bool = False  # a column that it does not mention is all 0
    line_noun: str = "line"  # what `lines` counts: a sheet has rows, and JSON has records
    blank_lines: tuple[int, ...] = ()  # rows among the others whose cells are all empty
    notices: tuple[str, ...] = ()  # what the reader chose or passed over
    _numbers: dict[int, Floats] = field(default_factory=dict, init=False, compare=False, repr=False)
    _gaps: dict[int, Counter[str]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @cached_property
    def unique_names(self) -> tuple[str, ...]:
        """What the columns are called once they are in use: none is blank, and no two are equal."""
        counts = Counter(self.names)
        unique = []
        for number, name in enumerate(self.names, 1):
            if not name:
                unique.append(f"x{number}")
            elif counts[name] > 1:
                unique.append(f"{name} ({number})")
            else:
                unique.append(name)
        return tuple(unique)

    def numbers(self, column: int) -> Floats:
        """A column's values, with NaN where a cell holds no usable number."""
        if column not in self._numbers:
            own = self.columns[column]
            if isinstance(own, NumberColumn):
                values = own.values.astype(np.float64)
            else:
                values = cells.numbers(own)
            values[np.abs(values) > LARGEST_VALUE] = np.nan
            self._numbers[column] = values
        return self._numbers[column]

    def gaps(self, column: int) -> Counter[str]:
        """The cells of a column that hold no usable number, and how often each occurs."""
        if column not in self._gaps:
            rows = np.flatnonzero(np.isnan(self.numbers(column)))
            self._gaps[column] = Counter(cells_at(self.columns[column], rows) if len(rows) else ())
        return self._gaps[column]

    def matrix(self, columns: Sequence[int]) -> Floats:
        """The `numbers` of some columns, side by side and read-only."""
        matrix = np.empty((len(self.lines), len(columns)))
        numbers = [self.numbers(column) for column in columns]
        for first in range(0, len(matrix), _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            matrix[rows] = np.transpose([values[rows] for values in numbers])
        matrix.flags.writeable = False
        return matrix

    def plain_cells(self, column: int) -> list[str]:
        """A column with its numbers as we write them, and its other cells as they are."""
        values = self.numbers(column)
        _, firsts, kinds = np.unique(values.view(np.int64), return_index=True, return_inverse=True)
        texts = np.array([exact(value) for value in values[firsts].tolist()], object)[kinds]
        for row in np.flatnonzero(np.isnan(values)).tolist():
            texts[row] = self.columns[column][row]
        return list(texts)

    def name_lines(self, rows: Bools) -> str:
        return numbered(self.line_noun, [self.lines[row] for row in np.flatnonzero(rows).tolist()])

    def with_zero_columns(self, names: Sequence[str]) -> Self:
        """A sparse table with those of the named columns too that it does not mention."""
        absent = [name for name in names if name not in self.names]
        zeros = [NumberColumn(np.zeros(len(self.lines))) for _ in absent]
        return replace(self, names=(*self.names, *absent), columns=[*self.columns, *zeros])

    @classmethod
    def of(cls, data: Dataset) -> Self:
        numbers = data.measured if data.values is None else np.hstack([data.measured, data.values])
        columns: list[Sequence[str]] = [NumberColumn(column) for column in numbers.T]
        if data.has_classes:
            columns.append([str(data.classes[label]) for label in data.labels])
        return cls(
            data.name or "X", (*data.features, *data.targets), columns, range(1, len(data) + 1)
        )


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """A noun with its numbers, such as "lines 3 and 8"."""
    texts = {
        "line": ngettext("line {numbers}", "lines {numbers}", len(numbers)),
        "row": ngettext("row {numbers}", "rows {numbers}", len(numbers)),
        "sample": ngettext("sample {numbers}", "samples {numbers}", len(numbers)),
        "record": ngettext("record {numbers}", "records {numbers}", len(numbers)),
    }
    return texts[noun].format(numbers=listed(numbers, most=20))


def left_out_notice(names: Sequence[str], why: str) -> str:
    why = gettext(why)
    if len(names) == 1:
        return gettext("Left out column {names}: it {why}.").format(names=names[0], why=why)
    return gettext("Left out columns {names}: each of them {why}.").format(
        names=listed(names, most=20), why=why
    )


def write_csv(file: TextIO, names: Sequence[str], columns: Iterable[Sequence[str]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(cells.defuse, names))
    writer.writerows(zip(*map(_defused, columns), strict=True))


def _defused(column: Sequence[str]) -> Iterable[str]:
    if isinstance(column, NumberColumn):
        return column
    changed = {cell: safe for cell in set(column) if (safe := cells.defuse(cell)) != cell}
    return [changed.get(cell, cell) for cell in column] if changed else column
