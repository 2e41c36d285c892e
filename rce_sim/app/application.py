"""Turns input events into commands and gestures, and state into widgets. It needs no window."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from rce_sim.app.commands import BY_KEY, execute, unavailable
from rce_sim.app.jobs import paused
from rce_sim.app.keys import chord_of
from rce_sim.app.stand_in import StandIn
from rce_sim.app.stats import FrameStats
from rce_sim.app.ui.cards import biography, hover_card
from rce_sim.app.ui.chapter_list import chapter_list, press_in_chapter_list
from rce_sim.app.ui.chart_tab import chart_tab
from rce_sim.app.ui.compositor import Compositor
from rce_sim.app.ui.fields import Slider
from rce_sim.app.ui.menus import open_menu
from rce_sim.app.ui.plot_area import Diagram, PlotArea
from rce_sim.app.ui.popups import Outside, Plate, banners
from rce_sim.app.ui.rename_card import NameField, press_in_rename_card, rename_card
from rce_sim.app.ui.sidebar import sidebar
from rce_sim.app.ui.timeline_area import TimelineArea
from rce_sim.app.ui.transport_bar import floating_bar, transport_bar
from rce_sim.app.ui.view_bar import view_bar
from rce_sim.app.ui.widgets import Bubble, Gesture, Widget
from rce_sim.app.window_state import Typing
from rce_sim.app.workbench import Workbench
from rce_sim.language import gettext
from rce_sim.lesson.tour import is_tour_file
from rce_sim.memory import reporting_low_memory
from rce_sim.render.layout import Layout, layout_of
from rce_sim.render.paint.canvas import Position
from rce_sim.render.paint.fonts import lacking_notice
from rce_sim.render.pane import Context
from rce_sim.view.story import story_of

_TIP_DELAY = 0.5
_AWAKE_SECONDS = 1.0  # after the last input; long enough for a tooltip to appear
_HIDE_SECONDS = 2.5
_SURFACE_LOST = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)
_READOUT_SECONDS = 0.5  # between two readouts of the frame times
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SHIFT_KEYS = (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT)


class _Drag(NamedTuple):
    """A mouse button that is held down on a widget."""

    button: int
    widget: str
    gesture: Gesture
    is_slider: bool


class Application:
    def __init__(self, bench: Workbench, stats: FrameStats) -> None:
        self.bench = bench
        self.stats = stats
        self._compositor = Compositor(bench.painter)
        self._stand_in = StandIn()
        self._pointer: Position | None = None
        self._drag: _Drag | None = None
        self._held_keys: set[int] = set()
        self._hot = ""  # the name of the widget under the pointer
        self._hot_seconds = 0.0
        self._idle_seconds = 0.0
        self._mouse_idle_seconds = _HIDE_SECONDS
        self._frame_times = stats.summary()
        self._frame_times_age = _READOUT_SECONDS

    @property
    def resting(self) -> bool:
        return self._idle_seconds > _AWAKE_SECONDS

    @property
    def pointer_shown(self) -> bool:
        """While presenting, the pointer and the buttons hide when the mouse rests."""
        mouse_in_use = self._drag is not None or self._mouse_idle_seconds < _HIDE_SECONDS
        return mouse_in_use or bool(self.bench.window.menu) or not self.bench.window.presenting

    @property
    def name_field(self) -> Rect | None:
        """Where a name is being typed, in the window's points."""
        if self.bench.document.renamer.entry:
            for widget in self.widgets():
                if isinstance(widget, NameField) and widget.selected:
                    return Rect([side / self.bench.window.density for side in widget.rect])
        return None

    def update(self, elapsed: float) -> None:
        if notice := lacking_notice():
            self.bench.messages.offer(notice, [])
        snapshot = self.bench.document.current
        pointer_was_shown = self.pointer_shown
        self._mouse_idle_seconds += elapsed
        busy = self.bench.update(elapsed) or pointer_was_shown != self.pointer_shown
        if self.bench.document.current is not snapshot:  # a file has been opened
            self._drag = None
        busy |= self.bench.trace_curves(elapsed, is_idle=not busy and self._drag is None)
        # A long stall must not pass for rest before its result has been drawn.
        self._idle_seconds = 0 if busy else self._idle_seconds + min(elapsed, 0.1)
        self._stand_in.update(elapsed)
        self._hot_seconds += elapsed
        self._frame_times_age += elapsed

    def keep_draft(self, elapsed: float) -> None:
        """A draft waits until a slider is let go, since writing it would make the drag stutter."""
        if not (self._drag and self._drag.is_slider):
            self.bench.document.autosave.update(elapsed)

    def handle(self, event: pygame.Event) -> None:
        self._idle_seconds = 0
        self.bench.curves.postpone()
        with (
            paused(self.bench.scorer.job, self.bench.curves.job),
            self.bench.messages.showing_errors(),
            reporting_low_memory(),
        ):
            self._dispatch(event)

    def _dispatch(self, event: pygame.Event) -> None:
        entry = self.bench.document.renamer.entry
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.bench.window.quit()
        elif event.type in _SURFACE_LOST:
            self._compositor.invalidate()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.TEXTINPUT and entry:
            entry.insert(event.text)
        elif event.type == pygame.TEXTEDITING and entry:
            entry.compose(event.text)
        elif event.type == pygame.KEYUP:
            self._held_keys.discard(event.scancode)
        elif event.type == pygame.WINDOWLEAVE and not self._drag:
            self._pointer = None
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(event)
        elif event.type in _MOUSE_EVENTS:
            self._mouse(event)

    def _drop(self, path: Path) -> None:
        if is_tour_file(path) or not self.bench.player.tour:
            self.bench.document.opener.open(path)

    def _key_down(self, event: pygame.Event) -> None:
        self._hot_seconds = -float("inf")  # a tooltip would cover what the key does
        repeated = event.scancode in self._held_keys
        self._held_keys.add(event.scancode)
        chord = chord_of(event, wants_digit=self.bench.player.quiz.shown is not None)
        if self._card_takes_key(event):
            return
        if self.bench.window.typing and not chord.startswith("Ctrl+"):
            self._type(self.bench.window.typing, event)
        elif (command := BY_KEY.get(chord)) and (command.repeats or not repeated):
            self._drag = None  # the command may take away what it was dragging
            if command.name != "escape" and not self.bench.lecture.lists_chapters:
                self.bench.window.close_menu()
            self.bench.finish_typing()
            self.bench.show_newest_run()
            execute(self.bench, command)
        elif not repeated and not pygame.KSCAN_LCTRL <= event.scancode <= pygame.KSCAN_RGUI:
            self.bench.window.unblank()

    def _card_takes_key(self, event: pygame.Event) -> bool:
        lecture, renamer = self.bench.lecture, self.bench.document.renamer
        if renamer.entry:
            return press_in_rename_card(renamer, renamer.entry, event)
        if lecture.lists_chapters and not self.bench.window.blank:
            return press_in_chapter_list(lecture, event.key)
        return False

    def _type(self, typing: Typing, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE:
            self.bench.window.stop_typing()
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB):
            self.bench.finish_typing()
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            typing.entry.backspace()
        elif event.unicode and event.unicode in "0123456789.,eE+-":
            typing.entry.insert(event.unicode)

    def _wheel(self, event: pygame.Event) -> None:
        if self._pointer is None or self._drag:
            return
        scrolling = [widget for widget in self.widgets() if widget.scrolls]
        widget = _widget_at(scrolling, self._pointer)
        # A trackpad sends fractions of a notch. A zoom follows each one, but a list moves by rows,
        # so it takes `y`, in which SDL adds them up to whole notches.
        amount = event.y if isinstance(widget, Plate) else event.precise_y
        if widget and amount:
            widget.scroll(self._pointer, amount)

    def _mouse(self, event: pygame.Event) -> None:
        window = self.bench.window
        x, y = event.pos
        at = ((x + 0.5) * window.density, (y + 0.5) * window.density)
        # A window that opens under the pointer gets a motion event, though nobody moved.
        if event.type != pygame.MOUSEMOTION or self._pointer not in (None, at):
            self._mouse_idle_seconds = 0
        self._pointer = at
        window.shift_held = not self._held_keys.isdisjoint(_SHIFT_KEYS)
        if drag := self._drag:
            if event.type == pygame.MOUSEMOTION:
                drag.gesture.move(at)
            elif event.type == pygame.MOUSEBUTTONUP and event.button == drag.button:
                self._drag = None
                drag.gesture.release(at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(at, event.button)

    def _press(self, at: Position, button: int) -> None:
        self._hot_seconds = -float("inf")  # no tooltip for what was just used
        was_typing = self.bench.window.typing is not None
        self.bench.finish_typing()
        self.bench.show_newest_run()
        widget = _widget_at(self.widgets(), at)
        if was_typing and isinstance(widget, Diagram):
            return  # a click to leave the field adds no sample
        if widget and (gesture := widget.press(at, button)):
            self._drag = _Drag(button, widget.name, gesture, isinstance(widget, Slider))

    def widgets(self) -> list[Widget]:
        """Returns the widgets for the state as it is now, from the bottom up.

        The rarer cards are imported on first use, for a quick start.
        """
        bench, window = self.bench, self.bench.window
        whole_window = Rect((0, 0), window.size)
        if window.blank:
            return [Outside("blank", whole_window, window.unblank)]
        context = Context.of(bench.scene())
        layout = context.layout
        widgets: list[Widget] = [TimelineArea("timeline", layout.timeline, bench)]
        if layout.network:
            widgets.append(Diagram("network", layout.network, bench))
        if layout.chart and not window.presenting:
            widgets.append(chart_tab(bench, context))
        if not window.presenting:
            widgets += view_bar(bench, context) + transport_bar(bench, layout)
        if bench.view.overlays.pinned is not None and (layout.rule or layout.chart):
            widgets += biography(bench, context, bench.view.overlays.pinned)
        if context.scene.quiz and layout.rule:
            from rce_sim.app.ui.quiz_buttons import quiz_buttons

            widgets += quiz_buttons(bench, context, context.scene.quiz)
        if window.presenting and self.pointer_shown:
            widgets += floating_bar(bench, layout)
        widgets += banners(bench, layout, with_progress=self.pointer_shown)
        if layout.sidebar:
            widgets += sidebar(bench, context, dragging=self._drag is not None)
        widgets += open_menu(window, layout.scale, widgets)
        if choice := bench.document.opener.column_choice:
            from rce_sim.app.ui.column_picker import column_picker

            widgets += column_picker(bench, choice, layout)
        if entry := bench.document.renamer.entry:
            widgets += rename_card(bench, entry, layout.scale)
        if bench.player.tour and bench.lecture.lists_chapters:
            widgets += chapter_list(bench, bench.player.tour.tour, layout)
        if window.showing_help:
            from rce_sim.app.ui.help import Help

            about = story_of(context.run).about()
            left_out = unavailable(bench)
            widgets.append(Help("help-card", whole_window, window.close_help, about, left_out))
        if window.showing_stats:
            bubble = self._stats_bubble(layout)
            widgets += [Widget("stats-backing", bubble.rect), bubble]  # a bubble takes no clicks
        plots = [
            PlotArea(name, layout_of(side).space, bench, covers=widgets)
            for name, side in zip(("space", "other-space"), context.scene.sides(), strict=False)
        ]
        return [*plots, *widgets]

    def draw(self, surface: pygame.Surface, density: float = 1) -> bool:
        """Returns whether the surface changed."""
        bench = self.bench
        bench.window.size = surface.get_size()
        bench.window.density = density
        bench.window.scrubbing = self._drag is not None and self._drag.widget == "timeline"
        bench.window.shows_buttons = bench.window.presenting and self.pointer_shown
        bench.show_newest_run()
        if bench.window.showing_stats and self._frame_times_age >= _READOUT_SECONDS:
            self._frame_times = self.stats.summary(last=120)
            self._frame_times_age = 0
        with paused(
            bench.document.trainer.job,
            bench.document.opener.job,
            bench.lecture.reader.job,
            bench.scorer.job,
            bench.curves.job,
        ):
            changed = self._draw(surface)
        if self._stand_in.is_shown and bench.scorer.job:
            bench.scorer.job.may_run.clear()  # until the camera rests: its long steps drop frames
        return changed

    def _draw(self, surface: pygame.Surface) -> bool:
        bench = self.bench
        widgets = self.widgets()
        pointer = self._pointer if self.pointer_shown else None
        if self._drag:
            under = None
            hot = self._drag.widget
        else:
            under = _widget_at(widgets, pointer)
            hot = under.name if under else ""
        if hot != self._hot:
            self._hot = hot
            self._hot_seconds = 0
        stand_in = self._stand_in.camera_for(bench.scene())
        hover = None
        if pointer and isinstance(under, Diagram) and stand_in is None:
            hover = under.hovered(pointer)
        context = Context.of(bench.scene(hover))
        if hover and pointer:
            widgets.append(hover_card(context, hover, pointer))
        if under and under.tip and self._hot_seconds >= _TIP_DELAY and not bench.window.typing:
            widgets.append(_tooltip(under, context.layout, surface.get_rect()))
        if bench.recorder.live:
            area = _widget_at(widgets, pointer)
            point = area.place_at(pointer) if pointer and isinstance(area, PlotArea) else None
            overlays = context.scene.overlays._replace(pointer=point)
            bench.recorder.live.recorder.show(replace(context.scene, overlays=overlays))
        scene = replace(context.scene, stand_in=stand_in)
        return self._compositor.draw(surface, scene, widgets, hot)

    def _stats_bubble(self, layout: Layout) -> Bubble:
        text = gettext("mean {mean_ms:4.1f} ms  p99 {p99_ms:4.1f} ms").format_map(self._frame_times)
        bubble = Bubble.of("stats", text, layout.scale, "mono")
        bubble.rect.midbottom = (layout.space.centerx, layout.space.bottom - layout.scale(44))
        return bubble


def _widget_at(widgets: list[Widget], at: Position | None) -> Widget | None:
    return next((w for w in reversed(widgets) if at is not None and w.is_at(at)), None)


def _tooltip(widget: Widget, layout: Layout, window: Rect) -> Bubble:
    """Returns a tip beside the sidebar, where it hides no control, or else above its widget."""
    px = layout.scale
    bubble = Bubble.of("tooltip", widget.tip, px)
    if layout.sidebar.colliderect(widget.rect):
        right = max(layout.sidebar.right, widget.rect.right + px(8))  # a menu may stick out
        bubble.rect.midleft = (right + px(4), widget.rect.centery)
    else:
        bubble.rect.midbottom = (widget.rect.centerx, widget.rect.top - px(8))
    bubble.rect.clamp_ip(window.inflate(-px(16), -px(16)))
    return bubble
