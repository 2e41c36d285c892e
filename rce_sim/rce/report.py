"""An RCE run as text."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.language import gettext, gettext_noop, ngettext
from rce_sim.log.report import (
    Predictions,
    Report,
    class_names,
    neurons_by_class,
    row,
    sample_cells,
    steps_heading,
)
from rce_sim.numerals import listed, point_text
from rce_sim.rce.events import Event
from rce_sim.rce.network import status_names
from rce_sim.rce.run import RceRun
from rce_sim.rce.story.reasons import Reason, is_capped, reason_for, rival_radius

_MOST_QUIET_ROWS = 10  # enough for a whole pass of an exercise
_MOST_ON_PAPER = 200  # samples; a longer run is not checked by hand, so its hits are not named
_ACTIONS = {
    "create": gettext_noop("create neuron {neuron}"),
    "shrink": gettext_noop("shrink neuron {neuron}"),
    "connect": gettext_noop("connect neuron {neuron}"),
    "grow": gettext_noop("grow neuron {neuron}"),
    "move": gettext_noop("move neuron {neuron} to {center}"),
}


@dataclass(frozen=True)
class RceReport(Report):
    run: RceRun

    def summary(self) -> dict[str, str]:
        return {"Network": neurons_by_class(self.run.data, self.run.neuron_labels)}

    def as_json(self) -> dict[str, object]:
        network = self.run.network
        neurons = zip(network.centers.tolist(), network.radii.tolist(), network.labels, strict=True)
        return {
            "contradictions": (self.run.data.contradictions + 1).tolist(),
            "neurons": [
                {"center": center, "radius": radius, "class": network.classes[label]}
                for center, radius, label in neurons
            ],
        }

    def predict(self, points: Floats, guess: bool) -> Predictions:
        answers = named = self.run.network.answers(points)
        if guess:
            named = self.run.network.answers_to(points).guesses
        predictions = class_names(self.run.data, named)
        columns = {"prediction": predictions, "status": status_names(answers).tolist()}
        return Predictions(columns, named.astype(np.float64))

    def steps(self) -> Iterator[str]:
        run = self.run
        yield from steps_heading(gettext("Radius before"), gettext("Radius after"))
        count = 0  # of the events that have their rows
        for pass_number in range(1, run.passes + 1):
            next_sample = 0  # the first of this pass that has no row yet
            end = run.events.pass_number.searchsorted(pass_number, "right")
            for event in run.events[count:end]:
                yield from _quiet_rows(run, pass_number, range(next_sample, event.sample), count)
                yield _event_row(run, event, count)
                next_sample = event.sample + 1
                count += 1
            if not run.fault or pass_number < run.passes:  # a fault cuts the last short
                yield from _quiet_rows(run, pass_number, range(next_sample, len(run.data)), count)


def _quiet_rows(run: RceRun, pass_number: int, samples: range, count: int) -> Iterator[str]:
    """A row for each sample, with the neurons that hold it. A long stretch shares one row."""
    hits = []
    if len(samples) <= _MOST_QUIET_ROWS:
        hits = [_hits(run, count, sample) for sample in samples]
    if len(samples) > 1 and not any(hits):
        numbers = f"{samples.start + 1}–{samples.stop}"
        yield row(pass_number, numbers, "", "", "", gettext("no change"), "", "")
        return
    for sample, neurons in zip(samples, hits, strict=True):
        action = gettext("no change")
        if neurons:
            action = gettext("no change (inside {neurons})").format(neurons=neurons)
        yield row(pass_number, *sample_cells(run.data, sample), "", action, "", "")


def _hits(run: RceRun, count: int, sample: int) -> str:
    """The neurons of its own class that hold a sample."""
    own = run.firing_for(count, sample).own if len(run.data) <= _MOST_ON_PAPER else []
    numbers = listed([neuron + 1 for neuron in own], 4)
    text = ngettext("neuron {numbers}", "neurons {numbers}", len(own))
    return text.format(numbers=numbers) if own else ""


def _with_reason(run: RceRun, index: int, action: str) -> str:
    """A shrink with where its radius comes from, if the columns alone do not show it."""
    match reason_for(run, index):
        case Reason.JUST_UNDER_DISTANCE:
            return gettext("{action}, to just under the distance").format(action=action)
        case Reason.HALF_OF_GAP:
            return gettext("{action}, to just under half the distance").format(action=action)
        case Reason.GAP_LESS_RIVAL:
            text = gettext(
                "{action}, to just under the distance less the {taken:.6g} that the other keeps"
            )
            return text.format(action=action, taken=rival_radius(run, index))
    return action


def _action(run: RceRun, event: Event, count: int) -> str:
    center = point_text(event.center or ())
    action = gettext(_ACTIONS[event.kind]).format(neuron=event.neuron + 1, center=center)
    if event.rival is not None:
        text = gettext("{action} (overlaps neuron {rival})")
        action = text.format(action=action, rival=event.rival + 1)
    elif event.kind == "shrink" and (hits := _hits(run, count, event.sample)):
        action = gettext("{action} (also inside {neurons})").format(action=action, neurons=hits)
    if event.nearest is not None:
        text = gettext("{action} (nearest is sample {sample})")
        action = text.format(action=action, sample=event.nearest + 1)
    if event.kind == "shrink":
        action = _with_reason(run, count, action)
    if is_capped(run, event):
        action = gettext("{action}, capped at max-radius").format(action=action)
    return action


def _event_row(run: RceRun, event: Event, count: int) -> str:
    action = _action(run, event, count)
    lengths = (event.distance, event.old_radius, None if event.kind == "connect" else event.radius)
    distance, before, after = ("" if length is None else f"{length:.6g}" for length in lengths)
    return row(
        event.pass_number, *sample_cells(run.data, event.sample), distance, action, before, after
    )
