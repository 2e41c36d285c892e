"""Turns input events into commands and gestures, and state into widgets. It needs no window."""

import pygame
from pygame import Rect

from rce_sim.app.commands import BY_KEY, COMMANDS
from rce_sim.app.compositor import Compositor
from rce_sim.app.help import Help
from rce_sim.app.keys import chord_of
from rce_sim.app.stats import FrameStats
from rce_sim.app.transport_bar import transport_bar
from rce_sim.app.widgets import Bubble, Gesture, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.render.canvas import Position
from rce_sim.render.layout import Layout, layout_of

_TIP_DELAY = 0.5
_AWAKE_SECONDS = 1.0  # after the last input; long enough for a tooltip to appear
_SURFACE_LOST = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Application:
    def __init__(self, bench: Workbench, stats: FrameStats) -> None:
        self.bench, self.stats = bench, stats
        self._compositor = Compositor()
        self._pointer: Position | None = None
        self._gesture: tuple[int, str, Gesture] | None = None  # its button and widget too
        self._held_keys: set[int] = set()
        self._hot, self._hot_seconds = "", 0.0
        self._idle_seconds = 0.0
        self._readout, self._readout_age = "", 0.0

    @property
    def resting(self) -> bool:
        return self._idle_seconds > _AWAKE_SECONDS

    def update(self, elapsed: float) -> None:
        busy = self.bench.transport.moving
        self.bench.transport.advance(elapsed)
        # A long stall must not pass for rest before its result has been drawn.
        self._idle_seconds = 0 if busy else self._idle_seconds + min(elapsed, 0.1)
        self._hot_seconds += elapsed
        self._readout_age += elapsed

    def handle(self, event: pygame.Event) -> None:
        self._idle_seconds = 0
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.bench.closing = True
        elif event.type in _SURFACE_LOST:
            self._compositor.invalidate()
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._held_keys.discard(event.scancode)
        elif event.type == pygame.WINDOWLEAVE and not self._gesture:
            self._pointer = None
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._mouse(event)

    def _key_down(self, event: pygame.Event) -> None:
        repeated = event.scancode in self._held_keys
        self._held_keys.add(event.scancode)
        command = BY_KEY.get(chord_of(event))
        if command and (command.repeats or not repeated):
            command.run(self.bench)

    def _mouse(self, event: pygame.Event) -> None:
        density = self.bench.density
        at = self._pointer = ((event.pos[0] + 0.5) * density, (event.pos[1] + 0.5) * density)
        if self._gesture:
            button, _, gesture = self._gesture
            if event.type == pygame.MOUSEMOTION:
                gesture.move(at)
            elif event.type == pygame.MOUSEBUTTONUP and event.button == button:
                self._gesture = None
                gesture.release(at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._hot_seconds = -float("inf")  # no tooltip for what was just used
            widget = _widget_at(self.widgets(), at)
            if widget and (started := widget.press(at, event.button)):
                self._gesture = (event.button, widget.name, started)

    def widgets(self) -> list[Widget]:
        """From the bottom up."""
        bench = self.bench
        widgets = transport_bar(bench, layout_of(bench.scene()))
        if bench.showing_help:
            widgets.append(
                Help("help-card", Rect((0, 0), bench.size), lambda: COMMANDS["help"].run(bench))
            )
        return widgets

    def draw(self, surface: pygame.Surface, density: float = 1) -> bool:
        """Returns whether the surface changed."""
        self.bench.size, self.bench.density = surface.get_size(), density
        scene, widgets = self.bench.scene(), self.widgets()
        under = _widget_at(widgets, self._pointer)
        hot = self._gesture[1] if self._gesture else under.name if under else ""
        if hot != self._hot:
            self._hot, self._hot_seconds = hot, 0
        layout = layout_of(scene)
        if under and under.tip and not self._gesture and self._hot_seconds >= _TIP_DELAY:
            widgets.append(_tooltip(under, layout, surface.get_rect()))
        if self.bench.showing_stats:
            widgets.append(self._stats_bubble(layout))
        return self._compositor.draw(surface, scene, widgets, hot)

    def _stats_bubble(self, layout: Layout) -> Bubble:
        if self._readout_age > 0.5 or not self._readout:
            times = self.stats.summary(last=120)
            self._readout = f"mean {times['mean_ms']:4.1f} ms  p99 {times['p99_ms']:4.1f} ms"
            self._readout_age = 0
        px = layout.scale
        bubble = Bubble.of("stats", self._readout, px, "mono")
        bubble.rect.bottomright = (layout.space.right - px.padding, layout.space.bottom - px(44))
        return bubble


def _widget_at(widgets: list[Widget], at: Position | None) -> Widget | None:
    return next((w for w in reversed(widgets) if at is not None and w.is_at(at)), None)


def _tooltip(widget: Widget, layout: Layout, window: Rect) -> Bubble:
    px = layout.scale
    bubble = Bubble.of("tooltip", widget.tip, px)
    bubble.rect.midbottom = (widget.rect.centerx, widget.rect.top - px(8))
    bubble.rect.clamp_ip(window.inflate(-px(16), -px(16)))
    return bubble
