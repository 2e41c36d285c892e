"""How an RBF run is told: its animation, captions, cards and probe."""

from dataclasses import dataclass

from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext
from rce_sim.log.scores import Scoring
from rce_sim.playback.pacing import Moment, Pacing
from rce_sim.rbf.run import RbfRun
from rce_sim.rbf.story.animation import animate
from rce_sim.rbf.story.captions import caption_at, closing, summary_at
from rce_sim.rbf.story.cards import episode, facts_of, life_of, reasons_for
from rce_sim.rbf.story.probe import read
from rce_sim.view.animation import Animation
from rce_sim.view.captions import Caption
from rce_sim.view.cards import Episode, Facts, Row, Target
from rce_sim.view.probe import Reading
from rce_sim.view.story import Framing, ScoreRow, Story, largest_output_rows


@dataclass(frozen=True)
class RbfStory(Story):
    run: RbfRun

    def framing(self) -> Framing:
        # Smooth outputs can only be shown where a plane cuts them.
        features = len(self.run.data.features)
        return Framing(room=0.05, graph=features == 1, sliced=features > 2)

    def about(self) -> str:
        text = gettext(
            "Each bell, or outline, is a neuron. With u = distance / spread it answers "
            "φ = {formula}: 1 at its center and one half at the spread. An output is a "
            "weighted sum of the neurons. On the timeline, upper marks are creates and new widths, "
            "dots are connects, lower marks are moves and solves."
        )
        return text.format(formula=self.run.basis.formula)

    def chart_title(self) -> str:
        return gettext("Error by neurons")

    def score_rows(self) -> dict[str, ScoreRow]:
        rows = {
            **largest_output_rows(),
            "mse": ScoreRow(
                gettext("MSE"), gettext("The mean squared error, over the samples and the outputs.")
            ),
            "rms": ScoreRow(
                gettext("RMS"), gettext("Its root: a typical error, in the target’s units.")
            ),
            "r2": ScoreRow(
                gettext("R²"),
                gettext("The share of the variance that it explains. The mean would get 0."),
            ),
        }
        names = ("correct", "wrong", "mse") if self.run.data.has_classes else ("mse", "rms", "r2")
        return {name: rows[name] for name in names}

    def animate(self, pacing: Pacing, playhead: float, speed: float) -> Animation:
        return animate(self.run, pacing, playhead, speed)

    def caption(self, moment: Moment, speed: float) -> Caption:
        return caption_at(self.run, moment)

    def closing(self, new: Scoring | None) -> Caption:
        return closing(self.run, new)

    def summary_caption(self, moment: Moment) -> Caption:
        return summary_at(self.run, moment)

    def read(self, animation: Animation, point: tuple[float, ...]) -> Reading:
        return read(self.run, animation, point)

    def card(self, animation: Animation, target: Target) -> Facts:
        return facts_of(self.run, animation, target)

    def reasons(self, count: int, sample: Dataset, numbered: bool) -> list[Row]:
        return reasons_for(self.run, count, sample)

    def why_no_questions(self) -> str:
        return gettext(
            "A quiz asks whether a sample hits, creates or shrinks a neuron. "
            "This network learns in another way: choose an RCE rule or dda."
        )

    def life_of(self, neuron: int) -> list[int]:
        return life_of(self.run, neuron)

    def episode(self, neuron: int, event: int) -> Episode:
        return episode(self.run, neuron, event)
