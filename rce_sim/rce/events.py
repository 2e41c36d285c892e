"""An RCE network's events: create, shrink and connect; and for users' rules, grow and move."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats, Ints, table_of
from rce_sim.log.events import EventKind, EventLog, Lane

KINDS = (
    EventKind("create", 1.1, Lane.ABOVE, ("nearest", "distance", "radius", "line")),
    EventKind("shrink", 1.5, Lane.BELOW, ("rival", "distance", "old_radius", "radius", "line")),
    EventKind("connect", 0.8, Lane.MIDDLE, ("line",)),
    EventKind("grow", 1.5, Lane.ABOVE, ("distance", "old_radius", "radius", "line")),
    EventKind("move", 1.2, Lane.BELOW, ("center", "line")),
)
CREATE, SHRINK, CONNECT, GROW, MOVE = range(len(KINDS))


@dataclass(frozen=True)
class Event:
    """One change to the network, with its cause. `sample` and `neuron` are indexes, from 0."""

    kind: str  # "create", "shrink", "connect", "grow" or "move"
    pass_number: int  # from 1
    sample: int  # the sample being presented
    neuron: int
    radius: float  # after the event
    old_radius: float | None  # before it shrank or grew
    distance: float | None  # from the neuron's center to whatever set its radius
    rival: int | None  # the neuron that it shrank away from, where overlap is restricted
    nearest: int | None  # the sample of another class that set a new neuron's radius
    center: tuple[float, ...] | None = None  # after a move, in the user's units
    # Of the user's own rule. Two rules that do the same have equal events, on whatever lines.
    line: int | None = field(default=None, compare=False)


class Entry(NamedTuple):
    """One row of the log, as a learner or the file's reader writes it. -1 and NaN mean none."""

    kind: int  # its index into `KINDS`
    pass_number: int
    sample: int
    neuron: int
    radius: float  # after the event
    old_radius: float = np.nan
    distance: float = np.nan
    rival: int = -1
    nearest: int = -1
    line: int = -1


def entry_table(kind: int, sample: Ints | Floats, **columns: Floats | Ints | float) -> Floats:
    """Many entries of one kind as rows, from their fields by name. The pass is 1 unless named."""
    table = np.empty((len(sample), len(Entry._fields)))
    table[:] = Entry(kind, 1, 0, 0, 0.0)
    for name, values in {"sample": sample, **columns}.items():
        table[:, Entry._fields.index(name)] = values
    return table


class RceLog(EventLog[Event]):
    kinds = KINDS

    def __init__(
        self,
        entries: Iterable[Sequence[float]] | Floats,
        moved_to: Mapping[int, Floats] | None = None,
    ) -> None:
        """The fields of each `Entry` in turn, grouped in any way; and each move's new center."""
        if not isinstance(entries, np.ndarray):
            entries = table_of(entries, len(Entry._fields))
        table = entries.reshape(-1, len(Entry._fields))
        super().__init__(table[:, :-1])
        self.distance: Floats = self._columns[6]
        self.rival = self._whole_column(7)
        self.nearest = self._whole_column(8)
        self._lines: Ints = table[:, -1].astype(np.intp)
        self._moved_to = {index: tuple(c.tolist()) for index, c in (moved_to or {}).items()}

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, RceLog) and self._moved_to == other._moved_to
        return is_alike and super().__eq__(other)

    def __hash__(self) -> int:
        return len(self)

    @cached_property
    def moves(self) -> tuple[Ints, Floats]:
        """The events that move a neuron, and the centers that they give it."""
        return np.array(list(self._moved_to), np.intp), np.array(list(self._moved_to.values()))

    def radius_after(self, count: int, neuron: int) -> float:
        """One existing neuron's radius after `count` events, without folding them all."""
        own = self._events_by_neuron[neuron]
        return self.radius.item(own[own < count][-1])

    @cached_property
    def _events_by_neuron(self) -> list[Ints]:
        ends = np.bincount(self.neuron).cumsum()
        return np.split(self.neuron.argsort(kind="stable"), ends[:-1])

    def _event(self, index: int, row: list[float]) -> Event:
        kind, pass_number, sample, neuron, radius, old_radius, distance, rival, nearest = row
        line = self._lines.item(index)
        return Event(
            kind=KINDS[int(kind)].name,
            pass_number=int(pass_number),
            sample=int(sample),
            neuron=int(neuron),
            radius=radius,
            old_radius=old_radius if old_radius >= 0 else None,
            distance=distance if distance >= 0 else None,
            rival=int(rival) if rival >= 0 else None,
            nearest=int(nearest) if nearest >= 0 else None,
            center=self._moved_to.get(index),
            line=line if line >= 0 else None,
        )
