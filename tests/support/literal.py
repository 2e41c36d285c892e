"""The rules in plain Python, line by line. The fast learners must give exactly these events."""

import math

import numpy as np

TIE = 1 + 2**-34


def distance(a, b):
    total = 0.0
    for p, q in zip(a, b, strict=True):
        total += (p - q) * (p - q)
    return math.sqrt(total)


def manhattan(a, b):
    total = 0.0
    for p, q in zip(a, b, strict=True):
        total += abs(p - q)
    return total


def chebyshev(a, b):
    return max(abs(p - q) for p, q in zip(a, b, strict=True))


DISTANCES = {"euclidean": distance, "manhattan": manhattan, "chebyshev": chebyshev}


def table(points, centers, distance):
    columns = centers.tolist()
    return np.array([[distance(x, center) for center in columns] for x in points.tolist()])


def shrunk(d, alpha):
    return d * min(alpha, 1 - 2**-30)


def first_shortest(lengths):
    least = min(lengths)
    return next(length for length in lengths if length <= least * TIE)


def neuron_compare(points, labels, radius, alpha, overlap="allow", distance=distance):
    """Returns the events, as (kind, pass, sample, neuron, radius, distance), and the passes."""
    centers, radii, classes, events = [], [], [], []
    passes, changed = 0, True
    while changed:
        passes += 1
        before = len(events)
        for i, (x, label) in enumerate(zip(points, labels, strict=True)):
            hit = False
            for j, center in enumerate(centers):
                d = distance(center, x)
                if d <= radii[j] * TIE:
                    if radii[j] <= d * TIE:
                        d = radii[j]
                    if classes[j] == label:
                        hit = True
                    elif shrunk(d, alpha) < radii[j]:
                        radii[j] = shrunk(d, alpha)
                        events.append(("shrink", passes, i, j, radii[j], d))
            if hit:
                continue
            new, size = len(centers), radius
            events.append(("create", passes, i, new, radius, None))
            rivals = [
                j
                for j in range(new)
                if overlap == "none" or (overlap == "same-class" and classes[j] != label)
            ]
            gap = {j: distance(centers[j], x) * (1 - 2**-30) for j in rivals}
            allowed = [max(gap[j] / 2, gap[j] - radii[j]) for j in rivals]
            if rivals and radius > first_shortest(allowed) * TIE:
                size = first_shortest(allowed)
                tightest = rivals[allowed.index(size)]
            for j in rivals:
                if radii[j] > max(gap[j] / 2, gap[j] - size) * TIE:
                    radii[j] = gap[j] - size
                    events.append(("shrink", passes, i, j, radii[j], distance(centers[j], x)))
            if size < radius:
                events.append(("shrink", passes, i, new, size, distance(centers[tightest], x)))
            centers.append(x)
            radii.append(size)
            classes.append(label)
            events.append(("connect", passes, i, new, size, None))
        changed = len(events) > before
    return events, passes


def input_compare(points, labels, radius, alpha, max_radius=math.inf, distance=distance):
    events = []
    for i, (x, label) in enumerate(zip(points, labels, strict=True)):
        others = [distance(x, p) for p, c in zip(points, labels, strict=True) if c != label]
        d = first_shortest(others) if others else None
        size = min(shrunk(d, alpha) if others else radius, max_radius)
        events.append(("create", 1, i, i, size, d))
        events.append(("connect", 1, i, i, size, None))
    return events, 1


def dda(points, labels, theta_plus=0.4, theta_minus=0.2, distance=distance):
    """Returns the events, as (kind, pass, sample, neuron, radius, weight), and the passes."""
    k = math.sqrt(math.log(theta_plus) / math.log(theta_minus))
    centers, radii, classes, events = [], [], [], []
    passes, changed = 0, True
    while changed:
        passes, changed = passes + 1, False
        weights = [0] * len(centers)
        for i, (x, label) in enumerate(zip(points, labels, strict=True)):
            shares, rivals = {}, []
            for j, center in enumerate(centers):
                d = distance(center, x)
                if classes[j] != label:
                    rivals.append(d)
                    if d * TIE < radii[j]:
                        radii[j], changed = d, True
                        events.append(("shrink", passes, i, j, d, None))
                elif d <= k * radii[j] * TIE:
                    shares[j] = d / radii[j] if d else 0
            if shares:
                least = min(shares.values())
                best = max(j for j in shares if shares[j] <= least * TIE)
                weights[best] += 1
                events.append(("cover", passes, i, best, radii[best], weights[best]))
                continue
            new, radius = len(centers), first_shortest(rivals) if rivals else math.inf
            centers.append(x)
            radii.append(radius)
            classes.append(label)
            weights.append(1)
            changed = True
            events.append(("create", passes, i, new, radius, None))
            events.append(("connect", passes, i, new, radius, 1))
    return events, passes


def dda_tuples(run):
    return [(e.kind, e.pass_number, e.sample, e.neuron, e.radius, e.weight) for e in run.events]


def answer(network, x, distance=distance):
    """The set of classes whose output fires."""
    neurons = zip(network.centers, network.radii, network.labels, network.connected, strict=True)
    return {network.classes[c] for w, r, c, wired in neurons if wired and distance(w, x) <= r * TIE}


def as_tuples(run):
    return [(e.kind, e.pass_number, e.sample, e.neuron, e.radius, e.distance) for e in run.events]


BASES = {
    "gaussian": lambda u: 2 ** -(u**2),
    "inverse-quadratic": lambda u: 1 / (1 + u**2),
    "triangular": lambda u: np.maximum(0, 1 - u / 2),
}


def activations(points, centers, spread, basis="gaussian"):
    squares = ((points[:, None, :] - centers[None, :, :]) ** 2).sum(axis=2)
    return BASES[basis](np.sqrt(squares) / spread)


def grnn(points, targets, spread, x, distance=distance):
    """The answer for one point. Each weight is relative to the nearest sample's."""
    squares = [(distance(point, x) / spread) ** 2 for point in points]
    weights = [2 ** (min(squares) - square) for square in squares]
    return sum(w * t for w, t in zip(weights, targets, strict=True)) / sum(weights)


def newrb(points, targets, spread, neurons, select="ols", basis="gaussian"):
    """In numpy, solving afresh for each neuron. Returns the samples picked and each size's MSE."""
    columns = activations(points, points, spread, basis)
    rest, picked, errors = columns.copy(), [], []
    residuals = targets - targets.mean(axis=0)
    for _ in range(neurons):
        if select == "ols":
            norms = (rest * rest).sum(axis=0)
            norms[picked] = 1
            scores = (
                ((rest.T @ targets) ** 2 / norms[:, None] / (targets**2).sum(axis=0)) ** 2
            ).sum(axis=1)
        else:
            scores = (residuals**2).sum(axis=1)
        scores[picked] = -1
        picked.append(int(scores.argmax()))
        if select == "ols":
            direction = rest[:, picked[-1]] / np.linalg.norm(rest[:, picked[-1]])
            rest -= np.outer(direction, direction @ rest)
        design = np.column_stack([columns[:, picked], np.ones(len(points))])
        residuals = targets - design @ np.linalg.lstsq(design, targets)[0]
        errors.append((residuals**2).mean())
    return picked, errors
