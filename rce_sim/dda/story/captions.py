"""A DDA run's captions."""

import math

import numpy as np

from rce_sim.dda.events import DdaEvent
from rce_sim.dda.run import DdaRun
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import figure, figures
from rce_sim.playback.pacing import Moment, Phase
from rce_sim.view.captions import Caption, Name, sentence, sized
from rce_sim.view.turns import about, opening, pass_title, quiet_sample


def caption_at(run: DdaRun, moment: Moment) -> Caption:
    if moment.phase is Phase.PASS:
        return opening(run) if moment.pass_number == 1 else _new_pass(run, moment)
    if moment.phase is Phase.QUIET:  # only in another program's log
        return quiet_sample(run, moment.sample)
    event = run.events[moment.events - 1]
    caption_of = {"create": _create, "shrink": _shrink, "connect": _connect, "cover": _cover}
    return caption_of[event.kind](run, event)


def _create(run: DdaRun, event: DdaEvent) -> Caption:
    other: str | Name = ""
    if event.radius == math.inf:
        template = gettext(
            "Sample {sample:,} is {label}, and no other class has a neuron yet: "
            "new neuron {neuron:,}, with an endless radius"
        )
    elif event.nearest is not None:
        other = Name(run.data.labels.item(event.nearest))
        template = gettext(
            "Sample {sample:,} is in no {label} core: new neuron {neuron:,}, "
            "radius {radius} to the nearest {other} center"
        )
    else:
        template = gettext("Sample {sample:,} is {label}: new neuron {neuron:,}, radius {radius}")
    radius = figure(event.radius)
    words = about(run, template, event.sample, event.neuron, radius=radius, other=other)
    return Caption(gettext("Create"), words)


def _shrink(run: DdaRun, event: DdaEvent) -> Caption:
    old, new = figures(event.old_radius or 0, event.radius)
    template = gettext(
        "Sample {sample:,} is {label} but lies inside the rim of {its} neuron {neuron:,}"
    )
    what = about(run, template, event.sample, event.neuron)
    return sized(gettext("Shrink"), what, gettext("{what}: radius {radius}"), f"{old} → {new}")


def _connect(run: DdaRun, event: DdaEvent) -> Caption:
    template = gettext("Neuron {neuron:,} joins the sum for {its}, with weight 1")
    return Caption(gettext("Connect"), about(run, template, event.sample, event.neuron))


def _cover(run: DdaRun, event: DdaEvent) -> Caption:
    distance, core = run.distance(event.neuron, event.sample), run.thresholds.core * event.radius
    weight = event.weight or 1
    template = gettext(
        "Sample {sample:,} is in the core of {its} neuron {neuron:,}, {d} ≤ {core}: "
        "weight {old:,} → {new:,}"
    )
    fields = {"d": figure(distance), "core": figure(core)}
    words = about(run, template, event.sample, event.neuron, old=weight - 1, new=weight, **fields)
    return Caption(gettext("Cover"), words)


def _new_pass(run: DdaRun, moment: Moment) -> Caption:
    last, log = moment.pass_number - 1, run.events
    changes = int(np.count_nonzero(log.pass_number[log.sizings] == last))
    template = ngettext(
        "Pass {last:,} set a radius {count:,} time, so the samples come again, "
        "and all weights start from 0",
        "Pass {last:,} set a radius {count:,} times, so the samples come again, "
        "and all weights start from 0",
        changes,
    )
    return Caption(pass_title(moment), sentence(template, last=last, count=changes))
