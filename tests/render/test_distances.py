"""The Manhattan and Chebyshev distances in the picture: diamonds and squares."""

from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.data.metric import Metric
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.circles import draw_ring
from rce_sim.render.renderer import Renderer
from rce_sim.render.theme import THEMES
from rce_sim.view.probe import point_behind
from rce_sim.view.scene import Chrome, Overlays, Scene
from tests.support import literal
from tests.support.pixels import picture
from tests.support.samples import train_quietly

DARK = THEMES["dark"]


def learned(run, **changes):
    scene = Scene.of(run)
    return replace(scene, playhead=scene.pacing.duration, chrome=Chrome.BUTTONS, **changes)


@pytest.mark.parametrize("radius", [6.3, 40.25, 1e9])
def test_an_outline_lies_where_its_radius_says(distance, radius):
    canvas = Canvas((100, 100))
    draw_ring(canvas, (50.3 - radius, 50.5), radius, 2, 0xFF, metric=Metric(distance))
    row = canvas.pixels[50, 47:54].astype(float)
    assert np.average(np.arange(47, 54) + 0.5, weights=row) == pytest.approx(50.3, abs=0.1)


@pytest.mark.parametrize("source", ["blobs", "links"])
def test_what_looks_inside_is_inside_and_can_be_pointed_at(distance, measure, source):
    run = rce_sim.train(source, distance=distance, standardize=False)
    scene, renderer = learned(run), Renderer()
    view, pane = view_of(scene), layout_of(scene).space
    corner = (pane.width - 20, pane.height - 50)
    pixels = np.random.RandomState(0).randint((90, 100), corner, (600, 2))
    places = np.array([view.to_place(x + 0.5, y + 0.5) for x, y in pixels])
    points = np.array([point_behind(run.data, view.plane, place) for place in places])
    beyond = literal.table(points, run.network.centers, measure) - run.network.radii
    clear = np.abs(beyond).min(axis=1) * view.scale > 3
    clear &= (
        literal.table(pixels, view.to_pixels(run.data.points), literal.distance).min(axis=1) > 18
    )
    outside = (beyond > 0).all(axis=1)[clear]
    assert 0.1 < outside.mean() < 0.9

    pixels = pixels[clear] + pane.topleft
    colors = picture(scene, renderer)[pixels[:, 1], pixels[:, 0]]
    assert np.array_equal(np.isin(colors, [DARK.panel, DARK.grid]), outside)
    assert [renderer.target_at(scene, (x, y)) is None for x, y in pixels] == outside.tolist()


@pytest.mark.parametrize("source", ["spirals", "links"])
@pytest.mark.parametrize("overlays", [Overlays(), Overlays(mark_errors=True, best_guess=True)])
def test_a_frame_is_the_same_however_it_was_reached(distance, source, overlays):
    scene = replace(Scene.of(train_quietly(source, distance=distance)), size=(800, 500))
    used = Renderer()
    for playhead in np.linspace(0.2, 0.35, 6) * scene.pacing.duration:
        now = replace(scene, playhead=playhead, overlays=overlays)
        assert np.array_equal(picture(now, used), picture(now))


def test_the_shade_is_the_best_guess(distance):
    run = rce_sim.train("blobs", radius=0.3, distance=distance, standardize=False)
    scene = learned(run, overlays=Overlays(best_guess=True))
    view, pane = view_of(scene), layout_of(scene).space
    corner = (pane.width - 20, pane.height - 50)
    pixels = np.random.RandomState(0).randint((90, 100), corner, (3000, 2))
    guesses = run.network.predict([view.to_place(x, y) for x, y in pixels], guess=True)
    rows, columns = (pixels + pane.topleft).T[::-1]
    is_blank = picture(learned(run))[rows, columns] == DARK.panel
    colors = picture(scene)[rows, columns]
    for guess in set(guesses):
        counts = np.unique(colors[is_blank & (guesses == guess)], return_counts=True)[1]
        assert counts.max() > 0.97 * counts.sum()  # the rest lie on its borders


def test_the_measuring_line_has_two_legs_and_only_those_that_count_are_bright(distance):
    run = rce_sim.train([[0, 0], [4, 3]], ["a", "b"], radius=8, distance=distance)
    scene = Scene.of(run)
    scene = replace(scene, playhead=scene.pacing.event_ends[2] - 0.2)
    places = np.array([[2, 3], [0, 1.5], [2, 1.5]])
    pixels = view_of(scene).to_pixels(places) + layout_of(scene).space.topleft
    frame = picture(scene)
    longer, shorter, straight = (frame[int(y), int(x)] >> 16 for x, y in pixels)  # their red
    assert longer > 200 > straight
    assert shorter > straight + 30
    assert (shorter > 200) == (distance == "manhattan")


@pytest.mark.parametrize("view", [["--no-slice"], ["--turn", 10]])
def test_a_recording_refuses_an_untruthful_view(cli, view):
    status, _, error = cli("record", "links", "--distance", "manhattan", *view, "-o", "a.png")
    assert status
    assert "only a slice along two features is truthful" in error
