"""What can happen to a network, and the log that keeps it in columns."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple, TypeVar, overload

import numpy as np

from rce_sim.arrays import Floats, Ints, frozen

EventT = TypeVar("EventT")


class Kind(IntEnum):
    CREATE = 0
    SHRINK = 1
    CONNECT = 2
    SOLVE = 3
    MOVE = 4
    WIDTH = 5


KIND_NAMES = [kind.name.lower() for kind in Kind]


class Entry(NamedTuple):
    """One row of the log, as a learner or the file's reader writes it. -1 and NaN mean none."""

    kind: Kind
    pass_number: int
    sample: int
    neuron: int
    radius: float  # after the event; a Gaussian's is its spread
    old_radius: float = np.nan
    distance: float = np.nan
    rival: int = -1
    nearest: int = -1


class EventLog(Sequence[EventT]):
    """An immutable sequence of events. Each field of `Entry` is also an array over all of them."""

    kinds: ClassVar[tuple[Kind, ...]]  # that this family has

    def __init__(self, entries: Iterable[Sequence[float]]) -> None:
        """The fields of each `Entry` in turn, grouped in any way."""
        table = np.fromiter(chain.from_iterable(entries), np.float64)
        self._columns = frozen(table.reshape(-1, len(Entry._fields)).T)
        whole = frozen(self._columns[[0, 1, 2, 3, 7, 8]].astype(np.intp))
        self.kind: Ints = whole[0]
        self.pass_number: Ints = whole[1]
        self.sample: Ints = whole[2]
        self.neuron: Ints = whole[3]
        self.radius: Floats = self._columns[4]
        self.old_radius: Floats = self._columns[5]
        self.distance: Floats = self._columns[6]
        self.rival: Ints = whole[4]
        self.nearest: Ints = whole[5]

    @abstractmethod
    def _event(self, index: int, row: list[float]) -> EventT: ...

    def __len__(self) -> int:
        return len(self.kind)

    @overload
    def __getitem__(self, index: int) -> EventT: ...
    @overload
    def __getitem__(self, index: slice) -> list[EventT]: ...
    def __getitem__(self, index: int | slice) -> EventT | list[EventT]:
        indexes = range(len(self))
        if isinstance(index, slice):
            return list(map(self._event, indexes[index], self._columns.T[index].tolist()))
        return self._event(indexes[index], self._columns[:, index].tolist())

    def __iter__(self) -> Iterator[EventT]:
        for start in range(0, len(self), 4096):
            yield from self[start : start + 4096]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and np.array_equal(
            self._columns, other._columns, equal_nan=True
        )

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<EventLog of {len(self)} events>"

    @cached_property
    def created_at(self) -> Ints:
        """For each neuron, the index of the event that created it."""
        return np.flatnonzero(self.kind == Kind.CREATE)

    @cached_property
    def connected_at(self) -> Ints:
        """For each neuron, the index of the event that connected it; past the end if none did."""
        connects = np.flatnonzero(self.kind == Kind.CONNECT)
        at = np.full(len(self.created_at), len(self))
        at[self.neuron[connects]] = connects
        return at

    @cached_property
    def center_samples(self) -> Ints:
        """For each neuron, the sample that it was created on."""
        return self.sample[self.created_at]

    @cached_property
    def has_moves(self) -> bool:
        return bool((self.kind == Kind.MOVE).any())

    def neurons_after(self, count: int) -> int:
        return int(self.created_at.searchsorted(count))

    def radii_after(self, count: int) -> Floats:
        """The fold: where an index repeats, numpy keeps the last value, the newest radius."""
        radii = np.empty(self.neurons_after(count) + 1)  # the last takes the events of no neuron
        radii[self.neuron[:count]] = self.radius[:count]
        return radii[:-1]

    def life_of(self, neuron: int) -> list[int]:
        """The events that placed or sized a neuron."""
        events = np.flatnonzero((self.neuron == neuron) & (self.kind != Kind.CONNECT))
        return [int(index) for index in events]
