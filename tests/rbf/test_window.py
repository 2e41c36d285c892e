import gc
import re
from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.rbf.family import RbfFamily
from rce_sim.rbf.panes.field import Field
from rce_sim.rbf.story.cards import facts_of
from rce_sim.rbf.story.probe import activations_at
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.colors import channels
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.renderer import Renderer
from rce_sim.render.space.ramp import ramp_colors
from rce_sim.render.theme import THEMES
from rce_sim.study.registry import algorithms
from rce_sim.study.scoring import scored
from rce_sim.view.cards import Target
from rce_sim.view.scene import Chrome, Scene
from tests.support.samples import RBF_ALGORITHMS, awkward_samples, dose_response, train_quietly

DARK = THEMES["dark"]


def said(app):
    told = caption_of(Context.of(app.bench.scene()))
    return f"{told.title}: {told.text(app.bench.run)}"


def color_at(app, picture, x, y):
    column, row = app.pixel(x, y)
    return np.array(channels(int(picture[int(row), int(column)])))


def test_stepping_through_the_lab_tells_each_event_and_why_it_stopped(start):
    app, told = start("lab"), []
    for _ in range(4):
        app.press("→")
        app.wait(4)
        told.append(said(app))
    assert told == [
        "Solve: With no neuron, the bias alone answers: the mean: MSE 1.83",
        "Create: Sample 20 explains the most that the others do not: new neuron 1, spread 1.00",
        "Connect: Neuron 1 is connected to the output. Its weight is 0 until the next solve",
        "Solve: Least squares sets every weight: MSE 1.83 → 0.24",
    ]
    app.press("End")
    assert said(app).endswith("and what is left looks like noise")
    app.click("score-fold")
    assert app.widget("mse").text == "0.00228"


@pytest.mark.parametrize("algorithm", ["newrb", "kmeans", "grnn"])
def test_the_curve_is_drawn_where_the_network_answers(start, algorithm):
    app = start(rce_sim.train("wave", algorithm=algorithm))
    app.press("End")
    picture, xs = app.picture(), np.linspace(0.5, 9.5, 60)
    heights = app.bench.run.network.predict(xs)
    misses = [
        np.abs(color_at(app, picture, x, y) - channels(DARK.hue("orange"))).max()
        for x, y in zip(xs, heights, strict=True)
    ]
    assert np.mean(np.array(misses) < 70) > 0.6  # samples cover the rest


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"algorithm": "kmeans"},
        {"algorithm": "grnn", "spread": 0.02},
        {"standardize": True},
        {"basis": "triangular"},
        {"basis": "inverse-quadratic", "algorithm": "newrbe", "standardize": True},
    ],
)
def test_the_heat_map_has_the_color_of_the_answer(start, options):
    app = start(rce_sim.train("surface", **options))
    app.press("End")
    run, picture = app.bench.run, app.picture()
    points = np.random.RandomState(0).uniform(-3.5, 3.5, (200, 2))
    low, high = run.data.values.min(), run.data.values.max()
    shades = ((run.network.predict(points) - low) / (high - low) * 255).clip(0, 255).astype(int)
    wanted = [channels(int(color)) for color in ramp_colors(DARK)[shades]]
    drawn = [color_at(app, picture, *place) for place in run.data.scaling.apply(points)]
    assert np.median(np.abs(np.subtract(drawn, wanted)).max(axis=1)) <= 3


def test_the_probe_shows_every_activation_and_their_sum(start):
    app = start("lab")
    app.press("End", "P")
    app.click(app.pixel(1.0, 0))
    reading, network = Context.of(app.bench.scene()).reading, app.bench.run.network
    levels = activations_at(app.bench.run, Context.of(app.bench.scene()).animation, reading.point)
    assert levels[0] == pytest.approx(0.5, abs=0.01)  # its center is one spread away
    total = np.dot(levels, network.weights[:, 0]) + network.bias[0]
    assert reading.values[0] == pytest.approx(total, abs=1e-6)
    assert said(app).endswith(f"gives T = {total:.3f}: the bias plus 9 weighted activations")


