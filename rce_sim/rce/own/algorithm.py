"""Makes an `Algorithm` of the user's function or file. Its keyword defaults are the parameters."""

import re
import sys
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.data.metric import Metric
from rce_sim.language import gettext_noop
from rce_sim.log.algorithm import Algorithm, Outcome, Progress, no_progress
from rce_sim.log.folders import without_folders
from rce_sim.log.parameters import DISTANCE, Choice, Number, Parameter, Value
from rce_sim.log.rule import PRESENT, Rule, RuleLine, line_step
from rce_sim.rce.learners.common import ALPHA, ANY_RULE, RADIUS
from rce_sim.rce.own import program
from rce_sim.rce.own.process import RuleProcesses
from rce_sim.rce.own.program import Default, Function, Listing, Program, RuleFile

_HELP = gettext_noop("Your own rule.")
_PARAMETER_HELP = gettext_noop("A keyword of your own rule.")
_LOOP = re.compile(r"\bin \w+\.(presentations\(|samples\b)")


@dataclass(frozen=True, kw_only=True)
class OwnAlgorithm(Algorithm):
    program: Program
    listing: Listing
    processes: RuleProcesses | None  # None runs it in this one

    @property
    def file(self) -> RuleFile | None:
        return self.program if isinstance(self.program, RuleFile) else None

    def rule_for(self, data: Dataset, settings: Mapping[str, Value]) -> Rule:
        first_line = self.listing.first_line if self.listing.lines else 0
        return super().rule_for(data, settings)._replace(first_line=first_line)

    def in_own_process(self) -> "OwnAlgorithm":
        """For the window, which has to be able to stop it."""
        if self.processes:
            return self
        return _algorithm(self.name, self.program, self.listing, RuleProcesses(sys.path))


def from_function(function: Function) -> OwnAlgorithm:
    """It runs in this process, where a debugger can follow it."""
    name = getattr(function, "__name__", "learn")
    return _algorithm(name, function, program.describe(function), None)


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(".py")


def from_file(
    path: Path, progress: Progress = no_progress, replacing: OwnAlgorithm | None = None
) -> OwnAlgorithm:
    """This runs the file's code, so call it only for a file that the user has named."""
    if replacing and replacing.processes:
        replacing.processes.end_idle()  # undo keeps every version, but need not keep its process
    file = program.read_rule_file(path)
    processes = RuleProcesses([str(file.path.parent)])
    listing = processes.call(partial(_describe, file), progress)
    return _algorithm(path.name, file, listing, processes)


def _describe(file: RuleFile, _progress: Progress) -> Listing:
    return program.describe(file)


def _algorithm(
    name: str, code: Program, listing: Listing, processes: RuleProcesses | None
) -> OwnAlgorithm:
    def learn(data: Dataset, progress: Progress, /, distance: str, **settings: Value) -> Outcome:
        values = {key: _as_python(value, listing.defaults[key]) for key, value in settings.items()}
        task: Callable[[Progress], Outcome] = partial(
            program.run, code, data, Metric(distance), values
        )
        return processes.call(task, progress) if processes else task(progress)

    lines = _rule_lines(listing) if listing.lines else ANY_RULE.lines
    usable = {key: value for key, value in listing.defaults.items() if _can_be_set(value)}
    usable.pop(DISTANCE.name, None)  # that option is ours, so such a keyword keeps its default
    keywords = [_parameter(key, value) for key, value in usable.items()]
    return OwnAlgorithm(
        name=name,
        family="rce",
        help=_HELP,
        parameters=(*keywords, DISTANCE),
        rule=lambda _parameters: lines,
        learn=learn,
        needs_classes=True,
        program=code,
        listing=listing,
        processes=processes,
    )


def _rule_lines(listing: Listing) -> tuple[RuleLine, ...]:
    """The loop over the samples is lit between events, and every other line by its own."""
    texts = textwrap.dedent("\n".join(listing.lines).expandtabs(4)).split("\n")
    loops = [index for index, text in enumerate(texts) if _LOOP.search(text)]
    presenting = [index for index in loops if "presentations" in texts[index]] or loops
    lines = []
    for index, text in enumerate(texts):
        step = PRESENT if index in presenting[:1] else line_step(listing.first_line + index)
        lines.append(RuleLine(without_folders(text), step))
    return tuple(lines)


def _can_be_set(default: Default) -> bool:
    """A default such as infinity stays as it is."""
    return isinstance(default, str) or abs(default) <= LARGEST_VALUE


def _parameter(name: str, default: Default) -> Parameter:
    if isinstance(default, bool):
        return Choice(name, _PARAMETER_HELP, ("true", "false") if default else ("false", "true"))
    if isinstance(default, str):
        return Choice(name, _PARAMETER_HELP, (default,), is_open=True)
    value = default
    # These two mean what they mean in our rules, so a comparison gives both sides the same.
    if name == RADIUS.name and value > 0:
        return replace(RADIUS, default=lambda _data, **_choices: float(value), like=RADIUS)
    if name == ALPHA.name and 0 <= value <= 1:
        return replace(ALPHA, default=lambda _data: float(value), like=ALPHA)
    is_whole = isinstance(value, int)
    size = abs(value) or 1
    reach = (1, 10 * size) if is_whole else (size / 20, size * 5)
    return Number(
        name,
        _PARAMETER_HELP,
        lambda _data: value,
        low=-LARGEST_VALUE,
        high=LARGEST_VALUE,
        whole=is_whole,
        reach=lambda _data: reach,
    )


def _as_python(value: Value, default: Default) -> Default:
    return value == "true" if isinstance(default, bool) else value
