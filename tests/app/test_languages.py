"""The window in each language: all is translated, all fits, and a switch leaves nothing behind."""

from functools import cache

import numpy as np
import pytest

from rce_sim.app.ui.cards import hover_card
from rce_sim.catalogs import find_language, language_codes
from rce_sim.language import current_language, set_language
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.pane import Context
from rce_sim.study.registry import algorithms
from rce_sim.view.cards import Target
from tests.support.lettering import Lettering, english_in
from tests.support.samples import train_quietly

SMALL = (1024, 600)


@pytest.fixture(params=language_codes())
def lettering(request, monkeypatch):
    """Sets the language, and afterwards judges all that the test has looked at."""
    set_language(find_language(request.param))
    watcher = Lettering(monkeypatch)
    yield watcher
    assert len(watcher.texts) > 20
    untranslated = english_in(watcher.texts) if request.param == "uk" else set()
    assert not watcher.faults | untranslated, "\n".join(sorted(watcher.faults | untranslated))


@cache
def english_tour():
    return read_tour(None, print)


def look_through_run(app, lettering):
    duration = app.transport.pacing.duration
    for share in (0, 0.3, 1):
        app.transport.jump(share * duration)
        lettering.look_at(app)
    context = Context.of(app.bench.scene())
    targets = [Target(kind, 0) for kind in ("neuron", "sample", "output")]
    lettering.look_at(app, *(hover_card(context, target, (600, 200)) for target in targets))


def look_into_menus(app, lettering, *names):
    for name in names:
        app.click(name)
        lettering.look_at(app)
        app.press("Esc")


def test_the_workbench_with_its_menus_help_and_quiz(start, lettering):
    app = start("moons", SMALL)
    app.settle()
    menus = ["window-menu", "data-menu", "vary", "record-menu", "algorithm", "choices-menu"]
    app.click("overlap-same-class")
    app.click("distance-chebyshev")
    look_into_menus(
        app, lettering, *menus, "play-menu", "speed", "test-menu", "columns", "rename", "help"
    )
    for key in (
        "End",
        "K",
        "H",
        "G",
        "M",
        "C",
        "S",
        "C",
        "Home",
        "Q",
        "2",
        "→",
        "1",
        "Ctrl+P",
        "→",
    ):
        app.press(key)
        app.settle()
        lettering.look_at(app)
    app.press("Q", "Ctrl+P")
    app.click("clear")
    app.settle()
    lettering.look_at(app)


def test_every_algorithm(start, lettering):
    for name in algorithms():
        source = "lab" if name in ("newrb", "grnn") else "intro"
        app = start(train_quietly(source, algorithm=name), SMALL)
        app.settle()
        look_through_run(app, lettering)
        look_into_menus(app, lettering, "choices-menu", "score-fold")
        app.bench.view.pin(0)
        lettering.look_at(app)
        app.bench.view.pin(None)
        app.press("?")
        lettering.look_at(app)
        app.press("Esc", "Ctrl+P")
        app.bench.view.place_probe(app.bench.run.data.measured[0] + 0.05)
        lettering.look_at(app)


def test_many_features(start, lettering):
    for features in ([1, 2, 3], [1, 2, 3, 4]):
        app = start(train_quietly("iris", features=features), SMALL)
        app.settle()
        for key in ("End", "N", "X", "K"):
            app.press(key)
            app.wait(1)
            lettering.look_at(app)
        app.bench.view.pin(0)
        app.press("W")
        app.wait(1)
        lettering.look_at(app)


def test_the_tour(start, lettering):
    app = start("intro", SMALL)
    tour = english_tour().reworded()
    app.bench.start_tour(tour, running=False)
    for passage in tour.passages:
        app.bench.player.tour._go_to(passage.arrived)
        app.bench.lecture.follow()
        lettering.look_at(app)
    app.move((500, 300))
    app.move((501, 300))
    look_into_menus(app, lettering, "chapters", "window-menu", "help")
    app.click("what-if")
    look_into_menus(app, lettering, "record-menu")


def tips(app):
    return [widget.tip for widget in app.application.widgets()]


def choose(app, code):
    app.move((500, 300))
    app.move((501, 300))  # a presenter's buttons appear
    app.click(f"language-{code}")


@pytest.mark.parametrize(
    ("source", "keys"), [("intro", "Q"), ("intro", "End K"), ("moons", "End H"), ("lab", "End")]
)
def test_a_switch_gives_the_picture_of_a_start_in_that_language(start, source, keys):
    def prepared():
        app = start(source)
        app.settle()
        app.press(*keys.split())
        app.wait(1)
        return app

    switched = prepared()
    english = switched.picture()
    choose(switched, "uk")
    switched.move((0, 0))
    assert not np.array_equal(switched.picture(), english)
    fresh = prepared()
    assert np.array_equal(switched.picture(), fresh.picture())
    assert tips(switched) == tips(fresh)


def test_a_running_tour_goes_on_in_the_new_language(app):
    app.bench.start_tour(english_tour().reworded(), running=True)
    app.press("↓", "↓")
    app.wait(1)
    before = app.bench.scene()
    choose(app, "cs")
    after = app.bench.scene()
    assert before.heading.title == "Shrink, create, connect"
    assert after.heading.title == "Zmenšit, vytvořit, připojit"
    assert after.heading.text.startswith("Oranžový vzor leží v modrém kruhu")
    assert after.playhead == pytest.approx(before.playhead)
    assert app.bench.playing


def test_the_users_own_tour_keeps_its_words(tmp_path):
    path = tmp_path / "tour.toml"
    path.write_text('[[chapter]]\ntitle = "Order matters"\nsource = "intro"', "utf-8")
    set_language(find_language("cs"))
    assert read_tour(path, print).reworded().chapters[0].title == "Order matters"


def test_an_open_question_is_asked_again(app, tmp_path):
    app.bench.document.own_rule.ask_to_run(tmp_path / "rule.py")
    choose(app, "cs")
    (question,) = app.bench.messages.open
    assert question.text.startswith("rule.py je program")
    assert question.answers[0].label == "Spustit"


def test_errors_are_in_the_windows_language(app):
    choose(app, "cs")
    app.click("alpha-value")
    app.type("7")
    app.press("Enter")
    assert app.text("message").startswith("Parametr alfa musí být číslo od 0 do 1, ne 7.")


def test_the_choice_is_remembered(app, tmp_path, monkeypatch):
    from rce_sim import preferences

    monkeypatch.setattr(preferences, "data_folder", lambda: tmp_path)
    choose(app, "uk")
    assert preferences.language_for_window(None) is current_language()
    assert preferences.language_for_window("cs").code == "cs"
    assert preferences.language_for_files(None).code == "en"


def test_the_offer_of_a_live_recording_is_made_again_in_the_new_language(start, tmp_path):
    drafts = tmp_path / "drafts"
    drafts.mkdir()
    (drafts / "gone-0.mkv").write_bytes(b"frames")
    app = start("intro")
    app.bench.choose_language("uk")
    (offer,) = app.bench.messages.open
    assert not english_in([offer.text, *(answer.label for answer in offer.answers)])


def test_the_record_menu_says_that_a_page_holds_only_the_marked_range(start):
    app = start("intro")
    app.press("L")
    app.click("record-menu")
    assert app.text("record-html") == "The marked range as a web page"
