"""`neuron-compare` where neurons must not overlap.

A new neuron's radius then depends on the others as they are at its turn, and it may shrink them.
So foreseen shrinks wait for their turns, and some are overtaken.
"""

from heapq import heappop, heappush

import numpy as np

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import MARGIN, distances, first_shortest, reach, within
from rce_sim.data.metric import Metric
from rce_sim.rce.events import CONNECT, CREATE, SHRINK, Entry, RceLog
from rce_sim.rce.learners.skip_ahead import Shrink, SkipAhead

_GAP_SHARE = 1 - MARGIN  # spheres that touched would both fire at that point


class ApartLearner:
    def __init__(
        self, data: Dataset, radius: float, alpha: float, overlap: str, metric: Metric
    ) -> None:
        self.data, self.radius, self.overlap = data, radius, overlap
        self.metric = metric
        self.entries: list[Entry] = []
        self.skip_ahead = SkipAhead(data, alpha, metric)
        self.neurons = 0
        # No sample becomes a neuron twice, so these never need to grow.
        self.center_samples = np.empty(len(data), np.intp)
        self.centers = np.empty(data.points.T.shape)  # filled only if there are few features
        self.radii = np.empty(len(data))
        self.labels = np.empty(len(data), np.intp)
        self.now = (0, 0)  # pass and sample
        # A heap of foreseen shrinks by (pass, sample, neuron), and each neuron's share of them.
        self.upcoming: list[tuple[int, int, int, Shrink]] = []
        self.awaited: dict[int, list[Shrink]] = {}

    def end_pass(self, pass_number: int) -> bool:
        """Returns whether the pass has changed anything."""
        self._shrink_until(pass_number, len(self.data))
        return bool(self.entries) and self.entries[-1].pass_number == pass_number

    def log(self) -> RceLog:
        return RceLog(self.entries)

    def _shrink_until(self, pass_number: int, sample: int) -> None:
        """Carry out the shrinks that the samples up to this one cause."""
        limit = (pass_number, sample + 1)
        while self.upcoming and self.upcoming[0] < limit:
            in_pass, by_sample, neuron, shrink = heappop(self.upcoming)
            awaited = self.awaited[neuron]
            if awaited and awaited[-1] is shrink:  # otherwise an overlap has overtaken it
                awaited.pop()
                self.now = (in_pass, by_sample)
                _, _, radius, distance = shrink
                self._shrink(neuron, radius, distance)

    def present(self, pass_number: int, sample: int) -> None:
        self._shrink_until(pass_number, sample)
        self.now = (pass_number, sample)
        gaps = self._gaps_to_neurons(sample)
        firing = within(gaps, self.radii[: self.neurons]).nonzero()[0]
        hits = firing[self.labels[firing] == self.data.labels[sample]].tolist()
        if not hits:
            self._create(sample, gaps)
        elif not all(self.awaited[neuron] for neuron in hits):
            self.skip_ahead.cover(sample)

    def _gaps_to_neurons(self, sample: int) -> Floats:
        """With many features, those that cannot matter are not measured, and count as infinite."""
        centers = self.center_samples[: self.neurons]
        lookout = self.skip_ahead.lookout
        if lookout is None:
            return distances(
                self.centers[:, : self.neurons], self.data.points[sample, :, None], self.metric
            )
        lookout.look_from(sample)
        least, most = lookout.bounds(centers)
        radii = self.radii[: self.neurons]
        is_rival = self._are_rivals(self.labels[: self.neurons], self.data.labels.item(sample))
        allowed = _allowed(most[is_rival], radii[is_rival]).min(initial=self.radius)
        may_be_tightest = _allowed(least * _GAP_SHARE, radii) <= reach(allowed)
        may_give_way = least * _GAP_SHARE / 2 <= radii
        matters = (least <= radii) | (is_rival & (may_be_tightest | may_give_way))
        gaps = np.full(self.neurons, np.inf)
        gaps[matters] = lookout.measure(centers[matters])
        return gaps

    def _are_rivals(self, labels: Ints, label: int) -> Bools:
        """Which neurons of these classes one of that class must not overlap."""
        if self.overlap == "none":
            return np.ones(len(labels), bool)
        others: Bools = labels != label
        return others

    def _create(self, sample: int, gaps: Floats) -> None:
        neuron = self.neurons
        self.neurons += 1
        self.center_samples[neuron] = sample
        if self.skip_ahead.lookout is None:
            self.centers[:, neuron] = self.data.points[sample]
        self.labels[neuron] = self.data.labels[sample]
        self.radii[neuron] = self.radius
        self.entries.append(Entry(CREATE, *self.now, neuron, self.radius))
        self._resolve_overlap(neuron, gaps)
        self.entries.append(Entry(CONNECT, *self.now, neuron, self.radii.item(neuron)))
        self._look_ahead(neuron)

    def _resolve_overlap(self, new: int, gaps: Floats) -> None:
        # The rest are too far away to need any of this one's room, or to give up any of theirs.
        near = (gaps * (_GAP_SHARE / 2) < np.maximum(self.radii[:new], self.radius)).nonzero()[0]
        rivals = near[self._are_rivals(self.labels[near], self.labels.item(new))]
        if not len(rivals):
            return
        room, radii = gaps[rivals] * _GAP_SHARE, self.radii[rivals]
        allowed = _allowed(room, radii)
        tightest = first_shortest(allowed)
        fits = within(self.radius, allowed.item(tightest))
        radius = self.radius if fits else allowed.item(tightest)
        rivals_fit = within(radii, _allowed(room, radius))
        for index in (~rivals_fit).nonzero()[0].tolist():
            rival = rivals.item(index)
            self.skip_ahead.forget(self.center_samples.item(rival), self.radii.item(rival))
            self._shrink(rival, room.item(index) - radius, gaps.item(rival), rival=new)
            self._look_ahead(rival)
        if not fits:
            rival = rivals.item(tightest)
            self._shrink(new, radius, gaps.item(rival), rival=rival)

    def _look_ahead(self, neuron: int) -> None:
        pass_number, sample = self.now
        shrinks = self.skip_ahead.foresee(
            self.center_samples.item(neuron), self.radii.item(neuron), sample
        )
        self.awaited[neuron] = shrinks[::-1]
        for shrink in shrinks:
            by_sample = shrink[0]
            in_pass = pass_number if by_sample > sample else pass_number + 1
            heappush(self.upcoming, (in_pass, by_sample, neuron, shrink))

    def _shrink(self, neuron: int, radius: float, distance: float, rival: int = -1) -> None:
        old, self.radii[neuron] = self.radii.item(neuron), radius
        self.entries.append(Entry(SHRINK, *self.now, neuron, radius, old, distance, rival))


def _allowed(room: Floats, other_radii: Floats | float) -> Floats:
    """Each side is guaranteed half of the room, and may use what the other leaves."""
    return np.maximum(room / 2, room - other_radii)
