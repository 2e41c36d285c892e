import json
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rce_sim
from rce_sim.data.generated import GENERATED
from rce_sim.errors import InputError
from rce_sim.log.score import Score
from rce_sim.numerals import percent
from rce_sim.study.scoring import scores_of, traced_scores
from tests.benchmarks.workloads import two_moons
from tests.support import literal
from tests.support.own_rules import GROWS_AND_MOVES, function_of
from tests.support.samples import train_quietly


def score_json(cli, *arguments):
    status, out, err = cli("train", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)["score"]


def write_moons(name, samples, seed):
    X, y = two_moons(samples, seed)
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": np.array(["up", "down"])[y]}).to_csv(
        name, index=False
    )
    return X, np.array(["up", "down"])[y]


@pytest.mark.parametrize("seed", range(12))
def test_the_best_guess_is_the_least_d_over_r(seed):
    random = np.random.RandomState(seed)
    features = (1, 2, 3, 9)[seed % 4]
    X, y = random.randint(0, 6, (60, features)) * 1.0, random.randint(0, 3, 60)
    network = train_quietly(X, y, radius=3, alpha=(0, 0.5, 1)[seed % 3]).network
    points = np.vstack([X, random.uniform(-3, 9, (60, features))])

    def rank(point, neuron):
        d, r = literal.distance(network.centers[neuron], point), network.radii[neuron]
        return d / r if r else d * 1e100

    for point, guess, answer in zip(
        points, network.predict(points, guess=True), network.predict(points), strict=True
    ):
        ranks = np.array([rank(point, neuron) for neuron in range(len(network))])
        assert guess in network.labels[ranks <= ranks.min() * (1 + 1e-9)]
        assert answer in (None, guess)


def test_many_points_get_the_same_guesses_as_a_few_at_a_time():
    network = rce_sim.train(*two_moons(3000, 1), alpha=0.2).network
    points = np.random.RandomState(0).uniform(-9, 9, (6000, 2))
    in_parts = [network.predict(part, guess=True) for part in np.split(points, 20)]
    assert np.array_equal(network.predict(points, guess=True), np.concatenate(in_parts))


@pytest.mark.parametrize("algorithm", ["neuron-compare", "input-compare", "newrb", "pnn"])
def test_random_labels_with_repeated_rows_score_at_chance(algorithm):
    random = np.random.RandomState(3)
    X, y = random.rand(150, 3).repeat(3, axis=0), random.randint(0, 2, 150).repeat(3)
    options = {"max_neurons": 40} if algorithm == "newrb" else {}
    new = scores_of(train_quietly(X, y, algorithm, shuffle=1, **options)).new
    assert new.score.samples == 450
    assert 0.38 < new.score.best_guess / 450 < 0.62
    assert 0.38 < new.yardstick.accuracy < 0.62


@pytest.mark.parametrize("given", [{}, {"radius": 1.5, "standardize": True}])
def test_each_fold_is_what_training_on_the_other_rows_gives(given):
    X, y = two_moons(103, seed=2)
    X = X * (1, 300)
    new = scores_of(train_quietly(X, y, **given)).new
    correct = 0
    for trial in new.trials:
        is_tested = (X[:, None] == trial.samples.measured).all(axis=2).any(axis=1)
        alone = train_quietly(X[~is_tested], y[~is_tested], **given)
        assert (alone.events, alone.data.scaling) == (trial.run.events, trial.run.data.scaling)
        assert np.abs(np.bincount(y[is_tested]) - np.bincount(y) / 5).max() <= 1
        correct += (alone.network.predict(X[is_tested]) == y[is_tested]).sum()
    assert (len(new.trials), new.score.samples, new.score.correct) == (5, 103, correct)


def test_a_saved_run_remembers_which_values_were_given(cli):
    write_moons("moons.csv", 40, seed=4)
    for options in ((), ("--radius", "0.2"), ("--algorithm", "pnn")):
        direct = score_json(cli, "moons.csv", *options, "-o", "run.rce", "--force")
        assert score_json(cli, "run.rce") == direct


