"""Whether a table writes one and a half as 1.5 or as 1,5."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rce_sim.data import cells
from rce_sim.errors import InputError

Columns = Sequence[Sequence[str]]
Locate = Callable[[int], str]  # from a row's index to its place, such as "trees.csv, line 7"


def decimal_mark(columns: Columns, locate: Locate, comma_is_usual: bool = False) -> str:
    """The mark that most cells are sure of. Doubt is an error."""
    if not any(_numbers_with(",", columns)):
        return "."
    if not any(_numbers_with(".", columns)) and (
        comma_is_usual or "," in map(cells.decimal_mark, _numbers_with(",", columns))
    ):
        return ","
    counts = Counter(cell for column in columns for cell in column)
    votes: Counter[str | None] = Counter()
    for cell, count in counts.items():
        votes[cells.decimal_mark(cell)] += count
    mark, other = (",", ".") if votes[","] > votes["."] else (".", ",")
    # 1.234 beside 1,5 is a thousand, but not on the word of a cell that may be a typing slip.
    doubtful = {cell for cell in counts if other in cell and cells.reads_either_way(cell)}
    if doubtful and (votes[other] or 3 * votes[mark] < sum(counts[cell] for cell in doubtful)):
        row, cell = min(
            (row, cell) for column in columns for row, cell in enumerate(column) if cell in doubtful
        )
        raise InputError(
            f"{locate(row)}: the {'comma' if other == ',' else 'point'} in {cell} could mark "
            "decimals or thousands. Write decimal points and no thousands separators."
        )
    return mark


def _numbers_with(mark: str, columns: Columns) -> Iterator[str]:
    for column in columns:
        if mark in "".join(column):
            yield from (cell for cell in column if mark in cell and cells.looks_numeric(cell))
