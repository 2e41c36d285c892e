"""The quiz's question about one turn of an RCE run."""

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.distances import distances_from, within
from rce_sim.language import gettext
from rce_sim.numerals import figures
from rce_sim.playback.pacing import Pacing
from rce_sim.rce.run import RceRun
from rce_sim.view.animation import Focus
from rce_sim.view.captions import Name, Words, sentence, spoken
from rce_sim.view.cards import Target
from rce_sim.view.examiner import CREATE, Captioner, Examiner, in_key_order
from rce_sim.view.quiz import MOST_CHOICES, Choice


class RceExaminer(Examiner):
    def __init__(self, run: RceRun, pacing: Pacing, turn: int, caption_at: Captioner) -> None:
        super().__init__(pacing, turn, caption_at)
        self._run = run
        self._fires = within(self.gaps, self.radii, run.tolerance)

    def hits(self) -> list[int]:
        """A rule that creates a neuron all the same has not taken it as a hit."""
        return [] if self.created else np.flatnonzero(self._fires & self.is_own).tolist()

    def hit_words(self) -> tuple[str, str, Words]:
        prompt = sentence(gettext("Name a neuron that it hits"))
        return gettext("Hit"), gettext("no new neuron needed"), prompt

    def explain_hit(self, neuron: int) -> Words:
        if not self._fires[neuron]:
            template = gettext("It does not lie inside {its} neuron {neuron:,}: {test}")
        elif self.created:
            template = gettext(
                "This rule adds a neuron even inside {its} neuron {neuron:,}: {test}"
            )
        else:
            template = gettext("It is {label}, and inside {its} neuron {neuron:,}: {test}")
        return self.say(template, neuron)

    def explain_miss(self, closest: int) -> Words:
        template = gettext("No {label} neuron reaches it, not even neuron {neuron:,}: {test}")
        return self.say(template, closest)

    def misses(self) -> Floats:
        return self.gaps - self.radii * (1 + self._run.tolerance)

    def rim_test(self, neuron: int) -> tuple[bool, str]:
        return (True, "≤") if self._fires[neuron] else (False, ">")

    # A rule that sizes each new neuron by another sample is asked for that sample.

    def create(self) -> Choice:
        choice = super().create()
        nearest = self._nearest()
        if nearest is None:
            return choice
        data = self._run.data
        gaps = distances_from(data.points[self.sample], data.points, self._run.metric)
        closest = gaps.argsort(kind="stable")[: MOST_CHOICES + 1].tolist()
        rivals = [sample for sample in closest if sample not in (self.sample, nearest)]
        offered = in_key_order([nearest, *rivals][:MOST_CHOICES])
        choices = [self._sample_choice(sample, nearest) for sample in offered]
        prompt = sentence(gettext("To which sample does it measure d?"))
        return self._sample_choice(nearest, nearest)._replace(
            label=choice.label,
            hint=choice.hint,
            outcome=choice.outcome,
            follow_up=self.asking(prompt, choices, CREATE) if rivals else None,
        )

    def pointed_at(self, kind: str, target: Target) -> Choice | None:
        nearest = self._nearest()
        if kind != CREATE or nearest is None:
            return super().pointed_at(kind, target)
        if target.kind == "neuron":
            target = Target("sample", self._run.events.center_samples.item(target.number))
        if target.kind != "sample" or target.number == self.sample:
            return None
        return self._sample_choice(target.number, nearest)

    def _nearest(self) -> int | None:
        """The sample that sets the radius of this turn's new neuron."""
        return self._run.events[min(self.created.values())].nearest if self.created else None

    def _sample_choice(self, other: int, nearest: int) -> Choice:
        run, data = self._run, self._run.data
        gaps = distances_from(data.points[self.sample], data.points[[other, nearest]], run.metric)
        gap, least = gaps.tolist()
        its = Name(data.labels.item(other))
        is_right = its != self.label and within(gap, least)
        if is_right:
            template = gettext("The nearest of another class is {its} sample {other:,}: d = {d}")
        elif its == self.label:
            template = gettext(
                "Sample {other:,} is {its} too. Sample {nearest:,} is not, at d = {least}"
            )
        else:
            template = gettext(
                "Sample {other:,} is at d = {d}, but sample {nearest:,} at d = {least}"
            )
        d, least_d = figures(gap, least)
        words = sentence(
            template, its=its, other=other + 1, nearest=nearest + 1, d=d, least=least_d
        )
        neuron = min(self.created)
        return Choice(
            label=gettext("Sample {number:,}").format(number=other + 1),
            is_right=is_right,
            explanation=words,
            hint=spoken(run, its.label),
            target=Target("sample", other),
            evidence=Focus(neuron, measured_to=other, distance=gap, measured=1),
        )
