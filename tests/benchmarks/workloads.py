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


def hills(samples, seed, features=2):
    """A noisy surface with enough detail for hundreds of Gaussians."""
    random = np.random.RandomState(seed)
    points = random.uniform(-3, 3, (samples, features))
    heights = np.sin(2 * points[:, 0]) * np.cos(3 * points[:, -1]) + 0.2 * points.sum(axis=1)
    return points, heights + random.normal(0, 0.05, samples)


def clusters(samples, seed, features, classes, noise=1.0):
    random = np.random.RandomState(seed)
    labels = random.randint(classes, size=samples)
    centers = random.normal(0, 2, (classes, features))
    return centers[labels] + random.normal(0, noise, (samples, features)), labels
