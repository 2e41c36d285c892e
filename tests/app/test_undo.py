"""Undo and redo, and the memory that they take."""

import gc
import weakref
from itertools import pairwise

from rce_sim.app.document import history
from tests.support.editing import type_alpha


def test_undo_and_redo_walk_through_every_kind_of_edit(app):
    def state():
        app.settle()
        return app.bench.run, app.bench.view.camera

    states = [state()]
    for place in (
        "overlap-none",
        "shuffle",
        "radius",
        "iris",
        "clear",
        app.widget("space").rect.center,
    ):
        app.click(place)
        states.append(state())
    assert all(a != b for a, b in pairwise(states))
    for chord, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Shift+Z", states[1:])):
        for wanted in expected:
            app.press(chord)
            assert state() == wanted


def test_undo_forgets_its_oldest_steps_rather_than_fill_the_memory(start, monkeypatch):
    app = start("spirals")
    monkeypatch.setattr(
        history, "_HISTORY_BYTES", 10 * app.bench.document.current.data.measured.nbytes
    )
    shuffles = []
    for _ in range(40):
        app.press("S")
        app.settle()
        shuffles.append(weakref.ref(app.bench.document.current.data))
    gc.collect()
    assert sum(data() is not None for data in shuffles) <= 12
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.bench.document.current.data is shuffles[-4]()


def test_settings_share_their_samples_so_all_of_them_can_be_undone(start, monkeypatch):
    monkeypatch.setattr(history, "_HISTORY_BYTES", 0)
    app = start("spirals")
    app.press("S")
    app.settle()
    first = app.bench.run
    for step in range(1, 20):
        type_alpha(app, f"0.{step:02}")
    app.press(*["Ctrl+Z"] * 19)
    app.settle()
    assert app.bench.run == first
