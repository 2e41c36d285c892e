"""A tour in the hands of a lecturer: what-ifs, the list of chapters, reloading and slides."""

import os
import threading
import time
from dataclasses import replace

import numpy as np
import pygame
import pytest

import rce_sim
from rce_sim.lesson import tour_file
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.layout import layout_of

TOUR = """
[[chapter]]
title = "One"
source = "intro"
panes = ["space"]
step = [{ text = "First", to = 2 }, { text = "Second", to = "end", speed = 4 }]

[[chapter]]
title = "Two"
source = "trees.csv"
step = [{ text = "Before" }, { text = "{samples} trees", to = "end", speed = 4 }]
"""
TREES = "w,h,kind\n0,0,oak\n1,0,birch\n0,3,oak\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "trees.csv").write_text(TREES, "utf-8")
    (tmp_path / "talk.toml").write_text(TOUR, "utf-8")
    return tmp_path / "talk.toml"


@pytest.fixture
def hall(start, path):
    app = start("intro", (1024, 600))
    app.bench.start_tour(read_tour(path, pytest.fail), running=False, path=path)
    return app


def words(app):
    heading = app.bench.scene().heading
    return heading.title, heading.text


def await_tour(app):
    app.wait(0.4)
    while app.bench.lecture.reader.job:
        time.sleep(0.002)
        app.frame(0)


def save(app, path, text):
    later = path.stat().st_mtime + 1 if path.exists() else 1
    path.write_text(text, "utf-8")
    os.utime(path, (later, later))
    await_tour(app)


def unscored(scene):
    """Scores that a chapter does not show come and go in the background."""
    return replace(scene, scores=None)


def test_a_what_if_opens_at_the_same_moment_and_leaves_the_tour_as_it_was(hall):
    hall.press("→", "M")
    hall.wait(6)
    hall.wheel("space", 3)
    hall.wait(3)
    before, picture = hall.bench.scene(), hall.picture()
    hall.press("Y")
    opened = hall.bench.scene()
    assert 0 < opened.playhead == before.playhead
    assert (opened.camera, opened.overlays) == (before.camera, before.overlays)
    assert (opened.heading, "rule" in opened.panes) == (None, True)
    assert not hall.bench.document.history.can_undo
    hall.click("space")
    hall.press("Z", "+", "End", "M")
    hall.settle()
    assert len(hall.bench.run.data) == 13
    hall.press("Y")
    hall.wait(3)
    assert unscored(hall.bench.scene()) == unscored(before)
    assert np.array_equal(hall.picture(), picture)
    assert hall.transport.speed == 1


def test_a_running_tour_waits_for_a_what_if_and_the_mouse_finds_the_way_back(hall):
    hall.press("Space")
    hall.wait(1)
    before = hall.bench.scene()
    hall.move((5, 5))
    hall.move((6, 6))
    hall.click("what-if")
    hall.wait(60)
    hall.click("what-if")
    assert (unscored(hall.bench.scene()), hall.bench.playing) == (unscored(before), True)
    hall.press("Y", "Tab")
    hall.click("tour-back")
    assert unscored(hall.bench.scene()) == unscored(before)


def test_a_quiz_keeps_its_answer_and_its_tally_over_a_what_if(hall, path):
    save(hall, path, '[[chapter]]\nsource = "intro"\nstep = [{ quiz = 2 }]')
    hall.press("1")
    hall.wait(8)
    quiz = hall.bench.scene().quiz
    hall.press("Y")
    hall.frame()
    assert hall.bench.scene().quiz is None
    hall.press("Y")
    hall.wait(1)
    assert (hall.bench.scene().quiz, quiz.tally.answered) == (quiz, 1)


def test_work_in_a_what_if_is_offered_again_and_outlives_the_window(hall, start):
    hall.press("Y")
    hall.bench.document.set_parameter("alpha", 0.9)
    hall.press("Y", "↓", "Y", "Y", "Y")
    assert len(hall.bench.run.data) == 3
    hall.click("message-0-earlier")
    hall.settle()
    assert (len(hall.bench.run.data), hall.bench.run.parameters["alpha"]) == (12, 0.9)
    hall.press("Y")
    hall.wait(1)
    hall.bench.close()
    later = start("moons")
    later.click("message-0-restore")
    later.settle()
    assert later.bench.run.parameters["alpha"] == 0.9


def test_a_file_that_is_chosen_after_the_return_opens_in_the_workbench(hall, path):
    hall.press("Y", "Y")
    hall.bench.document.opener.open(path.with_name("trees.csv"))  # as a slow dialog would
    hall.settle()
    assert (len(hall.bench.run.data), hall.bench.window.presenting) == (3, False)
    hall.press("Y")
    assert words(hall) == ("One", "First")


def test_a_what_if_cannot_be_saved_over_a_table_of_the_tour(hall, path, choose):
    hall.press("Y")
    choose(hall, path.with_name("trees.csv"), "Ctrl+Shift+S")
    assert "stays as it is" in hall.text("message")


def test_stepping_stops_at_both_ends_and_the_running_tour_loops(hall):
    hall.press("←", "←", "↑")
    assert words(hall) == ("One", "First")
    hall.press(*["→"] * 30, "↓")
    hall.wait(3)
    assert (words(hall), hall.transport.at_end) == (("Two", "3 trees"), True)
    hall.press("Space")
    hall.wait(4)
    assert words(hall)[0] == "One"


