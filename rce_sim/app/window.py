"""The real window and its loop. This is the only place that reads the time."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import pygame

from rce_sim.app.application import Application
from rce_sim.app.drafts import user_folder
from rce_sim.app.stats import FrameStats
from rce_sim.app.workbench import Workbench
from rce_sim.errors import InputError
from rce_sim.log.run import Run
from rce_sim.render import sprites
from rce_sim.render.layout import check_size
from rce_sim.render.theme import find_theme

FRAME = 1 / 60
SMALLEST_WINDOW = (640, 480)
_NAP = 1 / 40  # between looks at the input while nothing moves


def open_window(
    run: Run,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fullscreen: bool = False,
    paused: bool = False,
    stats: FrameStats | None = None,
    path: Path | None = None,
    notices: Sequence[str] = (),
) -> None:
    """`path` is the file that the run came from, which saving must not replace."""
    find_theme(theme)
    if size is not None:
        check_size(size)
    _start_display()
    with ExitStack() as stack:
        stack.callback(pygame.display.quit)
        window = pygame.Window(
            "RCE Sim", size or _default_size(), resizable=True, allow_high_dpi=True
        )
        stack.callback(window.destroy)
        window.minimum_size = SMALLEST_WINDOW
        colors = find_theme("dark")
        window.set_icon(sprites.shape("circle", 24, colors.raised, colors.hues[0], 7))
        bench = Workbench(run, user_folder(), theme, playing=not paused, path=path)
        stack.callback(bench.close)
        bench.fullscreen = fullscreen
        if notices:
            bench.messages.tell(" ".join(notices))
        _loop(window, Application(bench, stats or FrameStats()))


def _start_display() -> None:
    if sys.platform == "linux" and os.environ.get("DISPLAY"):
        # Without a GPU, X11's accelerated path emulates one and takes 10 ms a frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if not _connect():
        pygame.display.quit()
        raise InputError(
            "There is no display to open a window on. "
            "Make a video instead: rce-sim record SOURCE -o run.mp4"
        )
    pygame.key.set_repeat(400, 70)


def _connect() -> bool:
    asked = os.environ.get("SDL_VIDEODRIVER")
    servers = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not asked and not servers:
        return False  # SDL would try Wayland, which prints an error of its own
    try:
        pygame.display.init()
    except pygame.error:
        return False
    # With no display, SDL quietly picks a driver whose window nobody can see.
    return bool(asked) or pygame.display.get_driver() not in ("offscreen", "dummy")


def _default_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    height = round(0.86 * min(height, width * 9 / 15))
    return min(width, height * 16 // 9), height


def _loop(window: pygame.Window, application: Application) -> None:
    bench = application.bench
    fullscreen = False
    last = deadline = time.perf_counter()
    while not bench.closing:
        began = time.perf_counter()
        # Time first, so that a key pressed after a long rest starts its step from the beginning.
        elapsed, last = began - last, began
        application.update(elapsed)
        for event in pygame.event.get():
            application.handle(event)
        if bench.fullscreen != fullscreen:
            fullscreen = bench.fullscreen
            if fullscreen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
        if window.title != bench.title:
            window.title = bench.title
        if not application.resting:
            surface = window.get_surface()  # a new one after every change of size
            if application.draw(surface, surface.get_width() / window.size[0]):
                window.flip()
                application.stats.add(began, time.perf_counter())
        bench.filing.keep_draft(elapsed)  # now, so that it is written while the loop sleeps
        now = time.perf_counter()
        deadline = max(deadline + (_NAP if application.resting else FRAME), now)
        time.sleep(deadline - now)
