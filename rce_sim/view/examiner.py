"""Sets the question about one sample's turn. What is right is read from the log."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.distances import distances_from
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import distance_and_radius, listed
from rce_sim.playback.pacing import Moment, Pacing
from rce_sim.view.animation import Focus
from rce_sim.view.captions import Caption, Name, Words, sentence, spoken
from rce_sim.view.cards import Target
from rce_sim.view.quiz import MOST_CHOICES, Choice, Question
from rce_sim.view.turns import about

HIT, SHRINK, CREATE = "hit", "shrink", "create"

Captioner = Callable[[Moment, float], Caption]  # a story's `caption`, given a moment and a speed


class Examiner(ABC):
    """A family says what a hit is. Distances and radii are those before the turn."""

    core = 0.0  # the share of a radius that has a ring of its own

    def __init__(self, pacing: Pacing, turn: int, caption_at: Captioner) -> None:
        run, log = pacing.run, pacing.run.events
        self._pacing = pacing
        self._turn = turn
        self._caption_at = caption_at
        self.sample = turn % len(run.data)
        self.label = Name(run.data.labels.item(self.sample))
        first, end = run.turns.of_events.searchsorted([turn, turn + 1]).tolist()
        self.events = range(first, end)
        self.radii = log.radii_after(first)
        point = run.data.points[self.sample]
        self.gaps = distances_from(point, run.scaled_centers_at(first), run.metric)
        self.is_own = run.neuron_labels[: len(self.radii)] == self.label.label
        self.shrunk = self.neurons_with("shrink")
        self.created = self.neurons_with("create")

    # What each family knows

    @abstractmethod
    def hits(self) -> list[int]:
        """The neurons that take the sample as their own."""

    @abstractmethod
    def hit_words(self) -> tuple[str, str, Words]:
        """What a hit is called, what it means, and the question for its neuron."""

    @abstractmethod
    def explain_hit(self, neuron: int) -> Words:
        """Why a neuron of the sample's class is hit, or is not."""

    @abstractmethod
    def explain_miss(self, closest: int) -> Words:
        """That no neuron of the sample's class reaches it."""

    @abstractmethod
    def misses(self) -> Floats:
        """By how much each neuron is too small for a hit; 0 or less if it is not."""

    @abstractmethod
    def rim_test(self, neuron: int) -> tuple[bool, str]:
        """Whether the sample is inside a neuron's radius, and the sign between d and r."""

    # The question

    def question(self) -> Question | None:
        """None if the sample does none of the three, which a user's own rule may allow."""
        if not (self.hits() or self.shrunk or self.created):
            return None
        template = gettext("Sample {sample:,} is {label}")
        prompt = sentence(template, sample=self.sample + 1, label=self.label)
        return self.asking(prompt, [self._hit(), self.create(), self._shrink()])

    def asking(self, prompt: Words, choices: Sequence[Choice], kind: str = "") -> Question:
        samples = len(self._pacing.run.data)
        counter = gettext("Pass {number:,} · sample {sample:,} of {samples:,}").format(
            number=self._turn // samples + 1, sample=self.sample + 1, samples=samples
        )
        start, end = self._pacing.turn_span(self._turn)
        return Question(self._turn, self.sample, start, end, prompt, counter, tuple(choices), kind)

    def _hit(self) -> Choice:
        label, hint, prompt = self.hit_words()
        hits = self.hits()
        return self._about_own_class()._replace(
            label=label,
            hint=hint,
            outcome=_numbers(hits),
            follow_up=self._which_neuron(HIT, prompt, hits),
        )

    def _about_own_class(self) -> Choice:
        """Whether there is a hit, told by the neuron that has it or else comes closest."""
        own = np.flatnonzero(self.is_own)
        if not len(own):
            words = sentence(gettext("There is no {label} neuron yet"), label=self.label)
            return Choice("", False, words)
        closest = own.item(self.misses()[own].argmin())
        choice = self._neuron_choice(HIT, (self.hits() or [closest])[0])
        if self.misses()[closest] > 0:
            return choice._replace(explanation=self.explain_miss(closest))
        return choice

    def create(self) -> Choice:
        choice = self._about_own_class()
        if not self.created and not self.hits():
            choice = Choice("", False, sentence(gettext("This rule creates no neuron here")))
        return choice._replace(
            label=gettext("Create"),
            is_right=bool(self.created),
            hint=gettext("a new neuron"),
            outcome=_numbers(list(self.created)),
        )

    def _shrink(self) -> Choice:
        # Where overlap is restricted, the new neuron may shrink too, but it cannot be pointed at.
        existing = [neuron for neuron in self.shrunk if neuron < len(self.radii)]
        others = np.flatnonzero(~self.is_own)
        if existing:
            choice = self._neuron_choice(SHRINK, existing[0])
        elif self.shrunk:
            choice = Choice("", True, self._caption_of(min(self.shrunk.values())))
        elif len(others):
            choice = self._closest_to_shrinking(others)
        else:
            choice = Choice("", False, sentence(gettext("No other class has a neuron to shrink")))
        prompt = sentence(gettext("Name a neuron that shrinks"))
        return choice._replace(
            label=gettext("Shrink"),
            hint=gettext("a neuron backs off"),
            outcome=_numbers(list(self.shrunk)),
            follow_up=self._which_neuron(SHRINK, prompt, existing),
        )

    def _closest_to_shrinking(self, others: Ints) -> Choice:
        neuron = others.item((self.gaps - self.radii)[others].argmin())
        choice = self._neuron_choice(SHRINK, neuron)
        is_inside, _ = self.rim_test(neuron)
        if is_inside:
            return choice
        template = gettext("No rival reaches it, not even {its} neuron {neuron:,}: {test}")
        return choice._replace(explanation=self.say(template, neuron))

    # Which neuron?

    def _which_neuron(self, kind: str, prompt: Words, right: list[int]) -> Question | None:
        """A right neuron, and the wrong ones whose rims come closest. None if none is wrong."""
        by_rim = np.abs(self.gaps - self.radii).argsort(kind="stable")
        wrong = by_rim[~np.isin(by_rim, right)][: MOST_CHOICES - 1].tolist()
        if not right or not wrong:
            return None
        offered = [right[0], *wrong, *right[1:]][:MOST_CHOICES]
        choices = [self._neuron_choice(kind, neuron) for neuron in in_key_order(offered)]
        return self.asking(prompt, choices, kind)

    def pointed_at(self, kind: str, target: Target) -> Choice | None:
        """The answer that a click gives to a follow-up. It need not be among those offered."""
        is_there = target.kind == "neuron" and target.number < len(self.radii)
        return self._neuron_choice(kind, target.number) if is_there else None

    def _neuron_choice(self, kind: str, neuron: int) -> Choice:
        run = self._pacing.run
        if kind == SHRINK:
            is_right, explanation = neuron in self.shrunk, self._explain_shrink(neuron)
        elif self.is_own[neuron]:
            is_right, explanation = neuron in self.hits(), self.explain_hit(neuron)
        else:
            template = gettext("Neuron {neuron:,} is {its}, and the sample is {label}: {test}")
            is_right, explanation = False, self.say(template, neuron)
        takes_part = neuron in self.shrunk or neuron in self.hits()
        evidence = Focus(
            neuron,
            strength=1 if takes_part else 0,  # or it would seem to fire
            ghost_radius=self.radii.item(neuron),
            ghost=0.55 if neuron in self.shrunk else 0,
            measured_to=self.sample,
            distance=self.gaps.item(neuron),
            measured=1,
            core=self.core,
        )
        return Choice(
            label=gettext("Neuron {number:,}").format(number=neuron + 1),
            is_right=is_right,
            explanation=explanation,
            hint=spoken(run, run.neuron_labels.item(neuron)),
            target=Target("neuron", neuron),
            evidence=evidence,
        )

    def _explain_shrink(self, neuron: int) -> Words:
        is_inside, _ = self.rim_test(neuron)
        is_own = self.is_own[neuron]
        if neuron in self.shrunk and (is_own or not is_inside):  # an overlap, or a user's rule
            return self._caption_of(self.shrunk[neuron])
        if neuron in self.shrunk:
            template = gettext("It is {label}, but inside {its} neuron {neuron:,}: {test}")
        elif is_own:
            template = gettext("Neuron {neuron:,} is {its} too, and keeps its radius: {test}")
        elif is_inside:
            template = gettext("This rule leaves {its} neuron {neuron:,} as it is, though {test}")
        else:
            template = gettext("It does not lie inside {its} neuron {neuron:,}: {test}")
        return self.say(template, neuron)

    # For the families

    def neurons_with(self, kind: str) -> dict[int, int]:
        """The neurons that have an event of this kind on the turn, and the first such of each."""
        log = self._pacing.run.events
        found: dict[int, int] = {}
        for event in self.events:
            if log.kind_at(event).name == kind:
                found.setdefault(log.neuron.item(event), event)
        return found

    def say(self, template: str, neuron: int, **more: str | int) -> Words:
        """A sentence about the sample and a neuron, in which `test` is like d = 1.8 ≤ r = 2.0."""
        _, sign = self.rim_test(neuron)
        gap, radius = self.gaps.item(neuron), self.radii.item(neuron)
        d, r = distance_and_radius(gap, radius, is_beyond=sign == ">")
        test = f"d = {d} {sign} r = {r}"
        return about(self._pacing.run, template, self.sample, neuron, test=test, **more)

    def _caption_of(self, event: int) -> Words:
        """The run's own caption of an event."""
        moment = self._pacing.moment(self._pacing.event_ends.item(event))
        return self._caption_at(moment, 0).words


def in_key_order(indexes: list[int]) -> list[int]:
    """Sorted, but with neuron 2 in the second place, so that the key 2 never means another."""
    places = range(len(indexes))
    others = iter(sorted(index for index in indexes if index not in places))
    return [place if place in indexes else next(others) for place in places]


def _numbers(neurons: list[int]) -> str:
    if not neurons:
        return ""
    text = ngettext("neuron {numbers}", "neurons {numbers}", len(neurons))
    return text.format(numbers=listed([neuron + 1 for neuron in sorted(neurons)], 4))
