"""RCE learning, sample by sample.

After D. L. Reilly, L. N. Cooper and C. Elbaum, "A neural model for category learning",
Biological Cybernetics 45 (1982).
"""

from collections.abc import Mapping
from itertools import count

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset
from rce_sim.learn.algorithm import Algorithm, Choice, Outcome, Progress, RuleLine
from rce_sim.learn.rce import ALPHA, RADIUS, shrunk
from rce_sim.learn.skip_ahead import SkipAhead
from rce_sim.log.events import Entry, EventLog, Kind
from rce_sim.log.geometry import distances
from rce_sim.log.run import Value

_GAP_SHARE = 1 - 2**-30  # keeps rounding from making two spheres touch


class _Learner:
    def __init__(self, data: Dataset, radius: float, alpha: float, overlap: str) -> None:
        self.data, self.radius, self.alpha, self.overlap = data, radius, alpha, overlap
        self.entries: list[Entry] = []
        self.skip_ahead = SkipAhead(data)
        self.center_samples: list[int] = []
        # No sample becomes a neuron twice, so these never need to grow.
        self.centers = np.empty(data.points.T.shape)
        self.radii = np.empty(len(data))
        self.labels = np.empty(len(data), np.intp)
        self.now = (0, 0)  # pass and sample

    def present(self, pass_number: int, sample: int) -> None:
        self.now = (pass_number, sample)
        neurons, label = len(self.center_samples), self.data.labels[sample]
        gaps = distances(self.centers[:, :neurons], self.data.points[sample, :, None])
        hit = False
        for neuron in (gaps <= self.radii[:neurons]).nonzero()[0].tolist():
            if self.labels[neuron] == label:
                hit = True
            elif (radius := shrunk(gaps.item(neuron), self.alpha)) < self.radii[neuron]:
                self._shrink(neuron, radius, gaps.item(neuron))
        if not hit:
            self._create(sample, gaps)

    def _create(self, sample: int, gaps: Floats) -> None:
        neuron = len(self.center_samples)
        self.center_samples.append(sample)
        self.centers[:, neuron] = self.data.points[sample]
        self.labels[neuron] = self.data.labels[sample]
        self.radii[neuron] = self.radius
        self.entries.append(Entry(Kind.CREATE, *self.now, neuron, self.radius))
        if self.overlap != "allow":
            self._resolve_overlap(neuron, gaps)
        self.skip_ahead.resize(sample, None, self.radii.item(neuron))
        self.entries.append(Entry(Kind.CONNECT, *self.now, neuron, self.radii.item(neuron)))

    def _resolve_overlap(self, new: int, gaps: Floats) -> None:
        """Each side is guaranteed half of the gap, and may use what the other leaves."""
        rivals = np.flatnonzero((self.labels[:new] != self.labels[new]) | (self.overlap == "none"))
        if not len(rivals):
            return
        room, radii = gaps[rivals] * _GAP_SHARE, self.radii[rivals]
        allowed = np.maximum(room / 2, room - radii)
        radius = min(self.radius, allowed.min().item())
        for index in np.flatnonzero((radii > room / 2) & (radii > room - radius)):
            rival = rivals.item(index)
            self._shrink(rival, room.item(index) - radius, gaps.item(rival), rival=new)
        if radius < self.radius:
            tightest = rivals.item(allowed.argmin())
            self._log_shrink(new, radius, gaps.item(tightest), rival=tightest)

    def _shrink(self, neuron: int, radius: float, distance: float, rival: int = -1) -> None:
        self.skip_ahead.resize(self.center_samples[neuron], self.radii.item(neuron), radius)
        self._log_shrink(neuron, radius, distance, rival)

    def _log_shrink(self, neuron: int, radius: float, distance: float, rival: int) -> None:
        old, self.radii[neuron] = self.radii.item(neuron), radius
        self.entries.append(Entry(Kind.SHRINK, *self.now, neuron, radius, old, distance, rival))


def _learn(data: Dataset, progress: Progress, radius: float, alpha: float, overlap: str) -> Outcome:
    learner = _Learner(data, radius, alpha, overlap)
    samples = len(data)
    for pass_number in count(1):
        events_before = len(learner.entries)
        sample = -1
        while (sample := learner.skip_ahead.next_due(sample + 1)) < samples:
            progress(pass_number, sample, len(learner.center_samples))
            learner.present(pass_number, sample)
        if len(learner.entries) == events_before:
            break
    return Outcome(EventLog.of(learner.entries), pass_number, "converged")


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    restricted = parameters.get("overlap", "allow") != "allow"
    return (
        RuleLine("repeat until a pass changes nothing", "done"),
        RuleLine("  for each sample x", "present"),
        RuleLine("    for each neuron with d ≤ r"),
        RuleLine("      same class:   hit", "hit"),
        RuleLine("      other class:  r = alpha × d", "shrink"),
        RuleLine("    no hit: create a neuron at x", "create"),
        *[RuleLine("            shrink what overlaps", "overlap")] * restricted,
        RuleLine("            connect it to its class", "connect"),
    )


NEURON_COMPARE = Algorithm(
    "neuron-compare",
    "Compares each sample with the neurons so far, pass after pass, until nothing changes.",
    (
        RADIUS,
        ALPHA,
        Choice(
            "overlap",
            "Which circles may overlap: any, only those of the same class, or none.",
            ("allow", "same-class", "none"),
        ),
    ),
    _rule,
    _learn,
)
