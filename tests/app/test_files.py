import shutil
import sys
from pathlib import Path

import pygame
import pytest

import rce_sim
from tests.support.desktop import eventually


def drop(app, path):
    app.send(pygame.DROPFILE, file=str(path))
    app.settle()


def draw(app, x=6, y=6):
    app.click(app.pixel(x, y))
    app.settle()
    return app.bench.run


def test_a_dropped_table_opens_with_its_notices_and_can_be_undone(app, tmp_path):
    (tmp_path / "t.csv").write_text("w,h,kind\n100,200,oak\n?,1,oak\n300,900,birch\n")
    before = draw(app)
    drop(app, tmp_path / "t.csv")
    assert app.bench.run.data.points.tolist() == [[100, 200], [300, 900]]
    assert app.widget("space").rect.collidepoint(app.pixel(300, 900))
    assert "line 3" in app.text("message")
    app.press("Ctrl+Z")
    app.settle()
    assert app.bench.run == before


@pytest.mark.parametrize(("name", "reason"), [("gone.csv", "No such file"), ("cut.rce", "cut off")])
def test_a_file_that_fails_to_open_leaves_the_work_and_shows_why(app, tmp_path, name, reason):
    (tmp_path / "cut.rce").write_text('{"format": "rce')
    before = draw(app)
    drop(app, tmp_path / name)
    assert app.bench.run is before
    assert reason in app.text("message")


def test_the_run_and_the_samples_are_saved_and_opened_through_the_dialog(app, tmp_path, choose):
    run = draw(app)
    assert "unsaved" in app.bench.document.title
    choose(app, tmp_path / "mine", "save")
    choose(app, tmp_path / "mine", "save-samples")
    assert "unsaved" not in app.bench.document.title
    assert rce_sim.load(tmp_path / "mine.rce") == run
    assert rce_sim.train(tmp_path / "mine.csv", radius=2).events == run.events
    app.click("moons")
    choose(app, tmp_path / "mine.rce", "open")
    assert app.bench.run == run


def test_a_file_is_replaced_only_after_asking(app, tmp_path, choose):
    path = tmp_path / "old.rce"
    path.write_text("old")
    for answer, replaced in (("cancel", False), ("replace", True)):
        choose(app, tmp_path / "old", "save")
        assert path.read_text() == "old"
        app.click(f"message-0-{answer}")
        app.settle()
        assert (path.read_text() != "old") == replaced


def test_an_opened_file_is_never_replaced(app, tmp_path, choose):
    path = tmp_path / "t.csv"
    path.write_text("Id,w,h,kind\n1,1,2,oak\n")
    drop(app, path)
    choose(app, path, "save-samples")
    assert "Choose another name" in app.text("message")
    assert path.read_text().startswith("Id,")


def test_a_failed_save_says_why_and_the_work_stays_unsaved(app, tmp_path, choose):
    draw(app)
    choose(app, tmp_path / "nowhere" / "a.rce", "save")
    assert "folder does not exist" in app.text("message")
    assert "unsaved" in app.bench.document.title


def test_unsaved_work_is_offered_back_until_it_is_saved(start, tmp_path, choose):
    first = start()
    first.click("overlap-none")
    run = draw(first)
    first.bench.close()
    start().bench.close()  # an offer that is ignored stands
    for _ in range(2):  # and so does one that is restored but still not saved
        later = start("moons")
        later.click("message-0-restore")
        later.settle()
        assert later.bench.run == run
        if _:
            choose(later, tmp_path / "kept", "save")
        later.bench.close()
    assert not start().text("message")
    assert list((tmp_path / "drafts").iterdir()) == []


def test_a_drawing_is_kept_when_another_set_is_opened_over_it(start):
    first = start()
    run = draw(first)
    for name in ("moons", "overlap-none", "xor"):
        first.click(name)
        first.settle()
    first.bench.close()
    later = start()
    later.click("message-0-restore")
    later.settle()
    assert (later.bench.run, later.text("message")) == (run, "")


def test_two_windows_keep_their_own_work_and_see_only_what_is_left_over(start, tmp_path):
    windows = [start(), start()]
    runs = {draw(app, x) for app, x in zip(windows, (5, 7), strict=True)}
    while len(list((tmp_path / "drafts").glob("*.rce"))) < 2:
        for app in windows:
            app.wait(0.4)
    assert not start().text("message")
    for app in windows:
        app.bench.close()
    later, restored = start(), set()
    for _ in windows:
        later.click("message-0-restore")
        later.settle()
        restored.add(later.bench.run)
    assert restored == runs


def test_discarded_and_undone_work_is_not_offered(start):
    for finish in (
        lambda app: None,
        lambda app: (app.click("message-0-discard"), app.click("undo")),
    ):
        app = start()
        draw(app, 6, 2.8)
        finish(app)
        app.bench.close()
    assert not start().text("message")


def test_a_folder_that_cannot_keep_drafts_is_reported(start, tmp_path):
    (tmp_path / "drafts").write_text("in the way")
    app = start()
    draw(app)
    while not app.text("message"):
        app.wait(0.4)
    assert "Save it yourself" in app.text("message")
    with pytest.raises(rce_sim.InputError, match="could not be kept"):
        app.bench.close()


