"""Renaming classes and axes in the window."""

import pygame
import pytest

import rce_sim
from rce_sim.app.document import snapshot
from rce_sim.study.sources import Request


def write(app, text):
    app.send(pygame.TEXTINPUT, text=text)


def rename(app, *names):
    """Types over the first names of the list."""
    app.press("F2")
    for name in names:
        write(app, name)
        app.press("Tab")
    app.press("Enter")
    app.settle()


def test_names_in_any_script_are_shown_undone_and_saved(start, tmp_path, choose):
    app = start("moons")
    before = app.picture()
    app.click("rename")
    for row, name in enumerate(["Кіт", '犬, "x"', "délka", "=ارتفاع", "druh"]):
        app.click(f"name-{row}")
        write(app, name)
    app.click("names-done")
    app.settle()
    renamed = app.bench.run.data
    assert renamed.classes == ("Кіт", '犬, "x"')
    assert (*renamed.features, *renamed.targets) == ("délka", "=ارتفاع", "druh")
    assert "unsaved" in app.bench.document.title
    choose(app, tmp_path / "run.rce", "Ctrl+S")
    choose(app, tmp_path / "samples.csv", "Ctrl+Shift+S")
    assert rce_sim.load(tmp_path / "run.rce") == app.bench.run
    table = rce_sim.train(tmp_path / "samples.csv").data
    assert (set(table.classes), table.features) == (set(renamed.classes), renamed.features)
    app.press(*["Ctrl+Z"] * 5, "Esc")
    app.move((0, 0))
    app.settle()
    assert app.bench.run.data.classes == ("Blue", "Orange")
    space = app.widget("space").rect
    part = (slice(space.top, space.bottom), slice(space.left, space.right))
    assert (app.picture()[part] == before[part]).all()


@pytest.mark.parametrize("source", ["moons", "wave"])
def test_renaming_trains_nothing_and_keeps_the_moment_and_the_scores(start, source, monkeypatch):
    app = start(source)
    app.press("S")
    app.settle()
    app.transport.jump(5)
    score = app.bench.scene().scores.new.score.figures()
    monkeypatch.setattr(snapshot, "learn", pytest.fail)
    rename(app, "a", "b")
    assert "b" in app.bench.run.data.names
    assert app.bench.scene().scores.new.score.figures() == score
    app.press("Ctrl+Z")
    app.settle()
    assert ("b" in app.bench.run.data.names, app.transport.playhead) == (False, 5)


def test_another_draw_keeps_the_names(start):
    app = start("moons")
    rename(app, "Cat")
    app.click("vary")
    app.click("new-draw")
    app.settle()
    assert app.bench.run.data.classes == ("Cat", "Orange")


def test_another_programs_log_and_its_test_samples_are_renamed_as_they_are(start, tmp_path):
    rce_sim.train("moons", test=0.3).save(tmp_path / "r.rce")
    text = (tmp_path / "r.rce").read_text("utf-8").replace("neuron-compare", "theirs")
    (tmp_path / "r.rce").write_text(text, "utf-8")
    app = start(rce_sim.load(tmp_path / "r.rce"))
    rename(app, "Cat")
    run = app.bench.run
    assert (run.algorithm, run.data.test.samples.classes[0]) == ("theirs", "Cat")


def test_both_compared_runs_are_renamed(app):
    app.press("C", "S")
    app.settle()
    rename(app, "Cat")
    assert [run.data.classes[0] for run in app.bench.scene().runs] == ["Cat", "Cat"]


def test_one_of_several_numbered_classes_can_get_a_name(start, tmp_path):
    app = start(rce_sim.train([[0, 0], [1, 1], [2, 0]], [1, 2, 3], target_kind="class"))
    rename(app, "2.0")
    assert app.text("names-refusal") == "Another class is called 2."
    app.press("Esc")
    rename(app, "one")
    app.bench.run.save(tmp_path / "r.rce")
    assert rce_sim.load(tmp_path / "r.rce").data.classes == ("one", 2, 3)


@pytest.mark.parametrize(
    ("row", "name", "message"),
    [
        (0, " Orange ", "Another class is called Orange"),
        (0, " \u200b", "cannot be empty"),
        (0, "NA", "missing value"),
        (2, "y", "Another column"),
        (2, "class", "Another column"),
    ],
)
def test_a_name_that_cannot_be_told_apart_is_refused(start, row, name, message):
    app = start("moons")
    app.press("F2")
    app.click(f"name-{row}")
    write(app, name)
    app.press("Enter")
    assert message in app.text("names-refusal")
    app.press("Esc")
    assert (app.text("names"), app.bench.document.history.can_undo) == ("", False)


def test_composing_pasting_and_the_cursor_edit_a_name_and_letters_run_no_command(app, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "e\u0301\0\tz\r\n")
    app.press("F2", "T", "S")
    app.send(pygame.TEXTEDITING, text="ねこ", start=2, length=0)
    app.frame()
    app.press("Enter", "Backspace")  # these are the input method's
    write(app, "猫")
    app.press("Ctrl+V", "←", "Backspace", "Delete", "Home")
    write(app, "A")
    app.press("Enter")
    app.settle()
    assert (app.bench.run.data.classes[0], app.bench.window.theme) == ("A猫é", "dark")


@pytest.mark.parametrize("from_file", [False, True])
def test_the_unused_columns_are_still_offered_and_the_new_names_stay(start, tmp_path, from_file):
    app = start("iris")
    if from_file:
        path = tmp_path / "trees.csv"
        path.write_text("sepal length,b,c,d,kind\n1,2,3,4,oak\n2,3,5,7,elm\n5,1,1,2,ash\n", "utf-8")
        app.bench.document.opener.open(path, Request(features=["c", "d"]))
        app.settle()
    rename(app, "one", "two", "three", "long", "sepal length")  # as an unused column is called
    app.press("Ctrl+K")
    app.settle()
    app.click("feature-0")
    app.click("picker-apply")
    app.settle()
    data = app.bench.run.data
    assert data.features == ("sepal length (1)", "long", "sepal length")
    assert data.classes == ("one", "two", "three")
