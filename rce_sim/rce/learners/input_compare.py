"""RCE learning in one pass: every sample becomes a neuron that stops short of other classes.

With alpha 1 and a largest radius, it is the RCE of R. O. Duda, P. E. Hart and D. G. Stork, "Pattern
Classification", second edition (2001), section 4.8.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import MANY_FEATURES, distances, first_shortest, reach, within
from rce_sim.data.metric import Metric
from rce_sim.data.screen import Screen
from rce_sim.language import gettext_noop
from rce_sim.log.algorithm import Algorithm, Outcome, Progress
from rce_sim.log.parameters import DISTANCE, Value, automatic
from rce_sim.log.rule import RuleLine
from rce_sim.rce.events import CONNECT, CREATE, RceLog, entry_table
from rce_sim.rce.learners.common import ALPHA, RADIUS, shrunk

_CHUNK = 256  # samples between two reports of progress
_FEW_RIVALS = 200  # measuring them all is quicker than importing a search tree


def _learn(
    data: Dataset,
    progress: Progress,
    radius: float,
    alpha: float,
    distance: str,
    max_radius: float = math.inf,
) -> Outcome:
    nearest, gaps = _nearest_of_another_class(data, Metric(distance), progress)
    samples = np.arange(len(data))
    sizes = np.minimum(np.where(nearest < 0, radius, gaps * shrunk(1, alpha)), max_radius)
    creates = entry_table(
        CREATE, sample=samples, neuron=samples, radius=sizes, distance=gaps, nearest=nearest
    )
    connects = entry_table(CONNECT, sample=samples, neuron=samples, radius=sizes)
    return Outcome(RceLog(np.hstack([creates, connects])), 1, "one-pass")


def _nearest_of_another_class(
    data: Dataset, metric: Metric, progress: Progress
) -> tuple[Ints, Floats]:
    """The first such sample on a tie, and its distance; -1 and NaN where there is none."""
    nearest, gaps = np.full(len(data), -1), np.full(len(data), np.nan)
    # Duplicates would all tie, and each would be a candidate.
    distinct = np.unique(data.point_ids * len(data.classes) + data.labels, return_index=True)[1]
    done = 0
    for label in np.unique(data.labels):
        own = np.flatnonzero(data.labels == label)
        others = np.sort(distinct[data.labels[distinct] != label])
        if not len(others):
            break
        rivals = data.points[others]
        is_wide = len(data.features) > MANY_FEATURES
        find = Screen(rivals, metric).nearest if is_wide else _tree_search(rivals, metric)
        for samples in np.array_split(own, math.ceil(len(own) / _CHUNK)):
            progress(1, done, done)
            done += len(samples)
            nearest[samples] = others[find(data.points[samples])]
            gaps[samples] = distances(
                data.points[nearest[samples]].T, data.points[samples].T, metric
            )
    return nearest, gaps


def _tree_search(rivals: Floats, metric: Metric) -> Callable[[Floats], Ints]:
    if len(rivals) <= _FEW_RIVALS:
        return lambda points: _nearest_of_few(points, rivals, metric)

    from scipy.spatial import KDTree

    tree = KDTree(rivals, balanced_tree=False)

    def find(points: Floats) -> Ints:
        answer = tree.query(points, k=2, p=metric.power)
        rough, found = np.asarray(answer[0], np.float64), np.asarray(answer[1], np.intp)[:, 0]
        # The tree rounds in its own way, so near ties are measured again.
        for row in np.flatnonzero(rough[:, 1] <= reach(rough[:, 0])):
            close = np.sort(tree.query_ball_point(points[row], reach(rough[row, 0]), metric.power))
            gaps = distances(rivals[close].T, points[row, :, None], metric)
            found[row] = close[first_shortest(gaps)]
        return found

    return find


def _nearest_of_few(points: Floats, rivals: Floats, metric: Metric) -> Ints:
    gaps = distances(points.T[:, :, None], rivals.T[:, None, :], metric)
    is_shortest = within(gaps, gaps.min(axis=1, keepdims=True))
    return np.asarray(is_shortest.argmax(axis=1), np.intp)


def _rule(parameters: Mapping[str, Value]) -> tuple[RuleLine, ...]:
    lines = (
        RuleLine(gettext_noop("for each sample x"), "present"),
        RuleLine(gettext_noop("  d = distance to nearest other class"), "measure"),
        RuleLine(gettext_noop("  create a neuron at x, r = alpha × d"), "create"),
        RuleLine(gettext_noop("    or r = max-radius, if that is less"), "cap"),
        RuleLine(gettext_noop("  connect it to its class"), "connect"),
    )
    if "max_radius" in parameters:
        return lines
    return tuple(line for line in lines if line.step != "cap")


INPUT_COMPARE = Algorithm(
    "input-compare",
    "rce",
    gettext_noop(
        "Makes every sample a neuron, sized by the nearest sample of another class, in one pass."
    ),
    (
        replace(
            RADIUS,
            help=gettext_noop("The radius of every neuron while there is only one class."),
            applies=lambda data: len(data.present_labels) < 2,
        ),
        ALPHA,
        replace(
            RADIUS,
            name="max_radius",
            help=gettext_noop(
                "The largest radius that a neuron may get, in the data's units. "
                "By default there is no cap."
            ),
            default=automatic,
        ),
        DISTANCE,
    ),
    _rule,
    _learn,
    needs_classes=True,
)
