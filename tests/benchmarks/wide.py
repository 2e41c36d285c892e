"""Samples with many features, many rows or many twins. Memory needs Linux."""

import contextlib
import io

import numpy as np

import rce_sim
from rce_sim.cli import main
from rce_sim.data.columns import select_columns
from rce_sim.data.readers import read_table
from rce_sim.rbf.learners import newrb
from rce_sim.study.scoring import scores_of
from tests.benchmarks.process import peak_megabytes
from tests.benchmarks.timing import (
    at_most_row,
    best_of,
    in_new_process,
    ratio_row,
    scratch,
    timed,
)
from tests.benchmarks.workloads import clusters, friedman, hills, mostly_equal, pictures


def _memory(work, peak, most):
    return work, f"{peak:,.0f} MB", f"under {most:,} MB", peak < most


def wide_pictures(seed):
    points, labels = pictures(12_000, seed)
    ours, run = best_of(2, rce_sim.train, points, labels)
    samples, neurons = points.astype(np.float32), run.network.centers.astype(np.float32)
    product, _ = best_of(3, np.matmul, samples, neurons.T)
    work = f"`neuron-compare`, 12,000 pictures of 784 pixels, {len(neurons):,} neurons"
    yield at_most_row(work, ours, product, 8, "their float32 product")


def wide_samples(seed):
    """The classes overlap so much that nearly every sample becomes a neuron."""
    from sklearn.neighbors import NearestNeighbors

    for features in (64, 300):
        points, labels = clusters(10_000, seed, features, 10, 5)
        search = NearestNeighbors(n_neighbors=1, algorithm="brute").fit(points)
        theirs, _ = best_of(3, search.kneighbors)
        for algorithm in ("neuron-compare", "dda"):
            ours, _ = best_of(3, rce_sim.train, points, labels, algorithm)
            work = f"`{algorithm}`, 10,000 samples of {features} features"
            yield at_most_row(work, ours, theirs, 4, "scikit-learn's nearest neighbors")


def _picture_table(seed):
    path = scratch(".csv")
    points, labels = pictures(60_000, seed)
    header = ",".join(["label", *(f"pixel{number}" for number in range(784))])
    np.savetxt(path, np.column_stack([labels, points]), "%d", ",", header=header, comments="")
    return path


def _our_reading(path):
    return timed(lambda: select_columns(read_table(path)))[0]


def _pandas_reading(path):
    import pandas as pd

    return timed(pd.read_csv, path)[0]


def wide_reading(seed):
    """Ours goes on to choose the columns and to make one matrix of them."""
    path = _picture_table(seed)
    ours = min(in_new_process(_our_reading, path) for _ in range(3))
    theirs = min(in_new_process(_pandas_reading, path) for _ in range(3))
    work = "Read a CSV file of 60,000 × 784, in a fresh process"
    yield at_most_row(work, ours, theirs, 2, "`pandas.read_csv`")
    # pandas is much quicker once the process has memory to reuse.
    ours = min(_our_reading(path) for _ in range(3))
    theirs = min(_pandas_reading(path) for _ in range(3))
    yield at_most_row("The same, again and again", ours, theirs, 2, "`pandas.read_csv`")
    path = _decimal_table(seed)
    ours = min(_our_reading(path) for _ in range(3))
    theirs = min(_pandas_reading(path) for _ in range(3))
    yield at_most_row("The same, 20,000 × 300 decimals", ours, theirs, 2, "`pandas.read_csv`")


def _decimal_table(seed):
    path = scratch(".csv")
    points, labels = clusters(20_000, seed, 300, 10)
    header = ",".join([*(f"f{number}" for number in range(300)), "label"])
    styles = ["%.4f"] * 300 + ["%d"]
    np.savetxt(path, np.column_stack([points, labels]), styles, ",", header=header, comments="")
    return path


def _training_peak(path):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        seconds, _ = timed(main, ["train", str(path)])
    assert "Cross-validation" in printed.getvalue()
    return seconds, peak_megabytes()


def wide_memory(seed):
    seconds, peak = in_new_process(_training_peak, _picture_table(seed))
    yield _memory(f"`rce-sim train` on 60,000 × 784, with scores ({seconds:.0f} s)", peak, 2000)


def _default_newrb(make, seed, scores_all):
    if scores_all:
        newrb._MOST_SCORED = 10_000
    seconds, run = timed(rce_sim.train, *make(10_000, seed))
    return seconds, peak_megabytes(), run.score(*make(10_000, seed + 1)).mse, len(run.network)


def large_newrb(seed):
    for make in (hills, friedman):
        ours, peak, error, neurons = in_new_process(_default_newrb, make, seed, False)
        theirs, _, their_error, _ = in_new_process(_default_newrb, make, seed, True)
        work = f"Default `newrb`, 10,000 samples, {neurons:,} neurons"
        yield ratio_row(work, theirs / ours, 5, f"scoring every sample ({ours:.1f} s)")
        yield _memory("Its memory", peak, 500)
        share = error / their_error
        yield "Its MSE on new samples", f"{share:.2f}× that one's", "≤ 1.05×", share <= 1.05


def _trained_and_scored(points, labels):
    scores = scores_of(rce_sim.train(points, labels, "input-compare"))
    return scores.training.score, scores.new.score, scores.new.yardstick


def equal_points(seed):
    work = "`input-compare` with scores, 200,000 mostly equal points"
    ours, _ = timed(_trained_and_scored, *mostly_equal(200_000, seed))
    distinct, _ = timed(_trained_and_scored, *clusters(200_000, seed, 2, 2))
    yield at_most_row(work, ours, distinct, 1.5, "distinct ones")
    tenth, _ = best_of(3, _trained_and_scored, *mostly_equal(20_000, seed))
    yield at_most_row("The same", ours, tenth, 15, "20,000 of them")


MEASURES = (wide_pictures, wide_samples, wide_reading, wide_memory, large_newrb, equal_points)
