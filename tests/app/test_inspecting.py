from collections import Counter

import numpy as np
import pytest

import rce_sim
from rce_sim.numerals import percent
from rce_sim.render.diagram.plan import NetworkPlan
from rce_sim.render.layout import view_of
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from tests.benchmarks.workloads import two_moons
from tests.support import literal

PAIR = rce_sim.train([[0, 0], [4, 0], [0.5, 1]], ["oak", "birch", "oak"], radius=3)


def context(app):
    return Context.of(app.bench.scene())


def changed(app, before, name):
    rect = app.widget(name).rect
    return (app.picture() != before)[rect.top : rect.bottom, rect.left : rect.right].sum()


def card(app):
    app.frame(0)
    shown = app.application._compositor._shown.get("card")
    return shown and (shown[0].title, dict(shown[0].facts))


def node(app, neuron):
    now = context(app)
    return tuple(NetworkPlan(now).hidden(now.animation)[0][neuron] + now.layout.network.topleft)


@pytest.mark.parametrize(
    ("events", "place", "title", "ending"),
    [
        (4, (-1, 0), "Identified", "is oak: neuron 1 fires"),
        (4, (2, 0), "Ambiguous", "Nearest sample: oak"),
        (4, (2, 2.6), "Unknown", "Nearest sample: oak"),
        (2, (2, 0), "Identified", "is oak: neuron 1 fires"),
        (1, (2, 0), "Unknown", "neuron 1 fires, but no output is connected yet"),
    ],
)
def test_the_probe_is_answered_by_the_network_at_the_playhead(start, events, place, title, ending):
    app = start(PAIR)
    app.transport.jump(app.transport.pacing.after_events(events))
    app.click("test")
    before = app.picture()
    app.drag(app.pixel(1, 1), app.pixel(*place))
    said = caption_of(context(app))
    assert (said.title, said.text(PAIR)[-len(ending) :]) == (title, ending)
    assert changed(app, before, "space") > 100
    assert changed(app, before, "network") > 100
    assert not app.bench.document.history.can_undo


def test_the_counts_follow_the_playhead_both_ways(start):
    run = rce_sim.train(*two_moons(150, seed=5), overlap="allow", alpha=0.9)
    app = start(run)
    for count in (0, 1, 2, 60, 61, 64, 59, len(run.events), len(run.events) - 3, 5):
        app.transport.jump(app.transport.pacing.after_events(count))
        network, expected = run.network_at(count), Counter()
        for x, label in zip(run.data.points, run.data.labels, strict=True):
            fired = literal.answer(network, x)
            single = "correct" if fired == {label} else "wrong"
            expected[["unknown", single, "ambiguous"][min(2, len(fired))]] += 1
        for name in ("correct", "wrong", "ambiguous", "unknown"):
            assert app.widget(name).text == percent(expected[name], 150)


@pytest.mark.parametrize("classes", [2, 11])
def test_the_switch_hatches_only_where_classes_meet(start, classes):
    # With eleven classes, the first and the last share a color.
    far = [(n, 9) for n in range(1, classes - 1)]
    run = rce_sim.train([(0, 0), *far, (4, 0), (-3.5, 0)], [*range(classes), 0], radius=3)
    app = start(run, (1920, 1080))
    app.press("End")
    before = app.picture()
    app.click("marks")
    hatched = app.picture() != before

    def near(x, y):
        left, top = map(round, app.pixel(x, y))
        return hatched[top - 8 : top + 8, left - 8 : left + 8].any()

    assert [near(2, 0), near(-1.75, 0), near(5, 1)] == [True, False, False]


def test_the_switch_frames_the_samples_that_are_not_yet_correct(start):
    app = start(PAIR)
    app.transport.jump(app.transport.pacing.after_events(2))
    before = app.picture()
    app.press("M")
    framed = app.picture() != before
    places = [np.round(app.pixel(*point)).astype(int) for point in PAIR.data.points]
    assert [framed[y - 16 : y + 16, x - 16 : x + 16].any() for x, y in places] == [
        False,
        True,
        False,
    ]


def test_hovering_a_neuron_in_either_pane_marks_it_in_both(start):
    app = start(PAIR)
    app.press("End")
    before = app.picture()
    facts = {"Class": "birch", "Weights": "(4, 0)", "Radius": "3.000", "Centered on": "sample 2"}
    for place in (app.pixel(5, 1), node(app, 1)):
        app.move(place)
        assert card(app) == ("Neuron 2", facts)
        assert changed(app, before, "space") > 5000
        assert changed(app, before, "network") > 500
    app.move((0, 0))
    assert np.array_equal(app.picture(), before)


