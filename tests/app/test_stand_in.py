import numpy as np
import pytest

import rce_sim
from rce_sim.render.renderer import Renderer


def space_of(app, pixels):
    inside = app.widget("space").rect.inflate(-160, -200)
    return pixels[inside.top : inside.bottom, inside.left : inside.right] & 0xFFFFFF


def exact_space(app):
    renderer = Renderer()
    renderer.draw(app.bench.scene())
    return space_of(app, renderer.frame.pixels)


@pytest.mark.parametrize("notches", [2, -1, 50, -50])
def test_a_large_run_is_scaled_while_the_camera_moves_and_exact_when_it_rests(start, notches):
    points = np.random.RandomState(0).uniform(-1, 1, (16_000, 2))
    points[:, 0] += np.sign(points[:, 0])
    app = start(rce_sim.train(points, points[:, 0] > 0), (900, 600))
    app.press("End")
    app.frame()
    app.wheel(app.pixel(1.2, 0.5), notches)
    app.move((0, 0))
    moving, exact = space_of(app, app.picture()), exact_space(app)
    assert not np.array_equal(moving, exact)
    if abs(notches) < 3:
        blue, true_blue = (moving & 0xFF).astype(int), (exact & 0xFF).astype(int)
        assert np.corrcoef(blue.mean(axis=0), true_blue.mean(axis=0))[0, 1] > 0.9
    app.wait(0.4)
    assert np.array_equal(space_of(app, app.picture()), exact)


def test_scores_that_wait_for_a_moving_camera_arrive_when_it_rests(start):
    points = np.random.RandomState(0).uniform(-1, 1, (16_000, 2))
    app = start(rce_sim.train(points, points[:, 0] > 0), (900, 600))
    app.awaits_scores = False
    app.wait(0.2)
    app.wheel(app.widget("space").rect.center, 2)
    app.frame(0)
    app.wait(0.4)
    job = app.bench.scorer.job
    assert job is None or job.finishes_within(60)
    app.wait(0.2)
    assert app.bench.scene().scores


def test_a_small_run_is_always_exact(app):
    app.press("End")
    app.frame()
    app.wheel(app.widget("space").rect.center, 2)
    app.move((0, 0))
    assert np.array_equal(space_of(app, app.picture()), exact_space(app))
