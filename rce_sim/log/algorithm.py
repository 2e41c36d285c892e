"""What an algorithm declares once. Flags, controls, validation and the rule pane read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rce_sim.data.dataset import LIMITS, Dataset
from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.log.events import EventLog
from rce_sim.log.parameters import DISTANCE, Choice, Number, Parameter, Value, spelled
from rce_sim.log.rule import Fault, Rule, RuleLine

# Called now and then with (pass, samples presented in it, neurons). It may raise to cancel.
Progress = Callable[[int, int, int], None]


def no_progress(_pass_number: int, _sample: int, _neurons: int) -> None:
    pass


def progress_text(pass_number: int, sample: int, neurons: int) -> str:
    text = gettext("Training pass {number:,}, sample {sample:,}, {neurons:,} neurons")
    return text.format(number=pass_number, sample=sample + 1, neurons=neurons)


class Outcome(NamedTuple):
    events: EventLog[object]
    passes: int
    stop: str
    fault: Fault | None = None


@dataclass(frozen=True)
class Algorithm:
    name: str
    family: str
    help: str
    parameters: tuple[Parameter, ...]
    rule: Callable[[Mapping[str, Value]], tuple[RuleLine, ...]]
    learn: Callable[..., Outcome]  # (data, progress, **parameters)
    needs_classes: bool = False
    most_samples: int = LIMITS["samples"]
    # Why some settings, each of them valid, do not go together; nothing if they do.
    conflict: Callable[[Mapping[str, Value]], str] = lambda _settings: ""
    # By name, why it does not take a parameter that others of its family do.
    refusals: Mapping[str, str] = field(default_factory=dict, hash=False)

    def objection(self, data: Dataset) -> str:
        """Why it cannot learn from these samples, if it cannot."""
        if self.needs_classes and not data.has_classes:
            return gettext("{name} needs classes, and {target} is a number. Try newrb.").format(
                name=self.name, target=data.targets[0]
            )
        if len(data) > self.most_samples:
            return gettext(
                "{name} takes up to {most_samples:,} samples, since its cost grows "
                "with their square, and there are {count:,}. Use the algorithm "
                "kmeans."
            ).format(name=self.name, most_samples=self.most_samples, count=len(data))
        return ""

    def idle(self, data: Dataset) -> set[str]:
        """The parameters that have no effect on these samples."""
        return {p.name for p in self.parameters if isinstance(p, Number) and not p.applies(data)}

    def rule_for(self, data: Dataset, settings: Mapping[str, Value]) -> Rule:
        choices = [p for p in self.parameters if isinstance(p, Choice)]
        implied = tuple(p.name for p in choices if settings.get(p.name) == p.implied)
        return Rule(self.rule(settings), tuple(sorted(self.idle(data))), implied)

    def check(self, given: Mapping[str, object]) -> dict[str, Value]:
        known = {parameter.name: parameter for parameter in self.parameters}
        if DISTANCE.name not in known and given.get(DISTANCE.name) == DISTANCE.implied:
            given = {name: value for name, value in given.items() if name != DISTANCE.name}
        for name in sorted(given.keys() - known.keys()):
            if name in self.refusals:
                raise InputError(
                    f"{self.name} does not use {spelled(name)}: {self.refusals[name]}."
                )
            takes = ", ".join(map(spelled, known))
            raise InputError(f"{self.name} does not use {spelled(name)}. It takes {takes}.")
        return {name: known[name].checked(value) for name, value in given.items()}

    def settings(self, data: Dataset, given: Mapping[str, object]) -> dict[str, Value]:
        """Each parameter's value: as given, or its default for this data, if it has one."""
        checked = self.check(given)
        choices = [p for p in self.parameters if isinstance(p, Choice)]
        chosen = {p.name: checked.get(p.name, p.default(data)) for p in choices}

        def value_of(parameter: Parameter) -> Value | None:
            if isinstance(parameter, Choice):
                return chosen[parameter.name]
            if parameter.name in checked:
                return checked[parameter.name]
            followed = {name: chosen[name] for name in parameter.follows if name in chosen}
            return parameter.default(data, **followed)

        values = {p.name: value_of(p) for p in self.parameters}
        settings = {name: value for name, value in values.items() if value is not None}
        if conflict := self.conflict(settings):
            raise InputError(conflict)
        return settings
