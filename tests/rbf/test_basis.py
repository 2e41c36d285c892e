"""The other basis functions, against literal transcriptions and through every interface."""

import json
import re

import numpy as np
import pytest

import rce_sim
from rce_sim.estimators import RbfRegressor
from rce_sim.study.scoring import scores_of
from tests.support import literal
from tests.support.samples import awkward_samples, train_quietly

OTHER_BASES = ["inverse-quadratic", "triangular"]
SOLVERS = ["newrb", "newrbe", "kmeans"]


def random_samples(seed):
    random = np.random.RandomState(seed)
    points = random.uniform(0, 4, (random.randint(15, 40), random.choice([1, 2, 3, 9])))
    targets = np.sin(points.sum(axis=1, keepdims=True)) + random.normal(0, 0.1, (len(points), 2))
    return points, targets


def literal_outputs(network, points, basis):
    hidden = literal.activations(points, network.centers, network.spreads, basis)
    return hidden @ network.weights + network.bias


@pytest.mark.parametrize("select", ["ols", "max-error"])
@pytest.mark.parametrize("basis", OTHER_BASES)
def test_newrb_picks_and_fits_as_the_literal_rule_does(basis, select):
    for seed in range(12):
        points, targets = random_samples(seed)
        spread = 0.4 * points.shape[1]
        run = rce_sim.train(
            points, targets, spread=spread, max_neurons=6, select=select, basis=basis
        )
        picked, errors = literal.newrb(points, targets, spread, 6, select, basis)
        assert [e.sample for e in run.events if e.kind == "create"] == picked, seed
        assert [e.mse for e in run.events if e.kind == "solve"][1:] == pytest.approx(errors)


@pytest.mark.parametrize("basis", OTHER_BASES)
def test_kmeans_solves_least_squares_and_newrbe_passes_through_every_sample(basis):
    for seed in range(12):
        points, targets = random_samples(seed)
        spread = 0.4 * points.shape[1]
        run = rce_sim.train(points, targets, "kmeans", spread=spread, basis=basis)
        hidden = literal.activations(points, run.network.centers, spread, basis)
        design = np.column_stack([hidden, np.ones(len(points))])
        best = design @ np.linalg.lstsq(design, targets)[0]
        assert run.network.outputs(points) == pytest.approx(best, abs=1e-8), seed
        exact = train_quietly(points, targets, "newrbe", basis=basis, standardize=False)
        assert literal_outputs(exact.network, points, basis) == pytest.approx(targets, abs=1e-6)


@pytest.mark.parametrize("algorithm", SOLVERS)
@pytest.mark.parametrize("basis", OTHER_BASES)
def test_every_moment_answers_by_the_basis(algorithm, basis):
    run = rce_sim.train("surface", algorithm=algorithm, basis=basis, samples=60)
    points = np.random.RandomState(0).uniform(-6, 6, (50, 2))
    traced = run.answers_over_time(points, run.changes)
    for count, answers in zip(run.changes.tolist(), traced, strict=True):
        network = run.network_at(count)
        assert network.outputs(points) == pytest.approx(literal_outputs(network, points, basis))
        assert answers.values == pytest.approx(network.outputs(points))


@pytest.mark.parametrize("algorithm", SOLVERS)
@pytest.mark.parametrize("basis", OTHER_BASES)
def test_ties_duplicates_and_odd_scales_train_and_open_again(algorithm, basis, tmp_path):
    for seed in range(25):
        points, labels, _ = awkward_samples(seed, most=30)
        kind = ["class", "number"][seed % 2]
        run = train_quietly(points, labels, algorithm, basis=basis, target_kind=kind)
        assert np.isfinite(run.network.outputs(points * 3)).all(), seed
        run.save(tmp_path / "run.rce")
        assert rce_sim.load(tmp_path / "run.rce") == run, seed


@pytest.mark.parametrize("source", ["wave", "surface"])
@pytest.mark.parametrize("algorithm", SOLVERS)
def test_default_fits_predict_about_as_well_as_gaussians(algorithm, source):
    def error(basis):
        return scores_of(rce_sim.train(source, algorithm=algorithm, basis=basis)).new.score.mse

    assert max(map(error, OTHER_BASES)) < 1.7 * error("gaussian")


