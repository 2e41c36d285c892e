import re
from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.render.layout import layout_of
from rce_sim.render.renderer import Renderer
from rce_sim.view.camera import fit
from rce_sim.view.cards import Target
from rce_sim.view.plane import Hub
from rce_sim.view.scene import Overlays, Scene
from rce_sim.view.story import animate, caption, story_of
from tests.support.pixels import picture
from tests.support.samples import train_quietly
from tests.support.words import animation_at, event_middles, targets_of

SIZE = (640, 400)


@pytest.fixture(scope="module")
def intro():
    return rce_sim.train("intro", algorithm="dda")


def extreme_run(features, labels, **options):
    """It has an endless radius and, with two classes, radii of 0."""
    points = np.outer([0, 1, 3, 3, 5], np.arange(1, features + 1))
    return train_quietly(points, list(labels), "dda", standardize=False, **options)


def words_at(pacing, playhead):
    shown = caption(pacing, playhead, 0, animate(pacing, playhead, 0))
    return f"{shown.title}: {shown.text(pacing.run)}"


def test_captions_give_the_real_numbers(intro):
    pacing = Scene.of(intro).pacing
    words = [words_at(pacing, playhead) for playhead in event_middles(pacing)]
    assert words[0].endswith("new neuron 1, with an endless radius")
    assert words[3].endswith("inside the rim of Blue neuron 1: radius ∞ → 1.80")
    assert words[4].endswith("new neuron 2, radius 1.80 to the nearest Blue center")
    assert words[6].endswith("core of Orange neuron 2, 0.54 ≤ 1.36: weight 1 → 2")


def test_weights_start_from_0_in_each_pass(intro):
    pacing, story = Scene.of(intro).pacing, story_of(intro)

    def weight(playhead, neuron):
        card = story.card(animate(pacing, playhead, 0), Target("neuron", neuron))
        return dict(card.rows)["Weight"]

    first = int(intro.events.pass_number.searchsorted(2))
    assert weight(pacing.after_events(first), 0) == "2"
    assert weight(pacing.pass_stops[1], 0) == "0"
    assert weight(pacing.event_starts[first] + 0.01, 0) == "0"
    assert weight(pacing.after_events(first + 1), 0) == "1"
    assert weight(pacing.after_events(first + 1), 1) == "0"


def test_an_edge_thickens_with_its_weight():
    run = train_quietly(np.arange(9.0), ["a"] * 9, "dda")
    scene = replace(Scene.of(run), size=(1280, 720), overlays=Overlays(probe=(0,)))
    pane = layout_of(scene).network

    def colored(events):
        pixels = picture(replace(scene, playhead=scene.pacing.after_events(events)))
        column = pixels[pane.top : pane.bottom, pane.left + round(0.6 * pane.width)]
        return np.count_nonzero(column != column[5])

    assert colored(10) > colored(2)


def test_the_probe_gives_the_sums(intro):
    reading = story_of(intro).read(animation_at(intro, 1), (3, 3))
    assert reading.caption.text(intro).endswith("is Blue: its sum is 1.61, against 1.01 for Orange")
    assert reading.values == pytest.approx(intro.network.outputs([[3, 3]])[0, :3])
    far = story_of(intro).read(animation_at(intro, 1), (1e6, 0))
    assert "round to 0" in far.caption.text(intro)
    assert len(far.outputs) == 1


@pytest.mark.parametrize("speed", [0, 8])
def test_the_first_shrink_comes_in_smoothly_from_afar(intro, speed):
    pacing = Scene.of(intro).pacing
    playheads = np.linspace(pacing.event_starts[3], pacing.event_starts[3] + 3, 200).tolist()
    radii = np.array([animate(pacing, playhead, speed).radii[0] for playhead in playheads])
    steepness = 1 / radii[radii > 0]
    assert np.abs(np.diff(steepness)).max() < 0.08
    assert radii[-1] == pytest.approx(1.8)


def test_stretches_of_covers_leave_the_time_to_creates_and_shrinks():
    run = rce_sim.train("moons", algorithm="dda")
    pacing, is_cover = Scene.of(run).pacing, run.events.of_kind("cover")
    seconds = pacing.event_ends - pacing.event_starts
    assert is_cover.mean() > 0.75
    assert seconds[is_cover].sum() < 0.5 * seconds.sum()


