"""Runs a tour on the workbench, and lets the presenter take over and hand back."""

from typing import TYPE_CHECKING

from rce_sim.app.work import Work
from rce_sim.playback.clock import LONGEST_STALL
from rce_sim.playback.scene import Scene
from rce_sim.playback.tour import Tour

if TYPE_CHECKING:
    from rce_sim.app.workbench import Workbench


class Guide:
    def __init__(self, bench: "Workbench", tour: Tour, running: bool) -> None:
        self.bench, self.tour, self.running = bench, tour, running
        self._works = [Work.of_scene(chapter.scene) for chapter in tour.chapters]
        self._chapter = -1
        self.time = 0.0 if running else tour.start_of(0)
        self._follow_film()

    @property
    def scene(self) -> Scene:
        return self.tour.film.scene_at(self.time)

    def update(self, elapsed: float) -> None:
        transport = self.bench.transport
        if self.running:
            self.time += min(elapsed, LONGEST_STALL) * transport.speed
            self.time %= self.tour.film.seconds
            self._follow_film()
        elif abs(transport.playhead - self.scene.playhead) > 1e-6:
            # The words follow wherever the presenter goes.
            self.time = self.tour.time_showing(transport.playhead, self.time)

    def _follow_film(self) -> None:
        bench, scene, chapter = self.bench, self.scene, self.tour.chapter_at(self.time)
        if chapter != self._chapter:
            self._chapter = chapter
            bench.editor.reset(self._works[chapter])
            bench.stage(scene)
        bench.transport.jump(scene.playhead)
        bench.camera, bench.overlays = scene.camera, scene.overlays

    def toggle(self) -> None:
        self.running = not self.running
        self._follow_film()

    def skip(self, chapters: int) -> None:
        self.time = self.tour.start_of((self._chapter + chapters) % len(self.tour.chapters))
        self._follow_film()

    def step(self, direction: int) -> None:
        """One event on; or, where the words have nothing more to show, on to the next words."""
        self.running = False
        transport, passages = self.bench.transport, self.tour.passages
        index = self.tour.passage_at(self.time)
        origin, goal = (passages[index].origin, passages[index].goal)[::direction]
        heading = 1 if goal > origin else -1
        if origin != goal and (goal - transport.destination) * heading > 1e-6:
            transport.step_event(heading)
            return
        passage = passages[(index + direction) % len(passages)]
        self.time = passage.ready if direction > 0 else passage.arrived
        self._follow_film()
