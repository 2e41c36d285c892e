import json
import math

import numpy as np
import pytest

import rce_sim
from rce_sim.cli import main
from tests.support import literal
from tests.support.samples import awkward_samples, train_quietly

THRESHOLDS = [(0.4, 0.2), (0.4, 0.1), (0.3, 0.3), (0.5, 0.0625), (0.99, 0.01)]


def train(points, labels, **options):
    return train_quietly(points, labels, "dda", standardize=False, **options)


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_it_gives_the_events_of_the_literal_rule_and_ends(distance):
    for seed in range(120 if distance == "euclidean" else 40):
        points, labels, _ = awkward_samples(seed)
        plus, minus = THRESHOLDS[seed % len(THRESHOLDS)]
        run = train(points, labels, theta_plus=plus, theta_minus=minus, distance=distance)
        measure = literal.DISTANCES[distance]
        events, passes = literal.dda(points.tolist(), labels.tolist(), plus, minus, measure)
        assert (literal.dda_tuples(run), run.passes) == (events, passes), seed
        assert len(run.network) <= len(points)
        assert run.network.weights.sum() == len(points)


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_outputs_are_weighted_sums_and_the_largest_wins(distance):
    network = rce_sim.train("intro", algorithm="dda", distance=distance).network
    points = np.random.RandomState(0).uniform(-2, 12, (50, 2))
    sums = np.zeros((len(points), len(network.classes)))
    for neuron, center in enumerate(network.centers):
        for row, point in enumerate(points):
            share = literal.DISTANCES[distance](center, point) / network.radii[neuron]
            sums[row, network.labels[neuron]] += network.weights[neuron] * 0.2 ** (share**2)
    assert network.outputs(points) == pytest.approx(sums)
    assert network.predict(points).tolist() == [network.classes[n] for n in sums.argmax(axis=1)]


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_many_points_at_once_get_the_answers_that_a_few_do(distance):
    random = np.random.RandomState(0)
    points = random.randint(0, 40, (1500, 2)) * 0.1
    network = train(points, random.randint(0, 3, 1500), distance=distance).network
    tried = np.vstack([points, random.uniform(-30, 30, (500, 2))])
    in_parts = [network.predict(part) for part in np.split(tried, 10)]
    assert np.array_equal(network.predict(tried), np.concatenate(in_parts))


def test_far_away_the_sums_vanish_but_still_have_a_winner():
    network = train([[0], [1]], ["a", "b"]).network
    assert not network.outputs([[-1e4], [1e4]]).any()
    assert network.predict([[-1e4], [1e4]]).tolist() == ["a", "b"]


def test_a_tie_on_paper_is_a_tie():
    # In floats 4.4 - 2.4 is more than 2.4 - 0.4, so the second rival would shrink it again.
    run = train([[2.4], [4.4], [0.4]], ["a", "b", "b"])
    assert [event.neuron for event in run.events if event.kind == "shrink"] == [0]


def test_a_contradiction_answers_only_at_its_own_point():
    network = train([[0], [0], [0], [3]], ["a", "b", "b", "a"]).network
    assert network.radii.tolist() == [0, 0, 3]
    assert network.outputs([[0], [1e-9]]) == pytest.approx(np.array([[1.2, 2], [0.2, 0]]))


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_answers_over_time_are_those_of_each_moment(distance):
    for seed in range(12):
        points, labels, _ = awkward_samples(seed, most=30)
        run = train(points, labels, distance=distance)
        tried = np.vstack([points, points * 1.37, points * -8])
        history = run.answers_over_time(tried, run.changes)
        for count, answers in zip(run.changes.tolist(), history, strict=True):
            expected = run.network_at(count).answers_to(tried)
            assert np.array_equal(answers.labels, expected.labels), (seed, count)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theta_minus": 0.5}, r"theta-minus \(0.5\) must not be above theta-plus \(0.4\)"),
        ({"theta_plus": 1}, "theta-plus must be a number above 0 and below 1"),
        ({"theta_minus": 0}, "theta-minus must be a number above 0 and below 1"),
    ],
)
def test_unsound_thresholds_are_refused(options, message):
    with pytest.raises(rce_sim.InputError, match=message):
        rce_sim.train("intro", algorithm="dda", **options)


def test_the_command_refuses_with_the_reason(capsys):
    assert main(["train", "intro", "--algorithm", "dda", "--theta-plus", "0.1"]) == 2
    assert "core would reach past its rim" in capsys.readouterr().err


def test_a_sweep_leaves_out_only_the_unsound_settings(capsys):
    assert main(["sweep", "moons", "--algorithm", "dda", "--theta-plus", "0.1,0.4"]) == 0
    assert "must not be above" in "".join(capsys.readouterr())


def test_an_endless_radius_is_null_in_json_and_survives_a_file(tmp_path, capsys):
    run = train([[0, 0], [1, 2]], ["a", "a"])
    run.save(tmp_path / "run.rce")
    assert "Infinity" not in (tmp_path / "run.rce").read_text()
    assert rce_sim.load(tmp_path / "run.rce").network.radii.tolist() == [math.inf]
    main(["train", str(tmp_path / "run.rce"), "--json"])
    neurons = json.loads(capsys.readouterr().out)["neurons"]
    assert neurons == [{"center": [0, 0], "class": "a", "radius": None, "weight": 2}]


def test_the_worked_steps_show_each_sum(capsys):
    main(["train", "intro", "--algorithm", "dda", "--steps"])
    steps = capsys.readouterr().out
    assert "| 1.8 | shrink neuron 1 | ∞ → 1.8 | 1.35816 |  |" in steps
    assert "| 0.538516 | covered by neuron 2 | 1.8 | 1.35816 | 2 |" in steps


def test_diff_names_an_endless_radius(tmp_path, capsys):
    points, labels = [[0, 0], [1, 1]], ["a", "b"]
    train(points, labels).save(tmp_path / "one.rce")
    train(points, labels, distance="manhattan").save(tmp_path / "two.rce")
    assert main(["diff", str(tmp_path / "one.rce"), str(tmp_path / "two.rce")]) == 1
    assert "with d = 2 and r = ∞ → 2." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"theta_minus": 0.2', '"theta_minus": 0.9', "line 1: theta-minus .* above theta-plus"),
        ('"theta_plus": 0.4', '"theta_plus": "high"', "line 1: theta-plus must be a number"),
        ('"weight": 2', '"weight": 5', "gives neuron 1 the weight 2"),
        ('"sample": 4, "neuron": 2', '"sample": 4, "neuron": 1', "sample of another class"),
        ('"event": "connect"', '"event": "cover"', "neuron 1 is not connected yet"),
        ('"event": "shrink"', '"event": "grow"', "not one of create, shrink, connect, cover"),
        ('"neuron": 1, "radius": 1.7', '"neuron": 1, "size": 1.7', '"radius" must be a number'),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, old, new, message):
    path = tmp_path / "run.rce"
    rce_sim.train("intro", algorithm="dda").save(path)
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(rce_sim.InputError, match=message):
        rce_sim.load(path)
