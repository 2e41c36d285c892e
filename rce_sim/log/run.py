"""A finished training: its samples, its settings and everything that happened."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.log.events import EventLog
from rce_sim.log.network import Network
from rce_sim.numerals import exact

Value = float | str


@dataclass(frozen=True)
class Run(ABC):
    family: ClassVar[str]
    presents_samples: ClassVar[bool] = False  # each pass gives every sample a turn, in order
    has_smooth_outputs: ClassVar[bool] = False  # which can be drawn as a curve or a map
    has_error_chart: ClassVar[bool] = False

    algorithm: str
    parameters: Mapping[str, Value] = field(hash=False)
    data: Dataset = field(repr=False)
    events: EventLog[Any]
    passes: int
    stop: str

    @staticmethod
    def load(path: PathLike) -> "Run":
        """Open a saved run. Its events are folded as stored; nothing is trained again."""
        from rce_sim.log.runfile import read_run  # which knows every family's kind of run

        return read_run(Path(path))

    @staticmethod
    @abstractmethod
    def no_events() -> EventLog[Any]: ...

    def save(self, path: PathLike) -> None:
        """Write the run as JSON Lines, whole or not at all, replacing any file at `path`."""
        from rce_sim.log.runfile import write_run

        write_run(Path(path), self)

    def settings(self) -> dict[str, str]:
        """The algorithm and each parameter in words, such as "alpha 0.5"."""
        words = {
            name: f"{name.replace('_', '-')} {value if isinstance(value, str) else exact(value)}"
            for name, value in self.parameters.items()
        }
        scaled = {"standardize": "standardized"} if self.data.scaling else {}
        return {"algorithm": self.algorithm} | words | scaled

    def _checked(self, count: int) -> int:
        if not 0 <= count <= len(self.events):
            raise InputError(f"The run has {len(self.events)} events, so {count} is out of range.")
        return count

    @abstractmethod
    def network_at(self, count: int) -> Network:
        """The network after the first `count` events."""

    @cached_property
    def network(self) -> Network:
        """The learned network."""
        return self.network_at(len(self.events))

    @abstractmethod
    def places_at(self, count: int) -> Floats:
        """The neurons' centers among `data.points`, after the first `count` events."""

    @property
    @abstractmethod
    def neuron_labels(self) -> Ints:
        """The class of each neuron, or -1 if it serves them all."""

    @abstractmethod
    def figures_at(self, count: int) -> dict[str, float]:
        """How well the network does on its own samples, by name. NaN is not known."""

    @abstractmethod
    def missed_at(self, count: int) -> Bools:
        """The samples that are not classified correctly."""

    @property
    @abstractmethod
    def turns(self) -> tuple[Ints, Ints]:
        """The turn of each event, and the first turn of each pass and of the end.

        A turn is what one sample, or one neuron, gets within a pass. It may change nothing.
        """
