"""Editing a log that another program wrote."""

from dataclasses import replace

import pytest

import rce_sim
from tests.support.editing import first_sample, type_alpha


def standardize(app):
    app.press("Ctrl+K")
    app.settle()
    app.bench.document.opener.column_choice.standardize = True
    app.bench.document.opener.apply_columns()


def drop_a_column(app):
    app.press("Ctrl+K")
    app.settle()
    app.bench.document.opener.column_choice.toggle_feature(0)
    app.bench.document.opener.apply_columns()


RETRAINING_EDITS = {
    "add": lambda app: app.click(app.pixel(6, 0)),
    "spray": lambda app: app.drag(app.pixel(6, 0), app.pixel(5, 0), app.pixel(4, 0)),
    "erase": lambda app: app.click(first_sample(app), button=3),
    "move": lambda app: app.drag(first_sample(app), app.pixel(5, 0), app.pixel(6, 0)),
    "slide": lambda app: app.drag("alpha", app.widget("alpha").rect.midleft),
    "type": lambda app: type_alpha(app, "0.9"),
    "choice": lambda app: app.click("overlap-none"),
    "algorithm": lambda app: (app.click("algorithm"), app.click("input-compare")),
    "shuffle": lambda app: app.press("S"),
    "standardize": standardize,
    "columns": drop_a_column,
}


@pytest.fixture
def foreign():
    return replace(rce_sim.train("intro"), algorithm="theirs", learner=None)


@pytest.mark.parametrize("edit", RETRAINING_EDITS)
def test_an_edit_replaces_another_programs_log_only_after_asking(start, foreign, edit):
    app = start(foreign)
    for answer in ("keep", "retrain"):
        RETRAINING_EDITS[edit](app)
        app.settle()
        assert app.bench.run is foreign
        assert len(app.bench.messages.open) == 1
        app.click(f"message-0-{answer}")
        app.settle()
        assert (app.bench.run is foreign) == (answer == "keep")
    app.press("Ctrl+Z")
    app.settle()
    assert app.bench.run is foreign


def test_other_samples_open_over_a_foreign_log_unasked_and_end_the_question(start, foreign):
    app = start(foreign)
    app.press("S")
    app.click("moons")
    app.settle()
    assert (app.bench.run.data.name, app.text("message")) == ("moons", "")
