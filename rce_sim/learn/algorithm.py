"""What an algorithm declares once. Flags, controls, validation and the rule pane read it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, NamedTuple

from rce_sim.data.dataset import LIMITS, Dataset
from rce_sim.errors import InputError
from rce_sim.log.events import EventLog
from rce_sim.log.run import Run, Value

# Called now and then with (pass, samples presented in it, neurons). It may raise to cancel.
Progress = Callable[[int, int, int], None]


def progress_text(pass_number: int, sample: int, neurons: int) -> str:
    return f"Training pass {pass_number:,}, sample {sample + 1:,}, {neurons:,} neurons"


def spelled(parameter: str) -> str:
    """As on the command line."""
    return parameter.replace("_", "-")


def automatic(_data: Dataset) -> None:
    """The default of a parameter that the algorithm does without."""


def around(
    default: Callable[[Dataset], float], widest: float = 5
) -> Callable[[Dataset], tuple[float, float]]:
    """The reach of a length's slider."""
    return lambda data: ((usual := default(data)) / 20, usual * widest)


@dataclass(frozen=True)
class Number:
    name: str
    help: str
    default: Callable[[Dataset], float | None]  # None leaves it to the algorithm
    low: float
    high: float
    is_length: bool = False  # in the data's units, and above `low` rather than from it
    applies: Callable[[Dataset], bool] = lambda _data: True
    whole: bool = False
    # The ends of a logarithmic slider, if its values depend on the samples. Such a value is not
    # carried over to other samples.
    reach: Callable[[Dataset], tuple[float, float]] | None = None

    def checked(self, value: object) -> float:
        """`value` as a number. Text may have a decimal comma."""
        try:
            if isinstance(value, bool) or not isinstance(value, str | Real):
                raise ValueError
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (ValueError, OverflowError):
            number = math.nan
        in_range = self.low <= number <= self.high and not (self.is_length and number == self.low)
        if not in_range or (self.whole and number % 1):
            span = "above {:g}, up to {:g}" if self.is_length else "from {:g} to {:g}"
            allowed = f"{'whole ' * self.whole}number {span.format(self.low, self.high)}"
            raise InputError(f"{spelled(self.name)} must be a {allowed}, not {value}.")
        return int(number) if self.whole else number + 0  # no negative zero


@dataclass(frozen=True)
class Choice:
    name: str
    help: str
    options: tuple[str, ...]

    def default(self, _data: Dataset) -> str:
        return self.options[0]

    def checked(self, value: object) -> str:
        if value not in self.options:
            raise InputError(f"{self.name} must be one of {', '.join(self.options)}, not {value}.")
        return str(value)


Parameter = Number | Choice


# An event's kind, or: a sample is presented, measured, tested by a probe or is a hit; a shrink is
# for an overlap; the bias alone is solved; training is done.
Step = Literal[
    "create", "shrink", "connect", "solve", "move", "width",
    "present", "measure", "test", "hit", "overlap", "bias", "done",
]  # fmt: skip


class Narration(NamedTuple):
    """What an RBF algorithm's captions say beyond its events."""

    stops: Mapping[str, str] = {}  # for each `Outcome.stop`
    solving: str = "The output weights are set"
    # Why the sample of a create event was picked, as in "Sample 3 [has the largest error]".
    picking: Callable[[Any, int], str] | None = None


class RuleLine(NamedTuple):
    """A line of pseudocode, which is lit during `step`."""

    text: str
    step: Step


class Outcome(NamedTuple):
    events: EventLog[Any]
    passes: int
    stop: str


@dataclass(frozen=True)
class Algorithm:
    name: str
    family: type[Run]
    help: str
    parameters: tuple[Parameter, ...]
    rule: Callable[[Mapping[str, Value]], tuple[RuleLine, ...]]
    learn: Callable[..., Outcome]  # (data, progress, **parameters)
    narration: Narration = Narration()  # noqa: RUF009  (immutable)
    needs_classes: bool = False
    most_samples: int = LIMITS["samples"]

    def objection(self, data: Dataset) -> str:
        """Why it cannot learn from these samples, if it cannot."""
        if self.needs_classes and not data.has_classes:
            return f"{self.name} needs classes, and {data.targets[0]} is a number. Try newrb."
        if len(data) > self.most_samples:
            return (
                f"{self.name} takes up to {self.most_samples:,} samples, since its cost grows with "
                f"their square, and there are {len(data):,}. Use the algorithm kmeans."
            )
        return ""

    def idle(self, data: Dataset) -> set[str]:
        """The parameters that have no effect on these samples."""
        return {p.name for p in self.parameters if isinstance(p, Number) and not p.applies(data)}

    def check(self, given: Mapping[str, object]) -> dict[str, Value]:
        known = {parameter.name: parameter for parameter in self.parameters}
        for name in given.keys() - known.keys():
            takes = ", ".join(map(spelled, known))
            raise InputError(f"{self.name} does not use {spelled(name)}. It takes {takes}.")
        return {name: known[name].checked(value) for name, value in given.items()}

    def settings(self, data: Dataset, given: Mapping[str, object]) -> dict[str, Value]:
        """Each parameter's value: as given, or its default for this data, if it has one."""
        checked = self.check(given)
        values = {
            p.name: checked[p.name] if p.name in checked else p.default(data)
            for p in self.parameters
        }
        return {name: value for name, value in values.items() if value is not None}
