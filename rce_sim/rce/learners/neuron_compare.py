"""RCE learning, sample by sample.

After D. L. Reilly, L. N. Cooper and C. Elbaum, "A neural model for category learning",
Biological Cybernetics 45 (1982).
"""

from collections.abc import Mapping
from contextlib import nullcontext
from itertools import chain, count

import numpy as np

from rce_sim.arrays import one_thread, table_of
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import FEW_FEATURES
from rce_sim.data.metric import Metric
from rce_sim.language import gettext_noop
from rce_sim.log.algorithm import Algorithm, Outcome, Progress
from rce_sim.log.parameters import DISTANCE, Choice, Value
from rce_sim.log.rule import RuleLine
from rce_sim.rce.events import CONNECT, CREATE, SHRINK, RceLog, entry_table
from rce_sim.rce.learners.apart import ApartLearner
from rce_sim.rce.learners.common import ALPHA, RADIUS
from rce_sim.rce.learners.skip_ahead import Shrink, SkipAhead


class _Learner:
    """Where neurons may overlap, each one's whole life is known as soon as it is created."""

    def __init__(self, data: Dataset, radius: float, alpha: float, metric: Metric) -> None:
        self.skip_ahead = SkipAhead(data, alpha, metric)
        self.neurons = 0
        self._radius = radius
        self._births: list[tuple[int, int]] = []  # each neuron's pass and sample
        self._lives: list[list[Shrink]] = []
        self._last_change = 0  # a pass

    def present(self, pass_number: int, sample: int) -> None:
        """No neuron of its class covers the sample, so it gets one."""
        shrinks = self.skip_ahead.foresee(sample, self._radius, sample)
        self.neurons += 1
        self._births.append((pass_number, sample))
        self._lives.append(shrinks)
        shrinks_in_next_pass = shrinks and shrinks[-1][0] < sample
        last_change = pass_number + 1 if shrinks_in_next_pass else pass_number
        self._last_change = max(self._last_change, last_change)

    def end_pass(self, pass_number: int) -> bool:
        """Returns whether the pass has changed anything."""
        return self._last_change >= pass_number

    def log(self) -> RceLog:
        passes, centers = table_of(self._births, 2).T.astype(np.intp)
        neurons = np.arange(self.neurons)
        born = {"pass_number": passes, "neuron": neurons, "radius": self._radius}
        creates = entry_table(CREATE, centers, **born)
        connects = entry_table(CONNECT, centers, **born)

        owners = neurons.repeat([len(life) for life in self._lives])
        samples, old_radii, radii, gaps = table_of(chain.from_iterable(self._lives), 4).T
        shrinks = entry_table(
            SHRINK,
            samples,
            pass_number=np.where(samples > centers[owners], passes[owners], passes[owners] + 1),
            neuron=owners,
            radius=radii,
            old_radius=old_radii,
            distance=gaps,
        )
        # On one turn, shrinks go from the oldest neuron on, and the newest is created after them.
        table = np.concatenate([shrinks, creates, connects])
        _, in_pass, by_sample = table.T[:3]
        turns = in_pass * (by_sample.max(initial=0) + 1) + by_sample
        return RceLog(table[turns.argsort(kind="stable")])


def _learn(
    data: Dataset, progress: Progress, radius: float, alpha: float, overlap: str, distance: str
) -> Outcome:
    metric = Metric(distance)
    with one_thread() if len(data.features) > FEW_FEATURES else nullcontext():
        if overlap == "allow":
            return _present_all(_Learner(data, radius, alpha, metric), len(data), progress)
        return _present_all(ApartLearner(data, radius, alpha, overlap, metric), len(data), progress)


def _present_all(learner: _Learner | ApartLearner, samples: int, progress: Progress) -> Outcome:
    for pass_number in count(1):
        sample = learner.skip_ahead.next_uncovered(0)
        while sample < samples:
            progress(pass_number, sample, learner.neurons)
            learner.present(pass_number, sample)
            sample = learner.skip_ahead.next_uncovered(sample + 1)
        if not learner.end_pass(pass_number):
            break
    return Outcome(learner.log(), pass_number, "converged")


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    lines = (
        RuleLine(gettext_noop("repeat until a pass changes nothing"), "done"),
        RuleLine(gettext_noop("  for each sample x"), "present"),
        RuleLine(gettext_noop("    for each neuron with d ≤ r"), "test"),
        RuleLine(gettext_noop("      same class:   hit"), "hit"),
        RuleLine(gettext_noop("      other class:  r = alpha × d"), "shrink"),
        RuleLine(gettext_noop("    no hit: create a neuron at x"), "create"),
        RuleLine(gettext_noop("            shrink what overlaps"), "overlap"),
        RuleLine(gettext_noop("            connect it to its class"), "connect"),
    )
    if parameters.get("overlap", "allow") == "allow":
        return tuple(line for line in lines if line.step != "overlap")
    return lines


NEURON_COMPARE = Algorithm(
    "neuron-compare",
    "rce",
    gettext_noop(
        "Compares each sample with the neurons so far, pass after pass, until nothing changes."
    ),
    (
        RADIUS,
        ALPHA,
        Choice(
            "overlap",
            gettext_noop("Which neurons may overlap: any, only those of the same class, or none."),
            ("allow", "same-class", "none"),
            implied="allow",
        ),
        DISTANCE,
    ),
    _rule,
    _learn,
    needs_classes=True,
)