def test_any_of_a_hundred_chapters_is_reached_by_key_or_by_mouse(start, tmp_path):
    chapter = '[[chapter]]\ntitle = "Part {}"\nsource = "intro"\n'
    (tmp_path / "t.toml").write_text("".join(map(chapter.format, range(1, 101))), "utf-8")
    app = start("intro", (1024, 600))
    app.bench.start_tour(read_tour(tmp_path / "t.toml", pytest.fail), running=False)
    app.press("J", "↑", "→", "↓", "Enter")
    assert words(app)[0] == "Part 12"
    app.press("J", "End", "Esc")
    assert words(app)[0] == "Part 12"
    app.move((5, 5))
    app.move((6, 6))
    app.click("chapters")
    while app.widget("list-later").enabled:
        assert layout_of(app.bench.scene()).body.contains(app.widget("list").rect)  # no words
        app.click("list-later")
    app.click("chapter-99")
    assert (words(app)[0], app.text("list")) == ("Part 100", "")


def test_a_saved_tour_or_table_is_reloaded_at_the_same_step(hall, path):
    hall.press("↓", "→", "→", "→")
    assert (words(hall), hall.transport.at_end) == (("Two", "3 trees"), True)
    save(hall, path.with_name("trees.csv"), TREES + "5,5,oak\n")
    assert (words(hall), hall.transport.at_end) == (("Two", "4 trees"), True)
    save(hall, path, '[[chapter]]\nsource = "intro"\n' + TOUR.replace("} trees", "} plants"))
    assert (words(hall), hall.bench.playing) == (("Two", "4 plants"), False)
    save(hall, path, '[[chapter]]\ntitle = "Only"\nsource = "intro"\ntext = "Left"')
    assert words(hall) == ("Only", "Left")


def test_a_reload_trains_only_the_chapters_that_have_changed(hall, path):
    run = hall.bench.run
    save(hall, path, TOUR.replace("Before", "Earlier"))
    assert hall.bench.run is run
    hall.press("↓")
    assert words(hall) == ("Two", "Earlier")


def test_a_broken_tour_gets_a_message_until_it_is_mended(hall, path):
    save(hall, path, "[[chapter]\n")
    assert "not valid TOML" in hall.text("message")
    save(hall, path, TOUR.replace("trees.csv", "later.csv").replace("First", "New"))
    assert ("chapter 2" in hall.text("message"), words(hall)) == (True, ("One", "First"))
    save(hall, path.with_name("later.csv"), TREES)
    assert (hall.text("message"), words(hall)) == ("", ("One", "New"))


def test_the_old_tour_plays_on_while_the_new_one_is_read(hall, path, monkeypatch):
    may_read = threading.Event()

    def read_later(*arguments):
        may_read.wait()
        return read_tour(*arguments)

    monkeypatch.setattr(tour_file, "read_tour", read_later)
    path.write_text(TOUR.replace("Before", "Earlier"), "utf-8")
    hall.wait(1)
    hall.press("↓")
    assert words(hall) == ("Two", "Before")
    may_read.set()
    await_tour(hall)
    assert words(hall) == ("Two", "Earlier")


def test_a_reload_leaves_a_what_if_alone(hall, path):
    hall.press("Y")
    hall.click("space")
    save(hall, path, TOUR.replace("First", "New"))
    hall.settle()
    assert len(hall.bench.run.data) == 13
    hall.press("Y")
    assert words(hall) == ("One", "New")


def test_a_dropped_tour_plays_and_the_drawing_under_it_is_kept(app, path, choose):
    app.click("space")
    app.send(pygame.DROPFILE, file=str(path))
    await_tour(app)
    assert (words(app), app.bench.playing) == (("One", "First"), True)
    app.press("Y", "Ctrl+Z")
    app.settle()
    assert len(app.bench.run.data) == 13
    path.with_name("other.TOML").write_text(TOUR.replace("One", "Other"), "utf-8")
    choose(app, path.with_name("other.TOML"), "Ctrl+O")
    await_tour(app)
    assert words(app)[0] == "Other"


def test_the_record_menu_writes_a_still_a_step_and_asks_before_replacing(hall, tmp_path, choose):
    (tmp_path / "s-02.png").write_bytes(b"mine")
    hall.press("Y")
    choose(hall, tmp_path / "s", "record-menu", "record-slides")
    assert (tmp_path / "s-02.png").read_bytes() == b"mine"
    hall.click("message-0-replace")
    hall.settle()
    sizes = {file.name: pygame.image.load(file).size for file in tmp_path.glob("*.png")}
    assert sizes == {f"s-0{number}.png": (1920, 1080) for number in (1, 2, 3, 4)}
    assert "s-04.png" in hall.text("message")


def test_saving_another_chapter_leaves_the_presenters_picture_alone(hall, path):
    hall.press("→", "M")
    hall.wait(6)
    hall.wheel("space", 3)
    hall.wait(3)
    before = hall.bench.scene()
    save(hall, path, TOUR.replace('"Two"', '"Trees"'))
    after = hall.bench.scene()
    assert hall.bench.player.tour.tour.chapters[1].title == "Trees"
    assert (after.camera, after.overlays) == (before.camera, before.overlays)
    assert after.playhead == before.playhead


def test_a_dialog_that_is_answered_back_in_the_tour_saves_the_what_if(hall, tmp_path, monkeypatch):
    answers = []
    dialogs = hall.bench.document.dialogs
    monkeypatch.setattr(dialogs, "show", lambda *_, on_choice, save_as: answers.append(on_choice))
    hall.press("Y")
    hall.click(hall.pixel(6, 6))
    hall.settle()
    hall.press("Ctrl+S", "Y")
    answers[0](tmp_path / "what-if.rce", False)
    hall.settle()
    assert len(rce_sim.load(tmp_path / "what-if.rce").data) == 13


def test_q_in_a_tour_says_how_to_get_a_quiz(hall):
    hall.press("Q")
    assert "leave the tour with Y" in hall.text("message")
    hall.press("Y", "Q")
    assert hall.bench.scene().quiz
