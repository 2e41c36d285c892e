"""Exact design: a neuron on every sample, and one solve.

After D. S. Broomhead and D. Lowe, "Multivariable functional interpolation and adaptive networks",
Complex Systems 2 (1988).
"""

from collections.abc import Mapping

import numpy as np

from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext_noop
from rce_sim.log.algorithm import Outcome, Progress
from rce_sim.log.parameters import Value
from rce_sim.log.rule import RuleLine
from rce_sim.rbf.basis import BASES, NARROWEST, TRIANGULAR, Basis
from rce_sim.rbf.events import Recorder
from rce_sim.rbf.learners.common import (
    BASIS,
    ONLY_EUCLIDEAN,
    basic_solution,
    is_exact,
    point_means,
    solved_network,
)
from rce_sim.rbf.learners.spreads import (
    coarse_to_fine,
    is_even,
    rounded_spreads,
    spacing,
    spread_parameter,
)
from rce_sim.rbf.learners.swings import SwingCheck
from rce_sim.rbf.narration import Narration, RbfAlgorithm
from rce_sim.rbf.network import RbfNetwork, fit_of

_MOST_TRIED = 200  # samples, on which one spread for all is tried out as the default
_SHARES_OF_ROOM = 0.7 ** np.arange(1, 13)  # own spreads narrow until the fit stays in range


def _learn(data: Dataset, progress: Progress, basis: str, spread: float | None = None) -> Outcome:
    progress(1, len(data) - 1, len(data))
    if spread is None:
        network = _with_own_spreads(data, BASES[basis], progress)
    else:
        network = _with_spread(data, BASES[basis], spread)
    log = Recorder()
    for sample, center in enumerate(data.measured):
        neuron = log.create(sample, center, network.spreads.item(sample))
        log.connect(neuron)
    fit = fit_of(data, network.respond(data.points))
    log.solve(network.weights, network.bias, fit)
    stop = "exact-fit" if is_exact(data, fit) else "precision-limit"
    return Outcome(log.log(), passes=1, stop=stop)


def _with_spread(data: Dataset, basis: Basis, spread: float) -> RbfNetwork:
    hidden = basis.activations(data.points, data.points, spread)
    design = np.column_stack([hidden, np.ones(len(data))])
    weights = basic_solution(design, data.desired, len(data))
    return solved_network(data, basis, data.measured, np.full(len(data), spread), weights)


def _with_own_spreads(data: Dataset, basis: Basis, progress: Progress) -> RbfNetwork:
    """The exact fit with a spread for each neuron.

    Samples far apart get wide neurons, and those in between ever narrower ones, for detail.
    The bias is the mean, and only the first neuron on a point has a weight.
    """
    order, room = coarse_to_fine(data.points)
    points = data.points[order]
    mean = data.desired.mean(axis=0)
    targets = point_means(data, data.desired)[order] - mean
    # Triangles start under half their room. Then none reaches a point before its own, and the
    # matrix cannot be singular.
    shares = _SHARES_OF_ROOM[1:] if basis == TRIANGULAR else _SHARES_OF_ROOM
    for share in shares:
        progress(1, len(data) - 1, len(data))
        own = rounded_spreads(share * room)
        weights = np.zeros((len(data), len(mean)))
        weights[order] = np.linalg.solve(basis.activations(points, points, own), targets)
        by_point = np.full(len(data), NARROWEST)
        by_point[data.point_ids[order]] = own
        spreads = by_point[data.point_ids]
        network = solved_network(data, basis, data.measured, spreads, np.vstack([weights, mean]))
        check = SwingCheck(data, points, own, steps=(0.4, 1))
        if check.is_in_range(network.respond(check.points)):
            break
    return network


def _suits(data: Dataset, basis: Basis, spread: float) -> bool:
    """Whether all neurons can share this spread."""
    if len(data) > _MOST_TRIED or not is_even(data, 2 * spread):
        return False
    if basis == TRIANGULAR and len(data.features) > 1:
        return False  # its matrix need not be positive definite, and can be all but singular
    network = _with_spread(data, basis, spread)
    check = SwingCheck(data, data.points, network.spreads)
    return check.is_tame(network.respond(check.points))


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    if "spread" in parameters:
        create = gettext_noop("  create a neuron at x")
    else:
        create = gettext_noop("  create a neuron at x, as wide as fits")
    return (
        RuleLine(gettext_noop("for each sample x"), "present"),
        RuleLine(create, "create"),
        RuleLine(gettext_noop("  connect it to the outputs"), "connect"),
        RuleLine(gettext_noop("solve [A 1] w = T for all weights"), "solve"),
    )


NEWRBE = RbfAlgorithm(
    name="newrbe",
    family="rbf",
    help=gettext_noop(
        "Puts a neuron on every sample, and solves for weights that pass through them all."
    ),
    parameters=(spread_parameter(lambda data, _basis: 1.5 * spacing(data), _suits), BASIS),
    rule=_rule,
    learn=_learn,
    refusals=ONLY_EUCLIDEAN,
    narration=Narration(
        stops={"exact-fit": gettext_noop("The fit is exact")}, uses_least_squares=True
    ),
    most_samples=5_000,
)
