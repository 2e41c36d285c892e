"""The Manhattan and Chebyshev distances in the window."""

import pytest

import rce_sim
from tests.benchmarks.workloads import clusters
from tests.support import literal
from tests.support.samples import train_quietly


def is_slice_along_features(app):
    plane = app.bench.view.camera.plane
    return plane.sliced and plane.features is not None


@pytest.mark.parametrize(
    ("distance", "features"), [("manhattan", [1, 2, 3]), ("chebyshev", [1, 2, 3, 4])]
)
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
    drawn = literal.table(plane.project(run.data.points), plane.project(center), measure)
    assert drawn == pytest.approx(literal.table(run.data.points, center, measure))
    app.press("W")
    app.wait(1.2)
    assert is_slice_along_features(app)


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
