"""What an algorithm declares once. Flags, controls, validation and the rule pane read it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.log.events import EventLog
from rce_sim.log.run import Value

# Called now and then with (pass, samples presented in it, neurons). It may raise to cancel.
Progress = Callable[[int, int, int], None]


def progress_text(pass_number: int, sample: int, neurons: int) -> str:
    return f"Training pass {pass_number:,}, sample {sample + 1:,}, {neurons:,} neurons"


@dataclass(frozen=True)
class Number:
    name: str
    help: str
    default: Callable[[Dataset], float]
    low: float
    high: float
    is_length: bool = False  # in the data's units, and above `low` rather than from it
    applies: Callable[[Dataset], bool] = lambda _data: True

    def checked(self, value: object) -> float:
        """`value` as a float. Text may have a decimal comma."""
        try:
            if isinstance(value, bool) or not isinstance(value, str | Real):
                raise ValueError
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (ValueError, OverflowError):
            number = math.nan
        if not self.low <= number <= self.high or (self.is_length and number == self.low):
            span = "above {:g}, up to {:g}" if self.is_length else "from {:g} to {:g}"
            allowed = span.format(self.low, self.high)
            raise InputError(f"{self.name} must be a number {allowed}, not {value}.")
        return number + 0  # no negative zero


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


class RuleLine(NamedTuple):
    """A line of pseudocode. It is lit during `step`: see `playback.animation`."""

    text: str
    step: str = ""


class Outcome(NamedTuple):
    events: EventLog
    passes: int
    stop: str


@dataclass(frozen=True)
class Algorithm:
    name: str
    help: str
    parameters: tuple[Parameter, ...]
    rule: Callable[[Mapping[str, Value]], tuple[RuleLine, ...]]
    learn: Callable[..., Outcome]  # (data, progress, **parameters)

    def idle(self, data: Dataset) -> set[str]:
        """The parameters that have no effect on these samples."""
        return {p.name for p in self.parameters if isinstance(p, Number) and not p.applies(data)}

    def check(self, given: Mapping[str, object]) -> dict[str, Value]:
        known = {parameter.name: parameter for parameter in self.parameters}
        for name in given.keys() - known.keys():
            raise InputError(f"{self.name} does not use {name}. It takes {', '.join(known)}.")
        return {name: known[name].checked(value) for name, value in given.items()}

    def settings(self, data: Dataset, given: Mapping[str, object]) -> dict[str, Value]:
        """Every parameter's value: as given, or its default for this data."""
        checked = self.check(given)
        return {
            p.name: checked[p.name] if p.name in checked else p.default(data)
            for p in self.parameters
        }
