"""An RBF network at one moment, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import blocks, squared_distances
from rce_sim.data.metric import Metric
from rce_sim.log.network import Network
from rce_sim.log.score import Answers
from rce_sim.rbf.basis import Basis, exponents, to_activations
from rce_sim.rbf.events import Fit, RbfLog


def shares(powers: Floats) -> Floats:
    """Activations over their sum. Far from every center they all underflow; their ratios do not."""
    parts = to_activations(powers - powers.max(axis=1, keepdims=True))
    parts /= parts.sum(axis=1, keepdims=True)
    return parts


def mean_square(errors: Floats) -> float:
    return float(np.vdot(errors, errors)) / max(1, errors.size)


def fit_of(data: Dataset, outputs: Floats) -> Fit:
    mse = mean_square(outputs - data.desired)
    if not data.has_classes:
        return Fit(mse, wrong=None)
    return Fit(mse, wrong=int((winners(data, outputs) != data.labels).sum()))


def winners(data: Dataset, outputs: Floats) -> Ints:
    """For each row, the label of the largest output; the first on a tie."""
    if not outputs.size:
        return np.zeros(len(outputs), np.intp)
    labels: Ints = np.array(data.outputs, np.intp)[outputs.argmax(axis=1)]
    return labels


def answers_of(data: Dataset, outputs: Floats) -> Answers:
    values = np.zeros((len(outputs), len(data.names)))  # a class without samples has no output
    values[:, data.outputs] = outputs
    labels = winners(data, outputs) if data.has_classes else np.zeros(len(outputs), np.intp)
    return Answers(labels, labels, values)


class RunningMean:
    """A normalized network's outputs for some points, as neurons are added to it."""

    def __init__(self, points: Floats, outputs: int, metric: Metric) -> None:
        self._points = points
        self._metric = metric
        # For each point: the weighted activations and, last, the plain ones, summed over the
        # neurons so far. Both are relative to the largest activation, whose exponent is the peak.
        self._sums = np.zeros((len(points), outputs + 1))
        self._peaks = np.full(len(points), -np.inf)

    def add(
        self, centers: Floats, spreads: Floats, weights: Floats, tick: Callable[[], None]
    ) -> None:
        """`tick` is called now and then, and may raise to cancel."""
        if not len(centers):
            return
        weights = np.column_stack([weights, np.ones(len(weights))])
        for rows in blocks(len(self._points), len(centers)):
            tick()
            squares = squared_distances(centers, self._points[rows], self._metric)
            powers = exponents(squares, spreads[:, None])
            peaks = np.maximum(self._peaks[rows], powers.max(axis=0))
            powers -= peaks
            self._sums[rows] *= to_activations(self._peaks[rows] - peaks)[:, None]
            self._sums[rows] += to_activations(powers).T @ weights
            self._peaks[rows] = peaks

    def outputs(self) -> Floats:
        return self._sums[:, :-1] / np.maximum(self._sums[:, -1:], 1)  # 0 without neurons


@dataclass(frozen=True, eq=False)
class RbfNetwork(Network):
    weights: Floats  # one row a neuron, one column an output
    bias: Floats
    normalized: bool  # each output is divided by the sum of the activations
    basis: Basis  # Gaussian, if it is normalized

    @classmethod
    def fold(cls, data: Dataset, events: RbfLog, count: int, basis: Basis, metric: Metric) -> Self:
        """The network after the first `count` events."""
        spreads = events.radii_after(count)
        weights = np.zeros((len(spreads), len(data.outputs)))
        bias = np.zeros(len(data.outputs))

        # The last solve sets every weight.
        solves = events.solves[: events.solves.searchsorted(count)]
        last_solve = 0
        if len(solves):
            last_solve = solves.item(-1)
            solved = events.details[last_solve]
            assert solved.weights is not None
            assert solved.bias is not None
            weights[: len(solved.weights)] = solved.weights
            bias = solved.bias

        # A neuron that was connected since then may have brought its own.
        connects, own_weights = events.weighted_connects
        first, end = connects.searchsorted([last_solve, count])
        if first < end:
            weights[events.neuron[connects[first:end]]] = own_weights[first:end]

        connected = events.connected_at[: len(spreads)] < count
        centers = centers_after(events, count, len(data.features))
        return cls(
            data,
            centers,
            spreads,
            connected,
            weights,
            bias,
            events.normalized,
            basis,
            metric=metric,
        )

    @property
    def spreads(self) -> Floats:
        return self.radii

    def only_connected(self) -> Self:
        live = self.connected
        if live.all():
            return self
        return replace(
            self,
            centers=self.centers[live],
            radii=self.radii[live],
            connected=live[live],
            weights=self.weights[live],
        )

    def answers_to(self, measured: Floats) -> Answers:
        return answers_of(self.data, self.respond(self.data.scaling.apply(measured)))

    def predict(self, points: ArrayLike, guess: bool = False) -> NDArray[Any]:
        """Each point's class or target value, or a row of several. It always guesses."""
        outputs = self.outputs(points)
        if self.data.has_classes:
            return self.data.classes_of(winners(self.data, outputs))
        return outputs[:, 0] if outputs.shape[1] == 1 else outputs

    def outputs(self, points: ArrayLike) -> Floats:
        """One row a point, and one column for each target or class."""
        return self.respond(self._inputs(points))

    def respond(self, inputs: Floats) -> Floats:
        """The outputs for points that are scaled as `Dataset.points` are."""
        live = self.only_connected()
        outputs = np.empty((len(inputs), len(self.bias)))
        for rows in blocks(len(inputs), len(live)):
            squares = squared_distances(inputs[rows], live.scaled_centers, self.metric)
            outputs[rows] = live.respond_at(squares)
        return outputs

    def respond_at(self, squares: Floats) -> Floats:
        """The outputs at these squared distances from all its neurons. They are overwritten."""
        if self.normalized and len(self):
            hidden = shares(exponents(squares, self.spreads))
        else:
            hidden = self.basis.of_squares(squares, self.spreads)
        outputs: Floats = hidden @ self.weights + self.bias
        return outputs


def centers_after(events: RbfLog, count: int, features: int) -> Floats:
    """The centers, in the user's units, after the first `count` events."""
    centers = np.empty((events.neurons_after(count), features))
    placing_events, placed_centers = events.placings
    done = int(placing_events.searchsorted(count))
    if done:  # where a neuron repeats, numpy keeps the last value, its newest center
        centers[events.neuron[placing_events[:done]]] = placed_centers[:done]
    return centers
