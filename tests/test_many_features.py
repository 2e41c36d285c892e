"""Matrix products only propose. Whatever they round, events and answers are the literal ones."""

import numpy as np
import pytest

from rce_sim.data import lookout, screen
from rce_sim.data.nearest import nearest_samples
from rce_sim.dda import learner
from rce_sim.rce import network
from rce_sim.rce.learners import finders
from rce_sim.study.scoring import traced_scores
from tests.benchmarks.workloads import clusters, mostly_equal, pictures
from tests.support import literal
from tests.support.samples import train_quietly

SEEDS = range(48)


def hard_samples(seed):
    """Ties and twins, at offsets and in units at which single precision loses everything."""
    random = np.random.RandomState(seed)
    count, features = random.randint(2, 45), random.choice([7, 17, 40])
    if seed % 2:  # on a grid, most distances tie
        points = 0.1 * (random.rand(count, features) < random.choice([0.05, 0.3]))
    else:
        points = random.normal(0, 0.03, (count, 3)) @ random.normal(size=(3, features))
    radius = literal.distance(points[0], points[1]) or 0.1
    if seed % 8 in (2, 3):
        points += 1e6
    elif seed % 8 in (4, 5):  # two clusters far apart
        points[::2] += random.choice([30, 1e4, 1e9])
    elif seed % 8 in (6, 7):  # an outlier
        points[-1] += random.choice([1e3, 1e25])
    unit = random.choice([1, 1, 1, 1e-170, 1e-22, 1e-13, 1e12, 1e70])
    labels = random.randint(random.randint(1, 4), size=count)
    if random.rand() < 0.2:
        labels.sort()
    settings = {"radius": radius * unit, "alpha": random.choice([0, 0.5, 0.9, 1])}
    return points * unit, labels, settings


@pytest.fixture(params=["as usual", "as if large"])
def _size(request, monkeypatch):
    if request.param == "as if large":
        monkeypatch.setattr(screen, "_CLEARLY", -np.inf)  # single precision wherever it can be
        monkeypatch.setattr(screen, "_FEW_NUMBERS", 0)
        monkeypatch.setattr(lookout, "_FEW_NUMBERS", 0)
        monkeypatch.setattr(lookout, "_MANY_SAMPLES", 9)
        monkeypatch.setattr(finders, "_WINDOW", 12)
        monkeypatch.setattr(learner, "_WEIGHED_AT_ONCE", 3)
        monkeypatch.setattr(network, "_MANY", 1)


@pytest.mark.usefixtures("_size")
def test_neuron_compare_gives_the_literal_events():
    for seed in SEEDS:
        points, labels, settings = hard_samples(seed)
        name = "manhattan" if seed % 7 == 0 else "euclidean"
        gaps = literal.table(points, points, literal.DISTANCES[name])
        for overlap in ("allow", "same-class", "none"):
            run = train_quietly(points, labels, overlap=overlap, distance=name, **settings)
            expected = literal.neuron_compare(
                range(len(points)), labels, **settings, overlap=overlap, distance=gaps.item
            )
            assert (literal.as_tuples(run), run.passes) == expected, (seed, overlap)


@pytest.mark.usefixtures("_size")
def test_dda_gives_the_literal_events():
    for seed in SEEDS:
        points, labels, _ = hard_samples(seed)
        theta_plus = 0.2 if seed % 3 else 0.4  # at 0.2 the core is the whole sphere, full of ties
        run = train_quietly(points, labels, "dda", standardize=False, theta_plus=theta_plus)
        expected = literal.dda(points.tolist(), labels, theta_plus)
        assert (literal.dda_tuples(run), run.passes) == expected, seed


@pytest.mark.usefixtures("_size")
def test_input_compare_and_its_answers_are_the_literal_ones():
    for seed in SEEDS:
        points, labels, settings = hard_samples(seed)
        known, new = points[::2], np.vstack([points, points[:1] + 1e90])
        run = train_quietly(known, labels[::2], "input-compare", **settings)
        expected = literal.input_compare(known.tolist(), labels[::2], **settings)
        assert (literal.as_tuples(run), run.passes) == expected, seed
        fired = [literal.answer(run.network, x) for x in new.tolist()]
        assert run.network.predict(new).tolist() == [min(f) if len(f) == 1 else None for f in fired]
        for x, nearest in zip(new.tolist(), nearest_samples(new, known), strict=True):
            gaps = [literal.distance(x, sample) for sample in known.tolist()]
            assert nearest == gaps.index(literal.first_shortest(gaps)), seed


def test_the_best_guess_for_a_picture_has_the_least_ratio():
    points, labels = pictures(300, seed=1)
    learned = train_quietly(points[:200], labels[:200]).network
    gaps = np.array([np.linalg.norm(learned.centers - x, axis=1) for x in points[200:]])
    expected = learned.labels[(gaps / learned.radii).argmin(axis=1)]
    guesses = learned.predict(points[200:], guess=True)
    assert guesses.tolist() == [learned.classes[label] for label in expected]


@pytest.mark.parametrize("features", [2, 20])
def test_twin_neurons_change_no_score_at_any_moment(features, monkeypatch):
    def scores():
        run = train_quietly(*mostly_equal(120, 1, features), "input-compare")
        counts = [run.counts_at(count) for count in (200, 190, 230, 7)]
        training, new, _ = traced_scores(run)
        return counts, training.curve.scores, new.curve.scores

    each_by_itself = scores()
    monkeypatch.setattr(network, "_MANY", 1)
    assert scores() == each_by_itself


def test_points_are_numbered_in_the_order_of_their_features_from_the_last():
    points = np.random.RandomState(0).choice([-1e100, -2.5, -1e-300, -0.0, 0, 3], (300, 3))
    data = train_quietly(points, np.zeros(300, int), radius=1).data
    _, expected = np.unique(points[:, ::-1] + 0.0, axis=0, return_inverse=True)
    assert data.point_ids.tolist() == expected.ravel().tolist()


@pytest.mark.parametrize("distance", literal.DISTANCES)
def test_neurons_that_hold_whole_regions_answer_as_one_by_one(distance):
    points, labels = clusters(900, 1, features=2, classes=3, noise=0.4)
    learned = train_quietly(points.round(1), labels, "input-compare", alpha=1, distance=distance)
    probes = (1.3 * points).round(1)
    statuses = learned.network.status(probes)
    for x, status in zip(probes[::15], statuses[::15], strict=True):
        fired = literal.answer(learned.network, x, literal.DISTANCES[distance])
        assert status == ["unknown", "identified", "ambiguous"][min(len(fired), 2)]
