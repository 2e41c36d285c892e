"""How an RCE run is told: its animation, captions, cards and probe."""

from dataclasses import dataclass

from rce_sim.data.dataset import Dataset
from rce_sim.data.metric import CHEBYSHEV, EUCLIDEAN, MANHATTAN
from rce_sim.language import gettext, gettext_noop
from rce_sim.log.scores import Scoring
from rce_sim.playback.pacing import Moment, Pacing
from rce_sim.rce.run import RceRun
from rce_sim.rce.story.animation import animate
from rce_sim.rce.story.captions import caption_at, closing
from rce_sim.rce.story.cards import episode, facts_of, reasons_for
from rce_sim.rce.story.examiner import RceExaminer
from rce_sim.rce.story.probe import read
from rce_sim.view.animation import Animation
from rce_sim.view.captions import Caption
from rce_sim.view.cards import Episode, Facts, Row, Target
from rce_sim.view.probe import Reading
from rce_sim.view.story import Framing, ScoreRow, Story
from rce_sim.view.turns import summary_at

_SHAPES = {
    EUCLIDEAN: gettext_noop(
        "Each circle is a hidden neuron, which fires for the points inside it."
    ),
    MANHATTAN: gettext_noop(
        "Each diamond is a hidden neuron, which fires for the points inside it."
    ),
    CHEBYSHEV: gettext_noop(
        "Each square is a hidden neuron, which fires for the points inside it."
    ),
}


@dataclass(frozen=True)
class RceStory(Story):
    run: RceRun

    @property
    def tolerance(self) -> float:
        return self.run.tolerance

    def framing(self) -> Framing:
        return Framing(room=0.3)

    def about(self) -> str:
        rule = gettext(
            "A sample that no neuron of its class covers creates one; a sample inside another "
            "class's neuron shrinks it. On the timeline, upper marks are creates, dots are "
            "connects and lower marks are shrinks."
        )
        return f"{gettext(_SHAPES[self.run.metric])} {rule}"

    def chart_title(self) -> str:
        return gettext("Correct")

    def score_rows(self) -> dict[str, ScoreRow]:
        return {
            "correct": ScoreRow(
                gettext("Correct"),
                gettext("Samples for which only their own class’s output fires."),
            ),
            "wrong": ScoreRow(
                gettext("Wrong"), gettext("Samples for which only another class’s output fires.")
            ),
            "ambiguous": ScoreRow(
                gettext("Ambiguous"), gettext("Samples for which several outputs fire.")
            ),
            "unknown": ScoreRow(gettext("Unknown"), gettext("Samples for which no output fires.")),
            "best_guess": ScoreRow(
                gettext("Best guess"),
                gettext("Correct when it must answer, with the neuron of the least d / r."),
            ),
        }

    def animate(self, pacing: Pacing, playhead: float, speed: float) -> Animation:
        return animate(self.run, pacing, playhead, speed)

    def caption(self, moment: Moment, speed: float) -> Caption:
        return caption_at(self.run, moment, speed)

    def closing(self, new: Scoring | None) -> Caption:
        return closing(self.run, new)

    def summary_caption(self, moment: Moment) -> Caption:
        return summary_at(self.run, moment)

    def read(self, animation: Animation, point: tuple[float, ...]) -> Reading:
        return read(self.run, animation, point)

    def card(self, animation: Animation, target: Target) -> Facts:
        return facts_of(self.run, animation, target)

    def reasons(self, count: int, sample: Dataset, numbered: bool) -> list[Row]:
        return reasons_for(self.run, count, sample, numbered)

    def why_no_questions(self) -> str:
        if self.run.events.of_kind("grow", "move").any():
            return gettext(
                "A quiz asks whether a sample hits, creates or shrinks a neuron. "
                "This rule also grows or moves them."
            )
        return ""

    def examiner(self, pacing: Pacing, turn: int) -> RceExaminer:
        return RceExaminer(self.run, pacing, turn, self.caption)

    def episode(self, neuron: int, event: int) -> Episode:
        return episode(self.run, event)
