"""What is playing, and where its playhead is."""

from dataclasses import replace

from rce_sim.app.quiz_player import QuizPlayer
from rce_sim.app.tour_player import TourPlayer
from rce_sim.log.run import UNTRAINED, Run
from rce_sim.playback.transport import Transport
from rce_sim.view.scene import Scene


class Player:
    """Plays a run, or two that are compared. During a tour, the tour leads the transport."""

    def __init__(self, scene: Scene, playing: bool) -> None:
        self._loaded = scene
        self.transport = Transport(scene.pacing, playing and scene.pacing.run.stop != UNTRAINED)
        self.tour: TourPlayer | None = None
        self.quiz = QuizPlayer(self.transport)

    @property
    def playing(self) -> bool:
        return self.transport.playing or (self.tour is not None and self.tour.running)

    @property
    def comparing(self) -> bool:
        return self._loaded.versus is not None

    def scene(self) -> Scene:
        """Returns the runs at the playhead, with a tour's words and fades."""
        transport = self.transport
        speed = transport.speed if transport.playing else 0
        heading = self._loaded.heading
        veil = 0.0
        if self.tour:
            filmed = self.tour.scene
            heading = filmed.heading
            if self.tour.running:
                speed = filmed.speed * transport.speed
                veil = filmed.veil
        return replace(
            self._loaded,
            playhead=transport.playhead,
            speed=speed,
            heading=heading,
            veil=veil,
            quiz=self.quiz.shown,
        )

    def load(self, scene: Scene) -> None:
        former = self._loaded.scores or self._loaded.former_scores
        is_waiting = scene.scores is None and scene.heading is None  # a chapter is no edit
        if is_waiting and former and _are_alike(former.training.run, scene.pacing.run):
            scene = replace(scene, former_scores=former)
        self._loaded = scene
        self.quiz.forget()
        self.transport.replace_run(scene.pacing)

    def take_scores(self, scored: Scene) -> None:
        self._loaded = replace(
            self._loaded,
            scores=scored.scores,
            versus_scores=scored.versus_scores,
            former_scores=None,
        )

    def pause_tour(self) -> None:
        """Let the presenter take over."""
        if self.tour:
            self.tour.pause()

    def update_quiz(self) -> None:
        """Bring the quiz up to date with the tour, or with the playhead."""
        if self.tour:
            self.quiz.follow_film(self.tour.scene.quiz, self.tour.running)
        else:
            self.quiz.follow_playhead()

    def set_speed(self, speed: float) -> None:
        self.transport.speed = speed


def _are_alike(former: Run, run: Run) -> bool:
    """Whether a former run's charts can stand in for this one's for a moment."""
    if former.family is not run.family or not len(former.data) or not len(former.changes):
        return False
    return (former.data.classes, former.data.targets) == (run.data.classes, run.data.targets)
