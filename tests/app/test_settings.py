"""Changing the algorithm and its parameters, and the training that follows."""

import threading

import numpy as np
import pytest

import rce_sim
from rce_sim.app.document import trainer
from rce_sim.app.document.snapshot import Snapshot
from rce_sim.playback.pacing import Phase
from tests.support.editing import samples, type_alpha


def test_an_edit_at_the_end_stays_there_and_any_other_waits_at_the_start(app):
    app.press("End")
    app.drag("alpha", app.widget("alpha").rect.midright)
    app.settle()
    assert (app.bench.run.parameters["alpha"], app.moment.phase) == (1, Phase.END)
    assert app.bench.run.events == rce_sim.train("intro", alpha=1).events
    app.press("R")
    app.wait(5)
    app.click("overlap-none")
    app.wait(2)
    app.settle()
    assert (app.bench.run.parameters["overlap"], app.transport.playhead) == ("none", 0)


@pytest.mark.parametrize(
    ("typed", "alpha"),
    [("0,25\r", 0.25), (".75\t", 0.75), ("0.99\b\r", 0.9), ("0.1\x1b", 0.5), ("2\r", 0.5)],
)
def test_a_value_can_be_typed(app, typed, alpha):
    app.click("alpha-value")
    app.type(typed)
    app.settle()
    assert app.bench.run.parameters["alpha"] == alpha
    assert ("from 0 to 1, not 2" in app.text("message")) == (typed == "2\r")


def test_a_click_elsewhere_takes_the_typed_value_and_adds_nothing(app):
    app.click("radius-value")
    app.type("1e-1")
    app.click(app.pixel(6, 6))
    assert (len(samples(app)), app.bench.run.parameters["radius"]) == (12, 0.1)


def test_only_the_algorithms_own_parameters_show_and_each_has_a_tooltip(app):
    app.click("algorithm")
    app.click("input-compare")
    app.settle()
    assert app.bench.run.events == rce_sim.train("intro", algorithm="input-compare").events
    assert not app.text("overlap") + app.text("radius")
    app.click("undo")
    for name in ("radius", "alpha", "choices-menu"):
        app.move(name)
        bare = app.picture()
        app.wait(1)
        assert (app.picture() != bare).sum() > 2000


def test_a_key_puts_the_tooltip_away(app):
    app.press("Home")
    app.settle()
    app.wait(1)
    app.move("step-forward")
    bare = app.picture()
    app.wait(1)
    assert (app.picture() != bare).any()
    app.press("Home")
    app.wait(1)
    assert (app.picture() == bare).all()


@pytest.fixture
def slow(monkeypatch):
    """Training that goes on until it is cancelled or released. Collects the alphas cancelled."""
    trained, release, cancelled = Snapshot.train, threading.Event(), []

    def dawdle(snapshot, progress):
        try:
            while not release.wait(0.002):
                progress(3, 40, 7)
        except Exception:
            cancelled.append(snapshot.settings.values["alpha"])
            raise
        return trained(snapshot, progress)

    monkeypatch.setattr(Snapshot, "train", dawdle)
    monkeypatch.setattr(trainer, "_WAIT_SECONDS", 0.02)
    yield release, cancelled
    release.set()


def test_long_training_shows_progress_and_a_newer_edit_cancels_it(app, slow):
    release, cancelled = slow
    first = type_alpha(app, "0.1")
    app.press("Space")
    app.wait(1)
    assert "Training pass 3, sample 41, 7 neurons" in app.text("progress")
    assert app.transport.playhead > 0.9
    type_alpha(app, "0.2")
    assert first.finishes_within(10)
    release.set()
    app.settle()
    assert (cancelled, app.bench.run.parameters["alpha"], app.text("progress")) == ([0.1], 0.2, "")


def test_escape_cancels_training_and_the_controls_match_the_picture(app, slow):
    release, cancelled = slow
    job = type_alpha(app, "0.1")
    app.press("Esc")
    app.frame()
    assert job.finishes_within(10)
    assert (cancelled, app.text("alpha-value")) == ([0.1], "0.5")
    release.set()
    app.click("redo")
    app.settle()
    assert app.bench.run.parameters["alpha"] == 0.1


def test_training_that_runs_out_of_memory_says_so_and_keeps_the_work(app, monkeypatch):
    before = app.bench.run
    monkeypatch.setattr(Snapshot, "train", lambda *_: np.empty(2**55))
    app.press("S")
    app.settle()
    assert "not enough memory" in app.text("message")
    assert app.bench.run is before
