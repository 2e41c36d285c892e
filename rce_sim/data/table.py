"""Named columns of cells, whatever they were read from; and the way back to a file."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TextIO

from rce_sim.data import cells
from rce_sim.data.dataset import Dataset
from rce_sim.numerals import exact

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
    notices: tuple[str, ...] = ()  # what the reader chose or passed over

    @classmethod
    def of(cls, data: Dataset) -> Self:
        columns = [[exact(value) for value in column] for column in data.points.T.tolist()]
        columns.append([str(data.classes[label]) for label in data.labels])
        return cls(
            data.name or "X", (*data.features, data.target), columns, range(1, len(data) + 1)
        )


def write_csv(file: TextIO, names: Sequence[str], columns: Iterable[Sequence[str]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(cells.defuse, names))
    writer.writerows(zip(*(map(cells.defuse, column) for column in columns), strict=True))
