"""A test point, and what the network on screen makes of it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.log.geometry import distances
from rce_sim.log.run import Run
from rce_sim.numerals import counted, listed, point_text
from rce_sim.playback.animation import Animation
from rce_sim.playback.captions import Caption, Words


class Reading(NamedTuple):
    point: tuple[float, ...]
    firing: tuple[int, ...]  # hidden neurons
    wired: tuple[int, ...]  # those of them that reach an output
    outputs: tuple[int, ...]


def probe_at(run: Run, place: Floats) -> tuple[float, ...]:
    """A click gives two features. Any others are those of the sample drawn nearest to it."""
    points = run.data.points
    if len(place) < points.shape[1] and len(points):
        nearest = distances(points[:, : len(place)].T, place[:, None]).argmin()
        place = np.append(place, points[nearest, len(place) :])
    return tuple(np.append(place, np.zeros(points.shape[1]))[: points.shape[1]].tolist())


def read(run: Run, animation: Animation, point: tuple[float, ...]) -> Reading:
    """With the radii as drawn, so that what looks inside a circle is inside it."""
    count = len(animation.radii)
    network = replace(run.network, centers=run.network.centers[:count], radii=animation.radii)
    firing = network.firing(np.array(point))
    wired = firing[run.events.connected_at[firing] < animation.settled]
    outputs = sorted(set(network.labels[wired].tolist()))
    return Reading(point, tuple(firing.tolist()), tuple(wired.tolist()), tuple(outputs))


def verdict(reading: Reading) -> Caption:
    where = point_text(reading.point, most=2).replace("-", "−")
    note = "; its other features are the nearest sample’s" * (len(reading.point) > 2)
    neurons = reading.wired or reading.firing
    cause = f"{counted(len(neurons), 'neuron')} fire"
    if 0 < len(neurons) <= 4:
        numbers = listed([neuron + 1 for neuron in neurons])
        cause = f"neuron {numbers} fires" if len(neurons) == 1 else f"neurons {numbers} fire"
    if not reading.outputs:
        cause = f"{cause}, but no output is connected yet" if neurons else "no neuron fires"
        return Caption("Unknown", (f"The probe at {where} has no class: {cause}{note}",))
    names: Words = (reading.outputs[0],)
    for label in reading.outputs[1:4]:
        names += (" or " if label == reading.outputs[-1] else ", ", label)
    if len(reading.outputs) > 4:
        names += (f" or {len(reading.outputs) - 4} more",)
    title, verb = ("Identified", "is") if len(reading.outputs) == 1 else ("Ambiguous", "could be")
    return Caption(title, (f"The probe at {where} {verb} ", *names, f": {cause}{note}"))
