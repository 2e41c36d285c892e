"""What the mouse does in the input space and in the network pane."""

import math
import random
from dataclasses import dataclass, field

import numpy as np
import pygame

from rce_sim.app.widgets import Gesture, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.arrays import Floats, Ints
from rce_sim.errors import InputError
from rce_sim.playback.camera import View
from rce_sim.playback.probe import probe_at
from rce_sim.playback.scene import Target
from rce_sim.render.canvas import Position
from rce_sim.render.layout import layout_of, view_of

# In units.
_GRAB, _ERASER, _SLOP, _SPRAY_STEP, _SPRAY_SPREAD = 11, 16, 4, 16, 14
_ZOOM_PER_NOTCH = 1.25


@dataclass(frozen=True)
class Diagram(Widget):
    """A pane in which things can be hovered, and a click pins the neuron under it."""

    bench: Workbench = field(compare=False)

    def press(self, at: Position, button: int) -> Gesture | None:
        if button == pygame.BUTTON_LEFT:
            self._pin(at)
        return None

    def hovered(self, at: Position) -> Target | None:
        return self.bench.renderer.target_at(self.bench.scene(), at)

    def _pin(self, at: Position) -> None:
        bench = self.bench
        target = bench.renderer.target_at(bench.scene(), at, samples=False)
        bench.take_over()
        neuron = target.number if target and target.kind == "neuron" else None
        bench.pin(None if neuron == bench.overlays.pinned else neuron)


@dataclass(frozen=True)
class PlotArea(Diagram):
    scrolls = True

    def press(self, at: Position, button: int) -> Gesture | None:
        bench = self.bench
        bench.take_over()
        if button == pygame.BUTTON_MIDDLE or (
            button == pygame.BUTTON_LEFT and bench.tool == "inspect"
        ):
            return self._pan(at)
        if bench.work.sheet is not bench.editor.shown.sheet:
            return None  # other samples are on their way to the screen
        if not bench.edits_allowed:
            return Gesture(self._probe).begun(at) if button == pygame.BUTTON_LEFT else None
        if button == pygame.BUTTON_RIGHT or bench.tool == "erase":
            return self._erase(at)
        if bench.tool == "test":
            return Gesture(self._probe).begun(at)
        grabbed = self._samples_near(at, at, _GRAB)
        return self._move(grabbed.item(0), at) if len(grabbed) else self._spray(at)

    def hovered(self, at: Position) -> Target | None:
        """Nothing while the pointer is still on the probe, whose answer would be covered."""
        if probe := self.bench.overlays.probe:
            place = self._view.to_pixels(np.array([probe]))[0]
            if math.dist(place, self._local(at)) <= _ERASER * self._unit:
                return None
        return super().hovered(at)

    def scroll(self, at: Position, amount: float) -> None:
        bench, factor = self.bench, _ZOOM_PER_NOTCH ** max(-50, min(50, amount))
        bench.take_over()
        bench.camera = bench.camera.zoomed(factor, self.point_at(at), bench.staged.camera)

    def point_at(self, at: Position) -> tuple[float, float]:
        return self._view.to_point(*self._local(at))

    @property
    def _view(self) -> View:
        return view_of(self.bench.scene())

    @property
    def _unit(self) -> float:
        return layout_of(self.bench.scene()).scale.unit

    def _local(self, at: Position) -> Position:
        """Within the pane, so that a drag which leaves it puts nothing out of sight."""
        x, y = at[0] - self.rect.left, at[1] - self.rect.top
        return min(max(x, 0), self.rect.width), min(max(y, 0), self.rect.height)

    def _point(self, at: Position) -> Floats:
        """To the digits that a pixel can tell, so that an exercise can be checked on paper."""
        digits = math.ceil(math.log10(self._view.scale))
        point = [round(value, digits) + 0 for value in self.point_at(at)]
        return np.array(point[: len(self.bench.work.data.features)])

    def _samples_near(self, start: Position, end: Position, units: float) -> Ints:
        """Those close to the line between two places, the nearest first."""
        origin = np.array(self._local(start))
        path = np.array(self._local(end)) - origin
        offsets = self._view.to_pixels(self.bench.work.data.points) - origin
        along = (offsets @ path / max(float(path @ path), 1e-9)).clip(0, 1)
        gaps = np.hypot(*(offsets - along[:, None] * path).T)
        near = np.flatnonzero(gaps <= units * self._unit)
        order: Ints = gaps[near].argsort(kind="stable")
        return near[order]

    def _probe(self, at: Position) -> None:
        probe = probe_at(self.bench.run, self._point(at))
        self.bench.overlays = self.bench.overlays._replace(probe=probe)

    def _pan(self, start: Position) -> Gesture:
        camera, scale = self.bench.camera, self._view.scale

        def move(at: Position) -> None:
            x, y = camera.x - (at[0] - start[0]) / scale, camera.y + (at[1] - start[1]) / scale
            self.bench.camera = camera._replace(x=x, y=y)

        return self._drag_or_pin(start, Gesture(move))

    def _move(self, sample: int, start: Position) -> Gesture:
        bench, stroke = self.bench, object()
        x, y = self._view.to_pixels(bench.work.data.points[sample, None])[0] + self.rect.topleft

        def move(at: Position) -> None:
            place = self._point((x + at[0] - start[0], y + at[1] - start[1]))
            bench.editor.edit(bench.work.with_sample_at(sample, place), stroke)

        return self._drag_or_pin(start, Gesture(move))

    def _drag_or_pin(self, start: Position, drag: Gesture) -> Gesture:
        """A hand that shakes a little during a click does not drag."""
        dragged = False

        def move(at: Position) -> None:
            nonlocal dragged
            dragged = dragged or math.dist(at, start) > _SLOP * self._unit
            if dragged:
                drag.move(at)

        return Gesture(move, lambda _at: None if dragged else self._pin(start))

    def _erase(self, start: Position) -> Gesture:
        """A click takes the nearest sample, and a drag all that it passes."""
        bench, stroke, last = self.bench, object(), start

        def move(at: Position) -> None:
            nonlocal last
            if last != start or math.dist(at, start) > _SLOP * self._unit:
                bench.editor.edit(
                    bench.work.without_samples(self._samples_near(last, at, _ERASER)), stroke
                )
                last = at

        bench.editor.edit(
            bench.work.without_samples(self._samples_near(start, start, _ERASER)[:1]), stroke
        )
        return Gesture(move)

    def _spray(self, start: Position) -> Gesture:
        """One sample at the click, and then one near each step of the path."""
        bench, stroke, last = self.bench, object(), np.array(start)
        step, dice = _SPRAY_STEP * self._unit, random.Random(len(bench.work.data))
        if (features := len(bench.work.data.features)) > 2:
            raise InputError(
                f"A click gives two features, and these samples have {features:,}. "
                "Clear them to draw your own."
            )

        def add(places: list[Position]) -> None:
            if points := [self._point(at) for at in places if self.rect.collidepoint(at)]:
                bench.editor.edit(bench.work.with_samples(np.array(points), bench.label), stroke)

        def move(at: Position) -> None:
            nonlocal last
            places = []
            while (gap := math.dist(at, last)) >= step:
                last = last + (at - last) * step / gap
                x, y = (dice.gauss(value, _SPRAY_SPREAD * self._unit) for value in last)
                places.append((x, y))
            add(places)

        add([start])
        return Gesture(move)