def test_triangles_on_a_grid_are_fitted_exactly_unless_a_given_spread_makes_them_singular():
    grid = np.mgrid[:9, :9].reshape(2, -1).T * 1.0
    targets = np.random.RandomState(0).normal(size=len(grid))
    run = rce_sim.train(grid, targets, "newrbe", basis="triangular")
    assert run.stop == "exact-fit"
    assert np.abs(run.network.weights).max() < 3 * np.ptp(targets)
    # At this spread the matrix has negative eigenvalues, which is no harm in itself.
    assert np.linalg.eigvalsh(literal.activations(grid, grid, 0.7, "triangular"))[0] < 0
    given = rce_sim.train(grid, targets, "newrbe", basis="triangular", spread=0.7)
    assert given.network.predict(grid) == pytest.approx(targets)


def test_cross_validation_and_the_estimator_keep_the_basis():
    points, targets = random_samples(0)
    run = rce_sim.train(points, targets, basis="triangular")
    assert {trial.run.network.basis.name for trial in scores_of(run).new.trials} == {"triangular"}
    estimator = RbfRegressor(basis="triangular").fit(points, targets)
    assert estimator.predict(points) == pytest.approx(run.network.predict(points))


@pytest.mark.parametrize("basis", OTHER_BASES)
def test_the_printed_numbers_reproduce_the_network(cli, basis):
    text = cli("train", "wave", "--basis", basis, "--steps", "-o", "a.rce")[1]
    table, _, note = text.partition("\n\n")
    rows = [[cell.strip(" ()") for cell in line.split("|")[1:]] for line in table.splitlines()[2:]]
    centers, spreads = np.array([row[3:5] for row in rows if row[3]], float).T
    weights, bias = np.array(rows[-1][5].split(","), float), float(rows[-1][6])
    run = rce_sim.load("a.rce")
    hidden = literal.activations(run.data.measured, centers[:, None], spreads, basis)
    assert hidden @ weights + bias == pytest.approx(run.network.predict(run.data.measured))
    assert {"triangular": "max(0, 1 − u / 2)", "inverse-quadratic": "1 / (1 + u²)"}[basis] in note
    assert json.loads(cli("train", "a.rce", "--json")[1])["basis"] == basis


@pytest.mark.parametrize("algorithm", ["pnn", "grnn"])
def test_a_normalized_network_refuses_a_basis_with_the_reason(algorithm):
    with pytest.raises(rce_sim.InputError, match="divides by the sum of the activations"):
        rce_sim.train("intro", algorithm=algorithm, basis="triangular")


@pytest.mark.parametrize(
    ("algorithm", "basis", "fault"),
    [
        ("kmeans", "multiquadric", "line 1: the basis 'multiquadric' is not one of gaussian"),
        ("kmeans", 2, "line 1: the basis 2 is not one of"),
        ("kmeans", "triangular", "but the weights give"),
        ("grnn", "triangular", "line 1: a normalized network must have the basis gaussian"),
    ],
)
def test_a_file_with_a_basis_that_cannot_be_right_is_refused(tmp_path, algorithm, basis, fault):
    path = tmp_path / "run.rce"
    rce_sim.train("wave", algorithm=algorithm).save(path)
    first, rest = path.read_text("utf-8").split("\n", 1)
    header = json.loads(first)
    header["parameters"]["basis"] = basis
    path.write_text(f"{json.dumps(header)}\n{rest}", "utf-8")
    with pytest.raises(rce_sim.InputError, match=re.escape(fault)):
        rce_sim.load(path)


def test_a_default_spread_follows_the_basis_in_the_window_and_a_chosen_one_stays(start):
    app = start("wave")
    for basis in ("triangular", "gaussian"):
        app.click(f"basis-{basis}")
        app.settle()
        assert app.bench.run == rce_sim.train("wave", basis=basis)
    app.click("spread-value")
    app.type("0.9\r")
    app.click("basis-triangular")
    app.settle()
    assert app.bench.run == rce_sim.train("wave", basis="triangular", spread=0.9)
