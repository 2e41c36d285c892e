import re
import threading
from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.study.registry import algorithms
from tests.support.own_rules import TEXTBOOK, written
from tests.support.samples import train_quietly


def outline(app, name):
    return app.widget(name).outline


def place_on(app, name, share):
    slider = app.widget(name)
    margin = round(slider.rect.height * slider.knob_part) / 2
    x = slider.rect.left + margin + share * (slider.rect.width - 2 * margin)
    return x, slider.rect.bottom - margin


@pytest.mark.parametrize(
    ("source", "name", "figure"),
    [("moons", "radius", "correct"), ("iris", "alpha", "correct"), ("wave", "spread", "mse")],
)
def test_the_dot_is_on_top_and_promises_what_its_value_gives(start, source, name, figure):
    app = start(source)
    app.trace_curves()
    shown = outline(app, name)
    assert shown.heights[shown.marked] == max(shown.heights) > min(shown.heights)
    value, score = re.search(r"values: (\S+), with .*?(\S+)\.$", app.widget(name).tip).groups()
    app.click(f"{name}-value")
    app.type(value)
    app.press("Enter", "End")
    app.settle()
    app.press("End")
    app.click("score-fold")
    assert app.text(f"new-{figure}") == score
    assert app.widget(name).share == shown.shares[shown.marked]


def test_curves_fill_in_from_coarse_to_fine_and_then_the_window_rests(start):
    app = start("moons")
    app.trace_curves(points=10)
    coarse = outline(app, "alpha").shares
    assert {0, 0.25, 0.5, 0.75, 1} <= set(coarse)
    app.trace_curves()
    assert len(coarse) < 10 < len(outline(app, "alpha").shares)
    app.wait(3)
    assert app.application.resting
    assert app.bench.curves.job is None


def test_a_dragged_slider_keeps_its_curve_and_the_others_lose_theirs(start):
    app = start("moons")
    app.trace_curves()
    own, other = outline(app, "radius"), outline(app, "alpha")
    app.down(place_on(app, "radius", 0.3))
    app.settle()
    app.wait(2)
    assert (outline(app, "radius"), outline(app, "alpha")) == (own, None)
    assert app.bench.curves.job is None
    app.up(place_on(app, "radius", 0.3))
    app.trace_curves()
    assert outline(app, "radius") == own
    assert outline(app, "alpha") not in (None, other)


def test_other_samples_take_every_curve_away_at_once(start):
    app = start("moons")
    app.trace_curves()
    app.click(app.pixel(5, 5))
    app.frame(0)
    assert (outline(app, "radius"), outline(app, "alpha")) == (None, None)


def test_no_curve_is_worked_on_while_playing(start):
    app = start("moons", playing=True)
    app.trace_curves()
    assert app.transport.playing
    assert outline(app, "alpha") is None
    app.press("Space")
    app.trace_curves()
    assert outline(app, "alpha")


@pytest.mark.parametrize("action", ["edit", "play", "wait"])
def test_a_slow_try_is_stopped_by_the_user_or_by_time(start, action):
    run = rce_sim.train("moons", radius=2)
    ours, ended = run.learner, threading.Event()

    def learn(data, progress, **settings):
        try:
            while settings["radius"] != 2:
                progress(1, 0, 0)
                ended.wait(0.001)
        except Exception:
            ended.set()
            raise
        return ours.learn(data, progress, **settings)

    app = start(replace(run, learner=replace(ours, learn=learn)))
    app.trace_curves(points=0)
    assert not ended.is_set()
    if action == "edit":
        app.click("overlap-none")
    elif action == "play":
        app.press("Space")
    else:
        app.wait(15)
        assert "too long" in app.widget("radius").tip
    app.frame()
    assert ended.wait(10)


def test_there_is_no_curve_for_large_samples_few_samples_or_the_users_rule(start, tmp_path):
    points = np.random.RandomState(0).rand(12_000, 2)
    large = start(rce_sim.train(points, points[:, 0] > 0.5))
    own = start(rce_sim.train("moons", algorithm=written(tmp_path, TEXTBOOK)))
    for app in (large, start("intro"), own):
        app.trace_curves(points=0)
        assert app.bench.curves.job is None
        assert outline(app, "alpha") is None
    assert "rce-sim sweep" in large.widget("alpha").tip


@pytest.mark.parametrize("algorithm", algorithms())
def test_every_algorithms_sliders_get_curves_that_fit_a_small_screen(start, algorithm):
    app = start(train_quietly("moons", algorithm=algorithm), size=(1366, 768))
    app.trace_curves(points=12)
    widgets = app.application.widgets()
    sliders = [widget for widget in widgets if widget.name in app.bench.curves.by_name]
    assert sliders
    for slider in sliders:
        assert slider.outline
        assert not slider.rect.colliderect(app.widget(f"{slider.name}-value").rect)
