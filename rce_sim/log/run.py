"""A finished training: its samples, its settings and everything that happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.log.events import EventLog
from rce_sim.log.network import Network, Score
from rce_sim.log.runfile import read_run, write_run
from rce_sim.log.tally import Tally
from rce_sim.numerals import exact

Value = float | str


@dataclass(frozen=True)
class Run:
    algorithm: str
    parameters: Mapping[str, Value] = field(hash=False)
    data: Dataset = field(repr=False)
    events: EventLog
    passes: int
    stop: str

    @classmethod
    def load(cls, path: PathLike) -> "Run":
        """Open a saved run. Its events are folded as stored; nothing is trained again."""
        return cls(*read_run(Path(path)))

    def save(self, path: PathLike) -> None:
        """Write the run as JSON Lines, whole or not at all, replacing any file at `path`."""
        parts = (self.algorithm, self.parameters, self.data, self.events, self.passes, self.stop)
        write_run(Path(path), *parts)

    def settings(self) -> dict[str, str]:
        """The algorithm and each parameter in words, such as "alpha 0.5"."""
        return {"algorithm": self.algorithm} | {
            name: f"{name} {value if isinstance(value, str) else exact(value)}"
            for name, value in self.parameters.items()
        }

    def network_at(self, count: int) -> Network:
        """The network after the first `count` events."""
        if not 0 <= count <= len(self.events):
            raise InputError(f"The run has {len(self.events)} events, so {count} is out of range.")
        return Network.fold(self.data, self.events, count)

    @cached_property
    def network(self) -> Network:
        """The learned network."""
        return self.network_at(len(self.events))

    @cached_property
    def score(self) -> Score:
        """How the learned network classifies its own samples."""
        return self.score_at(len(self.events))

    def score_at(self, count: int) -> Score:
        return Score.of(self.tally.answers_at(count), self.data.labels)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.data, self.events)
