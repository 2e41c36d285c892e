"""The new samples that the input space shows, their cards, and when it can show a best guess."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from rce_sim.arrays import Ints
from rce_sim.data.dataset import Dataset
from rce_sim.data.splits import folds_of
from rce_sim.language import gettext
from rce_sim.log.scores import Scoring, separate_scoring
from rce_sim.playback.pacing import Pacing
from rce_sim.view.animation import Animation
from rce_sim.view.cards import Facts, place_text
from rce_sim.view.scene import Scene
from rce_sim.view.story import can_shade_guess, has_best_guess, story_of


@dataclass(frozen=True, eq=False)
class NewSamples:
    """Of a large set, only those that `Scoring.followed` picks. Indexes count among these."""

    scoring: Scoring

    @property
    def samples(self) -> Dataset:
        return self.scoring.followed.samples

    @property
    def are_left_out(self) -> bool:
        """Whether they are training samples, each new only to the fold that left it out."""
        return self.scoring.method == "cross-validation"

    @property
    def total(self) -> int:
        """How many there would be if none were passed over."""
        return len(self.scoring.run.data if self.are_left_out else self.scoring.samples)

    @cached_property
    def rows(self) -> Ints:
        """Each one's place among all the new samples or, if left out, the training samples."""
        if not self.are_left_out:
            return self.scoring.followed_rows[0]
        folds = folds_of(self.scoring.run.data)
        parts = enumerate(self.scoring.followed_rows)
        return np.concatenate([np.flatnonzero(folds == fold)[rows] for fold, rows in parts])

    def count_for(self, animation: Animation) -> int | None:
        """The count of events at the network's last change, or None before it answers."""
        return self.scoring.run.last_change(animation.scored)

    def marked_count(self, animation: Animation) -> int | None:
        """`count_for`, but at speed the marks move in the steps of the curve, as the figures do."""
        if not self.samples.has_classes:
            return None
        count, curve = self.count_for(animation), self.scoring.curve
        if count is None or curve is None or animation.readable:
            return count
        return curve.counts.item(curve.latest(count))

    def labels_at(self, count: int) -> Ints:
        """What the network answers for each, after `count` events."""
        if count in self.scoring.traced_labels:
            return self.scoring.traced_labels[count]
        return self.scoring.followed.answers_at(count).labels

    def card(self, animation: Animation, index: int) -> Facts:
        samples = self.samples
        sample = samples.subset(np.array([index]))
        ends = np.cumsum([len(rows) for rows in self.scoring.followed_rows])
        fold = int(ends.searchsorted(index, "right"))
        trial = self.scoring.trials[fold]

        label = None
        rows = [(gettext("Point"), place_text(samples.measured[index], most=3, digits=4))]
        if samples.has_classes:
            label = samples.labels.item(index)
            rows.insert(0, (gettext("Class"), samples.shown_names[label]))
        title = gettext("New sample {number:,}")
        if self.are_left_out:
            title = gettext("Sample {number:,}, when left out")
            network = gettext("fold {number}’s network, not this one").format(number=fold + 1)
            rows.append((gettext("Tried on"), network))

        count = self.count_for(animation)
        if count is None:
            rows.append((gettext("Answer"), gettext("none yet")))
        else:
            story = story_of(trial.run)
            rows += story.reasons(trial.counts.item(count), sample, not self.are_left_out)
        return Facts(title.format(number=self.rows.item(index) + 1), label, tuple(rows))


def shown_new_samples(scene: Scene) -> NewSamples | None:
    """None if they are switched off, or there are none, or cross-validation is still under way."""
    if not scene.overlays.new_samples:
        return None
    if scene.scores is None:
        return _unscored(scene.pacing)
    return _scored(scene.scores.new) if scene.scores.new else None


def why_no_new_samples(scene: Scene) -> str:
    """A sentence, if it is known that there are none to show."""
    if any(side.scores is None or side.scores.new for side in scene.sides()):
        return ""
    return scene.scores.why_none if scene.scores else ""


def why_no_shade(scene: Scene) -> str:
    """A sentence, if the best guess cannot be shaded."""
    plane = scene.camera.plane
    if any(can_shade_guess(run, plane) for run in scene.runs):
        return ""
    if not any(has_best_guess(run) for run in scene.runs):
        return gettext("This network always answers, so it needs no best guess.")
    if plane.across:
        return gettext(
            "In a projection, one place stands for many points with different best guesses. "
            "Choose a slice to shade them."
        )
    return gettext("With one feature there is no plane to shade. A probe gives the best guess.")


@lru_cache(maxsize=2)
def _scored(scoring: Scoring) -> NewSamples:
    return NewSamples(scoring)


@lru_cache(maxsize=2)
def _unscored(pacing: Pacing) -> NewSamples | None:
    """Separate samples need no waiting, so they stay on screen while a slider is dragged."""
    scoring = separate_scoring(pacing.run)
    return NewSamples(scoring) if scoring else None
