import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import av
import numpy as np
import pytest

import rce_sim
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.theme import THEMES
from tests.support.desktop import SCREEN, Desktop, eventually, needs_desktop
from tests.support.driver import Driver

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


def test_a_users_csv_steps_scrubs_and_resizes_in_full_screen(desktop, start):
    path = desktop.folder / "trees.csv"
    path.write_text("w,h,kind\n0,0,oak\n1,0,birch\n0,3,oak\n4,4,birch\n")
    twin = start(rce_sim.train(path, radius=2), SCREEN)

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


def test_a_student_does_the_whole_exercise_with_mouse_and_keys(desktop, start, cli):
    pytest.importorskip("tkinter", reason="the file dialog needs it")
    twin = start("spirals", SCREEN)  # only to learn where things are

    def point(place):
        x, y = twin.widget(place).rect.center if isinstance(place, str) else twin.pixel(*place)
        desktop.xdotool("mousemove", round(x), round(y))

    def click(*places):
        for place in places:
            point(place)
            desktop.xdotool("click", 1)

    def choose(menu, item):
        click(menu)
        twin.click(menu)
        click(item)
        twin.press("Esc")

    def enter(text):
        desktop.xdotool("type", text)
        desktop.xdotool("key", "Return")

    def area(name):
        rect = twin.widget(name).rect
        return desktop.screenshot()[rect.top : rect.bottom, rect.left : rect.right]

    def steady(name):
        def look():
            first = area(name)
            time.sleep(0.3)
            return [first] if np.array_equal(first, area(name)) else None

        return eventually(look)[0]

    def save(chord, name):
        desktop.xdotool("key", chord)
        eventually(lambda: desktop.title().startswith("Save the"))
        time.sleep(0.5)
        enter(desktop.folder / name)
        eventually((desktop.folder / name).exists)
        eventually(lambda: "RCE Sim" in desktop.title())

    drawn = {
        "Blue": [(-4, 3), (-3, 2), (-1, 1)],
        "Orange": [(0, 0), (1, -1), (-2, -3)],
        "Green": [(1, 1), (3, 3)],
    }
    with desktop.simulator("--fullscreen", "--paused"):
        eventually(lambda: np.array_equal(area("alpha"), twin_area(twin, "alpha")))
        choose("data-menu", "clear")
        for label, points in enumerate(drawn.values()):
            click(f"class-{label}", *points)
        choose("data-menu", "shuffle")
        click("alpha-value")
        enter("0,8")
        empty = steady("network")
        desktop.xdotool("key", "Right")
        eventually(lambda: not np.array_equal(area("network"), empty))
        click("end")
        learned = steady("network")
        click("test", (-3.5, 2.5))
        eventually(lambda: not np.array_equal(area("network"), learned))
        probed = steady("space")
        point((3.4, 3.4))
        eventually(lambda: (area("space") != probed).mean() > 0.02)
        click("class-0", (4, -3))
        desktop.xdotool("key", "ctrl+z")
        save("ctrl+s", "mine.rce")
        save("ctrl+shift+s", "mine.csv")

    saved = rce_sim.load("mine.rce")
    names = [saved.data.classes[label] for label in saved.data.labels]
    in_order = [(name, point) for name, points in drawn.items() for point in points]
    got = list(zip(names, map(tuple, saved.data.points.round(1).tolist()), strict=True))
    assert sorted(got) == sorted(in_order)
    assert (saved.parameters["radius"], saved.parameters["alpha"]) == (2, 0.8)
    assert cli("train", "mine.csv", "--radius", 2, "--alpha", 0.8, "-o", "again.rce")[0] == 0
    again = rce_sim.load("again.rce")
    assert (again.events, again.passes) == (saved.events, saved.passes)
    assert cli("train", "again.rce", "--steps") == cli("train", "mine.rce", "--steps")


def twin_area(twin, name):
    rect = twin.widget(name).rect
    return twin.picture()[rect.top : rect.bottom, rect.left : rect.right]


