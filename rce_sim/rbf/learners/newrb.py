"""Grow the network one neuron at a time, as MATLAB's `newrb` does.

After S. Chen, C. F. N. Cowan and P. M. Grant, "Orthogonal least squares learning algorithm for
radial basis function networks", IEEE Transactions on Neural Networks 2 (1991).
"""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats, one_thread
from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext, gettext_noop
from rce_sim.log.algorithm import Outcome, Progress
from rce_sim.log.parameters import Choice, Number, Value, automatic
from rce_sim.log.rule import RuleLine
from rce_sim.numerals import figure
from rce_sim.rbf.basis import BASES, Basis
from rce_sim.rbf.events import Fit, RbfLog, Recorder
from rce_sim.rbf.learners.common import (
    BASIS,
    ONLY_EUCLIDEAN,
    is_exact,
    is_logged,
    neuron_reach,
)
from rce_sim.rbf.learners.orthogonal import Candidates, Column, OlsCandidates, OutputLayer
from rce_sim.rbf.learners.own_spreads import OlsOwnSpreads, OwnSpreads
from rce_sim.rbf.learners.shortlist import Shortlist
from rce_sim.rbf.learners.spreads import (
    coarse_to_fine,
    is_even,
    resolving_spread,
    round_estimate,
    spread_parameter,
)
from rce_sim.rbf.learners.swings import SwingCheck, SwingGuard, levels_off
from rce_sim.rbf.learners.validation import Stage, Validator
from rce_sim.rbf.narration import DeadEnd, Narration, RbfAlgorithm
from rce_sim.rbf.network import fit_of
from rce_sim.rbf.run import RbfRun

_Selector = Candidates | OwnSpreads | Shortlist
_SELECTORS = {"ols": OlsCandidates, "max-error": Candidates}
_OWN_SPREADS = {"ols": OlsOwnSpreads, "max-error": OwnSpreads}
_WEIGHTS_LOGGED_EACH_TIME = 1000
_MOST_SCORED = 2000  # points; of more, a run with no settings scores only a shortlist
_WATCHED_SAMPLES = 40  # far apart, around which a fit with one spread is checked
_STOPS = {
    "exact-fit": gettext_noop("The fit is exact"),
    "goal": gettext_noop("The goal is met"),
    "max-neurons": gettext_noop("Max neurons is reached"),
    "best-validation": gettext_noop("More neurons would not predict new points better"),
}
_DEAD_ENDS = {
    "no-independent-center": DeadEnd(
        gettext_noop("No sample adds anything new"),
        gettext_noop("No sample adds anything new, and what is left looks like noise"),
        gettext_noop("No sample adds anything new, but a smaller spread goes further"),
    ),
    "precision-limit": DeadEnd(
        gettext_noop("Rounding would swamp the next neuron"),
        gettext_noop("Rounding would swamp the next neuron, and what is left looks like noise"),
        gettext_noop("Rounding would swamp the next neuron, but a smaller spread goes further"),
    ),
}


class _Neuron(NamedTuple):
    sample: int
    spread: float


def _learn(
    data: Dataset,
    progress: Progress,
    select: str,
    basis: str,
    spread: float | None = None,
    goal: float | None = None,
    max_neurons: int | None = None,
) -> Outcome:
    """If a fit with one spread loses its best sizes to swings, a strict one is tried too."""
    has_limit = goal is not None or max_neurons is not None
    is_shortlisted = (
        select == "ols" and not has_limit and _is_large_default(data, BASES[basis], spread)
    )
    grow = partial(
        _grow, data, progress, select, BASES[basis], spread, goal, max_neurons, is_shortlisted
    )
    with one_thread() if is_shortlisted else nullcontext():
        outcome, validation = grow(is_strict=spread is None)
        if spread is not None and validation and validation.has_lost_to_swings:
            again, strict = grow(is_strict=True)
            if strict and strict.lowest < validation.lowest:
                return again
    return outcome


