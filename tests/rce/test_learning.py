import math

import numpy as np
import pytest

import rce_sim
from rce_sim.data.builtin import BUILT_IN
from rce_sim.rce.learners import finders, input_compare
from rce_sim.view.scene import Scene
from rce_sim.view.story import story_of
from tests.benchmarks.workloads import two_moons
from tests.support import literal, paper
from tests.support.samples import awkward_samples, train_quietly

OVERLAPS = ["allow", "same-class", "none"]


def seeds_for(distance):
    """The other distances take the same paths, so fewer sets will do for them."""
    return range(150 if distance == "euclidean" else 45)


def take_a_path(monkeypatch, seed):
    """Small sets take turns on the paths that are meant for large ones."""
    window, few_values, few_rivals = [(3, 0, 0), (1024, 0, 0), (1024, 6000, 200)][seed % 3]
    monkeypatch.setattr(finders, "_WINDOW", window)
    monkeypatch.setattr(finders, "_FEW_VALUES", few_values)
    monkeypatch.setattr(input_compare, "_FEW_RIVALS", few_rivals)


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_neuron_compare_gives_the_literal_events_and_keeps_its_promises(distance, monkeypatch):
    for seed in seeds_for(distance):
        take_a_path(monkeypatch, seed)
        points, labels, settings = awkward_samples(seed)
        # The literal rule is given the samples' numbers, so that each pair is measured once.
        gaps = literal.table(points, points, literal.DISTANCES[distance])
        for overlap in OVERLAPS:
            run = train_quietly(points, labels, overlap=overlap, distance=distance, **settings)
            expected = literal.neuron_compare(
                range(len(points)), labels, overlap=overlap, distance=gaps.item, **settings
            )
            assert (literal.as_tuples(run), run.passes) == expected, (seed, overlap)
            assert len(run.network) <= len(points)
            assert run.passes <= 2 * len(points) + 1
            assert is_every_sample_identified_unless_contradicted(run, gaps), (seed, overlap)
            assert not has_forbidden_overlap(run, overlap, gaps), (seed, overlap)


@pytest.mark.parametrize("room", [40, 200_000])
def test_training_the_same_points_again_owes_nothing_to_the_runs_before(room, monkeypatch):
    monkeypatch.setattr(finders, "_KEPT_MEETINGS", room)
    random = np.random.RandomState(room)
    points, labels = two_moons(40, seed=room)
    for _ in range(60):
        if random.rand() < 0.1:
            labels = random.permutation(labels)
        distance = str(random.choice(["euclidean", "euclidean", "manhattan"]))
        settings = {
            "radius": float(random.choice([0.5, 0.5, 2])),
            "alpha": round(random.rand(), 1),
            "overlap": str(random.choice(OVERLAPS)),
        }
        run = train_quietly(points, labels, distance=distance, **settings)
        expected = literal.neuron_compare(
            points.tolist(), labels, distance=literal.DISTANCES[distance], **settings
        )
        assert (literal.as_tuples(run), run.passes) == expected


def is_every_sample_identified_unless_contradicted(run, gaps):
    labels = run.data.labels
    is_contradicted = ((gaps == 0) & (labels != labels[:, None])).any(axis=1)
    expected = np.where(is_contradicted, "ambiguous", "identified")
    is_counted = run.counts.correct == np.count_nonzero(~is_contradicted)
    return is_counted and np.array_equal(run.network.status(run.data.measured), expected)


def has_forbidden_overlap(run, overlap, gaps):
    centers, radii, labels = run.events.center_samples, run.network.radii, run.network.labels
    between = gaps[np.ix_(centers, centers)]
    overlaps = (between > 0) & (between <= radii + radii[:, None])
    is_forbidden = {"allow": False, "same-class": labels != labels[:, None], "none": True}
    return (overlaps & is_forbidden[overlap]).any()