def test_few_samples_get_no_score_and_many_get_one_fold(cli):
    assert score_json(cli, "intro")["new"] is None
    assert score_json(cli, "spirals", "--test", "none")["new"] is None
    new = scores_of(rce_sim.train(*two_moons(5005, 0))).new
    assert (len(new.trials), new.score.samples) == (1, 1001)


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_set_draws_fresh_samples_like_its_own(name):
    run = train_quietly(name, samples=301, noise=0.02, seed=1, shuffle=2)
    new = scores_of(run).new
    assert (len(run.data), new.method, len(new.samples)) == (301, "fresh", 301)
    repeated = (new.samples.measured[:, None] == run.data.measured).all(axis=2).any(axis=1)
    assert repeated.mean() < 0.35 or name == "blobs"  # at two decimals, some coincide
    assert (new.yardstick.accuracy or new.score.r2) > 0.9
    assert run.data != train_quietly(name, samples=301, noise=0.02, seed=2, shuffle=2).data


def test_a_draw_is_saved_and_only_generated_sets_take_one(cli):
    direct = score_json(cli, "moons", "--samples", 90, "--noise", "0,6", "--seed", 9, "-o", "a.rce")
    assert (direct["training"]["samples"], direct["new"]["method"]) == (90, "fresh")
    assert score_json(cli, "a.rce") == direct
    assert "are for the sets moons" in cli("train", "iris", "--seed", "1")[2]
    assert "from 10 to 200,000" in cli("train", "moons", "--samples", "3")[2]


def test_a_test_file_is_scored_and_saved_with_the_run(cli):
    write_moons("train.csv", 80, seed=1)
    X, y = write_moons("test.csv", 50, seed=2)
    new = score_json(cli, "train.csv", "--test", "test.csv", "-o", "run.rce")["new"]
    run = rce_sim.load("run.rce")
    statuses = Counter(run.network.status(X))
    assert (new["method"], new["samples"], len(run.data)) == ("test", 50, 80)
    assert new["correct"] == (run.network.predict(X) == y).sum() == run.score(X, y).correct
    assert new["best_guess"] == (run.network.predict(X, guess=True) == y).sum()
    assert (new["ambiguous"], new["unknown"]) == (statuses["ambiguous"], statuses["unknown"])
    assert np.trace(new["confusion"]) == new["correct"]
    assert np.sum(new["confusion"], axis=0)[-1] == new["unknown"]
    Path("test.csv").unlink()
    assert score_json(cli, "run.rce")["new"] == new
    assert scores_of(rce_sim.train("train.csv", test=(X, y))).new.score.correct == new["correct"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,c,kind\n1,2,up\n", "needs one column each named a and b, but has a, c and kind"),
        ("a,b\n1,2\n", "needs the column kind"),
        ("b,a,kind\n1,2,up\n2,3,left\n", "has the class left"),
        ("a,b,kind\n1,?,up\n", "no complete row"),
    ],
)
def test_a_test_file_that_does_not_fit_is_named(cli, content, message):
    write_moons("train.csv", 30, seed=1)
    Path("test.csv").write_text(content)
    status, _, error = cli("train", "train.csv", "--test", "test.csv")
    assert (status, "test.csv" in error, message in error) == (2, True, True), error


def test_testing_on_the_training_file_is_pointed_out(cli):
    write_moons("train.csv", 30, seed=1)
    assert "30 of the 30 test samples lie on" in cli("train", "train.csv", "--test", "train.csv")[2]


@pytest.mark.parametrize("share", ["0.3", "0,3", "30%"])
def test_a_share_is_held_out_of_each_class_and_comes_back_in_order(cli, share):
    _, y = write_moons("moons.csv", 100, seed=1)
    score = score_json(cli, "moons.csv", "--test", share, "-o", "held.rce")
    assert (score["training"]["samples"], score["new"]["method"]) == (70, "held-out")
    assert abs(sum(score["new"]["confusion"][0]) - 0.3 * (y == y[0]).sum()) < 1
    whole = rce_sim.train("held.rce", test="none")
    assert whole.events == rce_sim.train("moons.csv").events
    assert "between 0 and 1" in cli("train", "moons.csv", "--test", "30")[2]


