"""The Manhattan and Chebyshev distances, from training to the window."""

import json
from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.data.metric import Metric
from rce_sim.rbf.panes.field import Field
from rce_sim.rce.learners import finders, input_compare
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.circles import draw_ring
from rce_sim.render.renderer import Renderer
from rce_sim.render.theme import THEMES
from rce_sim.study.scoring import traced_scores
from rce_sim.view.animation import Refit
from rce_sim.view.probe import point_behind
from rce_sim.view.scene import Chrome, Overlays, Scene
from rce_sim.view.story import story_of
from tests.benchmarks.workloads import clusters, two_moons
from tests.support import literal
from tests.support.own_rules import TEXTBOOK, function_of, written
from tests.support.pixels import picture
from tests.support.samples import awkward_samples, train_quietly
from tests.support.words import animation_at

DARK = THEMES["dark"]


@pytest.fixture(params=["manhattan", "chebyshev"])
def distance(request):
    return request.param


@pytest.fixture
def measure(distance):
    return literal.DISTANCES[distance]


def learned(run, **changes):
    scene = Scene.of(run)
    return replace(scene, playhead=scene.pacing.duration, chrome=Chrome.BUTTONS, **changes)


def table(points, centers, measure):
    return np.array([[measure(x, c) for c in centers.tolist()] for x in points.tolist()])


# Learning and answering


@pytest.mark.parametrize("overlap", ["allow", "same-class", "none"])
def test_neuron_compare_gives_the_literal_events_and_ends(distance, measure, overlap, monkeypatch):
    for seed in range(120):
        monkeypatch.setattr(finders, "_WINDOW", 3 if seed % 2 else 1024)
        monkeypatch.setattr(finders, "_FEW_VALUES", 0 if seed % 2 else 6000)
        monkeypatch.setattr(input_compare, "_FEW_RIVALS", 0 if seed % 2 else 200)
        points, labels, settings = awkward_samples(seed)
        run = train_quietly(points, labels, overlap=overlap, distance=distance, **settings)
        expected = literal.neuron_compare(
            points.tolist(), labels, overlap=overlap, distance=measure, **settings
        )
        assert (literal.as_tuples(run), run.passes) == expected, seed
        assert len(run.network) <= len(points)
        assert run.passes <= 2 * len(points) + 1
        assert run.counts.correct == len(points) - len(run.data.contradictions), seed


@pytest.mark.parametrize("distance", literal.DISTANCES)
@pytest.mark.parametrize("few", [0, 200])
def test_input_compare_gives_the_literal_events_with_or_without_a_cap(
    distance, measure, few, monkeypatch
):
    monkeypatch.setattr(input_compare, "_FEW_RIVALS", few)
    for seed in range(120):
        points, labels, settings = awkward_samples(seed)
        if seed % 2:
            settings["max_radius"] = settings["radius"] * (seed % 3 + 1) / 2
        run = train_quietly(points, labels, "input-compare", distance=distance, **settings)
        expected = literal.input_compare(points.tolist(), labels, distance=measure, **settings)
        assert (literal.as_tuples(run), run.passes) == expected, seed


def test_the_textbook_rule_of_a_user_gives_our_events(distance):
    for seed in range(40):
        points, labels, settings = awkward_samples(seed)
        own = train_quietly(points, labels, function_of(TEXTBOOK), distance=distance, **settings)
        ours = train_quietly(points, labels, distance=distance, **settings)
        assert literal.as_tuples(own) == literal.as_tuples(ours), seed


def test_a_rule_file_takes_the_option_and_keeps_its_own_keyword(cli, tmp_path):
    source = TEXTBOOK.replace("radius=2.0", "distance=3").replace("e, radius)", "e, distance)")
    written(tmp_path, source)
    cli("train", "spirals", "--algorithm", "mine.py", "--distance", "manhattan", "-o", "own.rce")
    cli("train", "spirals", "--radius", 3, "--distance", "manhattan", "-o", "ours.rce")
    assert cli("diff", "own.rce", "ours.rce")[0] == 0


@pytest.mark.parametrize("features", [1, 2, 5, 9, 20])
def test_every_answer_is_the_literal_one(distance, measure, features):
    points, labels = clusters(260, 0, features, 3, noise=3)
    points, new = points.round()[:200], points.round()[200:] + 0.5
    run = train_quietly(
        points, labels[:200], distance=distance, standardize=False, test=(new, labels[200:])
    )
    network = run.network
    fired = [literal.answer(network, x, measure) for x in new]
    assert network.predict(new).tolist() == [min(f) if len(f) == 1 else None for f in fired]
    gaps = table(new, network.centers, measure)
    best = (gaps / np.maximum(network.radii, 1e-99)).argmin(axis=1)
    assert np.array_equal(network.predict(new, guess=True), network.labels[best])

    animation = animation_at(run, 1)
    for x, classes in zip(new, fired, strict=True):
        assert set(story_of(run).read(animation, tuple(x)).outputs) == classes

    scoring = traced_scores(run).new
    for count in scoring.curve.counts[::20].tolist():
        assert np.array_equal(scoring.traced_labels[count], run.network_at(count).answers(new))


