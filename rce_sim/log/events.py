"""What can happen to an RCE network, and the log that keeps it in columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.arrays import Floats, Ints, frozen


class Kind(IntEnum):
    CREATE = 0
    SHRINK = 1
    CONNECT = 2


class Entry(NamedTuple):
    """One row of the log, as a learner or the file's reader writes it. -1 and NaN mean none."""

    kind: Kind
    pass_number: int
    sample: int
    neuron: int
    radius: float
    old_radius: float = np.nan
    distance: float = np.nan
    rival: int = -1
    nearest: int = -1


@dataclass(frozen=True)
class Event:
    """One change to the network, with its cause. `sample` and `neuron` are indexes, from 0."""

    kind: str  # "create", "shrink" or "connect"
    pass_number: int  # from 1
    sample: int  # the sample being presented
    neuron: int
    radius: float  # after the event
    old_radius: float | None  # before a shrink
    distance: float | None  # from the neuron's center to whatever set its radius
    rival: int | None  # the neuron that it shrank away from, where overlap is restricted
    nearest: int | None  # the sample of another class that set a new neuron's radius


class EventLog(Sequence[Event]):
    """An immutable sequence of events. Each field of `Entry` is also an array over all of them."""

    def __init__(self, table: ArrayLike) -> None:
        self._columns = frozen(np.asarray(table, np.float64).reshape(-1, len(Entry._fields)).T)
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

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        return cls(np.fromiter(chain.from_iterable(entries), np.float64))

    def __len__(self) -> int:
        return len(self.kind)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [_event(*row) for row in self._columns.T[index].tolist()]
        return _event(*self._columns[:, index].tolist())

    def __iter__(self) -> Iterator[Event]:
        for start in range(0, len(self), 4096):
            yield from self[start : start + 4096]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EventLog) and np.array_equal(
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
        """For each neuron, the sample that it sits on."""
        return self.sample[self.created_at]

    def neurons_after(self, count: int) -> int:
        return int(self.created_at.searchsorted(count))

    def radii_after(self, count: int) -> Floats:
        """The fold: where an index repeats, numpy keeps the last value, the newest radius."""
        radii = np.empty(self.neurons_after(count))
        radii[self.neuron[:count]] = self.radius[:count]
        return radii


def _event(*row: float) -> Event:
    kind, pass_number, sample, neuron, radius, old_radius, distance, rival, nearest = row
    return Event(
        _KIND_NAMES[int(kind)],
        int(pass_number),
        int(sample),
        int(neuron),
        radius,
        old_radius if old_radius >= 0 else None,
        distance if distance >= 0 else None,
        int(rival) if rival >= 0 else None,
        int(nearest) if nearest >= 0 else None,
    )


_KIND_NAMES = [kind.name.lower() for kind in Kind]
