import time
from itertools import pairwise

import av
import numpy as np
import pytest

import rce_sim
from tests.test_recording import decode


def test_the_marked_range_is_recorded_in_the_background(app, tmp_path, choose):
    app.transport.mark_loop(*(app.transport.pacing.after_events(n) for n in (3, 4)))
    app.press("P")
    app.click(app.pixel(2, 3))  # a probe that must not take over the captions
    choose(app, tmp_path / "clip", "record-menu", "record-gif")
    assert "Saved" in app.text("message")
    frames = decode(tmp_path / "clip.gif")
    assert len(frames) / 25 == pytest.approx(1.25 + 2, abs=0.1)
    still = rce_sim.record(app.bench.run, tmp_path / "four.png", at=4, size=(960, 540))
    assert np.abs(frames[-1] - decode(still.paths[0])[0]).mean() < 0.5


def test_a_recording_shows_progress_leaves_the_window_usable_and_can_be_cancelled(
    app, tmp_path, choose
):
    folder = tmp_path / "out"
    folder.mkdir()
    choose(app, folder / "run.mp4", "Ctrl+R", settle=False)
    while "Writing run.mp4" not in app.text("recording"):
        time.sleep(0.01)
        app.frame()
    app.click(app.pixel(6, 0))
    app.frame()
    assert len(app.bench.work.data) == 13
    app.click("recording-0-Cancel")
    app.settle()
    assert (list(folder.iterdir()), app.text("message")) == ([], "")


def test_a_key_saves_a_screenshot_and_never_over_another(app, tmp_path):
    app.press("End", "F12", "F12")
    app.settle()
    still = rce_sim.record(app.bench.run, tmp_path / "end.png", size=(1280, 720)).paths[0]
    shots = list((tmp_path / "pictures").iterdir())
    assert len(shots) == 2
    assert np.array_equal(decode(shots[0]), decode(still))


def test_a_live_take_keeps_the_presenters_timing_even_if_the_window_is_closed(
    app, tmp_path, choose
):
    choose(app, tmp_path / "live.gif", "record-menu", "record-live")
    for seconds, action in (
        (0.6, lambda: app.press("End")),
        (1.0, lambda: app.click(app.pixel(6, 0))),
        (0.4, lambda: None),
    ):
        app.move((0, 0))
        app.settle()
        for elapsed in np.random.RandomState(0).dirichlet(np.ones(9)) * seconds:
            app.frame(elapsed)
        action()
    assert "Recording live, 0:0" in app.text("live")
    app.bench.close()
    with av.open(tmp_path / "live.gif") as video:
        frames = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in video.decode(video=0)]
    cuts = [b[0] for a, b in pairwise(frames) if not np.array_equal(a[1], b[1])]
    assert cuts == pytest.approx([0.6, 1.6], abs=0.05)


@pytest.mark.parametrize("rescue", ["by asking", "on quitting"])
def test_a_take_that_cannot_be_written_is_not_lost(app, tmp_path, choose, rescue):
    (tmp_path / "stick").mkdir()
    choose(app, tmp_path / "stick" / "take.gif", "Ctrl+L")
    app.frame(0.1)
    (tmp_path / "stick").rmdir()
    app.press("Ctrl+L")
    app.settle()
    assert "not saved yet" in app.text("message")
    if rescue == "by asking":
        choose(app, tmp_path / "take.gif", "message-0-Save it…")
    app.bench.close()
    (path,) = [*tmp_path.glob("take.gif"), *tmp_path.glob("videos/*.mp4")]
    assert len(decode(path)) > 10
