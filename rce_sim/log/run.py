"""A finished training: its samples, its settings and everything that happened."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.given import samples_given_for
from rce_sim.data.metric import Metric
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.language import gettext
from rce_sim.log.algorithm import Algorithm, Outcome
from rce_sim.log.events import EventLog
from rce_sim.log.family import Family, Setup
from rce_sim.log.network import Network
from rce_sim.log.parameters import Value, metric_of, shown_setting
from rce_sim.log.records import Record
from rce_sim.log.rule import Fault, Rule
from rce_sim.log.saving import save_run
from rce_sim.log.score import Answers, Score

UNTRAINED = "untrained"  # the `stop` of a run that stands in while the window trains


class Turns(NamedTuple):
    """A turn is what one sample, or one neuron, gets within a pass. It may change nothing."""

    of_events: Ints
    openings: Ints  # the first turn of each pass, and of the end
    are_samples: bool  # each pass gives every sample a turn, in order

    @classmethod
    def of_samples(cls, events: EventLog[object], samples: int, passes: int) -> "Turns":
        openings = np.arange(passes + 1) * samples
        return cls(openings[events.pass_number - 1] + events.sample, openings, are_samples=True)


@dataclass(frozen=True)
class Run(ABC):
    family: Family["Run"] = field(compare=False, repr=False)
    algorithm: str
    parameters: Mapping[str, Value] = field(hash=False)
    rule: Rule = field(repr=False)
    data: Dataset = field(repr=False)
    events: EventLog[object]
    passes: int
    stop: str
    fault: Fault | None = field(default=None, repr=False, kw_only=True)
    # The parameters that were worked out from the samples, not given; None if that is not known.
    derived: tuple[str, ...] | None = field(default=None, compare=False, repr=False, kw_only=True)
    # What trains it again after an edit; None if only its log is here. Nothing shown depends on it.
    learner: Algorithm | None = field(default=None, compare=False, repr=False, kw_only=True)
    # Its name in a comparison, if it was opened from a file to be compared with.
    file_name: str = field(default="", compare=False, repr=False, kw_only=True)

    @classmethod
    def of(cls, family: Family[Self], setup: Setup, outcome: Outcome) -> Self:
        return cls(cast(Family[Run], family), **setup._asdict(), **outcome._asdict())

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process needs no code."""
        return vars(self) | {"learner": None}

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        return self.family.picture(self)

    def save(self, path: PathLike) -> None:
        """Write the run as JSON Lines, whole or not at all, replacing any file at `path`."""
        header, events = self.family.records(self)
        if self.derived is not None:
            header["derived"] = self.derived
        setup = Setup(self.algorithm, self.parameters, self.rule, self.data, self.learner)
        end: Record = {"end": self.stop, "passes": self.passes, "events": len(self.events)}
        if self.fault:
            end["fault"] = {"message": self.fault.message, "line": self.fault.line}
        save_run(Path(path), self.family.name, setup, header, events, end)

    @cached_property
    def metric(self) -> Metric:
        """How it measures every distance."""
        return metric_of(self.parameters)

    def settings(self) -> dict[str, str]:
        """The algorithm, and each parameter that made a difference, such as "alpha 0.5"."""
        words = {"algorithm": self.algorithm}
        for name, value in self.parameters.items():
            if name not in self.rule.unused:
                words[name] = shown_setting(name, value)
        if self.data.scaling:
            words["standardize"] = gettext("standardized")
        return words

    def score(self, X: ArrayLike, y: ArrayLike) -> Score:
        """How the learned network does on the rows of `X`, whose true targets are `y`."""
        samples = samples_given_for(self.data, X, y)
        answers = self.network.answers_to(samples.measured)
        return Score.of(answers, samples, len(self.data.outputs))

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
    def scaled_centers_at(self, count: int) -> Floats:
        """The neurons' centers among `data.points`, after the first `count` events."""

    @property
    @abstractmethod
    def neuron_labels(self) -> Ints:
        """The class of each neuron, or -1 if it serves them all."""

    @abstractmethod
    def figures_at(self, count: int) -> dict[str, float]:
        """How well the network does on its own samples, by name. NaN is not known."""

    @property
    @abstractmethod
    def changes(self) -> Ints:
        """The counts of events after which it answers differently. Before the first, it cannot."""

    def last_change(self, count: int) -> int | None:
        """The fewest events after which it answers as after `count`. None before it answers."""
        done = int(self.changes.searchsorted(count, "right"))
        return self.changes.item(done - 1) if done else None

    @abstractmethod
    def answers_over_time(self, measured: Floats, counts: Ints) -> Iterator[Answers]:
        """As `network_at(count).answers_to(measured)` for rising counts, but far quicker."""

    @abstractmethod
    def missed_at(self, count: int) -> Bools:
        """The samples that are not classified correctly."""

    @property
    @abstractmethod
    def turns(self) -> Turns: ...
