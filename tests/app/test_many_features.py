from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.data.digits import digits
from rce_sim.render.diagram.plan import NetworkPlan
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.pane import Context
from rce_sim.render.renderer import Renderer
from rce_sim.render.theme import THEMES
from rce_sim.view.cards import Target
from rce_sim.view.scene import Chrome, Overlays, Scene
from tests.support.pixels import picture

DARK = THEMES["dark"]


def cloud(features=6, samples=50, **options):
    points = np.random.RandomState(2).normal(0, 1, (samples, features))
    return rce_sim.train(points, np.where(points[:, 0] > 0, "a", "b"), **options)


def some_digits(**options):
    data = digits(count=200)
    return rce_sim.train(data.measured, data.labels, **options)


def learned(run, **changes):
    scene = Scene.of(run).seen(None, sliced=False)
    return replace(scene, playhead=scene.pacing.duration, chrome=Chrome.BUTTONS, **changes)


def pixels_of(scene, points):
    scene = Context.of(scene).scene
    return view_of(scene).to_pixels(points) + layout_of(scene).space.topleft


def part(pixels, rect):
    return pixels[rect.top : rect.bottom, rect.left : rect.right]


def show_distances(app, neuron):
    app.bench.view.pin(neuron)
    app.press("W")
    app.wait(2)


@pytest.mark.parametrize("algorithm", ["neuron-compare", "pnn"])
def test_a_projection_of_many_features_is_not_covered_by_discs(algorithm):
    scene = learned(cloud(algorithm=algorithm))
    assert (part(picture(scene), layout_of(scene).space) == DARK.panel).mean() > 0.9


@pytest.mark.parametrize("asks_with", ["pin", "probe"])
def test_exactly_the_samples_that_are_truly_inside_are_lit(asks_with):
    run = cloud(samples=30, radius=3, alpha=0.9)
    points, network = run.data.points, run.network
    holds = np.linalg.norm(points[:, None] - network.centers, axis=2) <= network.radii
    neuron = int(holds.sum(axis=0).argmax())
    sample = int(holds.sum(axis=1).argmax())
    if asks_with == "pin":
        overlays, inside = Overlays(pinned=neuron), holds[:, neuron]
    else:
        overlays, inside = (
            Overlays(probe=tuple(points[sample])),
            holds[:, holds[sample]].any(axis=1),
        )
    scene = learned(run, overlays=overlays)
    x, y = pixels_of(scene, points).astype(int).T
    own_colors = [Context.of(scene).looks[label].color for label in run.data.labels]
    is_lit = picture(scene)[y, x] == own_colors
    is_lit[sample] |= asks_with == "probe"  # it lies under the probe's cross
    assert 1 < inside.sum() < len(points)
    assert is_lit.tolist() == inside.tolist()


def test_only_a_center_can_be_pointed_at():
    run = cloud(samples=8, radius=3)
    scene = learned(run)
    center = pixels_of(scene, run.network.centers)[0]
    assert Renderer().target_at(scene, tuple(center)) == Target("neuron", 0)
    assert Renderer().target_at(scene, tuple(center + 25)) is None


@pytest.mark.parametrize(
    "options",
    [{}, {"features": 3}, {"standardize": True}, {"algorithm": "kmeans", "clusters": 4}],
    ids=str,
)
def test_every_sample_is_at_its_true_distance_throughout_the_run(start, options):
    app = start(cloud(**options))
    points = app.bench.run.data.points
    show_distances(app, 2)
    for share in (1, 0.7, 0.4, 0):
        app.transport.jump(share * app.transport.pacing.duration)
        app.frame(0)
        scene = app.bench.scene()
        centers = Context.of(scene).animation.centers
        center = centers[2] if len(centers) > 2 else points[app.bench.run.events.center_samples[2]]
        offsets = pixels_of(scene, points) - pixels_of(scene, center[None])
        on_screen = np.linalg.norm(offsets, axis=1) / view_of(scene).scale
        assert on_screen == pytest.approx(np.linalg.norm(points - center, axis=1), abs=1e-9)


def test_true_distances_keep_the_directions_of_the_projection(start):
    app = start(cloud())
    points = app.bench.run.data.points

    def directions():
        pixels = pixels_of(app.bench.scene(), points)
        return np.arctan2(*(pixels[1:] - pixels[0]).T)

    before = directions()
    show_distances(app, 0)
    assert directions() == pytest.approx(before)


