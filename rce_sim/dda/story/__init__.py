"""How a DDA run is told: its animation, captions, cards and probe."""

from dataclasses import dataclass

from rce_sim.data.dataset import Dataset
from rce_sim.dda.run import DdaRun
from rce_sim.dda.story.animation import animate
from rce_sim.dda.story.captions import caption_at
from rce_sim.dda.story.cards import episode, facts_of, reasons_for
from rce_sim.dda.story.examiner import DdaExaminer
from rce_sim.dda.story.probe import read
from rce_sim.language import gettext
from rce_sim.log.scores import Scoring
from rce_sim.playback.pacing import Moment, Pacing
from rce_sim.view.animation import Animation
from rce_sim.view.captions import Caption
from rce_sim.view.cards import Episode, Facts, Row, Target
from rce_sim.view.probe import Reading
from rce_sim.view.story import Framing, ScoreRow, Story, largest_output_rows
from rce_sim.view.turns import learned, summary_at


@dataclass(frozen=True)
class DdaStory(Story):
    run: DdaRun

    def framing(self) -> Framing:
        return Framing(room=0.15)

    def about(self) -> str:
        return gettext(
            "Each glow is a hidden neuron. A sample of its class in the inner ring, the core, adds "
            "1 to its weight; another class inside the outer ring, the rim, shrinks it. A sample "
            "in no core creates a neuron. On the timeline, upper marks are creates, dots are "
            "connects and covers, and lower marks are shrinks."
        )

    def chart_title(self) -> str:
        return gettext("Correct")

    def score_rows(self) -> dict[str, ScoreRow]:
        return largest_output_rows()

    def animate(self, pacing: Pacing, playhead: float, speed: float) -> Animation:
        return animate(self.run, pacing, playhead, speed)

    def caption(self, moment: Moment, speed: float) -> Caption:
        return caption_at(self.run, moment)

    def closing(self, new: Scoring | None) -> Caption:
        return learned(self.run, self.run.counts.correct, new)

    def summary_caption(self, moment: Moment) -> Caption:
        return summary_at(self.run, moment)

    def read(self, animation: Animation, point: tuple[float, ...]) -> Reading:
        return read(self.run, animation, point)

    def card(self, animation: Animation, target: Target) -> Facts:
        return facts_of(self.run, animation, target)

    def reasons(self, count: int, sample: Dataset, numbered: bool) -> list[Row]:
        return reasons_for(self.run, self.run.network_at(count), sample)

    def why_no_questions(self) -> str:
        return ""

    def examiner(self, pacing: Pacing, turn: int) -> DdaExaminer:
        return DdaExaminer(self.run, pacing, turn, self.caption)

    def episode(self, neuron: int, event: int) -> Episode:
        return episode(self.run, event)
