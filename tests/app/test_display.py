import os
from types import SimpleNamespace

import pygame
import pytest

from rce_sim.app import display
from rce_sim.app.document import dialogs
from rce_sim.errors import InputError

GPU = "dev/dri/renderD128"
DEBIANS_LIBDECOR = "usr/lib/x86_64-linux-gnu/libdecor/plugins-1/libdecor-cairo.so"
FEDORAS_LIBDECOR = "usr/lib64/libdecor/plugins-1/libdecor-gtk.so"
BOTH_SERVERS = {"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}


def pretend(monkeypatch, platform, environment):
    monkeypatch.setattr(display, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(display, "os", SimpleNamespace(environ=environment))


@pytest.mark.parametrize(
    ("environment", "files", "expected"),
    [
        (BOTH_SERVERS, [GPU, DEBIANS_LIBDECOR], ["wayland", "x11"]),
        (BOTH_SERVERS, [GPU, FEDORAS_LIBDECOR], ["wayland", "x11"]),
        (BOTH_SERVERS, [GPU], ["x11", "wayland"]),
        (BOTH_SERVERS, [DEBIANS_LIBDECOR], ["x11", "wayland"]),
        ({"DISPLAY": ":0"}, [GPU, DEBIANS_LIBDECOR], ["x11"]),
        ({"WAYLAND_DISPLAY": "wayland-0"}, [], ["wayland"]),
        ({**BOTH_SERVERS, "SDL_VIDEODRIVER": "x11"}, [GPU, DEBIANS_LIBDECOR], [""]),
        ({}, [], []),
    ],
)
def test_wayland_comes_first_where_it_is_quick_and_has_a_title_bar(
    monkeypatch, tmp_path, environment, files, expected
):
    pretend(monkeypatch, "linux", environment)
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    assert display.drivers(tmp_path) == expected


@pytest.fixture
def environment():
    """The real one, which SDL reads. What opening a window adds to it is taken out afterwards."""
    before = dict(os.environ)
    for name in before:
        if name.startswith("SDL_"):
            del os.environ[name]
    yield os.environ
    os.environ.clear()
    os.environ.update(before)


def test_wayland_without_opengl_gives_way_to_x11(monkeypatch, environment):
    tried = []

    def init():
        if not pygame.display.get_init():
            tried.append(environment["SDL_VIDEODRIVER"])
            environment["SDL_VIDEODRIVER"] = "dummy"
            real_init()

    real_init = pygame.display.init
    monkeypatch.setattr(pygame.display, "init", init)  # the dummy driver has no OpenGL
    monkeypatch.setattr(pygame.display, "get_driver", lambda: tried[-1])
    monkeypatch.setattr(display, "drivers", lambda: ["wayland", "x11"])
    with display.open_window((800, 600), 0) as window:
        assert (tried, window.size) == (["wayland", "x11"], (800, 600))
    assert "SDL_VIDEODRIVER" not in environment


def test_the_window_fits_a_windows_screen_at_150_percent(monkeypatch, environment):
    class ScaledWindow(pygame.Window):
        def get_surface(self):
            return pygame.Surface([round(1.5 * side) for side in self.size])

    environment["SDL_VIDEODRIVER"] = "dummy"
    pretend(monkeypatch, "win32", environment)
    monkeypatch.setattr(pygame, "Window", ScaledWindow)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    with display.open_window(None, 0) as window:
        assert window.get_surface().get_height() == pytest.approx(0.86 * 1080, abs=2)


def test_only_x11_does_without_acceleration(environment):
    environment.update(BOTH_SERVERS, SDL_VIDEODRIVER="dummy")
    with display.open_window((800, 600), 0):
        assert "SDL_FRAMEBUFFER_ACCELERATION" not in environment


def test_a_driver_that_is_missing_is_named(environment):
    environment["SDL_VIDEODRIVER"] = "teletype"
    with pytest.raises(InputError, match=r"no display .*teletype"), display.open_window(None, 0):
        pass


class MacWindow:
    """Behaves as SDL 2 does on macOS: it knows only of a full screen that it was asked for."""

    WINDOWED = (1200, 700)

    def __init__(self, full_size):
        self.full_size = full_size
        self.size = self.WINDOWED
        self.sdl_knows = False

    def green_button(self):
        self.size = self.full_size if self.size == self.WINDOWED else self.WINDOWED

    def set_fullscreen(self, desktop):
        if not self.sdl_knows:
            self.sdl_knows = True
            self.size = self.full_size

    def set_windowed(self):
        if self.sdl_knows:
            self.sdl_knows = False
            self.size = self.WINDOWED


@pytest.mark.parametrize("full_size", [(1512, 982), (1512, 945)], ids=["whole", "under a notch"])
def test_keys_and_the_green_button_share_one_full_screen(app, monkeypatch, full_size):
    pretend(monkeypatch, "darwin", {})
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1512, 982)])
    window = MacWindow(full_size)
    full_screen = display.FullScreen(window, app.bench.window)
    actions = ["green", "Esc", "green", "F", "F", "green", "F", "Esc", "Esc"]
    for action, is_full in zip(actions, [True, False] * 4 + [False], strict=True):
        if action == "green":
            window.green_button()
        else:
            app.press(action)
        full_screen.update()
        assert (window.size == full_size, app.bench.window.fullscreen) == (is_full, is_full)
    window.size = (1512, 982 - 24 - 28)  # zoomed, under the menu bar and its title bar
    full_screen.update()
    assert not app.bench.window.fullscreen


# Stands in for macOS, whose answer is the AppleScript that it was given.
_ON_A_MAC = """
import platform
platform.system = lambda: "Darwin"
import xdialog
xdialog.dialogs.osascript = lambda script: (0, script, "")
"""


@pytest.mark.parametrize(
    ("suggestion", "script"),
    [
        ("", 'choose file with prompt "Pick"'),
        ("moons.rce", 'choose file name with prompt "Pick" default name "moons.rce"'),
    ],
)
def test_a_dialog_on_macos_comes_to_the_front_and_offers_every_file(
    monkeypatch, suggestion, script
):
    monkeypatch.setattr(dialogs, "_SCRIPT", _ON_A_MAC + dialogs._SCRIPT)
    dialog = dialogs.FileDialog("Pick", [("Run", "*.rce"), ("All files", "*")], suggestion)
    answer, asks_before_replacing = dialog.choice()
    assert (str(answer), asks_before_replacing) == (f"activate\nPOSIX path of ({script})", True)
