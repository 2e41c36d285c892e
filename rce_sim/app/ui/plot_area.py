"""What the mouse does in the input space and in the network pane."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pygame

from rce_sim.app.ui.drawing import Pen
from rce_sim.app.ui.widgets import Gesture, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.arrays import Ints
from rce_sim.language import gettext
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.canvas import Position
from rce_sim.render.pane import Context
from rce_sim.render.space.plot import probe_pixel
from rce_sim.view.camera import View
from rce_sim.view.cards import Target

# In units.
_GRAB, _ERASER, _SLOP, _SPRAY_STEP, _SPRAY_SPREAD = 11, 16, 4, 16, 14
_ZOOM_PER_NOTCH = 1.25
_TURN_PER_UNIT = 0.006  # radians


@dataclass
class Diagram(Widget):
    """A pane in which things can be hovered, and a click pins the neuron under it."""

    bench: Workbench = field(compare=False)

    def press(self, at: Position, button: int) -> Gesture | None:
        if button == pygame.BUTTON_LEFT and self.bench.player.quiz.shown:
            self._answer(at)
        elif button == pygame.BUTTON_LEFT:
            self._pin(at)
        return None

    def hovered(self, at: Position) -> Target | None:
        scene = self.bench.scene()
        if scene.quiz and not scene.quiz.is_revealed:  # a sample's card would give the answer
            target = self.bench.painter.target_at(scene, at, samples=False)
            return target if target and target.kind == "neuron" else None
        return self.bench.painter.target_at(scene, at)

    def _answer(self, at: Position) -> None:
        bench, quiz = self.bench, self.bench.player.quiz.shown
        wants_sample = quiz is not None and any(each.kind == "sample" for each in quiz.targets)
        bench.player.pause_tour()
        bench.player.quiz.point_at(bench.painter.target_at(bench.scene(), at, wants_sample))

    def _pin(self, at: Position) -> None:
        bench = self.bench
        target = bench.painter.target_at(bench.scene(), at, samples=False)
        bench.player.pause_tour()
        if target and target.kind == "output":
            bench.view.show_output(target.number)
            return
        neuron = target.number if target and target.kind == "neuron" else None
        bench.view.pin(None if neuron == bench.view.overlays.pinned else neuron)


@dataclass
class PlotArea(Diagram):
    covers: Sequence[Widget] = field(default=(), compare=False)  # those that float over the plot
    scrolls = True

    def press(self, at: Position, button: int) -> Gesture | None:
        bench = self.bench
        bench.player.pause_tour()
        left = button == pygame.BUTTON_LEFT
        plane = bench.view.camera.plane
        if bench.player.quiz.shown:
            return (
                self._orbit(at, self._answer) if plane.is_orbiting else self._pan(at, self._answer)
            )
        if button == pygame.BUTTON_MIDDLE:
            return self._pan(at)
        if plane.hub:  # a place stands for a whole shell of points, so nothing can be put there
            return self._pan(at) if left else None
        if left and bench.view.tool == "inspect":
            return self._orbit(at, self._inspect) if len(plane.pivot) == 3 else self._pan(at)
        if self._is_outdated or not self._plot_rect.collidepoint(at):
            return None
        if left and plane.is_orbiting and not plane.sliced and bench.view.tool == "add":
            return self._orbit(at, self._pin if bench.edits_allowed else self._probe)
        if not bench.edits_allowed:
            return Gesture(self._probe).begun(at) if left else None
        bench.view.follower.hold_still()
        if not left or bench.view.tool == "erase":
            return self._erase(at)
        if bench.view.tool == "test":
            return Gesture(self._probe).begun(at)
        grabbed = self._samples_near(at, at, _GRAB)
        return self._move(grabbed.item(0), at) if len(grabbed) else self._spray(at)

    def hovered(self, at: Position) -> Target | None:
        context = Context.of(self.bench.scene())
        if context.reading:
            gap = math.dist(probe_pixel(context, self._view), self._local(at))
            if gap <= _ERASER * self._unit:
                return None  # a card would cover the probe's answer
        return super().hovered(at)

    def scroll(self, at: Position, amount: float) -> None:
        self.bench.player.pause_tour()
        cameras = self.bench.view.cameras
        factor = _ZOOM_PER_NOTCH ** max(-50, min(50, amount))
        cameras.jump_to(cameras.current.zoomed(factor, self.place_at(at), cameras.fitted()))

    def place_at(self, at: Position) -> tuple[float, float]:
        return self._view.to_place(*self._local(at))

    @property
    def _is_outdated(self) -> bool:
        """Whether other samples are on their way to the screen."""
        current, shown = self.bench.document.current, self.bench.document.shown
        return current.source is not shown.source or current.data.scaling != shown.data.scaling

    @property
    def _plot_rect(self) -> pygame.Rect:
        """The pane without its header, whose title and legend hide what is under them."""
        header = layout_of(self.bench.scene()).pane_scale.header
        return self.rect.clip(self.rect.move(0, header))

    def _shows(self, at: Position) -> bool:
        covered = any(widget.is_at(at) for widget in self.covers)
        return self._plot_rect.collidepoint(at) and not covered

    @property
    def _view(self) -> View:
        return view_of(self.bench.scene())

    @property
    def _unit(self) -> float:
        return layout_of(self.bench.scene()).scale.unit

    def _local(self, at: Position) -> Position:
        """Returns a position in the pane, kept inside so that a drag puts nothing out of sight."""
        plot = self._plot_rect
        x = min(max(at[0], plot.left), plot.right)
        y = min(max(at[1], plot.top), plot.bottom)
        return x - self.rect.left, y - self.rect.top

    @property
    def _pen(self) -> Pen:
        return Pen(self.bench, self._view)

    def _samples_near(self, start: Position, end: Position, units: float) -> Ints:
        """Returns the samples close to the line between two places, the nearest first."""
        origin = np.array(self._local(start))
        path = np.array(self._local(end)) - origin
        offsets = self._pen.sample_pixels() - origin
        along = (offsets @ path / max(float(path @ path), 1e-9)).clip(0, 1)
        gaps = np.hypot(*(offsets - along[:, None] * path).T)
        near = np.flatnonzero(gaps <= units * self._unit)
        order: Ints = gaps[near].argsort(kind="stable")
        return near[order]

    def _probe(self, at: Position) -> None:
        self.bench.view.place_probe(self._pen.point(self.place_at(at)))

    def _inspect(self, at: Position) -> None:
        """Pin the neuron that is clicked, and move a slice onto the sample that is."""
        if self.bench.view.camera.plane.hub:
            self._measure_from(at)
            return
        self._pin(at)
        if self.bench.view.camera.plane.sliced and not self._is_outdated:
            for sample in self._samples_near(at, at, _GRAB)[:1]:
                self.bench.view.slice_through(self.bench.document.current.data.points[sample])

    def _measure_from(self, at: Position) -> None:
        """Among true distances, a click on another neuron makes it the hub."""
        bench = self.bench
        target = bench.painter.target_at(bench.scene(), at, samples=False)
        if target:
            bench.view.pin(target.number)
        elif bench.view.tool != "inspect":
            text = gettext("Leave true distances to edit or to probe.")
            bench.messages.notify(text, briefly=True)

    def _pan(self, start: Position, click: Callable[[Position], None] | None = None) -> Gesture:
        camera = self.bench.view.camera
        view = self._view

        def move(at: Position) -> None:
            x = camera.x - (at[0] - start[0]) / view.scale
            y = camera.y + (at[1] - start[1]) / view.up_scale
            self.bench.view.cameras.jump_to(camera._replace(x=x, y=y))

        return self._drag_or(click or self._inspect, start, move)

    def _orbit(self, start: Position, click: Callable[[Position], None]) -> Gesture:
        camera = self.bench.view.camera
        radians = _TURN_PER_UNIT / self._unit
        camera = camera._replace(plane=self.bench.view.through_probe(camera.plane))

        def move(at: Position) -> None:
            plane = camera.plane.orbited((at[0] - start[0]) * radians, (at[1] - start[1]) * radians)
            self.bench.view.cameras.jump_to(camera._replace(plane=plane))

        return self._drag_or(click, start, move)

    def _move(self, sample: int, start: Position) -> Gesture:
        stroke = object()
        x, y = self._pen.sample_pixels()[sample] + self.rect.topleft

        def move(at: Position) -> None:
            place = self.place_at((x + at[0] - start[0], y + at[1] - start[1]))
            self.bench.document.edit(self._pen.moved(sample, place), stroke)

        return self._drag_or(self._pin, start, move)

    def _drag_or(
        self, click: Callable[[Position], None], start: Position, drag: Callable[[Position], None]
    ) -> Gesture:
        """Returns a gesture that drags, or clicks if the hand only shook a little."""
        dragged = False

        def move(at: Position) -> None:
            nonlocal dragged
            dragged = dragged or math.dist(at, start) > _SLOP * self._unit
            if dragged:
                drag(at)

        return Gesture(move, lambda _at: None if dragged else click(start))

    def _erase(self, start: Position) -> Gesture:
        """A click takes the nearest sample, and a drag all that it passes."""
        document = self.bench.document
        stroke = object()
        last = start

        def erase(samples: Ints) -> None:
            document.edit(document.current.without_samples(samples), stroke)

        def move(at: Position) -> None:
            nonlocal last
            if last != start or math.dist(at, start) > _SLOP * self._unit:
                erase(self._samples_near(last, at, _ERASER))
                last = at

        erase(self._samples_near(start, start, _ERASER)[:1])
        return Gesture(move)

    def _spray(self, start: Position) -> Gesture:
        """Add one sample at the click, and then one near each step of the path."""
        document = self.bench.document
        stroke = object()
        last = np.array(start)
        step = _SPRAY_STEP * self._unit
        rng = random.Random(len(document.current.data))

        def add(pixels: list[Position]) -> None:
            if places := [self.place_at(at) for at in pixels if self._shows(at)]:
                document.edit(self._pen.added(places), stroke)

        def move(at: Position) -> None:
            nonlocal last
            places = []
            while (gap := math.dist(at, last)) >= step:
                last = last + (at - last) * step / gap
                x, y = (rng.gauss(value, _SPRAY_SPREAD * self._unit) for value in last)
                places.append((x, y))
            add(places)

        add([start])
        return Gesture(move)
