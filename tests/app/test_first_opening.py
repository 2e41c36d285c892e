"""The window opens with few controls, hides nothing that is in force, and holds still."""

import pytest

import rce_sim
from rce_sim.app.commands import COMMANDS
from rce_sim.app.ui.fields import Slider, Thumbnail
from rce_sim.app.ui.menus import MenuButton
from rce_sim.app.ui.widgets import Button
from rce_sim.render.layout import layout_of
from rce_sim.study.registry import algorithms
from tests.support.samples import train_quietly

SIZES = [(800, 500), (1024, 600), (1366, 768), (1920, 1080)]


def controls(app):
    widgets = app.application.widgets()
    return {widget.name: widget for widget in widgets if isinstance(widget, Button | Slider)}


def places(app):
    return {name: widget.rect for name, widget in controls(app).items()}


def test_few_controls_are_in_view(start):
    app = start("spirals", (1366, 768))
    layout = layout_of(app.bench.scene())
    rects = [widget.rect for widget in controls(app).values() if type(widget) is not Thumbnail]
    assert len(layout.sidebar.collidelistall(rects)) <= 22
    assert len(layout.buttons.collidelistall(rects)) <= 7


@pytest.mark.parametrize("size", SIZES)
def test_every_menu_fits_and_shows_its_keys(start, size):
    app = start("links", size)
    app.click("score-fold")
    for name, button in controls(app).items():
        if isinstance(button, MenuButton):
            app.click(name)
            assert app.screen.rect.contains(app.widget("menu").rect)
            for item in button.items():
                keys = COMMANDS[item.name].keys if item.name in COMMANDS else ()
                assert not keys or app.widget(item.name).aside.endswith(keys[0].split("+")[-1])
            app.press("Esc")


def test_a_key_closes_the_menu_that_shows_it(app):
    app.click("data-menu")
    app.press("S")
    assert "shuffle" not in controls(app)
    assert app.widget("undo").enabled


def test_a_choice_has_a_row_while_it_is_not_at_its_default(app):
    assert "distance-menu" not in controls(app)
    app.click("distance-manhattan")
    assert app.widget("distance-menu").text == "manhattan"
    app.click("distance-menu")
    app.click("distance-euclidean")
    assert "distance-menu" not in controls(app)


@pytest.mark.parametrize("mode", ["quiz", "loop", "reverse"])
def test_a_mode_has_a_button_while_it_is_on(app, mode):
    app.press("End")
    before = places(app)
    app.click(mode)
    assert app.widget("play").rect == before["play"]
    app.click(f"{mode}-off")
    assert f"{mode}-off" not in controls(app)


def test_a_switch_that_is_on_shows_under_the_folded_score(app):
    app.press("M")
    assert app.widget("marks").selected
    app.click("marks")
    assert "marks" not in controls(app)


def test_a_table_opens_with_its_columns_and_its_score(start):
    assert not {"columns-in-use", "test-menu"} & controls(start("moons")).keys()
    app = start(rce_sim.train([(x, x % 2) for x in range(20)], ["oak", "elm"] * 10))
    assert {"columns-in-use", "test-menu"} <= controls(app).keys()
    app.click("score-fold")
    assert "test-menu" not in controls(app)


def test_a_table_too_small_for_new_samples_shows_no_dashes_for_them(start):
    app = start(rce_sim.train([(0, 0), (3, 4)], ["oak", "elm"]))
    app.settle()
    assert "test-menu" not in controls(app)
    assert app.widget("score-fold").summary == ""


def test_the_classes_in_use_are_offered_and_one_more(start):
    app = start("moons")
    assert [name for name in controls(app) if name.startswith("class-")][-1] == "class-2"
    app.click("class-2")
    app.click(app.widget("space").rect.center)
    assert [name for name in controls(app) if name.startswith("class-")][-1] == "class-3"


@pytest.mark.parametrize("size", SIZES)
def test_neither_a_drag_nor_opening_the_score_moves_a_control(start, size):
    app = start("moons", size)
    before = places(app)
    del before["score-fold"]  # it gives part of its row to the figures' heads
    app.drag("alpha", app.widget("alpha").rect.midright)
    app.click("score-fold")
    app.settle()
    assert before.items() <= places(app).items()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("choice", ["distance-manhattan", "newrb", "pnn"])
def test_a_menu_stays_under_the_pointer_after_a_choice_from_it(start, size, choice):
    app = start(rce_sim.train([(0, 0), (3, 4)], ["oak", "elm"]), size)
    before = places(app)
    app.click(choice)
    app.settle()
    for name in ("moons", "add", "algorithm"):
        assert app.widget(name).rect == before[name]


@pytest.mark.parametrize("algorithm", algorithms())
def test_the_sidebar_has_room_for_everything_at_once(start, algorithm):
    app = start(train_quietly("links", algorithm=algorithm, samples=30), (800, 500))
    for parameter in algorithms()[algorithm].parameters:
        if options := getattr(parameter, "options", None):
            app.click(f"{parameter.name}-{options[-1]}")
    app.click("score-fold")
    assert app.widget("marks").rect.bottom < app.widget("compare").rect.top


def test_a_notice_covers_no_samples_of_a_comparison(start):
    app = start("moons", (1024, 600))
    app.press("C")
    app.settle()
    spaces = [app.widget(name).rect for name in ("space", "other-space")]
    assert app.widget("message-0").rect.collidelist(spaces) == -1


def test_the_axes_menus_have_room_for_their_features(start):
    app = start(train_quietly("iris", features=[1, 2, 3, 4]), (1024, 600))
    app.press("N", "X")
    px = layout_of(app.bench.scene()).scale
    for menu in (app.widget("across"), app.widget("up")):
        assert px.font(17).width(menu.text) <= menu.rect.width - px(38)


def test_the_tool_that_is_lit_is_what_a_click_does(app):
    def lit():
        return [tool for tool in ("add", "erase", "test", "inspect") if app.widget(tool).selected]

    app.press("C", "A")
    app.settle()
    app.click("space")
    assert app.bench.view.overlays.probe is not None
    assert lit() == ["test"]
    assert "class-0" not in controls(app)
    app.press("C")
    app.settle()
    assert lit() == ["add"]
    app.press("Q")
    assert lit() == []


@pytest.mark.parametrize("size", SIZES[1:])
def test_a_quiz_leaves_the_samples_where_they_are(start, size):
    app = start("moons", size)
    before = app.widget("space").rect
    app.press("Q")
    assert app.widget("space").rect == before


def test_a_notice_shows_the_file_at_the_end_of_a_long_path(start, choose, tmp_path):
    app = start("intro", (1366, 768))
    folder = tmp_path / "neural-networks" / "second-assignment"
    folder.mkdir(parents=True)
    choose(app, folder / "answer.rce", "save")
    assert app.text("message-0-line").endswith("answer.rce")
