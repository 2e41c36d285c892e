import random
from pathlib import Path

import numpy as np
import pytest

import rce_sim
from rce_sim.render.layout import layout_of, view_of
from rce_sim.view.film import playthrough
from rce_sim.view.scene import Scene
from rce_sim.view.story import animate


def moving_rule(net):
    first, *others = net.presentations()
    neuron = net.create(first, 0.5)
    for sample in others[:4]:
        neuron.move(sample.point)


SCENES = {
    "rce": lambda: Scene.of(rce_sim.train("intro", radius=1)),
    "dda": lambda: Scene.of(rce_sim.train("spirals", algorithm="dda", shuffle=1)),
    "map": lambda: Scene.of(rce_sim.train("moons", algorithm="kmeans")),
    "graph": lambda: Scene.of(rce_sim.train("wave", spread=0.4)),
    "own rule": lambda: Scene.of(rce_sim.train("intro", algorithm=moving_rule)),
    "3-D": lambda: Scene.of(rce_sim.train("links")),
    "projection": lambda: Scene.of(rce_sim.train("iris", features=[1, 2, 3, 4], radius=0.4)),
    "comparison": lambda: Scene.of(
        rce_sim.train("intro", radius=1), versus=rce_sim.train("intro", radius=1.2)
    ),
}


@pytest.mark.parametrize("kind", SCENES)
def test_it_moves_in_without_a_jump_keeps_the_action_in_view_and_comes_back(kind):
    opening = SCENES[kind]()
    film = playthrough(opening.following(True))
    scenes = [film.scene_at(time) for time in np.arange(0, min(20, film.seconds), 1 / 30)]
    assert scenes[0].camera == film.scene_at(film.seconds).camera == opening.camera
    assert min(scene.camera.share_of(opening.camera) for scene in scenes) < 0.85
    x, y, width, height = np.array([scene.camera[:4] for scene in scenes]).T
    assert np.abs(np.diff(np.log(width))).max() < 0.2
    assert (np.hypot(np.diff(x) / width[1:], np.diff(y) / height[1:])).max() < 0.3
    for scene in scenes[::5]:
        now = animate(scene.pacing, scene.playhead, scene.speed)
        if now.readable and now.focus and now.moment.progress * now.moment.seconds > 0.7:
            center = view_of(scene).to_pixels(now.centers[[now.focus.neuron]])[0]
            assert 0 < center[0] < layout_of(scene).space.width
            assert scene.camera.graph or 0 < center[1] < layout_of(scene).space.height


def test_it_rewinds_exactly_in_any_order_and_mostly_holds_still():
    film = playthrough(SCENES["rce"]().following(True), rewind=True)
    seconds = film.shots[0].seconds
    times = list(np.arange(0, seconds, 0.05))
    forward = [film.scene_at(time).camera[:4] for time in times]
    assert np.mean(np.diff(forward, axis=0).any(axis=1)) < 0.4
    again = playthrough(SCENES["rce"]().following(True), rewind=True)
    for index in random.Random(0).sample(range(len(times)), 50):
        backward = again.scene_at(again.starts[2] + seconds - times[index])
        assert backward.camera[:4] == pytest.approx(forward[index])


def test_at_speed_it_rests_on_the_whole():
    scene = SCENES["rce"]()
    film = playthrough(scene.following(True), duration=5)
    assert {film.scene_at(time).camera for time in np.linspace(0, 5, 100)} == {scene.camera}


def test_the_command_and_python_record_the_same_close_up(cli):
    options = ("--radius", 1, "--at", 3, "--size", "640x360")
    assert cli("record", "intro", *options, "--follow", "-o", "close.png")[0] == 0
    assert cli("record", "intro", *options, "-o", "whole.png")[0] == 0
    run = rce_sim.train("intro", radius=1)
    rce_sim.record(run, "python.png", at=3, size=(640, 360), follow=True)
    rce_sim.record(run, "each.png", each=True, events=(3, 3), size=(640, 360), follow=True)
    close, whole, python, each = (
        Path(f"{name}.png").read_bytes() for name in ("close", "whole", "python", "each-003")
    )
    assert close == python == each != whole


def test_in_the_window_the_key_follows_and_a_zoom_takes_over_until_play_hands_back(start):
    scene = SCENES["rce"]()
    app = start(scene.pacing.run, (800, 500))
    app.press("Shift+F", "→")
    app.wait(3)
    close = app.bench.scene().camera
    assert close.share_of(scene.camera) < 0.5
    app.press("→")  # it connects the same neuron
    app.wait(2)
    assert app.bench.scene().camera == close

    app.wheel(app.widget("space").rect.center, -2)
    zoomed = app.bench.scene().camera
    app.press("→")
    app.wait(3)
    assert app.bench.scene().camera == zoomed != close

    app.press("Space")
    app.wait(2)
    film = playthrough(scene.following(True))
    expected = film.scene_at(app.transport.playhead).camera
    assert app.bench.scene().camera[:4] == pytest.approx(expected[:4])
    assert app.bench.view.follower.filmed(app.bench.scene()).camera == scene.camera

    app.press("Shift+F")
    app.wait(2)
    assert app.bench.scene().camera == scene.camera


def test_an_empty_canvas_can_be_followed(start):
    app = start("intro", (800, 500))
    app.click("clear")
    app.settle()
    before = app.bench.scene().camera
    app.press("Shift+F", "Space")
    app.wait(1)
    assert app.bench.scene().camera == before


def test_a_quiz_is_not_given_away(start):
    scene = SCENES["rce"]()
    app = start(scene.following(True), (800, 500))
    app.bench.quizmaster.toggle()
    app.press("→")
    app.wait(3)
    assert app.bench.scene().camera == scene.camera
