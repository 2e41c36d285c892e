"""Lays a run's log out in time. The playhead is a number of seconds at 1×.

The run is a row of *beats*: the start of each pass, each event, and the end. A beat is followed by
a release, in which its highlight fades, and by a sweep over the samples that changed nothing.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.log.run import Run

LONGEST_RUN = 90.0
# Seconds at the slow pace.
_EVENT_SECONDS = np.array([1.1, 1.5, 0.8])  # by Kind
_PASS_SECONDS = 1.2
_END_SECONDS = 0.6
_RELEASE_SECONDS = 0.15
_SWEEP_SECONDS = 0.6  # for each doubling of the quiet samples
_OPENING_BEATS = 12  # about this many stay slow, however long the run
_GENTLEST_TEMPO = 0.75  # what a short run speeds up to


class Phase(Enum):
    PASS = auto()
    EVENT = auto()
    QUIET = auto()
    END = auto()


class Moment(NamedTuple):
    phase: Phase
    progress: float  # through the beat, or through the quiet sample
    presence: float  # 1, falling to 0 during the release
    events: int  # how many have begun
    pass_number: int
    sample: int  # being presented; -1 before a pass
    quiet: range  # the samples of the sweep, if this is one
    tempo: float  # seconds here for one second of the slow pace
    seconds: float  # that the beat, or the quiet sample, takes


class Pacing:
    def __init__(self, run: Run) -> None:
        self.run = run
        events, samples = run.events, len(run.data)
        # A presentation is numbered by its place in the whole run.
        self._presented = (events.pass_number - 1) * samples + events.sample
        openings = np.arange(run.passes + 1) * samples
        before = self._presented.searchsorted(openings)
        self._pass_beats = before + np.arange(run.passes + 1)
        self._presentation = np.insert(self._presented, before, openings)
        self._is_event = np.insert(np.ones(len(events), bool), before, False)
        self._events_begun = self._is_event.cumsum()
        self._first_quiet = self._presentation + self._is_event
        self._quiet = np.append(self._presentation[1:] - self._first_quiet[:-1], 0).clip(0)

        slow = np.empty((len(self._is_event), 3))
        slow[:, 0] = np.insert(_EVENT_SECONDS[events.kind], before, _PASS_SECONDS)
        slow[-1, 0] = _END_SECONDS
        # No release while the story stays with one neuron and one sample.
        moves_on = np.ones(len(events), bool)
        moves_on[:-1] = (np.diff(events.neuron) != 0) | (np.diff(self._presented) != 0)
        slow[:, 1] = np.insert(moves_on, before, False) * _RELEASE_SECONDS
        slow[:, 2] = np.log2(1 + self._quiet) * _SWEEP_SECONDS
        self._tempo = _fit_tempo(slow.sum(axis=1))
        self._edges: Floats = np.append(0, (slow * self._tempo[:, None]).cumsum())

        self.duration = float(self._edges[-1])
        self._event_beats = np.flatnonzero(self._is_event)
        self.event_starts: Floats = self._edges[3 * self._event_beats]
        self.event_ends: Floats = self._edges[3 * self._event_beats + 1]
        self.pass_starts: Floats = self._edges[3 * self._pass_beats[:-1]]
        self._event_stops = np.concatenate([[0], self.event_ends, [self.duration]])
        self._pass_stops = np.append(0, self._edges[3 * self._pass_beats[1:] + 1])

    def moment(self, playhead: float) -> Moment:
        """What is going on. The instant at which a beat ends still belongs to that beat."""
        playhead = min(max(playhead, 0), self.duration)
        segment = max(0, int(self._edges.searchsorted(playhead)) - 1)
        beat, part = divmod(segment, 3)
        start, end = self._edges[segment : segment + 2].tolist()
        share, seconds = (playhead - start) / (end - start), end - start
        samples = max(1, len(self.run.data))
        passes, sample = divmod(self._presentation.item(beat), samples)
        phase, presence, quiet = Phase.EVENT, 1.0, range(0)
        if part == 2:
            first = self._first_quiet.item(beat) % samples
            quiet = range(first, first + self._quiet.item(beat))
            # The slack keeps rounding from pushing a sample's last instant into the next one.
            index = min(max(0, math.ceil(share * len(quiet) - 1e-4) - 1), len(quiet) - 1)
            phase, sample, seconds = Phase.QUIET, quiet[index], seconds / len(quiet)
            share = min(1.0, share * len(quiet) - index)
        elif part == 1:
            share, presence = 1.0, 1 - share
        elif beat == len(self._is_event) - 1:
            phase, passes, sample = Phase.END, self.run.passes - 1, len(self.run.data) - 1
        elif not self._is_event[beat]:
            phase, passes, sample = Phase.PASS, int(self._pass_beats.searchsorted(beat)), -1
        begun, tempo = self._events_begun.item(beat), self._tempo.item(beat)
        return Moment(phase, share, presence, begun, passes + 1, sample, quiet, tempo, seconds)

    def after_events(self, count: int) -> float:
        """The playhead at which `count` events are complete."""
        return float(self._event_stops[count])

    def event_stop(self, playhead: float, direction: int) -> float:
        return _neighbor(self._event_stops, playhead, direction)

    def pass_stop(self, playhead: float, direction: int) -> float:
        return _neighbor(self._pass_stops, playhead, direction)

    def sample_stop(self, playhead: float, direction: int) -> float:
        """The next or previous playhead at which a sample has been dealt with."""
        moment, samples = self.moment(playhead), len(self.run.data)
        current = (moment.pass_number - 1) * samples + moment.sample
        near = [p for p in range(current - 1, current + 2) if 0 <= p < self.run.passes * samples]
        stops = np.array([0, *map(self._after_presenting, near), self.duration])
        return _neighbor(stops, playhead, direction)

    def _after_presenting(self, presentation: int) -> float:
        beat = int(self._presentation.searchsorted(presentation, "right")) - 1
        done = presentation + 1 - self._first_quiet.item(beat)
        if not done:
            return self._edges.item(3 * beat + 1)
        start, end = self._edges[3 * beat + 2 : 3 * beat + 4].tolist()
        return float(min(end, start + (end - start) * done / self._quiet.item(beat)))

    def slow_route(self, start: float, end: float) -> tuple[Floats, Floats]:
        """Wall-clock seconds and playheads of a step: events at the slow pace, the rest briskly."""
        low, high = sorted((start, end))
        first = self.event_ends.searchsorted(low, "right")
        last = self.event_starts.searchsorted(high)
        inside = np.column_stack([self.event_starts[first:last], self.event_ends[first:last]])
        playheads = np.concatenate([[low], inside.ravel().clip(low, high), [high]])
        spans = np.diff(playheads)
        spans[1::2] /= self._tempo[self._event_beats[first:last]]
        spans[0::2] = np.minimum(spans[0::2] / self.moment(high).tempo, 0.35)
        if end < start:
            spans, playheads = spans[::-1], playheads[::-1]
        return np.append(0, spans.cumsum()), playheads


def _fit_tempo(slow: Floats) -> Floats:
    """Start at the slow pace, and speed up to whatever makes the run fit."""
    opening = 1 / (1 + (np.arange(len(slow)) / _OPENING_BEATS) ** 2)
    spare = max(LONGEST_RUN - _END_SECONDS - float(slow @ opening), LONGEST_RUN / 4)
    cruise = min(_GENTLEST_TEMPO, spare / float(slow @ (1 - opening)))
    tempo: Floats = opening + cruise * (1 - opening)
    tempo[-1] = 1
    return tempo


def _neighbor(stops: Floats, playhead: float, direction: int) -> float:
    if direction > 0:
        return stops.item(min(int(stops.searchsorted(playhead, "right")), len(stops) - 1))
    return stops.item(max(int(stops.searchsorted(playhead)) - 1, 0))