def test_samples_and_outputs_have_cards(start):
    app = start(PAIR)
    app.move(app.pixel(0.5, 1))
    assert card(app) == ("Sample 3", {"Class": "oak", "Point": "(0.5, 1)", "Classified": "unknown"})
    app.press("End")
    assert card(app)[1]["Classified"] == "correct"
    plan, pane = NetworkPlan(context(app)), app.widget("network").rect
    app.move((pane.left + plan.output_x, pane.top + plan.output_y[1]))
    assert (card(app)[0], card(app)[1]["Neurons"]) == ("OR output", "2")


def test_a_pinned_neuron_tells_its_life_and_each_line_jumps_there(app):
    app.press("End")
    before = app.picture()
    app.click(app.pixel(2, 4))
    lines = [app.widget(f"episode-{row}") for row in range(2)]
    assert [(line.text, line.change) for line in lines] == [
        ("Pass 1: created by sample 1", "2.00"),
        ("Pass 1: shrunk by sample 3", "2.00 → 0.90"),
    ]
    assert changed(app, before, "timeline") > 100
    app.click("episode-1")
    assert app.transport.playhead == app.transport.pacing.after_events(3)
    assert not app.bench.document.history.can_undo
    app.click("unpin")
    assert not app.text("episode")


def test_a_long_life_can_be_paged_to_its_end(start):
    app = start(rce_sim.train([0, *range(40, 0, -1)], [0] + [1] * 40, radius=50, alpha=1))
    app.press("End")
    app.click(node(app, 0))
    for _ in range(12):
        app.click("biography-step-forward")
    assert app.text("episode").endswith("shrunk by sample 41")


def test_the_wheel_zooms_about_the_cursor_and_fit_comes_back(app):
    home, cursor = app.bench.view.camera, app.pixel(9, 5)
    scale = view_of(app.bench.scene()).scale
    app.wheel(cursor, 3)
    assert view_of(app.bench.scene()).scale == pytest.approx(scale * 1.25**3)
    assert app.pixel(9, 5) == pytest.approx(cursor, abs=1)
    app.drag(cursor, (cursor[0] - 100, cursor[1] + 50), button=2)
    assert app.pixel(9, 5) == pytest.approx((cursor[0] - 100, cursor[1] + 50), abs=1.5)
    app.click("fit")
    assert app.bench.view.camera == home


def test_the_smallest_disc_of_a_large_run_can_fill_the_pane(start):
    run = rce_sim.train(*two_moons(20_000, seed=1))
    app, neuron = start(run), run.network.radii.argmin()
    center, radius = run.network.centers[neuron], run.network.radii[neuron]
    app.press("End")
    while radius * view_of(app.bench.scene()).scale < 100:
        camera = app.bench.view.camera
        app.wheel(app.pixel(*center), 2)
        assert app.bench.view.camera != camera
    app.frame()
    app.wait(1)  # until then, a scaled picture stands in
    picture, angles = app.picture(), np.linspace(0, 2 * np.pi, 40)

    def brightness(share):
        ring = center + share * radius * np.column_stack([np.cos(angles), np.sin(angles)])
        x, y = np.array([app.pixel(*point) for point in ring]).astype(int).T
        return np.median(picture[y, x] >> 8 & 255)

    assert brightness(1) > 1.5 * max(brightness(0.96), brightness(1.04))


def test_the_timeline_zooms_about_the_cursor_and_follows_the_playhead(app):
    middle = app.widget("timeline").rect.center
    app.click(middle)
    playhead = app.transport.playhead
    app.wheel(middle, 4)
    app.click(middle)
    start, end = app.bench.view.overlays.span
    assert app.transport.playhead == pytest.approx(playhead)
    assert end - start < app.transport.pacing.duration / 2
    app.press("Space")
    app.wait(10)
    assert end < app.transport.playhead <= app.bench.view.overlays.span[1]


@pytest.mark.parametrize("key", ["Space", "V"])
def test_a_marked_range_loops(app, key):
    track = app.widget("timeline").rect
    app.drag((track.centerx + 30, track.centery), track.center, button=3)
    start, end = app.transport.loop
    app.press(key)
    playheads = []
    for _ in range(100):
        app.application.update(0.1)
        playheads.append(app.transport.playhead)
    assert start <= min(playheads) < start + 0.11
    assert end - 0.11 < max(playheads) <= end
    assert app.transport.playing
    app.click("loop")
    assert app.transport.loop is None


def test_inspect_pins_through_an_ordinary_sample(start):
    app = start(PAIR)
    app.press("End", "I")
    app.click(app.pixel(0.5, 1))
    assert app.bench.view.overlays.pinned == 0
