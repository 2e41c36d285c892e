"""How a family tells a run: its animation, captions and cards. Everything above asks here."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, cast

from rce_sim.data.dataset import Dataset
from rce_sim.data.distances import TOLERANCE
from rce_sim.language import gettext
from rce_sim.log.family import Family, RunT
from rce_sim.log.run import UNTRAINED, Run
from rce_sim.log.scores import Scores, Scoring
from rce_sim.playback.pacing import Moment, Pacing, Phase
from rce_sim.view.animation import Animation
from rce_sim.view.captions import Caption
from rce_sim.view.cards import Episode, Facts, Row, Target
from rce_sim.view.examiner import Examiner
from rce_sim.view.plane import Plane
from rce_sim.view.probe import Reading
from rce_sim.view.scores import Cells, cells_at

_SUMMARY_SECONDS = 0.5  # how long a summary holds still at speed


class Framing(NamedTuple):
    """How a run's input space is best looked at."""

    room: float  # for the neurons around the samples, as a share of the samples' extent
    graph: bool = False  # the output is drawn against the one feature
    sliced: bool = False  # it opens as a slice, and not as a projection


class ScoreRow(NamedTuple):
    """The words for one of `Score.figures`."""

    title: str
    meaning: str


def largest_output_rows() -> dict[str, ScoreRow]:
    """The score rows of a network that answers with the class of its largest output."""
    return {
        "correct": ScoreRow(
            gettext("Correct"), gettext("Samples whose own class has the largest output.")
        ),
        "wrong": ScoreRow(
            gettext("Wrong"), gettext("Samples for which another class has the largest output.")
        ),
    }


@dataclass(frozen=True)
class Story(ABC):
    """The words and the motion of one run."""

    run: Run

    @property
    def tolerance(self) -> float:
        """A point is inside a neuron's circle up to this share beyond its radius."""
        return TOLERANCE

    @abstractmethod
    def framing(self) -> Framing: ...

    @abstractmethod
    def about(self) -> str:
        """How to read the picture."""

    @abstractmethod
    def animate(self, pacing: Pacing, playhead: float, speed: float) -> Animation: ...

    @abstractmethod
    def caption(self, moment: Moment, speed: float) -> Caption: ...

    @abstractmethod
    def closing(self, new: Scoring | None) -> Caption:
        """What was learned, with the score on new samples if there is one."""

    @abstractmethod
    def summary_caption(self, moment: Moment) -> Caption:
        """For when events are too quick to tell one by one."""

    @abstractmethod
    def read(self, animation: Animation, point: tuple[float, ...]) -> Reading:
        """What the network on screen makes of a probe."""

    @abstractmethod
    def card(self, animation: Animation, target: Target) -> Facts: ...

    @abstractmethod
    def reasons(self, count: int, sample: Dataset, numbered: bool) -> list[Row]:
        """What the network after `count` events answers for one new sample, and why.

        Neurons are `numbered` only if they are those on screen.
        """

    def life_of(self, neuron: int) -> list[int]:
        """The events that changed a neuron."""
        return self.run.events.life_of(neuron)

    @abstractmethod
    def episode(self, neuron: int, event: int) -> Episode:
        """The line in a neuron's biography about one of those events."""

    @abstractmethod
    def why_no_questions(self) -> str:
        """Why there can be no quiz about the run, as a sentence; or nothing."""

    def examiner(self, pacing: Pacing, turn: int) -> Examiner:
        """What sets the quiz's question about a turn, unless there is a reason against it."""
        raise NotImplementedError

    @abstractmethod
    def chart_title(self) -> str: ...

    @abstractmethod
    def score_rows(self) -> dict[str, ScoreRow]: ...


class NarratedFamily(Family[RunT]):
    @abstractmethod
    def story(self, run: RunT) -> Story: ...


def story_of(run: Run) -> Story:
    return cast(NarratedFamily[Run], run.family).story(run)


def is_graphed(run: Run) -> bool:
    return story_of(run).framing().graph


def has_best_guess(run: Run) -> bool:
    """Whether it can decline to answer, so that its best guess is something else."""
    return "best_guess" in story_of(run).score_rows()


def can_shade_guess(run: Run, plane: Plane) -> bool:
    """Only in two features, or in a slice, is each place of the picture one point."""
    return has_best_guess(run) and (len(run.data.features) == 2 or plane.sliced)


def animate(pacing: Pacing, playhead: float, speed: float) -> Animation:
    return story_of(pacing.run).animate(pacing, playhead, speed)


def caption(
    pacing: Pacing,
    playhead: float,
    speed: float,
    animation: Animation,
    scores: Scores | None = None,
) -> Caption:
    run, moment, story = pacing.run, animation.moment, story_of(pacing.run)
    if not len(run.data):
        return Caption(gettext("Empty"), (gettext("There are no samples to learn yet"),))
    if run.stop == UNTRAINED:
        return Caption(gettext("Waiting"), (gettext("The rule has not finished yet"),))
    if moment.phase is Phase.END:
        closing = story.closing(scores.new if scores else None)
        return closing._replace(counter=_counter(run, moment))
    if animation.readable:
        return story.caption(moment, speed)._replace(counter=_counter(run, moment))
    moment = told_moment(pacing, playhead, speed, animation)
    summary = story.summary_caption(moment) if moment.events else story.caption(pacing.moment(0), 0)
    return summary._replace(counter=_counter(run, moment))


def told_moment(pacing: Pacing, playhead: float, speed: float, animation: Animation) -> Moment:
    """The moment that the caption speaks of."""
    if animation.readable or animation.moment.phase is Phase.END:
        return animation.moment
    return held_moment(pacing, playhead, speed)


def held_moment(pacing: Pacing, playhead: float, speed: float) -> Moment:
    """A recent moment, which stays the same for long enough to be read at speed."""
    hold = _SUMMARY_SECONDS * speed
    return pacing.moment(math.floor(playhead / hold) * hold)


def _counter(run: Run, moment: Moment) -> str:
    if run.passes > 1 or run.turns.are_samples:
        text = gettext("Pass {number:,} of {passes:,} · event {event:,} of {events:,}")
    else:
        text = gettext("Event {event:,} of {events:,}")
    return text.format(
        number=moment.pass_number, passes=run.passes, event=moment.events, events=len(run.events)
    )


def score_cells(run: Run, scores: Scores | None, count: int, exact: bool) -> dict[str, Cells]:
    """The run's own rows of the score table, after `count` events."""
    return cells_at(run, scores, list(story_of(run).score_rows()), count, exact)
