"""A network's outputs on a grid in a plane.

A Gaussian of the Euclidean distance is the product of one factor across, one up and one for its
distance from the plane, so the whole grid is a single matrix product. Other neurons must be worked
out node by node, and so get a coarser grid.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from rce_sim.arrays import Floats, one_thread
from rce_sim.data.distances import blocks
from rce_sim.data.metric import EUCLIDEAN
from rce_sim.rbf.basis import GAUSSIAN, steepness, to_activations
from rce_sim.rbf.history import extends
from rce_sim.rbf.network import RbfNetwork
from rce_sim.rbf.panes.stages import Stages
from rce_sim.rbf.run import RbfRun
from rce_sim.render.pane import Context
from rce_sim.view.animation import Refit
from rce_sim.view.plane import Plane

T = TypeVar("T")

_MOST_FACTORS = 6e6  # (a grid's rows + columns) × neurons
_MOST_PRODUCTS = 1.5e8  # cells × neurons × outputs, for one fit
_MOST_ACTIVATIONS = 2.5e6  # cells × neurons, for one fit that does not factor
_MOST_VALUES = 6e5  # cells × outputs
_FEWEST_CELLS = 2500  # a coarser map would say nothing, so a huge network takes its time
_RELIABLE = 1e-130  # a smaller sum of activations has lost some of them to underflow


def run_of(context: Context) -> RbfRun:
    assert isinstance(context.run, RbfRun)
    return context.run


def _factors_apart(network: RbfNetwork) -> bool:
    """Whether its activations are products of a factor across and a factor up."""
    is_round = network.metric is EUCLIDEAN or len(network.data.features) == 1
    return network.basis == GAUSSIAN and is_round


def most_columns(network: RbfNetwork) -> int:
    """The nodes of the finest curve that is quick enough to compute."""
    return int(_MOST_FACTORS / max(1, len(network)))


def most_cells(network: RbfNetwork, columns: list[int]) -> float:
    """The cells of the finest map of these outputs that is quick enough to compute."""
    if _factors_apart(network):
        products = max(1, int(np.count_nonzero(network.weights[:, columns])))
        cells = min(_MOST_PRODUCTS / products, (most_columns(network) / 2) ** 2)
    else:
        cells = max(_MOST_ACTIVATIONS / max(1, len(network)), _FEWEST_CELLS)
    return min(cells, _MOST_VALUES / len(columns))


class Recent(Generic[T]):
    """A cache for the last three fits, by their counts of events.

    An lru_cache of a method would make a cycle, and keep every field of a zoom in memory.
    """

    def __init__(self) -> None:
        self._values: dict[int, T] = {}  # the oldest first

    def get(self, count: int, make: Callable[[], T]) -> T:
        value = self._values.pop(count) if count in self._values else make()
        self._values[count] = value
        if len(self._values) > 3:
            del self._values[next(iter(self._values))]
        return value


class Field:
    """The outputs in `columns`, at every pair of `across` and `up`."""

    def __init__(
        self, run: RbfRun, plane: Plane, across: Floats, up: Floats, columns: list[int]
    ) -> None:
        self._run, self._plane, self._across, self._up = run, plane, across, up
        self._columns = columns
        self._recent = Recent[Floats]()

    def blended(self, refit: Refit) -> Floats:
        """Before its first weights a network answers nothing, so the first fit only fades in."""
        if refit.share == 1 or not refit.before:
            return self._at(refit.after)
        return self._at(refit.before) * (1 - refit.share) + self._at(refit.after) * refit.share

    @cached_property
    def _final_factors(self) -> tuple[Floats, Floats]:
        return self._factors(self._run.network)

    def _squares(self, network: RbfNetwork) -> tuple[Floats, Floats]:
        """For each neuron, a row of its squared distances across and one of the rest."""
        places = self._plane.project(network.scaled_centers)
        gaps = self._plane.gaps(network.scaled_centers)
        across = np.square(self._across - places[:, :1])
        up = np.square(self._up - places[:, 1:]) + np.square(gaps)[:, None]
        return across, up

    def _factors(self, network: RbfNetwork) -> tuple[Floats, Floats]:
        """For each neuron, a row of its activations across and one of those up."""
        steep = -steepness(network.radii)[:, None]
        with np.errstate(over="ignore"):
            across, up = ((steep * squares).clip(-1e300) for squares in self._squares(network))
        if network.normalized and len(network):  # a factor common to all neurons cancels
            across -= across.max(axis=0)
            up -= up.max(axis=0)
        return to_activations(across), to_activations(up)

    def _at(self, count: int) -> Floats:
        """One layer an output, with one row for each of `up`."""
        return self._recent.get(count, lambda: self._outputs(self._run.network_at(count)))

    def _outputs(self, network: RbfNetwork) -> Floats:
        with one_thread():
            if _factors_apart(network):
                return self._from_factors(network)
            return self._node_by_node(network)

    def _node_by_node(self, network: RbfNetwork) -> Floats:
        network = network.only_connected()
        if network.metric is not EUCLIDEAN:
            return self._by_other_metric(network)
        across, up = (np.ascontiguousarray(squares.T) for squares in self._squares(network))
        outputs = np.empty((len(up), len(across), len(network.bias)))
        for rows in blocks(len(up), across.size):
            outputs[rows] = network.respond_at(up[rows, None] + across)
        return outputs.transpose(2, 0, 1)[self._columns]

    @cached_property
    def _stages(self) -> Stages:
        return Stages(self._run.network, self._plane, self._across, self._up)

    def _by_other_metric(self, network: RbfNetwork) -> Floats:
        if network.normalized and extends(self._run.network, network):
            outputs = self._stages.outputs(len(network)) + network.bias
        else:  # only another program's log does anything but add neurons
            places = np.stack(np.meshgrid(self._across, self._up), axis=-1)
            outputs = network.respond(self._points(places.reshape(-1, 2)))
            outputs = outputs.reshape(len(self._up), len(self._across), -1)
        layers: Floats = outputs.transpose(2, 0, 1)[self._columns]
        return _softened(layers) if self._run.data.has_classes else layers

    def _from_factors(self, network: RbfNetwork) -> Floats:
        final = self._run.network
        live = np.flatnonzero(network.connected)
        settled = np.array_equal(network.centers[live], final.centers[live])
        settled = settled and np.array_equal(network.radii[live], final.radii[live])
        across, up = self._final_factors if settled else self._factors(network)

        def summed(weights: Floats) -> Floats:
            used = live[weights[live] != 0]
            has_no_gaps = len(used) == used.max(initial=-1) + 1
            rows = slice(len(used)) if has_no_gaps else used  # a slice copies nothing
            total: Floats = (up[rows] * weights[rows, None]).T @ across[rows]
            return total

        weights = network.weights[:, self._columns]
        layers = np.array([summed(column) for column in weights.T])
        if network.normalized and len(live):
            shared_out = (weights[live].sum(axis=1) == 1).all()
            totals = layers.sum(axis=0) if shared_out else summed(np.ones(len(network)))
            layers /= np.maximum(totals, _RELIABLE)
            rows, columns = np.nonzero(totals < _RELIABLE)
            if len(rows):
                far = self._points(np.column_stack([self._across[columns], self._up[rows]]))
                layers[:, rows, columns] = (network.respond(far) - network.bias)[:, self._columns].T
            if self._run.data.has_classes and len(self._up) > 2:
                layers = _softened(layers)
        outputs: Floats = layers + network.bias[self._columns, None, None]
        return outputs

    def _points(self, places: Floats) -> Floats:
        plane = self._plane
        if not plane.across:
            return places[:, : len(self._run.data.features)]
        origin = plane.moved_to(np.array(plane.through), np.zeros(2))
        points: Floats = origin + places @ [plane.across, plane.up]
        return points


def _softened(layers: Floats) -> Floats:
    """A border between classes can be far thinner than the grid, and would look beaded."""
    layers[:, 1:-1] = (layers[:, :-2] + layers[:, 1:-1] + layers[:, 2:]) / 3
    layers[:, :, 1:-1] = (layers[:, :, :-2] + layers[:, :, 1:-1] + layers[:, :, 2:]) / 3
    return layers


def drawn_columns(context: Context) -> list[int]:
    """Every class's output, or the one numeric target that is on show."""
    data = context.run.data
    return list(range(len(data.outputs))) if data.has_classes else [context.output]


def presence(refit: Refit) -> float:
    """How strongly the outputs are drawn, from 0 to 1. The first fit fades in."""
    if refit.before:
        return 1.0
    return refit.share if refit.after else 0.0
