"""Among many samples, a `newrb` with no settings scores only a shortlist."""

import numpy as np
import pytest

import rce_sim
from rce_sim.rbf.learners import newrb, shortlist
from rce_sim.view.scene import Scene
from rce_sim.view.story import story_of
from tests.benchmarks.workloads import hills
from tests.support import literal


@pytest.fixture
def _as_if_large(monkeypatch):
    monkeypatch.setattr(newrb, "_MOST_SCORED", 100)
    monkeypatch.setattr(shortlist, "_LONGEST", 60)
    monkeypatch.setattr(shortlist, "_MOST_PICKS", 18)


def test_it_outgrows_its_shortlist_and_predicts_as_well(request):
    points, heights = hills(600, seed=1)
    new = hills(1000, seed=2)
    from_all = rce_sim.train(points, heights)
    request.getfixturevalue("_as_if_large")
    run = rce_sim.train(points, heights)
    assert run != from_all
    assert run == rce_sim.train(points, heights)
    assert len(np.unique(run.network.centers, axis=0)) == len(run.network) > 60
    assert run.score(*new).mse < 1.15 * from_all.score(*new).mse


@pytest.mark.usefixtures("_as_if_large")
def test_a_list_of_all_samples_gives_matlabs_centers_round_after_round(monkeypatch):
    monkeypatch.setattr(shortlist, "_LONGEST", 200)
    points, heights = hills(200, seed=1)
    run = rce_sim.train(points, heights)
    picked, _ = literal.newrb(points, heights[:, None], run.parameters["spread"], 35)
    assert np.array_equal(run.network.centers[:35], points[picked])


@pytest.mark.usefixtures("_as_if_large")
@pytest.mark.parametrize(("cycles", "noise"), [(1, 0), (4, 0.05)])
def test_its_error_is_that_of_its_weights_whether_or_not_they_cancel(cycles, noise):
    random = np.random.RandomState(0)
    points = random.rand(500, 2)
    heights = np.sin(6 * cycles * points[:, 0] * points[:, 1]) + random.normal(0, noise, 500)
    run = rce_sim.train(points, heights)
    measured = np.square(run.network.predict(points) - heights).mean()
    assert run.mse == pytest.approx(measured, rel=1e-4, abs=0)
    assert run.mse < 0.1**2


@pytest.mark.usefixtures("_as_if_large")
def test_without_noise_it_goes_on_until_no_sample_adds_anything():
    x = np.linspace(0, 1, 400)
    run = rce_sim.train(x, np.sin(6 * x))
    assert run.stop in ("no-independent-center", "precision-limit")
    assert run.mse < 1e-10


@pytest.mark.usefixtures("_as_if_large")
def test_with_many_features_it_does_not_give_every_sample_a_neuron():
    for seed in range(2):
        random = np.random.RandomState(seed)
        points = random.rand(400, 30)
        heights = np.sin(points[:, :6].sum(axis=1)) + random.normal(0, 0.1, 400)
        assert len(rce_sim.train(points, heights).network) < 200


@pytest.mark.usefixtures("_as_if_large")
@pytest.mark.parametrize("settings", [{"max_neurons": 12}, {"goal": 0.2}, {"spread": 0.45}])
def test_any_setting_keeps_matlabs_centers(settings):
    points, heights = hills(400, seed=3)
    run = rce_sim.train(points, heights, **settings)
    count = min(12, len(run.network))
    picked, _ = literal.newrb(points, heights[:, None], run.parameters["spread"], count)
    assert count > 3
    assert np.array_equal(run.network.centers[:count], points[picked])


@pytest.mark.usefixtures("_as_if_large")
def test_its_captions_do_not_claim_the_best_of_all_samples():
    run = rce_sim.train(*hills(150, seed=1))
    pacing = Scene.of(run).pacing
    created = pacing.moment(pacing.event_ends[run.events.created_at[0]])
    assert story_of(run).caption(created, 0).text(run).startswith("Of those tried, sample")
