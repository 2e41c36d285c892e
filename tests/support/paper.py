"""The RCE rules in exact fractions, with no tolerance: what a patient student gets on paper."""

import math
import random
from fractions import Fraction
from functools import cache
from typing import NamedTuple

JUST_UNDER = 1 - Fraction(1, 2**30)


class Step(NamedTuple):
    kind: str
    pass_number: int
    sample: int
    neuron: int
    radius: Fraction
    rival: int | None = None
    nearest: int | None = None


@cache
def exercise(seed):
    """As a teacher would type it, on a grid that is full of ties.

    Returns the points, the table of their distances, the labels and the settings.
    """
    dice = random.Random(seed)
    step = Fraction(dice.choice(["0.1", "0.2", "0.3", "0.05", "1.1"]))
    origin = Fraction(dice.choice(["0", "2.4", "-0.7", "100.1"]))
    # Features that never vary add no distance, but take training down its other paths.
    varying, constant = dice.choice([1, 2, 2, 3]), dice.choice([0, 0, 7, 20])
    width = {1: 20, 2: 7, 3: 4}[varying]
    points = [
        [origin + step * dice.randrange(width) for _ in range(varying)] + [origin] * constant
        for _ in range(dice.randint(4, 14))
    ]
    labels = [dice.randrange(3) for _ in points]
    alpha = Fraction(dice.choice(["0.5", "0.5", "0.6", "0.8", "1"]))
    gaps = [[distance(a[:varying], b[:varying]) for b in points] for a in points]
    return points, gaps, labels, {"radius": step * dice.randint(1, 5), "alpha": alpha}


@cache
def root(square):
    """A square root as k × √n with the least n, so that √8 is exactly twice √2.

    Only √n is rounded, to 40 places. Sums of such roots are equal only if their k are.
    """
    n, k = square.numerator * square.denominator, Fraction(1, square.denominator)
    for factor in range(2, math.isqrt(n) + 1):
        while n % factor**2 == 0:
            n, k = n // factor**2, k * factor
    return k * Fraction(math.isqrt(n * 10**80), 10**40)


def distance(a, b):
    return root(sum((p - q) ** 2 for p, q in zip(a, b, strict=True) if p != q))


def neuron_compare(gaps, labels, radius, alpha, overlap):
    centers, radii, steps = [], [], []  # a center is the index of its sample
    for pass_number in range(1, 100):
        before = len(steps)
        for i, row in enumerate(gaps):
            d = [row[center] for center in centers]
            own = [labels[center] == labels[i] for center in centers]
            older = range(len(centers))
            for j in older:
                if not own[j] and d[j] <= radii[j] and radii[j] > 0:
                    radii[j] = d[j] * min(alpha, JUST_UNDER)
                    steps.append(Step("shrink", pass_number, i, j, radii[j]))
            if any(own[j] and d[j] <= radii[j] for j in older):
                continue
            new = len(centers)
            steps.append(Step("create", pass_number, i, new, radius))
            rivals = {"allow": [], "same-class": [j for j in older if not own[j]], "none": older}
            room = {j: d[j] * JUST_UNDER for j in rivals[overlap]}
            allowed = {j: max(gap / 2, gap - radii[j]) for j, gap in room.items()}
            size = min([radius, *allowed.values()])
            for j, gap in room.items():
                if radii[j] + size > gap:
                    radii[j] = gap - size
                    steps.append(Step("shrink", pass_number, i, j, radii[j], rival=new))
            if size < radius:
                tightest = min(allowed, key=allowed.get)
                steps.append(Step("shrink", pass_number, i, new, size, rival=tightest))
            centers.append(i)
            radii.append(size)
            steps.append(Step("connect", pass_number, i, new, size))
        if len(steps) == before:
            return steps
    raise AssertionError("training did not end")


def input_compare(gaps, labels, radius, alpha):
    steps = []
    for i, row in enumerate(gaps):
        d = {j: gap for j, gap in enumerate(row) if labels[j] != labels[i]}
        nearest = min(d, key=d.get, default=None)
        size = d[nearest] * min(alpha, JUST_UNDER) if d else radius
        steps += [Step("create", 1, i, i, size, nearest=nearest), Step("connect", 1, i, i, size)]
    return steps


def answer(row, labels, steps):
    """The set of classes whose output fires, for a point at these distances from the samples."""
    centers = [step.sample for step in steps if step.kind == "create"]
    radii = {step.neuron: step.radius for step in steps}
    connected = [step.neuron for step in steps if step.kind == "connect"]
    return {labels[centers[j]] for j in connected if row[centers[j]] <= radii[j]}
