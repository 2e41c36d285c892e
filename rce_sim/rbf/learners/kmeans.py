"""Cluster the samples, then regress on one neuron a cluster.

After J. Moody and C. J. Darken, "Fast learning in networks of locally-tuned processing units",
Neural Computation 1 (1989), with the seeding of D. Arthur and S. Vassilvitskii, "k-means++" (2007).
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.data.distances import nearest_centers, squared_distances
from rce_sim.language import gettext_noop
from rce_sim.log.algorithm import Outcome, Progress
from rce_sim.log.parameters import Number, Value, automatic
from rce_sim.log.rule import RuleLine
from rce_sim.rbf.basis import BASES, NARROWEST, TRIANGULAR, Basis
from rce_sim.rbf.events import Recorder
from rce_sim.rbf.learners.common import BASIS, ONLY_EUCLIDEAN, neuron_reach
from rce_sim.rbf.learners.regression import Regression, best_tame_network
from rce_sim.rbf.learners.spreads import (
    coarse_to_fine,
    distinct_subset,
    is_even,
    round_estimate,
    rounded_spreads,
    smooth_spread,
    spread_parameter,
)
from rce_sim.rbf.narration import Narration, RbfAlgorithm
from rce_sim.rbf.network import RbfNetwork, fit_of

_MOST_ITERATIONS = 50
# σ = 1.5 gaps, and the half height is at 1.177 σ.
_SPREAD_PER_GAP = 1.5 * math.sqrt(2 * math.log(2))
_STOPS = {
    "converged": gettext_noop("No center moves any more"),
    "max-iterations": gettext_noop("The centers were still creeping at the last pass"),
}


def _learn(
    data: Dataset, progress: Progress, clusters: int, basis: str, spread: float | None = None
) -> Outcome:
    log = Recorder()
    seeds = _seeds(data, clusters, progress)
    for sample in seeds:
        log.create(sample, data.measured[sample], spread=0)
    centers, stop = _cluster(data, data.measured[seeds], log, progress)

    def report(samples_done: int) -> None:
        progress(log.pass_number, samples_done, len(centers))

    network = _solve(data, BASES[basis], centers, spread, report)
    for neuron, width in enumerate(network.spreads.tolist()):
        log.width(neuron, width)
        log.connect(neuron)
    log.solve(network.weights, network.bias, fit_of(data, network.respond(data.points)))
    return Outcome(log.log(), log.pass_number, stop)


def _seeds(data: Dataset, clusters: int, progress: Progress) -> list[int]:
    """The samples that the centers start on, by k-means++.

    Each is drawn with odds that grow with its squared distance from those so far.
    """
    # RandomState, unlike Generator, gives the same draws in every numpy release.
    random = np.random.RandomState(0)
    seeds = [random.randint(len(data))]
    gaps = np.full(len(data), np.inf)
    while len(seeds) < clusters:
        newest = seeds[-1]
        progress(1, newest, len(seeds))
        gaps = np.minimum(gaps, squared_distances(data.points[[newest]], data.points)[0])
        odds = gaps.cumsum()
        total = odds[-1]
        if total == 0:  # every point has a center
            break
        drawn = odds.searchsorted(random.random_sample() * total, "right")
        last_with_odds = odds.searchsorted(total)
        seeds.append(int(min(drawn, last_with_odds)))
    return seeds


def _cluster(
    data: Dataset, centers: Floats, log: Recorder, progress: Progress
) -> tuple[Floats, str]:
    """Move each center to its samples' mean, pass after pass. Returns the centers and the stop."""
    for _ in range(_MOST_ITERATIONS):
        log.pass_number += 1
        progress(log.pass_number, len(data) - 1, len(centers))
        members = nearest_centers(data.points, data.scaling.apply(centers))
        means, sizes = _means(data, members, centers)
        moved = np.flatnonzero((means != centers).any(axis=1)).tolist()
        if not moved:
            return centers, "converged"
        for neuron in moved:
            log.move(neuron, means[neuron], sizes.item(neuron))
        centers = means
    log.pass_number += 1  # the spreads and the solve get a pass of their own
    return centers, "max-iterations"


def _solve(
    data: Dataset,
    basis: Basis,
    centers: Floats,
    spread: float | None,
    report: Callable[[int], None],
) -> RbfNetwork:
    """The network on these centers. Unless a spread is given, its fit is kept from swinging."""
    if spread is not None:
        spreads = np.full(len(centers), spread)
        return Regression(data, basis, centers, spreads, report).least_squares()
    scaled_centers = data.scaling.apply(centers)
    spreads = _spreads(data, basis, scaled_centers)
    usual = Regression(data, basis, centers, spreads, report)
    network = usual.least_squares()
    if data.has_classes:  # only the largest output matters, so a swing does no harm
        return network
    if _is_even(data) and usual.is_tame(network):
        return network
    others = [
        Regression(data, basis, centers, other, report)
        for other in _other_spreads(basis, scaled_centers, spreads)
    ]
    return best_tame_network([usual, *others])


