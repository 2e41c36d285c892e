"""RCE learning in one pass: every sample becomes a neuron that stops short of other classes."""

from dataclasses import replace

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.learn.algorithm import Algorithm, Outcome, Progress, RuleLine
from rce_sim.learn.rce.common import ALPHA, RADIUS, shrunk
from rce_sim.log.events import Entry, Kind
from rce_sim.log.geometry import distances, reach
from rce_sim.log.rce.events import RceLog
from rce_sim.log.rce.run import RceRun

_CHUNK = 2048  # samples between two reports of progress


def _learn(data: Dataset, progress: Progress, radius: float, alpha: float) -> Outcome:
    nearest, gaps = _nearest_of_another_class(data, progress)
    entries = []
    for sample, (other, gap) in enumerate(zip(nearest.tolist(), gaps.tolist(), strict=True)):
        size = radius if other < 0 else shrunk(gap, alpha)
        entries.append(Entry(Kind.CREATE, 1, sample, sample, size, np.nan, gap, -1, other))
        entries.append(Entry(Kind.CONNECT, 1, sample, sample, size))
    return Outcome(RceLog(entries), 1, "one-pass")


def _nearest_of_another_class(data: Dataset, progress: Progress) -> tuple[Ints, Floats]:
    """The first such sample on a tie, and its distance; -1 and NaN where there is none."""
    from scipy.spatial import KDTree

    nearest, gaps = np.full(len(data), -1), np.full(len(data), np.nan)
    # Duplicates would all tie, and each would be a candidate.
    distinct = np.unique(data.places * len(data.classes) + data.labels, return_index=True)[1]
    done = 0
    for label in np.unique(data.labels):
        own = np.flatnonzero(data.labels == label)
        others = distinct[data.labels[distinct] != label]
        if not len(others):
            break
        tree = KDTree(data.points[others], balanced_tree=False)
        for samples in np.array_split(own, -(-len(own) // _CHUNK)):
            progress(1, done, done)
            done += len(samples)
            points = data.points[samples]
            answer = tree.query(points, k=2)
            rough, found = np.asarray(answer[0], np.float64), np.asarray(answer[1], np.intp)
            nearest[samples] = others[found[:, 0]]
            # The tree rounds in its own way, so near ties are settled by the exact distance.
            tied = np.flatnonzero(rough[:, 1] <= reach(rough[:, 0]))
            for row in tied:
                close = np.sort(others[tree.query_ball_point(points[row], reach(rough[row, 0]))])
                exact = distances(data.points[close].T, points[row, :, None])
                nearest[samples[row]] = close[exact.argmin()]
            gaps[samples] = distances(data.points[nearest[samples]].T, points.T)
    return nearest, gaps


INPUT_COMPARE = Algorithm(
    "input-compare",
    RceRun,
    "Makes every sample a neuron, sized by the nearest sample of another class, in one pass.",
    (
        replace(
            RADIUS,
            help="The radius of every neuron while there is only one class.",
            applies=lambda data: len(data.present_labels) < 2,
        ),
        ALPHA,
    ),
    lambda _parameters: (
        RuleLine("for each sample x", "present"),
        RuleLine("  d = distance to nearest other class", "measure"),
        RuleLine("  create a neuron at x, r = alpha × d", "create"),
        RuleLine("  connect it to its class", "connect"),
    ),
    _learn,
    needs_classes=True,
)
