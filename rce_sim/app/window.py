"""The real window and its loop. This is the only place that reads the time."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import pygame

from rce_sim.app.application import Application
from rce_sim.app.display import FullScreen, open_window
from rce_sim.app.document.recovery import recovery_folder
from rce_sim.app.document.snapshot import blank_canvas
from rce_sim.app.stats import FrameStats
from rce_sim.app.workbench import Workbench
from rce_sim.lesson.tour import Tour
from rce_sim.render.layout import check_size
from rce_sim.render.paint import sprites
from rce_sim.render.theme import find_theme
from rce_sim.study.registry import default_algorithm
from rce_sim.study.sources import Request
from rce_sim.study.training import learn
from rce_sim.view.scene import Scene

FRAME = 1 / 60
_RESTING_FRAME = 1 / 40  # between looks at the input while nothing moves


@dataclass(frozen=True)
class Showing:
    """How the window opens."""

    size: tuple[int, int] | None = None
    theme: str = "dark"
    fullscreen: bool = False
    paused: bool = False
    display: int = 0
    stats: FrameStats = field(default_factory=FrameStats)

    def __post_init__(self) -> None:
        find_theme(self.theme)
        if self.size is not None:
            check_size(self.size)


def show_run(
    scene: Scene, showing: Showing, path: Path | None = None, notices: Sequence[str] = ()
) -> None:
    """`path` is the file that the run came from, which saving must not replace."""
    bench = Workbench(scene, recovery_folder(), showing.theme, not showing.paused, path)
    bench.document.opener.show_notices(notices)
    _show(bench, showing)


def show_question(path: Path, request: Request, showing: Showing) -> None:
    """Open on an empty canvas, and ask which column of a table is the target."""
    blank = blank_canvas()
    scene = Scene.of(learn(blank, default_algorithm(blank), {}))
    bench = Workbench(scene, recovery_folder(), showing.theme)
    bench.document.opener.open(path, request)
    _show(bench, showing)


def show_tour(tour: Tour, showing: Showing, path: Path | None = None) -> None:
    """`path` is the tour's file, from which it is reloaded whenever that is saved."""
    bench = Workbench(tour.chapters[0].scene, recovery_folder(), showing.theme)
    bench.start_tour(tour, running=not showing.paused, path=path)
    _show(bench, showing)


def _show(bench: Workbench, showing: Showing) -> None:
    with ExitStack() as stack:
        stack.callback(bench.close)  # last, since it may wait for a recording
        window = stack.enter_context(open_window(showing.size, showing.display))
        colors = find_theme("dark")
        window.set_icon(sprites.shape("circle", 24, colors.raised, colors.hues[0], 7))
        bench.window.fullscreen = showing.fullscreen
        _loop(window, Application(bench, showing.stats))


def _loop(window: pygame.Window, application: Application) -> None:
    bench = application.bench
    full_screen = FullScreen(window, bench.window)
    last = deadline = time.perf_counter()
    while not bench.window.closing:
        began = time.perf_counter()
        # Time first, so that a key pressed after a long rest starts its step from the beginning.
        elapsed = began - last
        last = began
        application.update(elapsed)
        for event in pygame.event.get():
            application.handle(event)
        full_screen.update()
        if pygame.mouse.get_visible() != application.pointer_shown:
            pygame.mouse.set_visible(application.pointer_shown)
        if pygame.display.get_allow_screensaver() == bench.playing:
            pygame.display.set_allow_screensaver(not bench.playing)
        if window.title != bench.document.title:
            window.title = bench.document.title
        if not application.resting:
            if name_field := application.name_field:  # an input method shows its list beside it
                pygame.key.set_text_input_rect(name_field)
            surface = window.get_surface()  # a new one after every change of size
            if application.draw(surface, surface.get_width() / window.size[0]):
                window.flip()
                application.stats.add(began, time.perf_counter())
        application.keep_draft(elapsed)  # now, so that it writes while the loop sleeps
        now = time.perf_counter()
        deadline = max(deadline + (_RESTING_FRAME if application.resting else FRAME), now)
        time.sleep(deadline - now)
