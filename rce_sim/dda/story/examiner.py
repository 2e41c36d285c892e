"""The quiz's question about one turn of a DDA run, whose hit is a cover."""

from rce_sim.arrays import Floats
from rce_sim.data.distances import TOLERANCE, within
from rce_sim.data.nearest import ratios
from rce_sim.dda.run import DdaRun
from rce_sim.language import gettext
from rce_sim.numerals import figures
from rce_sim.playback.pacing import Pacing
from rce_sim.view.captions import Words, sentence
from rce_sim.view.examiner import Captioner, Examiner


class DdaExaminer(Examiner):
    def __init__(self, run: DdaRun, pacing: Pacing, turn: int, caption_at: Captioner) -> None:
        super().__init__(pacing, turn, caption_at)
        self.core = run.thresholds.core

    def hits(self) -> list[int]:
        return list(self.neurons_with("cover"))

    def hit_words(self) -> tuple[str, str, Words]:
        prompt = sentence(gettext("Which neuron’s weight grows?"))
        return gettext("Cover"), gettext("a weight grows"), prompt

    def explain_hit(self, neuron: int) -> Words:
        hits = self.hits()
        if neuron in hits:
            template = gettext("It is in the core of {its} neuron {neuron:,}: d = {d} ≤ {core}")
        elif self.misses()[neuron] > 0:
            template = gettext(
                "It is outside the core of {its} neuron {neuron:,}: d = {d} > {core}"
            )
        elif hits:
            return self._explain_loss(neuron, hits[0])
        else:  # only in another program's log
            template = gettext("This rule leaves {its} neuron {neuron:,} as it is, though {test}")
        return self._about_core(template, neuron)

    def _explain_loss(self, neuron: int, winner: int) -> Words:
        pair = [neuron, winner]
        share, least = figures(*ratios(self.gaps[pair], self.radii[pair]).tolist())
        if share == least:
            template = gettext("Neuron {winner:,} ties with it at d / r = {least}, and is newer")
        else:
            template = gettext("Its d / r is {share}, but neuron {winner:,} has the least: {least}")
        return sentence(template, winner=winner + 1, share=share, least=least)

    def explain_miss(self, closest: int) -> Words:
        template = gettext(
            "It is in no {label} core, not even neuron {neuron:,}’s: d = {d} > {core}"
        )
        return self._about_core(template, closest)

    def _about_core(self, template: str, neuron: int) -> Words:
        d, core = figures(self.gaps.item(neuron), self.core * self.radii.item(neuron))
        return self.say(template, neuron, d=d, core=core)

    def misses(self) -> Floats:
        return self.gaps - self.core * self.radii * (1 + TOLERANCE)

    def rim_test(self, neuron: int) -> tuple[bool, str]:
        is_outside = within(self.radii.item(neuron), self.gaps.item(neuron))
        return (False, "≥") if is_outside else (True, "<")
