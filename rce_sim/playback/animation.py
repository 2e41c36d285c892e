"""An RCE run at a playhead: the radii in mid-change, and what is highlighted.

The cause comes before the effect: the sample lights up, a line measures d, and then the circle
eases to its new radius.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.log.events import Kind
from rce_sim.log.network import Network
from rce_sim.playback.easing import ease, ease_each, lerp
from rce_sim.playback.pacing import Moment, Pacing, Phase

# Wall-clock seconds that an event is on screen.
_READABLE = 0.5  # below this, captions sum up instead of telling each event
_HURRIED = 0.25  # below this, events overlap in time, so that circles do not pop
_TRAIL = 0.3
_LONGEST_TRAIL = 24  # events


class Focus(NamedTuple):
    """The neuron that the story is about."""

    neuron: int
    strength: float = 1
    wired: float = 1  # how much of its edge to the output is drawn
    ghost_radius: float = 0  # the outline that a shrink leaves behind
    ghost: float = 0
    measured_to: int = -1  # the sample at the far end of the line
    distance: float = 0
    measured: float = 0  # how much of the line is drawn
    presence: float = 1


@dataclass(frozen=True, eq=False)
class Animation:
    moment: Moment
    radii: Floats
    grown: float  # how many neurons there are, the newest counting in part
    settled: int  # events that are complete
    seen: int  # samples that have been presented at least once
    readable: bool
    step: str  # the running step of the rule
    focus: Focus | None = None
    sample: int = -1  # the one that is lit
    sample_strength: float = 0
    unseen_light: float = 0  # before training starts, no sample is dimmed
    glows: tuple[tuple[int, float], ...] = ()  # at speed: (neuron, strength) of recent changes


def animate(pacing: Pacing, playhead: float, speed: float) -> Animation:
    moment = pacing.moment(playhead)
    animation = _animate(pacing, playhead, speed, moment)
    if moment.phase is Phase.PASS and moment.pass_number == 1:
        return replace(animation, unseen_light=1 - ease(moment.progress, 0.4, 1))
    return animation


def _animate(pacing: Pacing, playhead: float, speed: float, moment: Moment) -> Animation:
    run = pacing.run
    on_screen = moment.tempo / speed if speed else np.inf
    seen = moment.sample + 1 if moment.pass_number == 1 else len(run.data)
    readable = on_screen >= _READABLE
    if on_screen < _HURRIED and moment.phase is not Phase.END:
        return _at_speed(pacing, playhead, speed, moment, seen)
    if moment.phase is Phase.EVENT:
        return _during_event(pacing, moment, seen, readable)

    network = run.network_at(moment.events)
    still = (moment, network.radii, len(network), moment.events, seen, readable)
    if moment.phase is not Phase.QUIET:
        return Animation(
            *still, step="done" if readable or moment.phase is Phase.END else "present"
        )
    own = firing_for(network, pacing, moment.sample)[0]
    step = "hit" if own and readable else "present"
    # A sweep that is too quick to follow would only flicker.
    strength = ease(moment.seconds / speed, 0.02, 0.12) if speed else 1.0
    focus = None
    if own and (not speed or moment.seconds / speed >= _HURRIED):
        rise = ease(moment.progress, 0, 0.4)
        focus = Focus(own[0], 0.6 * rise * (1 - ease(moment.progress, 0.7, 1) * bool(speed)))
    return Animation(*still, step, focus, moment.sample, strength)


def firing_for(network: Network, pacing: Pacing, sample: int) -> tuple[list[int], list[int]]:
    """The neurons that fire for a sample: those of its own class, and the others."""
    data = pacing.run.data
    firing = network.firing(data.points[sample])
    own = network.labels[firing] == data.labels[sample]
    return firing[own].tolist(), firing[~own].tolist()


def _during_event(pacing: Pacing, moment: Moment, seen: int, readable: bool) -> Animation:
    log, index, progress = pacing.run.events, moment.events - 1, moment.progress
    event, before = log[index], log[index - 1] if index else None
    same_sample = before is not None and (before.pass_number, before.sample) == (
        event.pass_number,
        event.sample,
    )
    same_neuron = same_sample and before is not None and before.neuron == event.neuron
    radii = log.radii_after(moment.events)
    grown, step = float(len(radii)), event.kind
    presence = ease(moment.presence)
    focus = Focus(
        event.neuron,
        strength=presence * (1 if same_neuron else ease(progress, 0.05, 0.3)),
        wired=float(log.connected_at[event.neuron] < index),
        presence=presence,
    )
    if event.distance is not None:
        far_end = event.sample if event.nearest is None else event.nearest
        if event.rival is not None:
            far_end = log.center_samples.item(event.rival)
        measured = ease(progress, 0.1, 0.35)
        focus = focus._replace(measured_to=far_end, distance=event.distance, measured=measured)

    if event.kind == "create":
        start = 0.2 if event.distance is None else 0.4
        radii[event.neuron] *= ease(progress, start, 0.95)
        grown += ease(progress, start, 0.8) - 1
        step = "create" if progress > start or event.distance is None else "measure"
    elif event.old_radius is not None:
        radii[event.neuron] = lerp(event.old_radius, event.radius, ease(progress, 0.35, 1))
        ghost = presence * ease(progress, 0.3, 0.45) * lerp(1, 0.55, ease(progress, 0.5, 1))
        focus = focus._replace(ghost_radius=event.old_radius, ghost=ghost)
        step = "shrink" if event.rival is None else "overlap"
    else:
        focus = focus._replace(wired=ease(progress, 0.05, 0.9))
    return Animation(
        moment,
        radii,
        grown,
        settled=index + (progress >= 1),
        seen=seen,
        readable=readable,
        step=step if readable else "present",
        focus=focus,
        sample=event.sample,
        sample_strength=1 if same_sample else ease(progress, 0, 0.15),
    )


def _at_speed(
    pacing: Pacing, playhead: float, speed: float, moment: Moment, seen: int
) -> Animation:
    """Each change is spread over the trail, and the changes that are under way add up."""
    log, begun = pacing.run.events, moment.events
    trail = _TRAIL * speed
    if begun > _LONGEST_TRAIL:
        trail = min(trail, playhead - pacing.event_starts[begun - _LONGEST_TRAIL - 1])
    first = min(int(pacing.event_starts.searchsorted(playhead - trail, "right")), begun)
    recent = slice(first, begun)
    progress = ease_each((playhead - pacing.event_starts[recent]) / trail)
    neurons, creates = log.neuron[recent], log.kind[recent] == Kind.CREATE
    change = np.where(creates, log.radius[recent], log.radius[recent] - log.old_radius[recent])

    radii = np.zeros(log.neurons_after(begun))
    settled = log.radii_after(first)
    radii[: len(settled)] = settled
    np.add.at(radii, neurons, np.nan_to_num(change) * progress)
    glows: dict[int, float] = {}
    for neuron, glow in zip(neurons.tolist(), np.sin(np.pi * progress).tolist(), strict=True):
        glows[neuron] = max(glow, glows.get(neuron, 0))
    grown = len(settled) + float(progress[creates].sum())
    return Animation(
        moment, radii.clip(0), grown, first, seen, False, "present", glows=tuple(glows.items())
    )