def _means(data: Dataset, members: Ints, centers: Floats) -> tuple[Floats, Ints]:
    """Each cluster's mean and size. A center with no members stays where it is."""
    sizes = np.bincount(members, minlength=len(centers))
    sums = np.column_stack([np.bincount(members, x, len(centers)) for x in data.measured.T])
    means = np.where(sizes[:, None] > 0, sums / np.maximum(sizes, 1)[:, None], centers)
    # The mean of equal values can be off by a rounding, which is no move.
    still = (np.abs(means - centers) <= 1e-14 * np.abs(centers)).all(axis=1, keepdims=True)
    return np.where(still, centers, means.clip(-LARGEST_VALUE, LARGEST_VALUE)), sizes


def _spreads(data: Dataset, basis: Basis, centers: Floats) -> Floats:
    """A spread for each center, from the distance to its two nearest neighbors."""
    if len(centers) < 3:
        return np.full(len(centers), round_estimate(smooth_spread, data))
    nearest = np.sort(squared_distances(centers, centers), axis=1)[:, 1:3]
    per_gap = _SPREAD_PER_GAP
    if basis == TRIANGULAR:  # a wide one has a corner at its rim, where no center accounts for it
        per_gap /= 2
    spreads: Floats = np.maximum(per_gap * np.sqrt(nearest.mean(axis=1)), NARROWEST)
    return spreads


def _other_spreads(basis: Basis, centers: Floats, usual: Floats) -> tuple[Floats, Floats]:
    """Two more sets of spreads to try.

    One is half as wide or, of triangles, twice. The other is wide for centers far apart, and
    narrow for those in between.
    """
    order, room = coarse_to_fine(centers)
    nested = usual.copy()
    nested[order] = room
    rescaled = usual * 2 if basis == TRIANGULAR else usual / 2
    return rounded_spreads(rescaled), rounded_spreads(nested)


def _is_even(data: Dataset) -> bool:
    return is_even(data, round_estimate(smooth_spread, data))


def _default_clusters(data: Dataset) -> int | None:
    """The root of the number of samples, or more if they are unevenly spaced.

    k-means spends its centers on lonely samples, so a crowd needs more for its own detail.
    """
    usual = round(math.sqrt(len(data)))
    if not usual:
        return None
    if data.has_classes or _is_even(data):
        return usual
    points = data.points[distinct_subset(data, 100)]
    # As many as it takes to lie closer together than the densest eighth of the points is wide.
    squares = np.sort(squared_distances(points, points), axis=1)
    crowd = math.sqrt(squares[:, len(points) // 8].min())
    _, room = coarse_to_fine(points)
    needed = int((room > crowd).sum())
    return max(usual, min(needed, round(0.8 * len(points))))


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    if "spread" in parameters:
        width = gettext_noop("give each the spread")
        solve = gettext_noop("solve all weights by least squares")
    else:
        width = gettext_noop("give each a spread by its neighbors")
        solve = gettext_noop("solve all weights, damped if need be")
    return (
        RuleLine(gettext_noop("seed the centers, far apart"), "create"),
        RuleLine(gettext_noop("repeat: samples join the nearest center"), "present"),
        RuleLine(gettext_noop("        move each center to their mean"), "move"),
        RuleLine(width, "width"),
        RuleLine(gettext_noop("connect it to the outputs"), "connect"),
        RuleLine(solve, "solve"),
    )


KMEANS = RbfAlgorithm(
    name="kmeans",
    family="rbf",
    help=gettext_noop(
        "Finds a few centers by k-means clustering, and then solves the output weights once."
    ),
    parameters=(
        Number(
            "clusters",
            gettext_noop(
                "How many neurons there are. The default is the root of the number of samples, "
                "and more where they are unevenly spaced."
            ),
            default=_default_clusters,
            low=1,
            high=2000,
            whole=True,
            reach=neuron_reach,
        ),
        replace(
            spread_parameter(lambda data, _basis: smooth_spread(data)),
            default=automatic,
            help=gettext_noop(
                "One spread for all neurons. Without it, each gets its own from the distance to "
                "its two nearest neighbors."
            ),
        ),
        BASIS,
    ),
    rule=_rule,
    learn=_learn,
    refusals=ONLY_EUCLIDEAN,
    narration=Narration(stops=_STOPS, uses_least_squares=True),
)
