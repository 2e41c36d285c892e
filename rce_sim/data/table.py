"""Named columns of cells, whatever they were read from; and the way back to a file."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TextIO

import numpy as np

from rce_sim.arrays import Bools, Floats
from rce_sim.data import cells
from rce_sim.data.dataset import Dataset
from rce_sim.numerals import exact, listed

CLASS_HEADERS = ("class", "label", "target", "category", "species")


@dataclass(frozen=True)
class Table:
    source: str
    names: tuple[str, ...]
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    has_header: bool = True
    decimal: str = "."
    target: int | None = None  # the column that the source declares as its output
    nominal: frozenset[int] = frozenset()  # columns declared to hold names, even if 1, 2 and 3
    line_noun: str = "line"  # what `lines` counts: a sheet has rows, and JSON has records
    blank_lines: tuple[int, ...] = ()  # rows among the others whose cells are all empty
    notices: tuple[str, ...] = ()  # what the reader chose or passed over
    _numbers: dict[int, Floats] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def unique_names(self) -> tuple[str, ...]:
        """What the columns are called once they are in use: none is blank, and no two are equal."""
        counts = Counter(self.names)
        return tuple(
            f"x{number}" if not name else name if counts[name] == 1 else f"{name} ({number})"
            for number, name in enumerate(self.names, 1)
        )

    def numbers(self, column: int) -> Floats:
        """A column's values, with NaN where a cell holds no usable number."""
        if column not in self._numbers:
            self._numbers[column] = cells.numbers(self.columns[column], self.decimal)
        return self._numbers[column]

    def places_of(self, rows: Bools) -> str:
        """Such as "lines 3 and 8"."""
        lines = [self.lines[row] for row in np.flatnonzero(rows).tolist()]
        return f"{self.line_noun}{'s' * (len(lines) > 1)} {listed(lines, most=20)}"

    @classmethod
    def of(cls, data: Dataset) -> Self:
        numbers = data.measured if data.values is None else np.hstack([data.measured, data.values])
        columns = [[exact(value) for value in column] for column in numbers.T.tolist()]
        if data.has_classes:
            columns.append([str(data.classes[label]) for label in data.labels])
        return cls(
            data.name or "X", (*data.features, *data.targets), columns, range(1, len(data) + 1)
        )


def write_csv(file: TextIO, names: Sequence[str], columns: Iterable[Sequence[str]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(cells.defuse, names))
    writer.writerows(zip(*(map(cells.defuse, column) for column in columns), strict=True))
