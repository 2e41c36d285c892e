"""What default fits do between their samples, and whether printed numbers give the same fit."""

import re

import numpy as np
import pytest

import rce_sim
from tests.support.literal import BASES
from tests.support.samples import dose_response, train_quietly

LEARNERS = [("newrb", {}), ("newrb", {"select": "max-error"}), ("kmeans", {}), ("newrbe", {})]
SHAPES = [(10, 1), (25, 1), (60, 1), (500, 1), (80, 2), (100, 3)]
INPUTS = {
    "geometric": lambda random, shape: random.permutation(np.geomspace(1, 1000, np.prod(shape))),
    "lognormal": lambda random, shape: random.lognormal(0, 1.2, shape),
    "clusters": lambda random, shape: random.choice([1, 2, 9], shape) + random.rand(*shape) / 4,
    "outlier": lambda random, shape: np.append(1 + random.rand(np.prod(shape) - 1), 30),
    "uniform": lambda random, shape: random.uniform(1, 5, shape),
}


def overshoot(run):
    """How far it passes its targets on lines between samples, as a share of their range."""
    random, targets = np.random.RandomState(1), run.data.values
    starts, ends = run.data.measured[random.randint(len(targets), size=(2, 20_000))]
    outputs = run.network.outputs(starts + (ends - starts) * random.rand(len(starts), 1))
    beyond = np.maximum(outputs - targets.max(axis=0), targets.min(axis=0) - outputs)
    return (beyond / np.ptp(targets, axis=0)).max()


@pytest.mark.parametrize(("algorithm", "options"), LEARNERS)
def test_a_dose_response_is_followed_across_its_gaps(algorithm, options):
    run = rce_sim.train(*dose_response(), algorithm, **options)
    doses = np.geomspace(1, 1000, 500)
    assert run.network.predict(doses) == pytest.approx(100 * doses / (doses + 20), abs=20)
    assert run.mse < 2**2


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize(("algorithm", "options"), LEARNERS)
def test_default_fits_are_tame_between_uneven_samples_and_still_fit(
    algorithm, options, inputs, basis
):
    # The bases share out the shapes, in another way for each kind of input.
    first = (list(BASES).index(basis) + list(INPUTS).index(inputs)) % len(BASES)
    for seed, shape in list(enumerate(SHAPES))[first :: len(BASES)]:
        random = np.random.RandomState(seed)
        points = INPUTS[inputs](random, shape).reshape(shape).repeat(1 + seed % 2, axis=0)
        level = np.log(points).mean(axis=1)
        level = (level - level.mean()) / level.std()
        targets = np.column_stack([level, 100 * np.tanh(level)])
        targets += random.normal(0, 0.05, targets.shape) * targets.std(axis=0)
        run = train_quietly(points, targets, algorithm, basis=basis, **options)
        assert overshoot(run) < 0.5, shape
        errors = run.network.outputs(points) - targets
        left = 0.25 if basis == "inverse-quadratic" else 0.15  # more of its neurons are turned away
        assert (errors.var(axis=0) < left * targets.var(axis=0)).all(), shape


def test_a_given_spread_is_kept_and_only_a_limit_lets_it_swing():
    free = rce_sim.train(*dose_response(), spread=100)
    assert set(free.network.spreads) == {100}
    assert overshoot(free) < 0.5 < overshoot(rce_sim.train(*dose_response(), spread=100, goal=0))
    assert overshoot(rce_sim.train(*dose_response(), goal=0)) < 0.5


@pytest.mark.parametrize(("algorithm", "options"), LEARNERS)
def test_a_runs_own_parameters_give_it_again(algorithm, options):
    for samples in (dose_response(), dose_response(range(1, 11))):
        run = rce_sim.train(*samples, algorithm, **options)
        assert rce_sim.train(*samples, algorithm, **run.parameters) == run


@pytest.mark.parametrize("algorithm", ["newrb", "grnn"])
def test_replicates_do_not_vouch_for_one_another(algorithm):
    random = np.random.RandomState(0)
    x = np.linspace(0, 1, 40)
    y = np.sin(6 * x) + random.normal(0, 0.2, 40)
    once = rce_sim.train(x, y, algorithm)
    thrice = rce_sim.train(x.repeat(3), y.repeat(3) + random.normal(0, 0.002, 120), algorithm)
    assert thrice.mse == pytest.approx(once.mse, rel=0.2)


@pytest.mark.parametrize("doses", [(1, 30), (1, 30, 60), (1, 10, 100), (1, 10, 100, 1000)])
def test_a_few_doses_are_fitted_though_they_cannot_predict_one_another(doses):
    assert rce_sim.train(*dose_response(doses)).mse < 3**2


@pytest.mark.parametrize(("cycles", "seed"), [(3, 66), (3, 72), (3, 376), (4, 127), (4, 128)])
def test_a_sine_does_not_fly_off_just_beyond_its_last_sample(cycles, seed):
    random = np.random.RandomState(seed)
    x, unseen = random.uniform(0, 1, 100), random.uniform(0, 1, 2000)
    y, truth = (np.sin(2 * np.pi * cycles * v) + random.normal(0, 0.1, len(v)) for v in (x, unseen))
    errors = rce_sim.train(x, y).network.predict(unseen) - truth
    assert np.sqrt(np.square(errors).mean()) < 1.5 * 0.1


@pytest.mark.parametrize(
    ("arguments", "is_advised"),
    [
        ("lab", False),
        ("wave --goal 0", False),
        ("wave --algorithm newrbe --spread 1", False),
        ("wave --goal 0 --spread 15", True),
        ("surface --goal 0 --spread 30", True),
    ],
)
def test_a_smaller_spread_is_advised_only_while_some_shape_is_missed(cli, arguments, is_advised):
    assert ("smaller spread" in cli("train", *arguments.split())[1]) == is_advised


def lists_in(text):
    return [[float(n) for n in each.split(",")] for each in re.findall(r"\((.*?)\)", text)]


@pytest.mark.parametrize("options", ["", "--algorithm kmeans --standardize", "--algorithm newrbe"])
@pytest.mark.parametrize("source", ["lab", "wide.rce"])
def test_the_worked_solutions_numbers_reproduce_the_network(cli, source, options):
    random = np.random.RandomState(0)
    rce_sim.train(random.rand(30, 14), random.rand(30, 13), max_neurons=15).save("wide.rce")
    text = cli("train", source, *options.split(), "--steps", "-o", "a.rce")[1]
    table, _, note = text.partition("\n\n")
    rows = [[cell.strip() for cell in line.split("|")[1:]] for line in table.splitlines()[2:]]
    centers = {row[2]: lists_in(row[3])[0] for row in rows if row[3]}
    spreads = {row[2]: float(row[4]) for row in rows if row[4]}
    weights, bias = np.array(lists_in(rows[-1][5])), lists_in(rows[-1][6])[0]

    run = rce_sim.load("a.rce")
    offsets = (run.data.measured[:, None] - list(centers.values())) / (lists_in(note) or 1)
    hidden = 0.5 ** (np.square(offsets).sum(axis=2) / np.square(list(spreads.values())))
    assert hidden @ weights.T + bias == pytest.approx(
        run.network.outputs(run.data.measured), abs=1e-6
    )
