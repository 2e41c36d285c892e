import numpy as np
import pygame
import pytest

from rce_sim.playback.pacing import Phase
from rce_sim.render.theme import THEMES
from rce_sim.study.sources import Request


@pytest.mark.parametrize("by_mouse", [False, True])
def test_keys_and_buttons_drive_the_run_alike(app, by_mouse):
    def do(key, button, seconds=2):
        app.click(button) if by_mouse else app.press(key)
        app.wait(seconds)
        return app.moment.events

    assert [do("→", "step-forward"), do("PageDown", "step-forward"), do("←", "step-back")] == [
        1,
        2,
        1,
    ]
    do("Shift+→", "pass-forward")
    assert (app.moment.phase, app.moment.pass_number) == (Phase.PASS, 2)
    assert do("End", "end") == 20
    assert 0 < do("V", "reverse", seconds=10) < 20
    paused_at = do("Space", "play")
    app.wait(5)
    assert app.moment.events == paused_at
    assert do("Home", "start") == 0
    do("+", "speed-2")
    do("R", "replay", seconds=3)
    assert app.transport.playhead == pytest.approx(6, abs=0.05)


def test_space_at_the_end_replays(app):
    app.press("End", "Space")
    app.wait(1)
    assert app.transport.playhead == pytest.approx(1, abs=0.02)


def test_speed_runs_from_an_eighth_to_sixty_four(app):
    app.press(*["+"] * 12)
    assert app.widget("speed").text == "64×"
    app.press(*["−"] * 12)
    assert app.widget("speed").text == "1/8×"


@pytest.mark.parametrize("density", [1, 2])
def test_the_timeline_scrubs_by_click_and_drag(start, density):
    app = start("intro", (1280 * density, 720 * density), density)
    track, duration = app.widget("timeline").rect, app.transport.pacing.duration
    app.click(track.center)
    assert app.transport.playhead == pytest.approx(duration / 2, rel=0.01)
    app.drag(track.center, (track.right + 90, 0))
    assert app.transport.playhead == duration
    app.drag(track.center, (-50, 0))
    assert app.transport.playhead == 0


def test_the_window_looks_the_same_after_stepping_forward_back_or_replaying(app):
    pictures = []
    for keys in (["Home", *["→"] * 7], ["End", *["←"] * 14], ["R", "Home", *["→"] * 9, "←", "←"]):
        for key in keys:
            app.press(key)
            app.frame(0.1)
        app.wait(3)
        pictures.append(app.picture())
    assert app.moment.events == 7
    assert np.array_equal(pictures[0], pictures[1])
    assert np.array_equal(pictures[0], pictures[2])


def test_help_and_theme_come_and_go_without_a_trace(app):
    before = app.picture()
    app.press("?")
    assert (app.picture() != before).mean() > 0.3
    app.press("Esc", "T")
    assert app.picture()[1, 1] == THEMES["light"].background
    app.press("T", "Esc", "Esc")
    assert np.array_equal(app.picture(), before)
    assert not app.bench.window.closing


def test_letters_work_on_a_cyrillic_layout_and_signs_on_a_czech_one(app):
    app.send(pygame.KEYDOWN, key=0x435, scancode=pygame.KSCAN_T, mod=0, unicode="\u0435")
    app.send(pygame.KEYDOWN, key=pygame.K_PLUS, scancode=pygame.KSCAN_1, mod=0, unicode="+")
    assert (app.bench.window.theme, app.transport.speed) == ("light", 2)


@pytest.mark.parametrize("typed", [".", "ю", ":", "ç"], ids=["US", "Cyrillic", "French", "Turkish"])
def test_a_clicker_blanks_the_screen_on_any_layout(app, typed):
    app.send(pygame.KEYDOWN, key=ord(typed), scancode=pygame.KSCAN_PERIOD, mod=0, unicode=typed)
    assert app.bench.window.blank


@pytest.mark.parametrize("chord", ["F5", "Shift+F5"])
def test_a_clicker_starts_the_show(app, chord):
    app.press(chord)
    assert app.bench.window.fullscreen


def test_a_trackpad_zooms_smoothly_and_moves_a_list_by_whole_notches(app, tmp_path):
    def swipe(place, quarters):
        app.move(place)
        for quarter in range(1, quarters + 1):
            app.send(pygame.MOUSEWHEEL, precise_y=-0.25, y=0 if quarter % 4 else -1)

    camera = app.bench.view.cameras.current
    swipe("space", 1)
    assert app.bench.view.cameras.current != camera
    rows = [[f"c{n}" for n in range(40)], range(40), range(1, 41)]
    (tmp_path / "t.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    app.bench.document.opener.open(tmp_path / "t.csv", Request(targets=["c39"]))
    app.settle()
    app.press("Ctrl+K")
    app.settle()
    swipe("picker", 11)
    assert app.widget("picker").rows[0] == 2


def test_a_held_space_bar_toggles_once(app):
    for _ in range(4):
        app.send(
            pygame.KEYDOWN, key=pygame.K_SPACE, scancode=pygame.KSCAN_SPACE, mod=0, unicode=" "
        )
    assert app.transport.playing


def test_a_paused_untouched_window_rests(app):
    for _ in range(90):
        changed = app.frame()
    assert app.application.resting
    assert not changed
    app.press("Space")
    assert not app.application.resting
