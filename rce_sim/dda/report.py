"""A DDA run as text."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rce_sim.arrays import Floats
from rce_sim.dda.events import DdaEvent
from rce_sim.dda.file_lines import finite
from rce_sim.dda.run import DdaRun
from rce_sim.language import gettext, gettext_noop
from rce_sim.log.report import (
    Predictions,
    Report,
    class_names,
    neurons_by_class,
    row,
    sample_cells,
    steps_heading,
)

_ACTIONS = {
    "create": gettext_noop("create neuron {neuron}"),
    "shrink": gettext_noop("shrink neuron {neuron}"),
    "connect": gettext_noop("connect neuron {neuron}"),
    "cover": gettext_noop("covered by neuron {neuron}"),
}


@dataclass(frozen=True)
class DdaReport(Report):
    run: DdaRun

    def summary(self) -> dict[str, str]:
        return {"Network": neurons_by_class(self.run.data, self.run.neuron_labels)}

    def as_json(self) -> dict[str, object]:
        network = self.run.network
        neurons = [
            {
                "center": network.centers[neuron].tolist(),
                "class": network.classes[network.labels[neuron]],
                "radius": finite(network.radii.item(neuron)),
                "weight": network.weights.item(neuron),
            }
            for neuron in range(len(network))
        ]
        return {"contradictions": (self.run.data.contradictions + 1).tolist(), "neurons": neurons}

    def predict(self, points: Floats, guess: bool) -> Predictions:
        labels = self.run.network.answers_to(points).labels
        predictions = class_names(self.run.data, labels)
        return Predictions({"prediction": predictions}, labels.astype(float))

    def steps(self) -> Iterator[str]:
        yield from steps_heading(gettext("Radius"), gettext("Core"), gettext("Weight"))
        for event in self.run.events:
            yield _event_row(self.run, event)
        yield ""
        yield gettext(
            "A core is k × radius, with k = √(ln θ+ / ln θ−) = {share:.6g}. "
            "Weights start from 0 in each pass."
        ).format(share=self.run.thresholds.core)


def _event_row(run: DdaRun, event: DdaEvent) -> str:
    action = gettext(_ACTIONS[event.kind]).format(neuron=event.neuron + 1)
    distance = ""
    radius, core = _length(event.radius), _length(run.thresholds.core * event.radius)
    if event.kind == "connect":
        radius = core = ""
    elif event.nearest is not None:
        text = gettext("{action} (nearest rival is on sample {sample})")
        action = text.format(action=action, sample=event.nearest + 1)
        distance = _length(run.distance(event.neuron, event.nearest))
    elif event.kind != "create":
        distance = _length(run.distance(event.neuron, event.sample))
    if event.old_radius is not None:
        radius = f"{_length(event.old_radius)} → {radius}"
    cells = sample_cells(run.data, event.sample)
    return row(event.pass_number, *cells, distance, action, radius, core, event.weight or "")


def _length(length: float) -> str:
    return "∞" if length == math.inf else f"{length:.6g}"