def test_a_click_adds_a_sample_with_its_target_and_refits(start):
    app = start("lab")
    app.press("End")
    before = app.bench.run.mse
    app.click(app.pixel(1.5, -1))
    app.settle()
    data = app.bench.run.data
    assert (data.measured[-1, 0], data.values[-1, 0]) == pytest.approx((1.5, -1), abs=0.02)
    assert app.bench.run.mse > 10 * before
    app.click("clear")
    app.settle()
    app.click(app.pixel(2, 0.5))
    app.settle()
    assert app.bench.run.network.predict([2]) == pytest.approx(0.5, abs=0.01)


def test_dragging_the_spread_refits_at_once_and_a_goal_can_be_left_out_again(start):
    app = start("wave")
    app.press("End")
    rail, spreads = app.widget("spread").rect, []
    app.down(rail.center)
    for x in (rail.left + 20, rail.right - 20):
        app.move((x, rail.centery))
        app.settle()
        spreads.append(app.bench.run.parameters["spread"])
        assert app.transport.at_end
    app.up(rail.center)
    assert spreads[1] > 30 * spreads[0]
    for typed, stop in (("5\r", "goal"), ("\b\r", "best-validation")):
        app.click("wave")
        app.click("goal-value")
        app.type(typed)
        app.settle()
        assert app.bench.run.stop == stop


def test_each_set_gets_an_algorithm_that_suits_it(app):
    for name, algorithm in (("lab", "newrb"), ("surface", "newrb"), ("moons", "neuron-compare")):
        app.click(name)
        app.settle()
        assert app.bench.run == rce_sim.train(name)
        assert app.bench.run.algorithm == algorithm
    app.click("wave")
    app.settle()
    app.click("algorithm")
    assert not app.widget("pnn").enabled
    app.click("grnn")
    app.settle()
    assert app.bench.run == rce_sim.train("wave", algorithm="grnn")


def test_a_pinned_center_lists_its_moves(start):
    run = rce_sim.train("blobs", algorithm="kmeans")
    app = start(run, (1920, 1080))
    app.press("End")
    app.bench.view.pin(0)
    assert re.match(r"Pass 1: created on sample \d+ Pass 2: moved", app.text("episode"))
    app.click("episode-1")
    assert said(app).startswith("Move: Center 1 moves to the mean of its")


def test_runs_of_two_families_are_the_same_share_of_the_way():
    rce, rbf = rce_sim.train("moons"), rce_sim.train("moons", algorithm="kmeans")
    scene = Scene.of(rbf, versus=rce)
    assert scene.pacing.duration == scene.versus.duration
    for pacing in (scene.pacing, scene.versus):
        alone = Scene.of(pacing.run).pacing
        assert pacing.event_ends / pacing.duration == pytest.approx(
            alone.event_ends / alone.duration, abs=0.02
        )


@pytest.mark.parametrize("algorithm", RBF_ALGORITHMS)
def test_any_moment_of_any_run_draws_the_same_however_it_was_reached(algorithm):
    warm = Renderer()
    for seed in range(8):
        random, (points, labels, _) = np.random.RandomState(seed), awkward_samples(seed + 20, 70)
        numbers = algorithm != "pnn" and seed % 2
        targets = random.normal(0, 1, (len(points), 1 + seed % 3)) if numbers else labels
        scene = replace(Scene.of(train_quietly(points, targets, algorithm)), size=(800, 500))
        for _ in range(6):
            playhead, speed = (
                random.uniform(0, 1.05) * scene.pacing.duration,
                random.choice([0, 1, 16]),
            )
            for step in range(3):
                moment = replace(scene, playhead=playhead + 0.02 * step, speed=speed)
                warm.draw(moment)
        cold = Renderer()
        cold.draw(moment)
        assert not ((cold.frame.pixels ^ warm.frame.pixels) & 0xFFFFFF).any(), seed


def test_the_error_chart_has_its_goal_line_and_follows_the_playhead():
    scene, lit = scored(Scene.of(rce_sim.train("lab", goal=0.003))), []
    scene = replace(scene, chrome=Chrome.BUTTONS)
    renderer, rect = Renderer(), layout_of(scene).chart
    for count in (1, 7, 19):
        renderer.draw(replace(scene, playhead=scene.pacing.after_events(count)))
        chart = renderer.frame.pixels[rect.top : rect.bottom, rect.left : rect.right] & 0xFFFFFF
        lit.append(np.nonzero(chart[60:, : round(0.6 * rect.width)] == DARK.text)[1].max())
        assert (chart == DARK.hue("green")).sum() > 0.4 * rect.width  # it is dashed
    assert lit[0] < lit[1] < lit[2]
    assert view_of(scene).to_pixels(np.array([[0.1, -2.09]]))[0, 1] < layout_of(scene).space.height


