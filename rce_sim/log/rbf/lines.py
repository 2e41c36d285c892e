"""RBF events in a run file."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.errors import InputError
from rce_sim.log.rbf.events import Fit, RbfEvent, Recorder
from rce_sim.log.rbf.network import activations, fit_of
from rce_sim.log.rbf.run import RbfRun
from rce_sim.log.records import (
    MOST_PASSES,
    EventLines,
    Record,
    from_one,
    length,
    numbers,
    vector,
    whole,
)
from rce_sim.log.run import Value

_HEAVIEST = 1e30 * LARGEST_VALUE  # weights cancel one another, and so outgrow the targets
_MOST_CHECKED = 20_000_000  # products; the errors of a large run's later solves are taken on trust


class RbfLines(EventLines):
    def __init__(self, header: Record, data: Dataset) -> None:
        super().__init__(header, data)
        self._log, self._normalized = Recorder(), header.get("normalized", False)
        self._centers: list[Floats] = []
        self._checked = 0
        if not isinstance(self._normalized, bool):
            raise InputError('"normalized" in the header must be true or false')

    def read(self, record: Record) -> None:
        log, data, kind = self._log, self.data, record["event"]
        if "pass" in record:
            log.pass_number = whole(record, "pass", MOST_PASSES, least=log.pass_number)
        if kind == "solve":
            bias = vector(record, "bias", len(data.outputs), _HEAVIEST)
            weights, fit = self._weights(record), self._fit(record)
            log.solve(weights, bias, fit)
            if fit and not self._normalized:
                self._check_error(weights, bias, fit.mse)
            return
        if kind not in ("create", "connect", "move", "width"):
            raise InputError(f"the event {kind!r} is not create, connect, solve, move or width")
        neuron = whole(record, "neuron", len(log.spreads) + (kind == "create")) - 1
        if kind == "create":
            if neuron != len(log.spreads):
                raise InputError(f"neuron {neuron + 1} exists already")
            sample = whole(record, "sample", len(data)) - 1
            log.create(sample, data.measured[sample], length(record, "spread"))
            self._centers.append(data.measured[sample])
        elif kind == "move":
            members = whole(record, "members", len(data)) if "members" in record else None
            self._centers[neuron] = vector(record, "center", len(data.features))
            log.move(neuron, self._centers[neuron], members)
        elif kind == "width":
            if not length(record, "spread"):
                raise InputError('a new "spread" must be above 0')
            log.width(neuron, float(record["spread"]))
        elif "weights" in record:
            own = vector(record, "weights", len(data.outputs), _HEAVIEST)
            log.connect(neuron, own, self._fit(record))
        else:
            log.connect(neuron)

    def _weights(self, record: Record) -> Floats:
        lists, outputs, neurons = record.get("weights"), len(self.data.outputs), self._log.spreads
        if not isinstance(lists, list) or len(lists) != outputs:
            raise InputError(f'"weights" must hold a list for each output, {outputs} in all')
        rows = [numbers(each, "weights", len(neurons), _HEAVIEST) for each in lists]
        return np.array(rows, np.float64).reshape(outputs, len(neurons)).T

    def _check_error(self, weights: Floats, bias: Floats, reported: float) -> None:
        """Loosely: the weights may have been rounded, and large ones lose digits as they cancel."""
        data = self.data
        self._checked += data.points.size * len(weights)
        if self._checked > _MOST_CHECKED or not len(data):
            return
        places = data.scaling.apply(np.reshape(self._centers, (-1, len(data.features))))
        hidden = activations(data.points, places, np.array(self._log.spreads))
        measured = fit_of(data, hidden @ weights + bias).mse
        noise = 1e-2 * data.desired.std() + 1e-12 * (np.abs(weights).sum() + np.abs(bias).sum())
        if not math.isclose(measured**0.5, reported**0.5, rel_tol=0.05, abs_tol=noise + 1e-150):
            raise InputError(f'"mse" is {reported:.6g}, but these weights give {measured:.6g}')

    def _fit(self, record: Record) -> Fit | None:
        wrong = whole(record, "wrong", len(self.data), least=0) if "wrong" in record else None
        return Fit(length(record, "mse", 1e300), wrong) if "mse" in record else None

    def finish(
        self, algorithm: str, parameters: Mapping[str, Value], passes: int, stop: str
    ) -> RbfRun:
        return RbfRun(
            algorithm, parameters, self.data, self._log.log(self._normalized), passes, stop
        )

    @staticmethod
    def write(run: RbfRun) -> tuple[Record, Iterator[Record]]:
        return {"normalized": run.events.normalized}, map(_record, run.events)


def _record(event: RbfEvent) -> Record:
    center = event.center if event.kind == "move" else None
    arrays = {"center": center, "bias": event.bias, "weights": event.weights}
    return {
        "event": event.kind,
        "pass": event.pass_number,
        "sample": from_one(event.sample),
        "neuron": from_one(event.neuron),
        "spread": event.spread if event.kind in ("create", "width") else None,
        "members": event.members,
        "mse": event.mse,
        "wrong": event.wrong,
    } | {key: array.T.tolist() for key, array in arrays.items() if array is not None}
