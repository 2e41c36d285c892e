"""Adding, moving and erasing samples with the mouse."""

import numpy as np
import pygame
import pytest

import rce_sim
from rce_sim.render.layout import layout_of, view_of
from tests.support.editing import first_sample, samples


@pytest.fixture
def blank(app):
    app.click("clear")
    app.settle()
    return app


def test_a_click_adds_a_sample_of_the_chosen_class(blank):
    for label in range(8):
        blank.click(f"class-{label}")
        blank.click(blank.pixel(label + 1, 3))
    names = ["Blue", "Orange", "Green", "Pink", "Yellow", "Purple", "Red", "Gray"]
    assert samples(blank) == [(x, 3, name) for x, name in enumerate(names, 1)]


def test_an_empty_canvas_says_what_to_do(blank):
    pane = blank.widget("space").rect
    middle = blank.picture()[
        pane.centery - 40 : pane.centery + 40, pane.left + 80 : pane.right - 80
    ]
    assert (middle == 0xE8ECF2).sum() > 300


def test_a_drag_sprays_and_is_undone_as_one(blank):
    blank.drag(*[blank.pixel(x, 3) for x in np.linspace(1, 9, 30)])
    sprayed = np.array([sample[:2] for sample in samples(blank)])
    assert len(sprayed) > 15
    assert 0 < np.abs(sprayed[:, 1] - 3).max() < 2
    blank.click("undo")
    assert samples(blank) == []
    blank.click("redo")
    assert len(samples(blank)) == len(sprayed)


def test_a_dragged_sample_moves_and_keeps_its_turn(app):
    before = samples(app)
    app.drag(app.pixel(9, 5), app.pixel(8, 6), app.pixel(7, 7))
    assert samples(app) == [*before[:4], (7, 7, "Green"), *before[5:]]


def test_samples_are_erased_with_the_tool_or_the_right_button(app):
    before = samples(app)
    app.click(app.pixel(2, 4), button=3)
    assert samples(app) == before[1:]
    app.click("erase")
    app.drag(app.pixel(0, 1.25), app.pixel(2, 0.25))
    assert samples(app) == [sample for sample in before[1:] if sample[0] > 2]


def test_drawing_moves_neither_camera_nor_radius(app):
    view = view_of(app.bench.scene())
    for step in (
        lambda: app.click("clear"),
        lambda: app.click(app.pixel(1, 1)),
        lambda: app.click(app.pixel(1.4, 1)),
    ):
        step()
        app.settle()
        assert (view_of(app.bench.scene()), app.bench.run.parameters["radius"]) == (view, 2)


def test_a_new_class_joins_a_users_data_without_recoloring_it(start):
    app = start("iris")
    looks = [app.widget(f"class-{label}").class_look for label in range(4)]
    app.click("class-3")
    app.click(app.pixel(2.5, 2))
    assert samples(app)[-1] == (2.5, 2, "Pink")
    assert [app.widget(f"class-{label}").class_look for label in range(4)] == looks


def test_every_one_of_many_classes_can_be_chosen(start):
    app = start(rce_sim.train([(n, n % 4) for n in range(20)], range(20), target_kind="class"))
    app.click("more-classes")
    app.click("more-classes")
    app.click("class-19")
    app.click(app.pixel(5, 6))
    assert samples(app)[-1][2] == 19


def test_adding_to_more_than_two_features_is_refused_with_a_reason(start):
    app = start(rce_sim.train("iris", features=[1, 2, 3, 4]))
    app.click(app.pixel(0, 1.2))
    assert len(samples(app)) == 150
    assert "these samples have 4" in app.text("message")


def test_shuffle_reorders_and_numbers_the_samples(app):
    before = samples(app)
    app.click("shuffle")
    assert samples(app) != before
    assert sorted(samples(app)) == sorted(before)
    app.wait(5)
    numbered = app.picture()
    app.press("Esc")
    assert (app.picture() != numbered).sum() > 12 * 20


def test_clear_leaves_other_units_behind(start):
    app = start(rce_sim.train([[14.421, 50.087], [14.4216, 50.0875]], [0, 1], alpha=0.9))
    app.click("clear")
    app.settle()
    app.click(app.pixel(3, -2))
    assert samples(app) == [(3, -2, "Blue")]
    assert app.bench.run.parameters == {
        "radius": 2,
        "alpha": 0.9,
        "overlap": "allow",
        "distance": "euclidean",
    }


def test_with_the_tools_hidden_a_click_probes_and_edits_nothing(app):
    app.press("End", "Tab")
    app.frame()
    app.click(app.pixel(6, 6))
    assert (len(samples(app)), app.bench.view.overlays.probe) == (
        12,
        pytest.approx((6, 6), abs=0.03),
    )


def test_shift_snaps_a_click_to_whole_numbers(app):
    app.click("clear")
    app.settle()
    app.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0, scancode=pygame.KSCAN_LSHIFT, unicode="")
    app.click(app.pixel(2.8, -1.3))
    assert samples(app)[-1][:2] == (3, -1)


@pytest.mark.parametrize("source", ["intro", "wave", "surface"])
def test_a_click_on_the_header_or_its_legend_edits_nothing(start, source):
    app = start(source)
    space, header = app.widget("space").rect, layout_of(app.bench.scene()).scale.header
    for x in range(space.left + 5, space.right, 25):
        for button in (1, 3):
            app.click((x, space.top + header / 2), button=button)
    assert not app.bench.document.history.can_undo


def test_a_click_on_the_frame_times_adds_no_sample(app):
    app.press("F3")
    app.frame()
    app.click("stats")
    assert not app.bench.document.history.can_undo


def test_neither_a_spray_nor_a_drag_hides_a_sample_under_the_header_or_a_button(app):
    space, header = app.widget("space").rect, layout_of(app.bench.scene()).scale.header
    fit, legend = app.widget("fit").rect, (space.right - 60, space.top + 5)
    app.drag(app.pixel(6, 0), fit.topleft, fit.bottomright, fit.bottomleft, fit.topright)
    app.drag(app.pixel(0, 6.2), space.topleft, legend)
    app.drag(first_sample(app), legend)
    app.settle()
    pixels = np.array([app.pixel(x, y) for x, y in app.bench.run.data.points])
    assert len(pixels) > 20
    assert pixels[:, 1].min() >= space.top + header - 1
    assert not any(fit.inflate(-2, -2).collidepoint(x, y) for x, y in pixels)
