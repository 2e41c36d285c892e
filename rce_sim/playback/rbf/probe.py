"""What an RBF network makes of a test point."""

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.log.rbf.network import activations
from rce_sim.log.rbf.run import RbfRun
from rce_sim.numerals import counted, figure, figures
from rce_sim.playback.animation import Animation, Refit
from rce_sim.playback.captions import Caption, Words
from rce_sim.playback.cards import place_text
from rce_sim.playback.probe import Reading

_MOST_NAMED = 3


def outputs_for(run: RbfRun, refit: Refit, inputs: Floats) -> Floats:
    """As they are drawn: part of the way from one fit to the next."""
    after = run.network_at(refit.after).respond(inputs)
    if refit.share == 1:
        return after
    return run.network_at(refit.before).respond(inputs) * (1 - refit.share) + after * refit.share


def read(run: RbfRun, animation: Animation, point: tuple[float, ...]) -> Reading:
    inputs = run.data.scaling.apply(np.array([point]))
    levels = activations(inputs, animation.centers, animation.radii)[0] * (animation.radii > 0)
    firing, hidden = tuple(np.flatnonzero(levels >= 0.5).tolist()), tuple(levels.tolist())
    if not animation.refit.after:
        return Reading(point, firing, (), activations=hidden)
    sums = outputs_for(run, animation.refit, inputs)[0]
    lit = [run.data.outputs[int(sums.argmax())]] if run.data.has_classes else run.data.outputs
    return Reading(point, firing, tuple(lit), activations=hidden, sums=tuple(sums.tolist()))


def verdict(run: RbfRun, reading: Reading) -> Caption:
    data, sums = run.data, np.array(reading.sums)
    probe = f"The probe at {place_text(np.array(reading.point), most=3, digits=7)}"
    if not len(sums):
        return Caption("Probe", (f"{probe} has no answer: there are no weights yet",))
    if data.has_classes:
        order = (-sums).argsort(kind="stable")[:2].tolist()
        texts = figures(*sums[order].tolist())
        words: Words = (f"{probe} is ", data.outputs[order[0]], f": its output is {texts[0]}")
        if len(order) > 1:
            words += (f", against {texts[1]} for ", data.outputs[order[1]])
        return Caption("Probe", words)
    words = (f"{probe} gives ",)
    for output, value in enumerate(sums[:_MOST_NAMED].tolist()):
        words += (*[", "] * bool(output), output, f" = {figure(value, 4)}")
    if len(sums) > _MOST_NAMED:
        return Caption("Probe", (*words, f" and {len(sums) - _MOST_NAMED} more"))
    neurons = len(reading.activations)
    how = f"the bias plus {counted(neurons, 'weighted activation')}" if neurons else "the bias"
    if run.events.normalized:
        how = f"the activation-weighted mean of {counted(neurons, 'target')}"
    return Caption("Probe", (*words, f": {how}"))
