"""Inputs for the benchmarks."""

import numpy as np

import rce_sim


def two_moons(samples, seed, noise=0.25):
    random = np.random.RandomState(seed)
    labels = random.randint(2, size=samples)
    angle = random.uniform(0, np.pi, samples)
    points = np.column_stack([np.cos(angle), np.sin(angle)])
    points[labels == 1] = (1, 0.5) - points[labels == 1]
    return points + random.normal(0, noise, points.shape), labels


def run_with_neurons(count, seed):
    """A noisy two-moons run with at least `count` neurons, and not many more."""
    samples = 3 * count
    while len((run := rce_sim.train(*two_moons(samples, seed))).network) < count:
        samples += count // 5
    return run