def test_numbers_get_mse_and_r2():
    run = rce_sim.train("surface")
    X, y = np.random.RandomState(0).uniform(-3, 3, (40, 2)), np.linspace(-1, 1, 40)
    mse = np.mean((run.network.predict(X) - y) ** 2)
    assert run.score(X, y) == Score(40, mse=pytest.approx(mse), r2=pytest.approx(1 - mse / y.var()))
    with pytest.raises(InputError, match="has the class Pink"):
        rce_sim.train("moons").score([[0, 0]], ["Pink"])


def test_predict_guesses_into_a_file(cli):
    cli("train", "intro", "-o", "intro.rce")
    Path("points.csv").write_text("x,y\n99,4\n")
    assert cli("predict", "intro.rce", "points.csv")[1].endswith("99,4,,unknown\n")
    assert cli("predict", "intro.rce", "points.csv", "--guess", "-o", "out.csv")[:2] == (0, "")
    assert pd.read_csv("out.csv").to_numpy().tolist() == [[99, 4, "Green", "unknown"]]
    assert "is the input" in cli("predict", "intro.rce", "points.csv", "-o", "points.csv")[2]


@pytest.mark.parametrize("features", [2, 8])
@pytest.mark.parametrize(
    ("algorithm", "options"),
    [
        ("neuron-compare", {}),
        ("neuron-compare", {"overlap": "none", "alpha": 1, "test": 0.4}),
        ("input-compare", {}),
        (function_of(GROWS_AND_MOVES), {}),
        ("newrb", {"max_neurons": 9}),
        ("kmeans", {"test": 0.4}),
        ("pnn", {"standardize": True}),
    ],
)
def test_every_point_of_a_curve_is_what_the_network_then_scores(algorithm, options, features):
    random = np.random.RandomState(features)
    X = random.randint(0, 9, (30, features)) * 0.1
    run = train_quietly(X, X[:, 0] + random.normal(0, 0.2, 30) > 0.4, algorithm, **options)
    for scoring in traced_scores(run)[:2]:
        assert scoring.curve.counts.tolist() == run.changes.tolist()
        for count, score in zip(*scoring.curve, strict=True):
            direct = Score.of(scoring.answers_at(count), scoring.samples, 2).figures()
            if features > 2:  # on a grid, a matrix product may break a tie for the guess either way
                direct["best_guess"] = pytest.approx(direct["best_guess"], abs=2)
            assert score.figures() == direct | {
                name: pytest.approx(direct[name]) for name in direct.keys() & {"mse", "rms"}
            }


def test_between_the_points_of_a_long_curve_the_score_is_exact_when_asked():
    run = rce_sim.train(*two_moons(1500, seed=1), test=0.3)
    new = traced_scores(run).new
    assert len(new.curve.counts) == 200 < len(run.changes)
    for count in range(400, 420):
        answers = run.network_at(count).answers(new.samples.measured)
        assert new.at(count).correct == (answers == new.samples.labels).sum()


def test_a_percentage_is_never_rounded_to_all_or_none():
    shares = [percent(count, 5000) for count in (0, 1, 20, 3500, 4990, 4999, 5000)]
    assert shares == ["0%", "0.1%", "0.4%", "70%", "99.8%", "99.9%", "100%"]


@pytest.mark.parametrize("features", [[3, 1], [3, 2, 1]])
def test_the_choice_of_features_holds_for_test_arrays_too(features):
    X = np.array([[0, 1, 5], [5, 1, 0]])
    run = train_quietly(X, ["a", "b"], features=features, radius=1, test=(X + 0.1, ["a", "b"]))
    assert scores_of(run).new.score.correct == 2


def test_a_log_that_only_borrows_our_name_does_not_get_our_score(tmp_path):
    path = tmp_path / "mine.rce"
    train_quietly("iris").save(path)
    header, *lines = path.read_text().splitlines()
    by_hand = {key: value for key, value in json.loads(header).items() if key != "rule"}
    path.write_text("\n".join([json.dumps(by_hand), *lines]))
    scores = scores_of(rce_sim.load(path))
    assert (scores.new, "not loaded" in scores.why_none) == (None, True)