@pytest.mark.parametrize("overlap", OVERLAPS)
def test_a_larger_set_gives_the_literal_events(overlap):
    def in_a_plane(a, b):  # as `literal.distance`, in a third of the time
        across, up = a[0] - b[0], a[1] - b[1]
        return math.sqrt(across * across + up * up)

    points, labels = two_moons(1100, seed=1, noise=0.15)
    run = rce_sim.train(points, labels, radius=0.4, overlap=overlap)
    expected = literal.neuron_compare(
        points.tolist(), labels.tolist(), 0.4, 0.5, overlap, in_a_plane
    )
    assert (literal.as_tuples(run), run.passes) == expected


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_input_compare_gives_the_literal_events_with_or_without_a_cap(
    distance, measure, monkeypatch
):
    for seed in seeds_for(distance):
        take_a_path(monkeypatch, seed)
        points, labels, settings = awkward_samples(seed)
        if seed % 2:
            settings["max_radius"] = settings["radius"] * (seed % 5 + 1) / 3
        run = train_quietly(points, labels, "input-compare", distance=distance, **settings)
        expected = literal.input_compare(points.tolist(), labels, distance=measure, **settings)
        assert (literal.as_tuples(run), run.passes) == expected, seed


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


@pytest.mark.parametrize("way", [*OVERLAPS, "input-compare"])
def test_exercises_with_typed_decimals_come_out_as_on_paper(way, monkeypatch):
    for seed in range(150):
        take_a_path(monkeypatch, seed)
        points, gaps, labels, settings = paper.exercise(seed)
        if way == "input-compare":
            options, steps = {"algorithm": way}, paper.input_compare(gaps, labels, **settings)
        else:
            options = {"overlap": way}
            steps = paper.neuron_compare(gaps, labels, **settings, overlap=way)
        typed = {name: float(value) for name, value in settings.items()}
        run = train_quietly(np.array(points, float), labels, **typed, **options)
        assert [
            paper.Step(e.kind, e.pass_number, e.sample, e.neuron, e.radius, e.rival, e.nearest)
            for e in run.events
        ] == [
            step._replace(radius=pytest.approx(float(step.radius), rel=1e-11, abs=0))
            for step in steps
        ], seed

        # Halfway through, circles of several classes still reach the same samples.
        for count in (len(steps) // 2, len(steps)):
            fired = [paper.answer(row, labels, steps[:count]) for row in gaps]
            predictions = run.network_at(count).predict(run.data.measured).tolist()
            assert predictions == [min(f) if len(f) == 1 else None for f in fired], seed
            score = run.counts_at(count)
            assert score.ambiguous == sum(len(f) > 1 for f in fired), seed
            assert score.unknown == fired.count(set()), seed


def test_the_worked_solution_breaks_a_tie_as_on_paper(cli, tmp_path):
    (tmp_path / "tie.csv").write_text("x,class\n2.4,a\n4.4,b\n")
    _, steps, _ = cli("train", "tie.csv", "--radius", 2, "--alpha", 0.5, "--steps")
    assert "| 1 | 2 | (4.4) | b | 2 | shrink neuron 1 | 2 | 1 |" in steps
    _, steps, _ = cli("train", "tie.csv", "--radius", 2, "--alpha", 1, "--steps")
    assert "| 2 | shrink neuron 1, to just under the distance | 2 | 2 |" in steps


def test_the_worked_solution_says_what_an_overlap_leaves(cli, tmp_path):
    (tmp_path / "row.csv").write_text("x,class\n0,a\n2.4,b\n5.4,a\n")
    _, steps, _ = cli("train", "row.csv", "--radius", 2, "--overlap", "none", "--steps")
    assert "(overlaps neuron 2), to just under half the distance | 2 | 1.2 |" in steps
    assert "to just under the distance less the 1.2 that the other keeps | 2 | 1.8 |" in steps


def test_every_network_is_the_fold_of_the_events_before_it():
    run = rce_sim.train("spirals", overlap="same-class")
    radii, connected = {}, set()
    for count, event in enumerate(run.events, 1):
        assert event.old_radius == (radii[event.neuron] if event.kind == "shrink" else None)
        radii[event.neuron] = event.radius
        connected |= {event.neuron} if event.kind == "connect" else set()
        network = run.network_at(count)
        assert network.radii.tolist() == list(radii.values())
        assert set(np.flatnonzero(network.connected)) == connected
    assert len(run.network_at(0)) == 0


def test_predictions_match_the_literal_rule_at_any_moment():
    points, labels = two_moons(900, seed=2)
    run = train_quietly(points.round(2), labels, alpha=1)
    probes = np.random.RandomState(0).uniform(-2, 3, (400, 2)).round(2)
    for count in (0, 1, 2, 500, len(run.events)):
        network = run.network_at(count)
        for x, got, status in zip(
            probes, network.predict(probes), network.status(probes), strict=True
        ):
            fired = literal.answer(network, x)
            assert got == (min(fired) if len(fired) == 1 else None)
            assert status == ["unknown", "identified", "ambiguous"][min(len(fired), 2)]


def test_a_point_on_the_circle_fires():
    network = rce_sim.train([[0, 0]], ["a"], radius=5).network
    assert network.predict([[3, 4], [3, 4.000001]]).tolist() == ["a", None]
    assert network.predict([3, 4]).tolist() == ["a"]


def test_a_probe_in_a_neuron_that_is_not_connected_has_no_class():
    run = rce_sim.train([[0, 0]], ["a"], radius=5)
    pacing, story = Scene.of(run).pacing, story_of(run)
    reading = story.read(story.animate(pacing, pacing.after_events(1), 0), (1, 1))
    assert reading.caption.text(run).endswith("neuron 1 fires, but no output is connected yet")


def test_contradictory_samples_are_named():
    with pytest.warns(UserWarning, match=r"Samples 1 and 3 share .* \(1, 2\)"):
        run = rce_sim.train([[1, 2], [5, 5], [1, 2]], ["a", "a", "b"])
    assert run.network.status([[1, 2], [5, 5]]).tolist() == ["ambiguous", "identified"]


@pytest.mark.parametrize("unit", [1e-9, 1e-3, 1e6])
def test_the_default_radius_follows_the_unit(unit):
    data = rce_sim.train("moons").data
    scaled = rce_sim.train(data.points * unit, data.labels)
    assert scaled.parameters["radius"] == pytest.approx(2 * unit)
    assert len(scaled.network) == len(rce_sim.train("moons").network)


@pytest.mark.parametrize("name", [n for n, make in BUILT_IN.items() if make().has_classes])
def test_built_in_sets_are_seeded_and_show_every_kind_of_event(name):
    run = train_quietly(name)
    assert run == train_quietly(name)
    assert len(run.data.features) == {"links": 3, "digits": 64}.get(name, 2)
    assert {event.kind for event in run.events} == {"create", "shrink", "connect"}
    assert run.events[-1].pass_number >= 2


def test_shuffling_changes_the_order_and_nothing_else():
    plain, shuffled = rce_sim.train("intro").data, rce_sim.train("intro", shuffle=1).data
    assert shuffled.points[:3].tolist() == plain.points[[2, 3, 4]].tolist()
    assert sorted(np.c_[plain.points, plain.labels].tolist()) == sorted(
        np.c_[shuffled.points, shuffled.labels].tolist()
    )


def test_a_run_does_not_change_with_the_callers_array():
    points = np.array([[0.0, 0.0], [1.0, 1.0]])
    run = rce_sim.train(points, [0, 1])
    points[:] = 9
    assert run.network.centers.tolist() == [[0, 0], [1, 1]]
    with pytest.raises(ValueError, match="read-only"):
        run.events.radius[0] = 5


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([[0, np.nan]], [1], {}, r"\[0, 1\] is nan"),
        ([[0, 1e101]], [1], {}, "at most 1e"),
        ([[0, 1], [2]], [1, 2], {}, "equally long rows"),
        ([[0, 1j]], [1], {}, "rows of numbers"),
        ([[0, 1], [2, 3]], [1], {}, "2 rows"),
        ([[0], [1]], ["a", np.nan], {}, "y holds nan"),
        ([], [], {}, "no samples"),
        ([[0]], None, {}, "y is missing"),
        ([[0]], [1], {"alpha": 2}, "alpha must be a number from 0 to 1"),
        ([[0]], [1], {"shuffle": False}, "seed must be a whole number"),
        ([[0]], [1], {"target_kind": "text"}, "is class or number"),
        ([[0]], [1], {"radius": 0}, "radius must be a number above 0"),
        ([[0]], [1], {"overlap": "no"}, "overlap must be one of"),
        ([[0]], [1], {"algorithm": "svm"}, "no algorithm svm"),
        ([[0]], [1], {"algorithm": "input-compare", "overlap": "none"}, "does not use overlap"),
        (range(101), range(101), {"alpha": 0.5}, "101 classes"),
    ],
)
def test_bad_input_names_its_cause(X, y, options, message):
    with pytest.raises(rce_sim.InputError, match=message):
        rce_sim.train(X, y, **options)
