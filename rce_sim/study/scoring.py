"""Finds the new samples that a run is scored on. docs/scores.md has the rules."""

from dataclasses import replace

import numpy as np

from rce_sim.arrays import Ints
from rce_sim.data.splits import FOLDS, folds_of, learning_part
from rce_sim.errors import InputError
from rce_sim.language import Phrase, gettext_noop
from rce_sim.log.algorithm import Algorithm, Progress, no_progress
from rce_sim.log.folders import without_folders
from rce_sim.log.run import UNTRAINED, Run
from rce_sim.log.scores import Scores, Scoring, Trial, separate_scoring, tried_on
from rce_sim.study.training import given_parameters, learn
from rce_sim.view.scene import Scene

FEWEST_TO_FOLD = 20  # samples
_MOST_FOR_ALL_FOLDS = 5000  # of more samples, one fold is enough


class _NoScoreError(Exception):
    """Its one argument is a `Phrase` that says why."""


def scores_of(run: Run, progress: Progress = no_progress) -> Scores:
    """It may train five more networks, so `progress` should be able to cancel it."""
    training = tried_on(run, run.data, "training")
    try:
        return Scores(training, _on_new_samples(run, progress))
    except _NoScoreError as error:
        return Scores(training, None, error.args[0])


def traced_scores(run: Run, progress: Progress = no_progress) -> Scores:
    """With their curves and all else that a picture shows, so that no frame waits for it."""
    training, new, reason = scores_of(run, progress)
    if new:
        new = new.with_curve(progress)
        progress(1, 0, 0)
        _ = new.yardstick
    return Scores(training.with_curve(progress), new, reason)


def scored(scene: Scene, progress: Progress = no_progress) -> Scene:
    """The scene with the scores that it lacks."""
    if scene.scores is None:
        scene = replace(scene, scores=traced_scores(scene.pacing.run, progress))
    if scene.versus and scene.versus_scores is None:
        scene = replace(scene, versus_scores=traced_scores(scene.versus.run, progress))
    return scene


def _on_new_samples(run: Run, progress: Progress) -> Scoring:
    data = run.data
    if not len(data) or run.stop == UNTRAINED:
        raise _NoScoreError(Phrase(gettext_noop("Nothing has been learned yet.")))
    if scoring := separate_scoring(run):
        return scoring
    if data.test:
        raise _NoScoreError(Phrase(gettext_noop("No test was asked for.")))
    if len(data) < FEWEST_TO_FOLD or data.point_ids.max() + 1 < FOLDS:
        text = gettext_noop(
            "Cross-validation needs {samples} samples, on {points} different points."
        )
        raise _NoScoreError(Phrase(text, samples=FEWEST_TO_FOLD, points=FOLDS))
    if run.learner is None:
        text = gettext_noop("Cross-validation needs {algorithm}, which is not loaded.")
        raise _NoScoreError(Phrase(text, algorithm=run.algorithm))
    if run.fault:
        raise _NoScoreError(Phrase(gettext_noop("The rule has not run to its end.")))
    return _cross_validated(run, run.learner, progress)


def _cross_validated(run: Run, algorithm: Algorithm, progress: Progress) -> Scoring:
    data, given = run.data, given_parameters(run)
    folds = folds_of(data)
    trials = []
    for fold in range(FOLDS if len(data) <= _MOST_FOR_ALL_FOLDS else 1):
        is_tested = folds == fold
        try:
            part = learn(learning_part(data, is_tested), algorithm, given, progress)
        except InputError as error:
            raise _NoScoreError(_failed(str(error))) from error
        if part.fault:
            raise _NoScoreError(_failed(part.fault.message))
        counts = _in_step(run, part, np.flatnonzero(~is_tested))
        trials.append(Trial(part, data.subset(np.flatnonzero(is_tested)), counts))
    return Scoring(run, "cross-validation", tuple(trials))


def _failed(message: str) -> Phrase:
    text = gettext_noop("A part of the samples could not be learned: {why}")
    return Phrase(text, why=without_folders(message))


def _in_step(run: Run, part: Run, samples: Ints) -> Ints:
    """For each count of the run's events, that of a fold's run which has come as far.

    That is to the same sample of the same pass or, where neurons take turns, to as many neurons.
    """
    turns = part.turns.of_events
    if run.turns.are_samples:
        turns = run.turns.openings[1] * (part.events.pass_number - 1) + samples[part.events.sample]
    counts: Ints = np.append(turns.searchsorted(run.turns.of_events), len(part.events))
    if len(run.changes):
        counts[run.changes[-1] :] = len(part.events)
    return counts.clip(part.changes.item(0) if len(part.changes) else 0)