@pytest.mark.parametrize("way", ["W", "Esc", "E", "distances", "leave-distances", "unpin"])
def test_leaving_true_distances_brings_back_the_view(start, way):
    app = start(cloud(algorithm="pnn"))  # which opens as a slice
    before = app.bench.view.camera
    app.bench.view.pin(1)
    app.click("distances")
    app.wait(2)
    app.wheel("space", 2)
    assert app.bench.view.camera.plane.hub.neuron == 1
    app.press(way) if way[0].isupper() else app.click(way)
    app.frame(0.1)
    app.wheel("space", 1)  # in mid-change, which must not freeze it
    app.wait(2)
    assert app.bench.view.camera == before


@pytest.mark.parametrize("tool", ["A", "E", "P"])
def test_nothing_is_edited_among_true_distances(start, tool):
    app = start(cloud())
    app.press("End", tool)
    show_distances(app, 0)
    app.press("X", "Ctrl+↑")
    data = app.bench.document.current.data
    for button in (1, 3):
        x, y = pixels_of(app.bench.scene(), data.points)[-1]
        app.drag((x, y), (x + 30, y), (x + 60, y + 20), button=button)
        app.click((x + 9, y + 70), button=button)
    app.settle()
    assert app.bench.document.current.data is data
    assert app.bench.view.overlays.probe is None
    assert app.bench.view.shows_distances


def test_a_click_measures_from_another_neuron_and_a_new_run_leaves(start):
    app = start(cloud())
    app.press("End")
    show_distances(app, 0)
    app.click(tuple(pixels_of(app.bench.scene(), app.bench.run.network.centers)[3]))
    app.wait(2)
    assert app.bench.view.camera.plane.hub.neuron == 3
    app.press("S")
    app.settle()
    assert app.bench.view.camera.plane.hub is None


def test_two_features_offer_no_true_distances(app):
    show_distances(app, 0)
    assert not app.bench.view.shows_distances
    assert not app.text("distances")


@pytest.mark.parametrize("options", [{}, {"algorithm": "kmeans", "clusters": 45}], ids=str)
@pytest.mark.parametrize("distances", [False, True])
def test_caches_change_no_pixel(start, options, distances):
    app = start(some_digits(**options), size=(1500, 900))
    if options:
        app.press("X")
    if distances:
        show_distances(app, 5)
    scene, used, random = app.bench.scene(), Renderer(), np.random.RandomState(0)
    for goal in random.uniform(0, scene.pacing.duration, 6):
        speed = random.choice([0, 1, 8])
        for playhead in (goal - 0.4, goal - 0.1, goal):
            moment = replace(scene, playhead=max(0, playhead), speed=speed)
            used.draw(moment)
        assert np.array_equal(picture(moment, used), picture(moment))


@pytest.mark.parametrize("options", [{}, {"algorithm": "pnn"}, {"standardize": True}], ids=str)
def test_cards_show_a_neuron_as_the_picture_of_its_sample(start, options):
    app = start(some_digits(**options), size=(1920, 1080))
    app.press("End")
    app.bench.view.pin(3)
    card = app.widget("biography").rect
    drawn = app.picture()[card.top + 56 : card.top + 148, card.left + 22 : card.left + 114]
    middles = ((np.arange(8) + 0.5) * 92 / 8).astype(int)
    green = drawn[np.ix_(middles, middles)] >> 8 & 255
    assert np.corrcoef(green.ravel(), app.bench.run.data.measured[3])[0, 1] > 0.99


def test_the_network_shows_the_hovered_sample_as_its_input():
    run = some_digits(standardize=True)
    scene = learned(run, overlays=Overlays(hover=Target("sample", 150)))
    network = layout_of(scene).network
    plan = NetworkPlan(Context.of(scene))
    x, y = network.left + plan.input_middle, network.top + round(plan.middle)
    offsets = ((np.arange(8) - 3.5) * 1.8 * plan.input_radius / 8).astype(int)
    green = picture(scene)[np.ix_(y + offsets, x + offsets)] >> 8 & 255
    assert np.corrcoef(green.ravel(), run.data.measured[150])[0, 1] > 0.99
