"""An RCE run's captions."""

import math

import numpy as np

from rce_sim.log.rce.events import Event
from rce_sim.log.rce.run import RceRun
from rce_sim.numerals import counted, figures
from rce_sim.playback.captions import Caption, Words
from rce_sim.playback.pacing import Moment, Phase
from rce_sim.playback.rce.animation import firing_for


def told(run: RceRun, moment: Moment, speed: float) -> Caption:
    if moment.phase is Phase.END:
        return _learned(run)
    if moment.phase is Phase.EVENT:
        return _event(run, moment.events - 1)
    if moment.phase is Phase.PASS:
        return _new_pass(run, moment)
    if speed and len(moment.quiet) > 1:
        first, last = moment.quiet[0] + 1, moment.quiet[-1] + 1
        joiner = "and" if len(moment.quiet) == 2 else "to"
        return Caption(
            "No change", (f"Samples {first:,} {joiner} {last:,} leave the network as it is",)
        )
    return _quiet(run, moment)


def _sample(run: RceRun, sample: int) -> Words:
    return f"Sample {sample + 1:,} is ", run.data.labels.item(sample)


def _neuron(run: RceRun, neuron: int) -> Words:
    return run.data.labels.item(run.events.center_samples[neuron]), f" neuron {neuron + 1:,}"


def _new_radius(run: RceRun, event: Event) -> str:
    """'2.00 → 0.5 × 1.82 ≈ 0.91', with the sum only where it really gives the radius."""
    alpha, distance = run.parameters.get("alpha"), event.distance or 0
    old = "" if event.old_radius is None else "{old} → "
    if event.rival is None and distance and event.radius == math.nextafter(distance, 0):
        was, gap = figures(event.old_radius or distance, distance)
        return old.format(old=was) + f"just under {gap}"
    was, gap, new = figures(event.old_radius or event.radius, distance, event.radius)
    if isinstance(alpha, float | int) and distance and alpha * distance == event.radius:
        shown = [float(text.replace("−", "-")) for text in (gap, new)]
        is_exact = np.allclose(shown, [distance, event.radius], rtol=1e-12, atol=0)
        new = f"{alpha:g} × {gap} {'=' if is_exact else '≈'} {new}"
    return old.format(old=was) + new


def _event(run: RceRun, index: int) -> Caption:
    event = run.events[index]
    sample, neuron = _sample(run, event.sample), _neuron(run, event.neuron)
    label, number = neuron[0], f"{event.neuron + 1:,}"
    radius = f"radius {_new_radius(run, event)}"
    if event.kind == "connect":
        before = run.network_at(index)
        if (before.labels[before.connected] == label).any():
            return Caption("Connect", (f"Neuron {number} joins the OR output for ", label))
        return Caption(
            "Connect", (f"Neuron {number} is the first ", label, " one, so its OR output is added")
        )

    if event.kind == "create":
        if event.nearest is not None:
            near = (", and the nearest other class is ", run.data.labels.item(event.nearest))
            return Caption("Create", (*sample, *near, f": neuron {number}, {radius}"))
        hit = firing_for(run, index, event.sample)[0]
        cause = () if hit else (" and no ", label, " neuron fires")
        return Caption("Create", (*sample, *cause, f": new neuron {number}, {radius}"))

    if event.rival is not None:
        return Caption("Shrink", (*neuron, " overlaps ", *_neuron(run, event.rival), f": {radius}"))
    inside = event.distance is not None and event.distance <= (event.old_radius or 0)
    verb = " but lies inside " if inside and sample[1] != label else " and shrinks "
    return Caption("Shrink", (*sample, verb, *neuron, f": {radius}"))


def _quiet(run: RceRun, moment: Moment) -> Caption:
    own, others = firing_for(run, moment.events, moment.sample)
    sample = _sample(run, moment.sample)
    if others and moment.sample in run.data.contradictions:
        clash = (" but shares its point with ", *_neuron(run, others[0]), ": it stays ambiguous")
        return Caption("No change", (*sample, *clash))
    if own:
        return Caption(
            "Hit", (*sample, " and lies inside ", *_neuron(run, own[0]), ": nothing changes")
        )
    return Caption("No change", (*sample, " and leaves the network as it is"))


def _new_pass(run: RceRun, moment: Moment) -> Caption:
    if moment.pass_number == 1:
        samples = counted(len(run.data), "sample")
        return Caption("Start", (f"The network is empty, with {samples} to learn one at a time",))
    last = moment.pass_number - 1
    changes = counted(moment.events - int(run.events.pass_number.searchsorted(last)), "change")
    return Caption(
        f"Pass {moment.pass_number:,}",
        (f"Pass {last:,} made {changes}, so every sample is presented again",),
    )


def so_far(run: RceRun, moment: Moment) -> Caption:
    """Nothing that another pane counts too, since this one holds still and would lag behind."""
    place = f"sample {max(moment.sample, 0) + 1:,} of {len(run.data):,}"
    return Caption(f"Pass {moment.pass_number:,}", (f"Presenting {place}",))


def _learned(run: RceRun) -> Caption:
    score, samples = run.score, len(run.data)
    why = f"Pass {run.passes:,} changed nothing: " if run.stop == "converged" else ""
    neurons = counted(len(run.network), "neuron")
    verb = "identifies" if len(run.network) == 1 else "identify"
    share = "all " * (samples > 1) if score.correct == samples else f"{score.correct:,} of "
    rest = "".join(
        f", {n:,} {name}" for name, n in score._asdict().items() if n and name != "correct"
    )
    return Caption("Learned", (f"{why}{neurons} {verb} {share}{counted(samples, 'sample')}{rest}",))
