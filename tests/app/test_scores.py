import threading

import pandas as pd
import pygame
import pytest

import rce_sim
from rce_sim.app import window
from rce_sim.numerals import percent
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.panes.score import ScorePane
from rce_sim.study import scoring
from rce_sim.study.scoring import scores_of
from rce_sim.view.comparison import distinction
from tests.support.samples import train_quietly


def new_correct(run):
    score = scores_of(run).new.score
    return percent(score.correct, score.samples)


def choose_test(app, name):
    app.click("test-menu")
    app.click(f"test-{name}")
    app.settle()


def test_both_scores_are_named_in_the_sidebar_and_the_closing_caption(start):
    app = start("spirals")
    app.press("End")
    app.settle()
    app.click("score-fold")
    run, score = app.bench.run, scores_of(app.bench.run).new.score
    assert (app.widget("correct").text, app.widget("new-correct").text) == (
        "100%",
        new_correct(run),
    )
    words = caption_of(Context.of(app.bench.scene())).text(run)
    assert words.endswith(f"all 60 training samples, and {score.correct} of 300 new ones")


def test_the_window_does_not_wait_for_a_score(start, monkeypatch):
    release, usual = threading.Event(), scoring.scores_of
    monkeypatch.setattr(scoring, "scores_of", lambda *given: release.wait() and usual(*given))
    app = start("iris")
    app.awaits_scores = False
    app.press("End")
    app.wait(0.4)
    app.click("moons")
    app.click("score-fold")
    app.settle()
    app.wait(0.4)
    assert (app.bench.run.data.name, app.widget("new-correct").text) == ("moons", "…")
    release.set()
    app.awaits_scores = True
    app.settle()
    assert app.widget("new-correct").text == new_correct(app.bench.run)


def test_the_window_scores_as_the_command_does_and_cross_validates_an_edited_set(start):
    app = start("moons")
    app.press("End")
    app.click("iris")
    app.settle()
    assert app.bench.scene().scores.new.score == scores_of(train_quietly("iris")).new.score
    app.click("moons")
    app.settle()
    assert app.bench.scene().scores.new.method == "fresh"
    app.click(app.pixel(0, 3))
    app.settle()
    assert app.bench.scene().scores.new.method == "cross-validation"


def test_each_side_of_a_comparison_has_its_own_scores(start):
    app = start("blobs")
    app.press("End", "C")
    app.click("algorithm")
    app.click("newrb")
    app.settle()
    for side in app.bench.scene().sides():
        columns = ScorePane().key(Context.of(side))
        assert columns[0][1:] == ("Training samples", "New samples")
        assert columns[1][2] == new_correct(side.pacing.run)


def test_samples_that_are_held_out_are_never_lost(start, tmp_path, choose):
    app = start("iris")
    whole = app.bench.run
    choose_test(app, "share")
    held = app.bench.run
    assert held.events == train_quietly("iris", test=0.3).events
    choose(app, tmp_path / "all.csv", "save-samples")
    assert len(pd.read_csv(tmp_path / "all.csv")) == 150
    choose(app, tmp_path / "held.rce", "save")
    assert rce_sim.load(tmp_path / "held.rce") == held
    choose_test(app, "usual")
    assert app.bench.run == whole
    choose_test(app, "none")
    assert app.widget("new-correct").text == "–"


def test_a_table_is_chosen_to_test_on(start, tmp_path, choose):
    app = start("intro")
    app.press("End")
    (tmp_path / "bad.csv").write_text("x,y,class\n2,4.1,Black\n")
    choose(app, tmp_path / "bad.csv", "test-menu", "test-file")
    assert "has the class Black" in app.text("message")
    (tmp_path / "new.csv").write_text("x,y,class\n2,4.1,Blue\n50,50,Green\n")
    choose(app, tmp_path / "new.csv", "test-menu", "test-file")
    assert (app.widget("new-correct").text, app.widget("new-unknown").text) == ("50%", "50%")


def test_a_generated_set_is_varied_and_an_edited_one_is_not(start):
    app = start("moons")
    app.press("End")
    app.click("vary")
    rail = app.widget("samples").rect
    app.drag(rail.midleft, rail.center)
    app.click("noise")
    app.click("new-draw")
    app.settle()
    draw = app.bench.document.current.draw
    assert (draw.samples, draw.noise) == (pytest.approx(220, abs=10), pytest.approx(0.75, abs=0.02))
    assert app.bench.run == train_quietly("moons", **draw._asdict())
    assert app.bench.scene().scores.new.method == "fresh"
    app.press("Esc")
    lowest = app.bench.run.data.measured[app.bench.run.data.measured[:, 1].argmin()]
    app.press("E")
    app.click(app.pixel(*lowest))
    app.click("data-menu")
    assert not app.widget("vary").enabled


@pytest.mark.parametrize("way", ["window", "command", "python"])
def test_a_saved_run_is_compared_on_the_same_new_samples(start, cli, tmp_path, monkeypatch, way):
    (tmp_path / "test.csv").write_text("x,y,class\n0,1,Blue\n1,0,Orange\n9,9,Blue\n")
    run, saved = train_quietly("moons", test="test.csv"), train_quietly("moons")
    saved.save(tmp_path / "saved.rce")
    scenes = []
    monkeypatch.setattr(window, "show_run", lambda scene, *_: scenes.append(scene))
    if way == "command":
        cli("moons", "--test", "test.csv", "--versus", "saved.rce")
    elif way == "python":
        rce_sim.show(run, versus=saved)
    else:
        app = start(run)
        app.bench.toggle_comparison()
        app.send(pygame.DROPFILE, file=str(tmp_path / "saved.rce"))
        app.settle()
        scenes.append(app.bench.scene())
    one, other = scenes[0].runs
    assert one is not other
    assert (scores_of(one).new.score.samples, scores_of(other).new.score.samples) == (3, 3)
    assert distinction(run, saved, comes_first=False) == "Current"  # and not another order


def test_runs_that_list_their_classes_in_another_order_are_told_so(cli, tmp_path):
    train_quietly("moons").save(tmp_path / "mine.rce")
    text = (tmp_path / "mine.rce").read_text()
    (tmp_path / "mine.rce").write_text(text.replace('"Blue", "Orange"', '"Orange", "Blue"', 1))
    error = cli("record", "moons", "--versus", "mine.rce", "-o", "both.png")[2]
    assert "one has Orange and Blue, and the other Blue and Orange" in error


def test_other_columns_say_that_the_test_samples_are_gone(start):
    app = start(train_quietly("iris", test=0.3))
    opener = app.bench.document.opener
    opener.choose_columns()
    app.settle()
    opener.column_choice.toggle_feature(0)
    opener.apply_columns()
    app.settle()
    assert len(app.bench.run.data) == 150
    assert "test samples no longer holds" in app.text("message")
