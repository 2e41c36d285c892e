"""The Manhattan and Chebyshev distances in RBF networks."""

from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.rbf.panes.field import Field
from rce_sim.view.animation import Refit
from rce_sim.view.probe import point_behind
from rce_sim.view.scene import Scene
from rce_sim.view.story import story_of
from tests.support import literal
from tests.support.samples import awkward_samples, train_quietly
from tests.support.words import animation_at


@pytest.mark.parametrize("algorithm", ["pnn", "grnn"])
def test_a_kernel_network_gives_the_literal_means(distance, measure, algorithm):
    for seed in range(15):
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