def _grow(
    data: Dataset,
    progress: Progress,
    select: str,
    basis: Basis,
    spread: float | None,
    goal: float | None,
    max_neurons: int | None,
    is_shortlisted: bool,
    is_strict: bool,
) -> tuple[Outcome, Validator | None]:
    """Add neurons until there is a reason to stop.

    If it is strict, no neuron may make the fit swing. Otherwise only the last size must not.
    """
    layer = OutputLayer(data, basis)
    validation = None
    if goal is None and max_neurons is None:
        is_uneven = spread is None or not _suits(data, spread)
        validation = Validator(data, is_uneven, is_shortlisted)
    candidates: _Selector
    guard = None
    if spread is None:
        candidates = _OWN_SPREADS[select](data, basis, layer.directions)
        check = SwingCheck(data, candidates.centers, candidates.spreads, steps=[0.8])
        guard = SwingGuard(data, basis, check.points, check.is_tame, is_strict)
    else:
        selector = Shortlist if is_shortlisted else _SELECTORS[select]
        candidates = selector(data, basis, spread, layer.directions)
        if validation and not data.has_classes:  # of classes, only the largest output matters
            guard = _range_guard(data, basis, spread, is_strict)

    weight_limit = 1e-6 * float(data.desired.std()) / np.finfo(float).eps  # then rounding shows
    always_logged = _WEIGHTS_LOGGED_EACH_TIME // len(data.outputs)
    mean = data.desired.mean(axis=0, keepdims=True)
    outputs = mean.repeat(len(data), axis=0)
    stage = Stage(mean, fit_of(data, outputs))
    logged = [stage]
    neurons: list[_Neuron] = []
    while True:
        progress(1, neurons[-1].sample if neurons else 0, len(neurons))
        errors = outputs - data.desired
        is_tame = guard is None or guard.is_tame
        stalled = validation and validation.has_stalled(stage, errors, layer.leverage, is_tame)
        stop = _limit_reached(data, stage.fit, goal, is_full=len(neurons) == max_neurons)
        if stop:
            break
        picked = _add_best(candidates, errors, guard, layer)
        if picked is None:
            stop = "no-independent-center"
            break
        if stalled:
            stop = "best-validation"
            break
        weights, new_outputs = layer.solve()
        if np.abs(weights).sum(axis=0).max() > weight_limit:
            stop = "precision-limit"
            break

        candidates.accept(picked.direction)
        neurons.append(_Neuron(picked.sample, picked.spread))
        fit = fit_of(data, new_outputs)
        if fit.mse <= stage.fit.mse:
            stage = Stage(weights, fit)
            outputs = new_outputs
        else:  # the neuron gains less than rounding loses, so its weights are 0
            stage = stage._replace(weights=np.pad(stage.weights, ((0, 1), (0, 0))))
        if is_logged(len(neurons), logged[-1].size, always_logged):
            logged.append(stage)

    if validation and validation.choice() is not stage:
        stage = validation.choice()
        stop = "best-validation"
    earlier = [each for each in logged if each.size < stage.size]
    log = _log(data, neurons, [*earlier, stage], validation)
    return Outcome(log, passes=1, stop=stop), validation


def _is_large_default(data: Dataset, basis: Basis, spread: float | None) -> bool:
    """A spread that the user has chosen keeps MATLAB's centers, however long that takes."""
    if spread is None or data.point_ids.max() < _MOST_SCORED:
        return False
    return spread == round_estimate(lambda data: resolving_spread(data, basis), data)


def _range_guard(data: Dataset, basis: Basis, spread: float, is_strict: bool) -> SwingGuard:
    """A guard that allows dips: the holes that a narrow spread leaves are there to be seen."""
    watched, _ = coarse_to_fine(data.points, _WATCHED_SAMPLES)
    check = SwingCheck(data, data.points[watched], np.full(len(watched), spread))
    return SwingGuard(data, basis, check.points, check.is_in_range, is_strict)


def _add_best(
    candidates: _Selector,
    errors: Floats,
    guard: SwingGuard | None,
    layer: OutputLayer,
) -> Column | None:
    """Add to the layer the best candidate that it and the guard accept, if there is one."""
    while picked := candidates.best(errors):
        is_admitted = guard is None or guard.admit(picked)
        if is_admitted and layer.add(picked):
            return picked
    return None


def _limit_reached(data: Dataset, fit: Fit, goal: float | None, is_full: bool) -> str:
    """The stop that is due, or "" for none."""
    if is_exact(data, fit):
        return "exact-fit"
    if goal is not None and fit.mse <= goal:
        return "goal"
    return "max-neurons" if is_full else ""