def test_the_yardstick_is_the_nearest_sample_in_that_distance(distance, measure):
    (points, labels), (new, truth) = two_moons(60, 0, noise=0.6), two_moons(400, 1, noise=0.6)
    run = rce_sim.train(points, labels, distance=distance, test=(new, truth))
    nearest = table(new, points, measure).argmin(axis=1)
    assert traced_scores(run).new.yardstick.correct == (labels[nearest] == truth).sum()


def test_the_default_radius_suits_the_distance():
    points, labels = clusters(200, 0, 30, 3)
    shares = []  # of the pairs of samples that lie within it
    for name, measure in literal.DISTANCES.items():
        radius = rce_sim.train(points, labels, distance=name).parameters["radius"]
        shares.append((table(points[:60], points[60:120], measure) <= radius).mean())
    assert all(0.1 < share < 0.5 for share in shares), shares


def test_the_words_say_where_the_cap_applies(cli, tmp_path):
    (tmp_path / "row.csv").write_text("x,class\n0,a\n5,a\n6,b\n")
    options = ("--algorithm", "input-compare", "--alpha", 1)
    steps = cli("train", "row.csv", *options, "--max-radius", 2, "--steps", "-o", "row.rce")[1]
    assert "| 6 | create neuron 1 (nearest is sample 3), capped at max-radius |  | 2 |" in steps
    assert steps.count("capped") == 1
    assert "max-radius" not in cli("train", "row.csv", *options, "--steps")[1]

    run = rce_sim.load(tmp_path / "row.rce")
    pacing, story = Scene.of(run).pacing, story_of(run)
    capped, free = (story.animate(pacing, pacing.event_ends[n] - 0.01, 0) for n in (0, 2))
    assert "radius 1 × 6.00, capped at 2.00" in story.caption(capped.moment, 0).text(run)
    assert "radius just under 1.00" in story.caption(free.moment, 0).text(run)
    lines = {line.step: line.text for line in run.rule.lines}
    assert "max-radius" in lines[capped.step]
    assert "alpha × d" in lines[free.step]


@pytest.mark.parametrize("algorithm", ["pnn", "grnn"])
def test_a_kernel_network_gives_the_literal_means(distance, measure, algorithm):
    for seed in range(40):
        points, labels, _ = awkward_samples(seed)
        points = points / (np.abs(points).max() or 1)
        targets = labels if algorithm == "pnn" else labels + 0.5 * points[:, 0] + 0.25
        options = {"spread": 0.3, "distance": distance}
        run = train_quietly(points, targets, algorithm, **options)
        asked = np.random.RandomState(seed).uniform(-1, 2, (5, points.shape[1]))
        expected = [literal.grnn(points, run.data.desired, 0.3, x, measure) for x in asked]
        assert run.network.outputs(asked) == pytest.approx(np.array(expected), abs=1e-9), seed
        own = [literal.grnn(points, run.data.desired, 0.3, x, measure) for x in points]
        assert run.mse == pytest.approx(np.square(own - run.data.desired).mean(), abs=1e-9), seed

        (traced,) = run.answers_over_time(asked, np.array([len(run.events)]))
        assert traced.values[:, run.data.outputs] == pytest.approx(np.array(expected), abs=1e-9)
        inside = [n for n, point in enumerate(points) if measure(point, points[0] + 0.017) < 0.3]
        reading = story_of(run).read(animation_at(run, 1), tuple(points[0] + 0.017))
        assert list(reading.firing) == inside, seed


@pytest.mark.parametrize("algorithm", ["newrb", "newrbe", "kmeans"])
def test_a_rule_that_solves_for_weights_takes_only_the_euclidean_distance(algorithm, distance):
    with pytest.raises(rce_sim.InputError, match="matrix can be singular"):
        rce_sim.train("intro", algorithm=algorithm, distance=distance)
    plain = rce_sim.train("intro", algorithm=algorithm)
    assert rce_sim.train("intro", algorithm=algorithm, distance="euclidean") == plain


# Files


def with_parameters(path, **parameters):
    header, *rest = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(header) | {"parameters": parameters}), *rest]))
    return path


@pytest.mark.parametrize("key", ["distance", "metric", "Metric"])
def test_a_log_is_scored_by_the_distance_that_it_names(distance, key, tmp_path):
    run, path = rce_sim.train("spirals", distance=distance), tmp_path / "log.rce"
    run.save(path)
    opened = rce_sim.load(with_parameters(path, **{key: distance.upper()}))
    points = np.random.RandomState(0).uniform(-5, 5, (500, 2))
    assert opened.parameters == {"distance": distance}
    assert np.array_equal(opened.network.answers(points), run.network.answers(points))
    plain = rce_sim.load(with_parameters(path, **{key: 2.5}))
    assert not np.array_equal(plain.network.answers(points), run.network.answers(points))
    with pytest.raises(rce_sim.InputError, match=f"line 1: the {key} 'cosine' is not one of"):
        rce_sim.load(with_parameters(path, **{key: "cosine"}))


