"""How each family tells its runs. Everything above this layer asks here."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from rce_sim.log.run import Run
from rce_sim.numerals import figure
from rce_sim.playback.animation import Animation
from rce_sim.playback.captions import Caption
from rce_sim.playback.cards import Episode, Facts
from rce_sim.playback.pacing import Moment, Pacing, Phase
from rce_sim.playback.probe import Reading
from rce_sim.playback.rbf import animation as rbf_animation
from rce_sim.playback.rbf import captions as rbf_captions
from rce_sim.playback.rbf import cards as rbf_cards
from rce_sim.playback.rbf import probe as rbf_probe
from rce_sim.playback.rce import animation as rce_animation
from rce_sim.playback.rce import captions as rce_captions
from rce_sim.playback.rce import cards as rce_cards
from rce_sim.playback.rce import probe as rce_probe
from rce_sim.playback.scene import Target

_SUMMARY_SECONDS = 0.5  # how long a summary holds still at speed


class Story(NamedTuple):
    """Each function's first argument is a run of the family."""

    about: str  # how to read the picture
    animate: Callable[[Any, Pacing, float, float], Animation]  # at a playhead and a speed
    told: Callable[[Any, Moment, float], Caption]
    so_far: Callable[[Any, Moment], Caption]  # when events are too quick to tell
    read: Callable[[Any, Animation, tuple[float, ...]], Reading]
    verdict: Callable[[Any, Reading], Caption]
    facts_of: Callable[[Any, Animation, Target], Facts]
    life_of: Callable[[Any, int], list[int]]  # a neuron's events
    episode: Callable[[Any, int, int], Episode]  # of a neuron, at one of them
    figures: dict[str, str]  # what each of `Run.figures_at` means


_STORIES = {
    "rce": Story(
        "Each circle is a hidden neuron, which fires for the points inside it. A sample that no "
        "circle of its class covers creates a neuron; a sample inside another class's circle "
        "shrinks it. On the timeline, upper marks are creates, dots are connects and lower marks "
        "are shrinks.",
        rce_animation.animate,
        rce_captions.told,
        rce_captions.so_far,
        rce_probe.read,
        rce_probe.verdict,
        rce_cards.facts_of,
        lambda run, neuron: run.events.life_of(neuron),
        rce_cards.episode,
        {
            "correct": "Samples for which only their own class’s output fires.",
            "wrong": "Samples for which only another class’s output fires.",
            "ambiguous": "Samples for which several outputs fire.",
            "unknown": "Samples for which no output fires.",
        },
    ),
    "rbf": Story(
        "Each bell, or circle, is a Gaussian neuron: it answers 1 at its center and one half at "
        "the distance spread. An output is a weighted sum of the neurons. On the timeline, upper "
        "marks are creates and new widths, dots are connects, lower marks are moves and solves.",
        rbf_animation.animate,
        rbf_captions.told,
        rbf_captions.so_far,
        rbf_probe.read,
        rbf_probe.verdict,
        rbf_cards.facts_of,
        rbf_cards.life_of,
        rbf_cards.episode,
        {
            "correct": "Samples whose own class has the largest output.",
            "wrong": "Samples for which another class has the largest output.",
            "mse": "The mean squared error, over the samples and the outputs.",
            "rms": "Its root: a typical error, in the target’s units.",
        },
    ),
}


def story_of(run: Run) -> Story:
    return _STORIES[run.family]


def animate(pacing: Pacing, playhead: float, speed: float) -> Animation:
    return story_of(pacing.run).animate(pacing.run, pacing, playhead, speed)


def caption(pacing: Pacing, playhead: float, speed: float, animation: Animation) -> Caption:
    run, moment, story = pacing.run, animation.moment, story_of(pacing.run)
    if not len(run.data):
        return Caption("Empty", ("There are no samples to learn yet",))
    if animation.readable or moment.phase is Phase.END:
        told = story.told(run, moment, speed)
    else:
        hold = _SUMMARY_SECONDS * speed
        moment = pacing.moment(math.floor(playhead / hold) * hold)
        told = story.so_far(run, moment) if moment.events else story.told(run, pacing.moment(0), 0)
    counter = f"event {moment.events:,} of {len(run.events):,}"
    if run.passes > 1 or run.presents_samples:
        counter = f"pass {moment.pass_number:,} of {run.passes:,} · {counter}"
    return told._replace(counter=counter.capitalize())


def figures_at(run: Run, count: int) -> dict[str, str]:
    """How well the network does after `count` events, as it is written on screen."""
    return {
        name: "–"
        if math.isnan(value)
        else f"{value:,}"
        if isinstance(value, int)
        else figure(value)
        for name, value in run.figures_at(count).items()
    }


def figure_name(name: str) -> str:
    return name.upper() if name in ("mse", "rms") else name