def _log(
    data: Dataset, neurons: list[_Neuron], stages: list[Stage], validation: Validator | None
) -> RbfLog:
    log = Recorder()
    for stage in stages:
        created = len(log.spreads)
        for sample, spread in neurons[created : stage.size]:
            neuron = log.create(sample, data.measured[sample], spread)
            log.connect(neuron)
        log.solve(weights=stage.weights[1:], bias=stage.weights[0], fit=stage.fit)
    return log.log(validation=validation.logged() if validation else None)


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    if "goal" in parameters and "max_neurons" in parameters:
        repeat = gettext_noop("repeat until MSE ≤ goal or max neurons")
    elif "goal" in parameters:
        repeat = gettext_noop("repeat until MSE ≤ goal")
    elif "max_neurons" in parameters:
        repeat = gettext_noop("repeat until max neurons")
    else:
        repeat = gettext_noop("repeat until new points gain nothing")
    if parameters.get("select") == "max-error":
        pick = gettext_noop("  pick the sample with the largest error")
    else:
        pick = gettext_noop("  pick the sample that explains most")
    if "spread" in parameters:
        create = gettext_noop("  create a neuron on it")
    else:
        create = gettext_noop("  create a neuron with its own spread")
    return (
        RuleLine(gettext_noop("start by answering the mean"), "bias"),
        RuleLine(repeat, "done"),
        RuleLine(pick, "present"),
        RuleLine(create, "create"),
        RuleLine(gettext_noop("  connect it to the outputs"), "connect"),
        RuleLine(gettext_noop("  solve all weights by least squares"), "solve"),
    )


def _why_created(run: RbfRun, index: int) -> str:
    sample = run.events.sample.item(index)
    fields = {
        "sample": sample + 1,
        "neuron": run.events.neuron.item(index) + 1,
        "spread": figure(run.events.radius.item(index)),
    }
    if run.parameters.get("select") == "max-error":
        answer = run.network_at(index).respond(run.data.points[[sample]])
        fields["error"] = figure(float(np.linalg.norm(answer - run.data.desired[sample])))
        text = gettext(
            "Sample {sample:,} has the largest error of those left, {error}: "
            "new neuron {neuron:,}, spread {spread}"
        )
    elif len(run.data) > _MOST_SCORED:  # perhaps only a shortlist was scored
        text = gettext(
            "Of those tried, sample {sample:,} explains the most: "
            "new neuron {neuron:,}, spread {spread}"
        )
    else:
        text = gettext(
            "Sample {sample:,} explains the most that the others do not: "
            "new neuron {neuron:,}, spread {spread}"
        )
    return text.format(**fields)


def _suits(data: Dataset, spread: float) -> bool:
    """Whether all neurons can share this spread."""
    if data.has_classes:
        return True
    # With several features one spread is wide, and would carry a step on into the corners.
    is_step = len(data.features) > 2 and levels_off(data)
    return is_even(data, spread) and not is_step


def _goal_reach(data: Dataset) -> tuple[float, float]:
    """The ends of the goal's slider."""
    variance = float(data.desired.var(axis=0).mean()) if len(data) else 0
    return (variance * 1e-5, variance) if variance > 1e-290 else (1e-5, 1)


NEWRB = RbfAlgorithm(
    name="newrb",
    family="rbf",
    help=gettext_noop("Adds one neuron at a time, and solves all output weights again after each."),
    parameters=(
        spread_parameter(resolving_spread, lambda data, _basis, spread: _suits(data, spread)),
        Number(
            "goal",
            gettext_noop(
                "Stop at this mean squared error. With neither a goal nor max neurons, stop at the "
                "size that best predicts samples that are left out."
            ),
            default=automatic,
            low=0,
            high=1e300,
            reach=_goal_reach,
        ),
        Number(
            "max_neurons",
            gettext_noop("Stop at this many neurons."),
            default=automatic,
            low=0,
            high=10**9,
            whole=True,
            reach=neuron_reach,
        ),
        Choice(
            "select",
            gettext_noop(
                "How the next center is picked: by orthogonal least squares, as MATLAB really "
                "does, or at the largest error, as its manual says."
            ),
            options=tuple(_SELECTORS),
        ),
        BASIS,
    ),
    rule=_rule,
    learn=_learn,
    refusals=ONLY_EUCLIDEAN,
    narration=Narration(
        stops=_STOPS, dead_ends=_DEAD_ENDS, uses_least_squares=True, why_created=_why_created
    ),
    most_samples=10_000,
)