@pytest.mark.parametrize("when", ["soon", "on quitting"])
def test_a_draft_that_could_not_be_written_is_tried_again(start, tmp_path, when):
    (tmp_path / "drafts").write_text("in the way")
    app = start()
    run = draw(app)
    while not app.text("message"):
        app.wait(0.2)
    (tmp_path / "drafts").unlink()
    if when == "soon":
        eventually(lambda: app.wait(1) or not app.text("message"))
        assert list((tmp_path / "drafts").glob("*.rce"))
    app.bench.close()
    later = start()
    later.click("message-0-restore")
    later.settle()
    assert later.bench.run == run


def test_a_slider_gets_its_draft_when_it_is_let_go(start, tmp_path):
    app = start()
    end = app.widget("alpha").rect.move(-10, 0).midright
    app.down(end)
    app.wait(1)
    assert not list((tmp_path / "drafts").glob("*.rce"))
    app.up(end)
    eventually(lambda: app.wait(1) or list((tmp_path / "drafts").glob("*.rce")))


def test_drafts_go_on_after_their_folder_is_deleted(start, tmp_path):
    app = start()
    draw(app)
    eventually(lambda: app.wait(1) or list((tmp_path / "drafts").glob("*.rce")))
    shutil.rmtree(tmp_path / "drafts", ignore_errors=True)  # Windows keeps the lock, which is open
    assert not list((tmp_path / "drafts").glob("*.rce"))
    draw(app, 5)
    eventually(lambda: app.wait(1) or list((tmp_path / "drafts").glob("*.rce")))
    assert not start().text("message")  # it is still this window's own


def test_a_cleared_drawing_is_still_offered_back(start):
    first = start()
    run = draw(first)
    first.click("clear")
    first.settle()
    draw(first)
    first.bench.close()
    later, restored = start(), []
    for _ in range(2):
        later.click("message-0-restore")
        later.settle()
        restored.append(later.bench.run)
    assert run in restored


def test_the_window_asks_which_column_is_the_class_and_keeps_its_alpha(app, tmp_path):
    (tmp_path / "t.csv").write_text("sex,age,bought\nf,20,0\nm,31,1\nf,45,1\n")
    app.click("alpha-value")
    app.type("0.9\r")
    drop(app, tmp_path / "t.csv")
    assert app.widget("cells-1").cells == ("20", "31", "45")
    app.click("answer-bought")
    app.settle()
    assert (app.bench.run.data.targets[0], app.bench.run.parameters["alpha"]) == ("bought", 0.9)


def test_replace_saves_what_is_on_screen_when_it_is_clicked(app, tmp_path, choose):
    (tmp_path / "old.rce").write_text("old")
    choose(app, tmp_path / "old.rce", "save")
    run = draw(app, 6, 0)
    app.click("message-0-replace")
    app.settle()
    assert rce_sim.load(tmp_path / "old.rce") == run


def test_work_whose_file_was_saved_over_is_unsaved_again(app, tmp_path, choose):
    for x in (5, 6):
        app.click(app.pixel(x, 6))
        app.settle()
        choose(app, tmp_path / "s.rce", "Ctrl+S")
    app.click(next(w.name for w in app.application.widgets() if w.name.endswith("replace")))
    app.settle()
    assert len(rce_sim.load(tmp_path / "s.rce").data) == 14
    app.press("Ctrl+Z")
    assert "unsaved" in app.bench.document.title


@pytest.mark.parametrize("opened", ["by a drop", "at the start"])
def test_the_opened_run_is_saved_over_after_the_usual_question(start, tmp_path, choose, opened):
    path, original = tmp_path / "mine.rce", rce_sim.train("intro")
    original.save(path)
    if opened == "by a drop":
        drop(app := start("moons"), path)
    else:
        app = start(original, path=path)
    run = draw(app)
    choose(app, path, "Ctrl+S")
    assert rce_sim.load(path) == original
    app.click("message-0-replace")
    app.settle()
    assert rce_sim.load(path) == run
    assert "unsaved" not in app.bench.document.title

    app.press("Ctrl+Z")  # to what the file held before, which now only the window has
    assert "unsaved" in app.bench.document.title
    app.bench.close()
    later = start()
    later.click("message-0-restore")
    later.settle()
    assert later.bench.run == original


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_an_opened_table_is_not_replaced_by_a_run_through_a_link(app, tmp_path, choose, link):
    if link is Path.symlink_to and sys.platform == "win32":
        pytest.skip("Windows lets only administrators make symbolic links")
    path = tmp_path / "t.csv"
    path.write_text("w,h,kind\n1,2,oak\n3,4,birch\n")
    link(tmp_path / "t.rce", path)
    drop(app, path)
    choose(app, tmp_path / "t.rce", "Ctrl+S")
    assert "Choose another name" in app.text("message")


def test_saving_and_recording_suggest_a_name_that_any_system_takes(start, monkeypatch, tmp_path):
    path = tmp_path / "my $ trees (2).csv"
    path.write_text("w,h,kind\n1,2,oak\n3,4,birch\n", "utf-8")
    app = start(rce_sim.train(path))
    names = []
    dialogs = app.bench.document.dialogs
    monkeypatch.setattr(dialogs, "show", lambda *_, on_choice, save_as: names.append(save_as))
    app.press("Ctrl+R", "Ctrl+Shift+S")
    assert names == ["my-trees-2-neuron-compare.mp4", "my-trees-2-samples.csv"]