def test_equal_events_in_another_distance_are_another_run(cli, tmp_path):
    (tmp_path / "far.csv").write_text("x,y,class\n0,0,a\n9,9,b\n")
    cli("train", "far.csv", "--radius", 1, "-o", "round.rce")
    cli("train", "far.csv", "--radius", 1, "--distance", "chebyshev", "-o", "square.rce")
    status, said, _ = cli("diff", "round.rce", "square.rce")
    assert status == 1
    assert "euclidean against chebyshev" in said


# Pictures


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
    beyond = table(points, run.network.centers, measure) - run.network.radii
    clear = np.abs(beyond).min(axis=1) * view.scale > 3
    clear &= table(pixels, view.to_pixels(run.data.points), literal.distance).min(axis=1) > 18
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
    for playhead in np.linspace(0.2, 0.35, 12) * scene.pacing.duration:
        now = replace(scene, playhead=playhead, overlays=overlays)
        assert np.array_equal(picture(now, used), picture(now))


@pytest.mark.parametrize("features", [2, 4])
@pytest.mark.parametrize("normalized", [True, False])
def test_a_map_shows_what_the_network_answers(distance, features, normalized):
    points = np.random.RandomState(0).uniform(0, 4, (70, features))
    run = rce_sim.train(points, np.sin(points).sum(axis=1), "grnn", distance=distance)
    if not normalized:  # as another program's log may be
        solved = rce_sim.train(points, run.data.values, "newrb", spread=1, max_neurons=20)
        run = replace(solved, parameters={"distance": distance})
    plane = Scene.of(run).camera.plane
    across, up = np.linspace(-2, 5, 7), np.linspace(-1, 3, 5)
    nodes = [point_behind(run.data, plane, np.array([x, y])) for y in up for x in across]
    field = Field(run, plane, across, up, [0])
    for count in (len(run.events), 9, 41, 4):
        expected = run.network_at(count).outputs(nodes).ravel()
        assert field.blended(Refit(after=count)).ravel() == pytest.approx(expected)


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


# More than two features


def is_slice_along_features(app):
    plane = app.bench.view.camera.plane
    return plane.sliced and plane.features is not None


@pytest.mark.parametrize("features", [[1, 2, 3], [1, 2, 3, 4]])
def test_the_window_shows_only_slices_along_two_features(start, distance, features):
    app = start(train_quietly("iris", features=features))
    assert not is_slice_along_features(app)
    app.click(f"distance-{distance}")
    app.settle()
    assert app.bench.run.parameters["distance"] == distance
    assert not app.widget("overview").enabled
    for key in "NNNNNNNX":
        app.press(key)
        app.frame(0.3)
        assert is_slice_along_features(app)
    assert "only a slice" in app.text("message")

    app.press("C")
    app.click("distance-euclidean")
    app.settle()
    assert is_slice_along_features(app)  # for the sake of the pinned run
    app.press("C")
    app.settle()
    assert not is_slice_along_features(app)


def test_true_distances_are_those_of_the_run(start, distance, measure):
    run = train_quietly("iris", features=[1, 2, 3, 4], distance=distance)
    app = start(run)
    app.press("End")
    app.bench.view.pin(2)
    app.press("W")
    app.wait(1.2)
    plane, center = app.bench.view.camera.plane, run.network.scaled_centers[2:3]
    drawn = table(plane.project(run.data.points), plane.project(center), measure)
    assert drawn == pytest.approx(table(run.data.points, center, measure))
    app.press("W")
    app.wait(1.2)
    assert is_slice_along_features(app)


@pytest.mark.parametrize("view", [["--no-slice"], ["--turn", 10]])
def test_a_recording_refuses_an_untruthful_view(cli, view):
    status, _, error = cli("record", "links", "--distance", "manhattan", *view, "-o", "a.png")
    assert status
    assert "only a slice along two features is truthful" in error


def test_a_default_radius_follows_the_distance_and_a_chosen_one_stays(start):
    data = clusters(100, 0, 30, 3)
    app = start(rce_sim.train(*data))
    app.click("distance-manhattan")
    app.settle()
    assert app.bench.run.parameters == rce_sim.train(*data, distance="manhattan").parameters
    low, high = app.bench.document.current.settings.ranges["radius"]
    assert 4 * low < app.bench.run.parameters["radius"] < high / 4
    app.bench.document.set_parameter("radius", 7)
    app.click("distance-chebyshev")
    app.settle()
    assert app.bench.run.parameters["radius"] == 7
