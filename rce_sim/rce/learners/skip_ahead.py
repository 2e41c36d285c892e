"""Looks ahead for each neuron, so that the samples which change nothing are never presented.

Which samples shrink a neuron depends only on that neuron and on the order of the samples, and one
round through them leaves none of another class inside it. So its shrinks are known as soon as it
has a radius, and with them the samples that it will cover when their turn comes.
"""

import numpy as np

from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import FEW_FEATURES, firing_limit, within
from rce_sim.data.lookout import Lookout
from rce_sim.data.metric import Metric
from rce_sim.rce.learners.common import shrunk
from rce_sim.rce.learners.finders import Meetings, finder_for

# The sample that causes it, the old and the new radius, and the distance. Bare tuples are quickest.
Shrink = tuple[int, float, float, float]


class SkipAhead:
    def __init__(self, data: Dataset, alpha: float, metric: Metric) -> None:
        self._alpha, self._labels = alpha, data.labels
        self.lookout = Lookout(data, metric) if len(data.features) > FEW_FEATURES else None
        self._finder = finder_for(data, metric, self.lookout)
        # Known to lie in a sphere of their own class: at their next turn, and at all later ones.
        self._covered_next = np.zeros(len(data) + 1, bool)  # the extra one ends each pass
        self._covered_always = np.zeros(len(data) + 1, bool)

    def next_uncovered(self, start: int) -> int:
        """The first sample from `start` on that may need a neuron, or the number of samples."""
        found = start + int(self._covered_next[start:].argmin())
        self._covered_next[start:found] = self._covered_always[start:found]
        if self.lookout:
            self.lookout.expect(found, self._covered_next)
        return found

    def cover(self, sample: int) -> None:
        """Note that a sample lies in a sphere of its class that will shrink no more."""
        self._covered_next[sample] = self._covered_always[sample] = True

    def forget(self, center: int, radius: float) -> None:
        """Withdraw what was foreseen for the sphere on sample `center`."""
        samples = self._finder.in_reach(center, radius)
        samples = samples[self._labels[samples] == self._labels[center]]
        self._covered_next[samples] = self._covered_always[samples] = False

    def foresee(self, center: int, radius: float, now: int) -> list[Shrink]:
        """Every shrink that awaits the sphere on sample `center`, after sample `now`."""
        shrinks: list[Shrink] = []
        # The next few samples usually make it so small that little of the rest is in reach.
        if meetings := self._finder.next_few(center, radius, now):
            radius = self._follow(radius, meetings, shrinks)
        meetings = self._finder.whole_round(center, radius, now)
        radius = self._follow(radius, meetings, shrinks)
        self._covered_always[meetings.own[within(meetings.own_gaps, radius)]] = True
        return shrinks

    def _follow(self, radius: float, meetings: Meetings, shrinks: list[Shrink]) -> float:
        """Take a sphere past the samples that it meets. Returns its radius after them."""
        limit = firing_limit(radius)
        limits = [limit]  # at first, and after each rival
        for sample, gap in meetings.rivals:
            if gap <= limit:
                if within(radius, gap):  # a tie, as on paper
                    gap = radius
                smaller = shrunk(gap, self._alpha)
                if smaller < radius:
                    shrinks.append((sample, radius, smaller, gap))
                    radius = smaller
                    limit = firing_limit(radius)
            limits.append(limit)
        is_held = meetings.own_gaps <= np.array(limits)[meetings.rivals_before]
        self._covered_next[meetings.own[is_held]] = True
        return radius
