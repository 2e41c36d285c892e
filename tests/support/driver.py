"""Drives the application with the events that SDL would send, on a clock that is turned by hand."""

import itertools
import time

import numpy as np

from rce_sim.app.application import Application
from rce_sim.app.stats import FrameStats
from rce_sim.app.ui.menus import MenuButton
from rce_sim.app.workbench import Workbench
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.canvas import Canvas
from rce_sim.view.scene import Scene

import pygame  # isort: skip  (after rce_sim, which quiets its greeting)

_KEYS = {"→": "RIGHT", "←": "LEFT", "↓": "DOWN", "↑": "UP", "Esc": "ESCAPE", "Enter": "RETURN"}
_SIGNS = {"+": "+", "−": "-", "?": "?", ".": "."}


class Driver:
    awaits_scores = True

    def __init__(self, run, drafts, size=(1280, 720), density=1, **options):
        self.bench = Workbench(run if isinstance(run, Scene) else Scene.of(run), drafts, **options)
        self.bench.curves.is_enabled = False  # until `trace_curves`
        self.application = Application(self.bench, FrameStats())
        self.density = density
        self.resize(size)

    @property
    def transport(self):
        return self.bench.player.transport

    @property
    def moment(self):
        return self.transport.pacing.moment(self.transport.playhead)

    def resize(self, size):
        self.screen = Canvas(size)
        self.send(pygame.WINDOWSIZECHANGED)
        self.frame(0)

    def send(self, kind, **fields):
        self.application.handle(pygame.Event(kind, **fields))

    def frame(self, elapsed=1 / 60):
        self.application.update(elapsed)
        self._await_scores()
        changed = self.application.draw(self.screen.surface, self.density)
        self.application.keep_draft(elapsed)
        return changed

    def _await_scores(self):
        """So that they arrive at the same frame in every run of a test."""
        if self.bench.scorer.job and self.awaits_scores:
            self.bench.scorer.job.finishes_within(None)
            self.application.update(0)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.2)):
            self.application.update(0.2)
            self._await_scores()
            self.application.keep_draft(0.2)
        self.frame(0)

    def settle(self):
        """Until training, opening and saving are done."""
        self.frame(0)
        document = self.bench.document
        while document.is_reading_or_saving or document.is_training or self.bench.recorder.jobs:
            time.sleep(0.002)
            self.frame(0)
        if self.awaits_scores and not self.bench.scorer.job:
            self.bench.scorer.update(1)  # past its delay
            self.frame(0)

    def trace_curves(self, points=None):
        """Turns the sliders' curves on, and idles until they are whole or have more `points`."""
        curves = self.bench.curves
        curves.is_enabled = True
        self.settle()
        self.wait(0.6)
        for _ in itertools.count() if points is None else range(points):
            if curves.job is None:
                break
            curves.job.finishes_within(None)
            self.application.update(0)
        self.frame(0)

    def text(self, prefix):
        widgets = self.application.widgets()
        return " ".join(w.text for w in widgets if w.name.startswith(prefix) and hasattr(w, "text"))

    def pixel(self, x, y):
        """Where a point of the input space is in the window."""
        scene = self.bench.scene()
        inside = view_of(scene).places_to_pixels(np.array([[x, y]], float))[0]
        return tuple((inside + layout_of(scene).space.topleft).tolist())

    def type(self, text):
        for character in text:
            fields = {"key": ord(character), "mod": 0, "scancode": 0, "unicode": character}
            self.send(pygame.KEYDOWN, **fields)
            self.send(pygame.KEYUP, **fields)

    def wheel(self, place, amount):
        self.move(place)
        self.send(pygame.MOUSEWHEEL, y=int(amount), precise_y=amount)

    def picture(self):
        self.frame(0)
        return self.screen.pixels & np.uint32(0xFFFFFF)

    def press(self, *chords):
        for chord in chords:
            *modifiers, name = [chord] if chord in _SIGNS else chord.split("+")
            mod = 0
            if "Ctrl" in modifiers:
                mod |= pygame.KMOD_LCTRL
            if "Shift" in modifiers:
                mod |= pygame.KMOD_LSHIFT
            constant = name.lower() if len(name) == 1 else name.upper()
            key = 0 if name in _SIGNS else getattr(pygame, f"K_{_KEYS.get(name, constant)}")
            place = getattr(pygame, f"KSCAN_{name}") if name.isdigit() else 0
            fields = {"key": key, "mod": mod, "scancode": place, "unicode": _SIGNS.get(name, "")}
            self.send(pygame.KEYDOWN, **fields)
            self.send(pygame.KEYUP, **fields)

    def widget(self, name):
        return next(widget for widget in self.application.widgets() if widget.name == name)

    def _points(self, place):
        x, y = self.widget(place).rect.center if isinstance(place, str) else place
        return int(x / self.density), int(y / self.density)

    def move(self, place):
        self.send(pygame.MOUSEMOTION, pos=self._points(place))

    def down(self, place, button=1):
        self.move(place)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._points(place), button=button)

    def up(self, place, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self._points(place), button=button)

    def drag(self, *places, button=1):
        """Places are widgets' names or pixels. With one place, this is a click."""
        places = [self.widget(p).rect.center if isinstance(p, str) else p for p in places]
        self.down(places[0], button)
        for place in places[1:]:
            self.move(place)
        self.up(places[-1], button)

    def click(self, place, button=1):
        if isinstance(place, str):
            self.reveal(place)
        self.drag(place, button=button)

    def reveal(self, name):
        """Makes the one click that brings a control into view, if it is in a menu or folded."""
        widgets = {widget.name: widget for widget in self.application.widgets()}
        if name in widgets:
            return
        for widget in widgets.values():
            if isinstance(widget, MenuButton) and name in [item.name for item in widget.items()]:
                self.drag(widget.name)
                return
        self.drag("score-fold")