def test_a_neuron_stays_lit_from_its_create_to_its_connect():
    scene = Scene.of(rce_sim.train("lab"))
    times = np.linspace(scene.pacing.event_ends[1], scene.pacing.event_ends[2], 30)
    assert {Context.of(replace(scene, playhead=t)).animation.focus.strength for t in times} == {1}


def test_each_algorithm_keeps_its_own_spread(start):
    app, spreads = start("lab"), []
    for name in ("newrbe", "newrb"):
        app.click("algorithm")
        app.click(name)
        app.settle()
        spreads.append(app.bench.run.parameters["spread"])
    assert spreads == [0.15, 1]


def test_centers_glide_under_a_probe_too():
    scene, warm = (
        replace(Scene.of(rce_sim.train("intro", algorithm="kmeans")), size=(640, 400)),
        Renderer(),
    )
    move, cold = [event.kind for event in scene.pacing.run.events].index("move"), Renderer()
    for playhead in np.linspace(scene.pacing.event_starts[move], scene.pacing.event_ends[move], 9)[
        1:-1
    ]:
        moment = replace(
            scene, playhead=playhead, overlays=scene.overlays._replace(probe=(3.0, 3.0))
        )
        warm.draw(moment)
    cold.draw(moment)
    assert not ((cold.frame.pixels ^ warm.frame.pixels) & 0xFFFFFF).any()


def test_an_algorithms_refusal_is_told_and_the_edit_taken_back(app, monkeypatch):
    def refuse(*_, **__):
        raise rce_sim.InputError("Not today.")

    monkeypatch.setattr(RbfFamily, "algorithms", (replace(algorithms()["grnn"], learn=refuse),))
    app.click("algorithm")
    app.click("grnn")
    app.settle()
    assert (app.text("message-0-line"), app.bench.document.current.algorithm.name) == (
        "Not today.",
        "neuron-compare",
    )


@pytest.mark.parametrize("name", ["wave", "surface"])
def test_zooming_frees_each_old_view_without_waiting_for_the_collector(start, name):
    def fields():
        return sum(type(each) is Field for each in gc.get_objects())

    app = start(name)
    app.press("End")
    app.picture()
    gc.collect()
    gc.disable()
    try:
        before = fields()
        for _ in range(5):
            app.wheel(app.pixel(0, 0), 1)
            app.picture()
        assert fields() == before > 0
    finally:
        gc.enable()


@pytest.mark.parametrize("algorithm", ["newrb", "kmeans", "newrbe"])
def test_uneven_samples_get_the_same_tame_fit_as_from_python(start, algorithm):
    doses, responses = dose_response()
    app = start(rce_sim.train(doses, responses, "grnn"))
    app.click("algorithm")
    app.click(algorithm)
    app.settle()
    assert app.bench.run == rce_sim.train(doses, responses, algorithm)
    assert "spread" not in app.bench.run.parameters
    assert 75 < app.bench.run.network.predict([300]).item() < 110


def test_the_spreads_slider_leads_back_to_own_spreads(start):
    run = rce_sim.train(*dose_response())
    app = start(run)
    rail = app.widget("spread").rect
    app.click(rail.center)
    app.settle()
    assert len(set(app.bench.run.network.spreads)) == 1
    app.drag(rail.center, rail.midleft)
    app.settle()
    assert app.bench.run == run


def test_the_cards_have_the_digits_that_cancel_between_large_weights():
    scene = Scene.of(rce_sim.train("lab"))
    run, animation = scene.pacing.run, Context.of(replace(scene, playhead=1e9)).animation

    def read(kind, number, name):
        rows = dict(facts_of(run, animation, Target(kind, number)).rows)
        return float(rows[name].replace("−", "-"))

    answer = read("output", 0, "Bias")
    for neuron in range(len(run.network)):
        distance = (0.1 - read("neuron", neuron, "Center")) / read("neuron", neuron, "Spread")
        answer += read("neuron", neuron, "Output weight") * 0.5 ** (distance**2)
    assert answer == pytest.approx(run.network.predict([0.1]).item(), abs=0.01)
