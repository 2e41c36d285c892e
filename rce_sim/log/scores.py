"""A run's two scores: on its training samples, and on new ones. Both can follow the playhead."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from rce_sim.arrays import Ints, one_thread
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import FEW_FEATURES
from rce_sim.data.generated import draw_of, fresh_samples
from rce_sim.data.names import Names
from rce_sim.data.nearest import nearest_samples
from rce_sim.language import Phrase
from rce_sim.log.algorithm import Progress
from rce_sim.log.run import UNTRAINED, Run
from rce_sim.log.score import AMBIGUOUS, UNKNOWN, Answers, Score

Method = Literal["training", "fresh", "test", "held-out", "cross-validation"]

_MOST_FOLLOWED = 2000  # samples; of more, a seeded choice stands in until the run's end
_MOST_POINTS = 200  # of a curve
_OPENING_POINTS = 40  # the first changes play slowly, so a curve has every one of them


class Trial(NamedTuple):
    """A network and the samples that it is tried on: the run itself, or one fold's."""

    run: Run
    samples: Dataset
    counts: Ints  # after each count of the main run's events, how many of its own have happened

    def answers_at(self, count: int) -> Answers:
        return self.run.network_at(self.counts.item(count)).answers_to(self.samples.measured)


class Curve(NamedTuple):
    counts: Ints  # of events, rising
    scores: list[Score]  # after each of them

    def latest(self, count: int) -> int:
        """The index of its last point that is not after `count` events."""
        return int(self.counts.searchsorted(count, "right")) - 1


@dataclass(frozen=True, eq=False)
class Scoring:
    """How a run does on one set of samples."""

    run: Run
    method: Method
    trials: tuple[Trial, ...]
    curve: Curve | None = field(default=None, repr=False)
    # At each of the curve's counts, what the network answers for the samples of `followed`.
    traced_labels: dict[int, Ints] = field(default_factory=dict, repr=False)

    @cached_property
    def samples(self) -> Dataset:
        """Those of all trials, in the order of `answers`."""
        first, *others = (trial.samples for trial in self.trials)
        return first.followed_by(others)

    @cached_property
    def answers(self) -> Answers:
        """At the run's end."""
        return self.answers_at(len(self.run.events))

    def answers_at(self, count: int) -> Answers:
        return Answers.joined([trial.answers_at(count) for trial in self.trials])

    @cached_property
    def score(self) -> Score:
        """At the run's end."""
        return self._score(self.answers)

    def _score(self, answers: Answers) -> Score:
        return Score.of(answers, self.samples, len(self.run.data.outputs))

    @cached_property
    def yardstick(self) -> Score:
        """The score of the nearest training sample's class or, for numbers, of their mean."""
        return self._score(Answers.joined([_plain_answers(trial) for trial in self.trials]))

    def confusion(self, answers: Answers) -> Ints:
        """A row for each true class; a column for each answer, then ambiguous and unknown."""
        classes = len(self.run.data.classes)
        columns = answers.labels.copy()
        columns[answers.labels == AMBIGUOUS] = classes
        columns[answers.labels == UNKNOWN] = classes + 1
        table = np.zeros((classes, classes + 2), np.intp)
        np.add.at(table, (self.samples.labels, columns), 1)
        return table

    def at(self, count: int, exact: bool = True) -> Score | None:
        """After `count` events, or None before the network answers.

        Unless it is to be `exact`, the curve's latest point stands in, which costs nothing.
        """
        change = self.run.last_change(count)
        if change is None:
            return None
        if change == self.run.changes[-1]:
            return self.score
        if self.curve:
            index = self.curve.latest(change)
            if not exact or self.curve.counts[index] == change:
                return self.curve.scores[index]
        return _measured(self.followed, change)

    @cached_property
    def followed_rows(self) -> list[Ints]:
        """For each trial, its samples that are followed. Every tenth could be all of one class."""
        share = min(1, _MOST_FOLLOWED / max(1, len(self.samples)))
        orders = [np.random.RandomState(0).permutation(len(trial.samples)) for trial in self.trials]
        return [np.sort(order[: round(share * len(order))]) for order in orders]

    @cached_property
    def followed(self) -> "Scoring":
        """The same, on few enough samples to answer at every moment."""
        trials = tuple(
            trial._replace(samples=trial.samples.subset(rows))
            for trial, rows in zip(self.trials, self.followed_rows, strict=True)
        )
        return Scoring(self.run, self.method, trials)

    def with_curve(self, progress: Progress) -> "Scoring":
        counts = _curve_counts(self.run.changes)
        scores, labels = [], {}
        with one_thread() if len(self.samples.features) > FEW_FEATURES else nullcontext():
            history = self.followed._answers_over_time(counts, progress)
            for count, answers in zip(counts.tolist(), history, strict=True):
                scores.append(self.followed._score(answers))
                labels[count] = answers.labels
        traced = replace(self, curve=Curve(counts, scores), traced_labels=labels)
        if len(counts):
            scores[-1] = traced.score  # the end counts every sample
        return traced

    def _answers_over_time(self, counts: Ints, progress: Progress) -> Iterator[Answers]:
        histories = [
            trial.run.answers_over_time(trial.samples.measured, trial.counts[counts])
            for trial in self.trials
        ]
        for answers in zip(*histories, strict=True):
            progress(1, 0, 0)
            yield Answers.joined(list(answers))


class Scores(NamedTuple):
    training: Scoring
    new: Scoring | None
    reason: Phrase | None = None

    @property
    def why_none(self) -> str:
        """A sentence, if there is no score on new samples."""
        return str(self.reason or "")


def tried_on(run: Run, samples: Dataset, method: Method) -> Scoring:
    return Scoring(run, method, (Trial(run, samples, np.arange(len(run.events) + 1)),))


def separate_scoring(run: Run) -> Scoring | None:
    """On its test samples, or on fresh ones. None if it has no samples but those that it learns."""
    data = run.data
    if not len(data) or run.stop == UNTRAINED:
        return None
    if data.test:
        if not len(data.test.samples):
            return None
        return tried_on(run, data.test.samples, "held-out" if data.test.rows else "test")
    if draw := draw_of(data):
        return tried_on(run, Names.of(data).given_to(fresh_samples(data.name, draw)), "fresh")
    return None


@lru_cache(maxsize=8)
def _measured(scoring: Scoring, count: int) -> Score:
    return scoring._score(scoring.answers_at(count))


def _curve_counts(changes: Ints) -> Ints:
    if len(changes) <= _MOST_POINTS:
        return changes
    later = np.linspace(_OPENING_POINTS, len(changes) - 1, _MOST_POINTS - _OPENING_POINTS)
    return changes[np.append(np.arange(_OPENING_POINTS), later.round().astype(np.intp))]


def _plain_answers(trial: Trial) -> Answers:
    learned, samples = trial.run.data, trial.samples
    if learned.values is not None:
        means = np.tile(learned.values.mean(axis=0), (len(samples), 1))
        return Answers(samples.labels, samples.labels, means)
    points = learned.scaling.apply(samples.measured)
    nearest = nearest_samples(points, learned.points, trial.run.metric)
    labels = learned.labels[nearest]
    return Answers(labels, labels, np.empty((len(samples), 0)))