def test_work_survives_a_kill(desktop, start):
    drafts, twin = desktop.folder / "rce-sim" / "drafts", start("intro", SCREEN)
    with desktop.simulator("intro", "--fullscreen", "--paused") as process:
        eventually(lambda: desktop.window_size() == SCREEN)
        time.sleep(0.3)
        desktop.xdotool("mousemove", *map(round, twin.pixel(6, 6)), "click", 1)
        eventually(lambda: list(drafts.glob("*.rce")))
        process.kill()
    later = Driver(rce_sim.train("moons"), drafts)
    later.click("message-0-restore")
    later.settle()
    later.bench.close()
    assert later.bench.run.data.points[12:].tolist() == [pytest.approx([6, 6], abs=0.03)]


def children(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for thread in threads for pid in thread.read_text().split()]


def captured_brightness(drafts):
    """Of each frame that has reached the disk."""
    for path in drafts.glob("*.mkv"):
        if path.stat().st_size > 10_000:
            with av.open(path) as video:
                return [frame.to_ndarray()[:1080:8, ::8].mean() for frame in video.decode(video=0)]
    return []


@pytest.mark.parametrize("death", ["kill", "kill both", "second Ctrl+C", "lost display"])
def test_a_live_recording_survives(desktop, death, choose):
    pytest.importorskip("tkinter", reason="the file dialog needs it")
    drafts = desktop.folder / "rce-sim" / "drafts"
    with desktop.simulator("intro", "--paused", "--size", "1024x600") as process:
        desktop.xdotool("key", "ctrl+l")
        eventually(lambda: desktop.title().startswith("Record live"))
        time.sleep(0.5)
        desktop.xdotool("type", desktop.folder / "take.mp4")
        desktop.xdotool("key", "Return")
        eventually(lambda: len(captured_brightness(drafts)) > 2)
        desktop.xdotool("key", "t")
        eventually(lambda: sum(level > 128 for level in captured_brightness(drafts)) > 2)
        if death == "second Ctrl+C":
            process.send_signal(signal.SIGINT)
            assert "Finishing" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
        elif death == "lost display":
            desktop.server.terminate()
        else:
            for pid in children(process) if death == "kill both" else []:
                os.kill(pid, signal.SIGKILL)
            process.kill()
        assert "Traceback" not in process.communicate(timeout=20)[1]
    later = Driver(rce_sim.train("moons"), drafts)
    assert "unsaved live recording" in later.text("message")
    choose(later, desktop.folder / "rescued.mp4", "message-0-save")
    later.bench.close()
    with av.open(desktop.folder / "rescued.mp4") as video:
        levels = [frame.to_ndarray()[:1080:8, ::8].mean() for frame in video.decode(video=0)]
    assert levels[0] < 64
    assert levels[-1] > 192  # the light theme
    assert [*drafts.iterdir(), *desktop.folder.glob(".rce-sim*")] == []


@pytest.mark.parametrize("screen", [(1920, 1080), (1024, 768)])
def test_the_tour_fills_the_screen_and_obeys_the_presenter(tmp_path, start, screen):
    twin = start("intro", screen)
    twin.bench.start_tour(read_tour(None, print), running=False)
    with (
        Desktop.start(tmp_path, screen) as desktop,
        desktop.simulator("demo", "--paused", "--display", 0) as process,
    ):
        for real, key in (("Down", "↓"), ("Next", "PageDown"), ("b", "B"), ("period", ".")):
            desktop.xdotool("key", real)
            twin.press(key)
            twin.wait(4)
            eventually(lambda: np.array_equal(desktop.screenshot(), twin.picture()))
        desktop.xdotool("key", "space")
        eventually(lambda: not np.array_equal(desktop.screenshot(), twin.picture()))
        desktop.xdotool("key", "ctrl+q")
        out, err = process.communicate(timeout=20)
        # A slow machine shows its progress while the chapters are trained.
        assert [
            line for line in (out + err).splitlines() if line.strip() and "pass" not in line
        ] == []


def test_a_display_that_is_not_there_is_named(desktop):
    command = [sys.executable, "-m", "rce_sim", "demo", "--display", "1"]
    done = subprocess.run(
        command, env=desktop.environment, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert done.stderr.endswith("rce-sim: There is no display 1. This computer has 0 (1600x900).\n")