@pytest.mark.parametrize("labels", ["aaaaa", "aaabb"])
def test_no_words_say_inf_or_nan(labels):
    run = extreme_run(2, labels)
    pacing, story = Scene.of(run).pacing, story_of(run)
    words = list(run.family.report(run).steps())
    for playhead in [0, *event_middles(pacing), *pacing.event_ends.tolist(), pacing.duration]:
        now = animate(pacing, playhead, 0)
        words += [words_at(pacing, playhead), story.read(now, (2, 2)).caption.text(run)]
        words += [str(story.card(now, target).rows) for target in targets_of(run, now)]
    words += [str(story.episode(0, event)) for event in story.life_of(0)]
    assert not re.search(r"\b(inf|nan)\b", " ".join(words))


@pytest.mark.parametrize(
    ("features", "distance", "labels"),
    [
        (1, "euclidean", "aaabb"),
        (2, "chebyshev", "aaaaa"),
        (3, "euclidean", "aaabb"),
        (3, "manhattan", "aaabb"),
        (5, "euclidean", "aaaaa"),
        (5, "euclidean", "aaabb"),
    ],
)
def test_extreme_radii_are_drawn_in_every_view_and_rewind_exactly(features, distance, labels):
    run = extreme_run(features, labels, distance=distance)
    start = replace(Scene.of(run), size=SIZE, overlays=Overlays(pinned=0, mark_errors=True))
    views = [start, replace(start, speed=8)]
    if features > 2:
        views.append(start.seen(view=[1, 2], sliced=True))
    if features > 3:
        hub = Hub(0, tuple(run.network.centers[0]))
        views.append(replace(start, camera=fit(run, plane=start.camera.plane._replace(hub=hub))))
    playheads = [*event_middles(start.pacing)[:7], start.pacing.duration]
    for view in views:
        assert np.isfinite(view.camera[:4]).all()
        scenes, renderer = [replace(view, playhead=playhead) for playhead in playheads], Renderer()
        forward = [picture(scene, renderer) for scene in scenes]
        backward = [picture(scene, renderer) for scene in reversed(scenes)]
        assert np.array_equal(forward, backward[::-1])


def test_a_lone_sample_is_in_view():
    assert np.isfinite(Scene.of(train_quietly([[1, 2]], ["a"], "dda")).camera[:4]).all()


@pytest.mark.parametrize("other", ["neuron-compare", "pnn", "newrb"])
@pytest.mark.parametrize("features", [1, 2])
def test_it_plays_beside_other_networks(other, features):
    points = np.random.RandomState(0).normal(size=(12, features))
    labels = points[:, 0] > 0
    run, rival = (train_quietly(points, labels, name) for name in ("dda", other))
    for scene in (Scene.of(run, rival), Scene.of(rival, run)):
        playheads = np.linspace(0, scene.pacing.duration, 5).tolist()
        renderer = Renderer()
        frames = [picture(replace(scene, size=SIZE, playhead=p), renderer) for p in playheads]
        assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_a_slider_stops_where_it_would_pass_the_other(intro, start):
    app = start(intro)
    rail = app.widget("theta_minus").rect
    app.drag(*[(x, rail.centery) for x in range(rail.left + 1, rail.right + 20)])
    app.settle()
    assert app.bench.run.parameters["theta_minus"] == 0.4
    assert "must not be above theta-plus" in app.text("message")

    rail = app.widget("theta_plus").rect
    app.drag(rail.center, (rail.right + 50, rail.centery))
    app.settle()
    assert app.bench.run.parameters["theta_plus"] == 0.99


def test_a_drawing_can_start_from_nothing(intro, start):
    app = start(intro)
    app.bench.document.edit(app.bench.document.current.cleared())
    app.settle()
    app.press("A")
    app.click(app.pixel(3, 3))
    app.settle()
    app.press("End")
    app.frame()
    assert app.bench.run.network.radii.tolist() == [np.inf]
