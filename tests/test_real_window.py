import json

import numpy as np
import pytest

import rce_sim
from rce_sim.render.theme import THEMES
from tests.desktop import SCREEN, Desktop, eventually, needs_desktop
from tests.driver import Driver

pytestmark = needs_desktop


@pytest.fixture
def desktop(tmp_path):
    with Desktop.start(tmp_path) as started:
        yield started


def test_the_bare_command_plays_and_reports_its_frames(desktop):
    with desktop.simulator("--stats") as process:
        assert desktop.title().startswith("spirals")
        first = desktop.screenshot()
        eventually(lambda: (desktop.screenshot() != first).mean() > 0.01)
        desktop.xdotool("key", "ctrl+q")
        out, err = process.communicate(timeout=20)
    stats = json.loads(out)
    assert (process.returncode, err) == (0, "")
    assert stats.keys() == {"frames", "mean_ms", "p99_ms", "first_frame_ms"}
    assert stats["frames"] > 2


def test_a_users_csv_steps_scrubs_and_resizes_in_full_screen(desktop):
    path = desktop.folder / "trees.csv"
    path.write_text("w,h,kind\n0,0,oak\n1,0,birch\n0,3,oak\n4,4,birch\n")
    twin = Driver(rce_sim.train(path, radius=2), SCREEN)

    def screen_matches_twin():
        twin.wait(3)
        eventually(lambda: np.array_equal(desktop.screenshot(), twin.picture()))

    with desktop.simulator(path, "--radius", 2, "--paused", "--size", "1024x600"):
        desktop.xdotool("mousemove", 1, 1, "key", "F11", "Right", "Right", "Right", "Right", "Left")
        twin.press("→", "→", "→")
        screen_matches_twin()

        x, y = twin.widget("timeline").rect.center
        desktop.xdotool("mousemove", x - 50, y, "mousedown", 1, "mousemove", x, y, "mouseup", 1)
        desktop.xdotool("mousemove", 1, 1, "key", "t")
        twin.click((x, y))
        twin.move((1, 1))
        twin.press("T")
        screen_matches_twin()

        desktop.xdotool("key", "Escape")
        eventually(lambda: desktop.window_size() == (1024, 600))
        desktop.xdotool("getactivewindow", "windowmove", 0, 0, "windowsize", 1400, 800)
        eventually(lambda: (desktop.screenshot() == THEMES["light"].panel).sum() > 1024 * 600)
