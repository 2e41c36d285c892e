"""The Manhattan and Chebyshev distances in what RCE networks learn and answer."""

import numpy as np
import pytest

import rce_sim
from rce_sim.study.scoring import traced_scores
from rce_sim.view.story import story_of
from tests.benchmarks.workloads import clusters, two_moons
from tests.support import literal
from tests.support.own_rules import TEXTBOOK, function_of, written
from tests.support.samples import awkward_samples, train_quietly
from tests.support.words import animation_at


def test_the_textbook_rule_of_a_user_gives_our_events(distance):
    for seed in range(15):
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
    points, labels = clusters(160, 0, features, 3, noise=3)
    points, new = points.round()[:120], points.round()[120:] + 0.5
    run = train_quietly(
        points, labels[:120], distance=distance, standardize=False, test=(new, labels[120:])
    )
    network = run.network
    fired = [literal.answer(network, x, measure) for x in new]
    assert network.predict(new).tolist() == [min(f) if len(f) == 1 else None for f in fired]
    gaps = literal.table(new, network.centers, measure)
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
    nearest = literal.table(new, points, measure).argmin(axis=1)
    assert traced_scores(run).new.yardstick.correct == (labels[nearest] == truth).sum()


def test_the_default_radius_suits_the_distance():
    points, labels = clusters(200, 0, 30, 3)
    shares = []  # of the pairs of samples that lie within it
    for name, measure in literal.DISTANCES.items():
        radius = rce_sim.train(points, labels, distance=name).parameters["radius"]
        shares.append((literal.table(points[:60], points[60:120], measure) <= radius).mean())
    assert all(0.1 < share < 0.5 for share in shares), shares
