import random

import pygame
import pytest

from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.layout import layout_of
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.panes.timeline import Track
from rce_sim.view.cards import Target
from tests.support.pixels import painted, picture

TOUR = """
[[chapter]]
source = "intro"
[[chapter.step]]
text = "Before"
to = 9
speed = 8
quiz = 2
[[chapter.step]]
text = "After"
"""


@pytest.fixture
def app(start):
    """At sample 8, which shrinks neuron 3 and creates neuron 5."""
    app = start("intro")
    app.transport.jump(app.transport.pacing.after_events(9))
    app.click("quiz")
    return app


@pytest.fixture
def hall(start, tmp_path):
    (tmp_path / "tour.toml").write_text(TOUR, "utf-8")
    app = start("intro", (800, 500))
    app.bench.start_tour(read_tour(tmp_path / "tour.toml", pytest.fail), running=True)
    while not quiz(app):
        app.application.update(0.1)
    return app


def quiz(app):
    return app.bench.scene().quiz


def said(app):
    caption = caption_of(Context.of(app.bench.scene()))
    return f"{caption.title}: {caption.text(app.bench.run)}"


@pytest.mark.parametrize("keys", [["2"], ["3", "3"], ["←", "←", "→"]])
def test_every_true_answer_counts_and_plays(app, keys):
    assert said(app) == "What happens next?: Sample 8 is Orange"
    app.press(*keys)
    app.wait(5)
    assert said(app).startswith("Right: ")
    assert quiz(app).tally == (1, 1)
    assert app.moment.events == 12
    app.press("→")
    assert said(app).endswith("Sample 9 is Orange")


def test_a_wrong_answer_is_explained_and_only_the_first_is_counted(app):
    app.press("1")
    assert said(app) == "Wrong: No Orange neuron reaches it, not even neuron 2: d = 4.04 > r = 2.00"
    app.press("←", "2")
    assert said(app).startswith("Right")
    assert quiz(app).tally == (0, 1)
    app.press("Esc")
    assert quiz(app) is None
    assert "0 of 1 right" in app.bench.messages.visible(False)[-1].text


def test_a_clicker_can_reveal_without_an_answer(app):
    app.press("←", "←", "←", "←", "→")
    assert said(app).startswith("Shrink: ")
    assert quiz(app).tally == (0, 0)


def test_the_mouse_alone_answers_and_edits_nothing(app):
    run = app.bench.run
    app.click(app.pixel(6, 8))
    app.click("answer-3")
    app.click(app.pixel(0.5, -0.5))  # neuron 4, which is not among the choices
    assert said(app).startswith("Not that one: It does not lie inside Blue neuron 4: d = 7.68")

    app.click("quiz-back")
    app.click("answer-3")
    app.frame()
    pane, scene = app.widget("network").rect, app.bench.scene()
    places = [
        (x, y) for x in range(pane.left, pane.right, 9) for y in range(pane.top, pane.bottom, 9)
    ]
    third = Target("neuron", 2)
    app.click(next(at for at in places if app.bench.painter.target_at(scene, at) == third))
    assert said(app).startswith("Right: ")
    app.click("quiz-forward")
    app.settle()
    assert quiz(app).question.sample == 8
    assert app.bench.run is run


def test_nothing_gives_the_future_away(app):
    scene = app.bench.scene()
    layout = layout_of(scene)
    assert not layout.chart
    assert quiz(app).targets == ()
    assert app.widget("space").hovered(app.pixel(7.8, 3.4)) != Target("sample", 7)
    assert caption_of(Context.of(scene)).counter == "Pass 1 · sample 8 of 12"
    line = layout.timeline
    left = line.left + round(Track.of(scene).column(scene.playhead)) + 12
    future = app.picture()[line.top : line.bottom, left : line.right - 12]
    assert (future == future[:, :1]).all()


def test_it_asks_wherever_the_playhead_is_put_and_ends_with_the_run(app):
    app.press("Shift+→")
    app.frame()
    assert quiz(app).question.turn == 12
    for _ in range(2 * 12 * (app.bench.run.passes - 1)):
        assert quiz(app)
        app.press("Space")
    assert quiz(app) is None
    assert app.transport.at_end
    app.press("Q")
    assert quiz(app).question.turn == 0
    app.press("S")
    app.settle()
    assert quiz(app) is None


def test_a_run_without_questions_says_why(start):
    app = start("lab")
    app.press("Q")
    assert quiz(app) is None
    assert "RCE rule or dda" in app.bench.messages.visible(False)[-1].text


def test_a_tour_answers_by_itself_if_nobody_does(hall):
    assert quiz(hall).countdown is not None
    hall.wait(4)
    assert quiz(hall).is_revealed
    assert hall.bench.playing


@pytest.mark.parametrize("key", ["→", "←", "3"])
def test_a_tour_waits_once_it_is_touched(hall, key):
    hall.press(key)
    hall.wait(10)
    assert (quiz(hall).is_revealed, quiz(hall).countdown) == (False, None)
    assert hall.moment.events == 9


def test_a_clicker_goes_through_a_tours_quiz_and_back(hall):
    hall.press("←", "←", "→")
    hall.wait(5)
    assert said(hall).startswith("Right: ")
    hall.press("→")
    assert (quiz(hall).question.sample, quiz(hall).tally) == (8, (1, 1))
    hall.press("→", "→")
    assert quiz(hall) is None
    assert hall.bench.scene().heading.text == "After"
    hall.press("←")
    assert (quiz(hall).question.sample, quiz(hall).is_revealed) == (8, True)
    hall.press("←", "←")
    assert hall.bench.scene().heading.text == "Before"


def test_space_hands_an_answered_question_back_to_the_tour(hall):
    hall.press("2")
    hall.wait(5)
    hall.press("Space")
    hall.wait(4)
    assert (quiz(hall).question.sample, quiz(hall).tally) == (8, (1, 1))


@pytest.mark.parametrize(("source", "stage"), [("spirals", True), ("links", False)])
def test_caches_change_no_pixel_of_a_quiz(start, source, stage):
    dice, app = random.Random(0), start(source, (640, 400))
    app.bench.window.presenting = stage
    app.transport.jump(app.transport.pacing.duration / 4)
    app.press("Q")
    for _ in range(30):
        app.press(dice.choice(["1", "2", "3", "←", "→", "→"]))
        app.frame(dice.choice([0, 0.2]))
        scene = app.bench.scene()
        assert (painted(app.bench.painter, scene) == picture(scene)).all()


def test_an_answer_stays_once_it_has_played_between_two_ticks(app):
    app.press("1")
    for _ in range(1000):
        app.application.update(0.007)
    assert (quiz(app).question.sample, quiz(app).is_revealed) == (7, True)


def test_the_first_answer_is_given_on_a_czech_keyboard_too(app):
    """There, the key of the 1 types a plus sign."""
    app.send(pygame.KEYDOWN, key=pygame.K_PLUS, scancode=pygame.KSCAN_1, mod=0, unicode="+")
    assert (quiz(app).tally.answered, app.transport.speed) == (1, 1)


def test_a_quiz_goes_on_under_new_names(app):
    app.press("1")
    app.wait(8)
    app.press("→")
    before = quiz(app)
    app.press("F2")
    for name in ("Oak", "Birch", "Elm"):
        app.send(pygame.TEXTINPUT, text=name)
        app.press("Tab")
    app.press("Enter")
    app.settle()
    assert (quiz(app).question.turn, quiz(app).tally) == (before.question.turn, before.tally)
    assert before.tally.answered == 1


@pytest.mark.parametrize("keys", [[], ["Y"]], ids=["on screen", "waiting"])
def test_a_tours_tally_outlives_a_change_of_language(hall, keys):
    hall.press("1")
    hall.wait(8)
    before = quiz(hall)
    hall.press(*keys)
    hall.bench.choose_language("cs")
    hall.press(*keys)
    hall.wait(1)
    assert (quiz(hall).tally, quiz(hall).is_revealed) == (before.tally, True)
    assert before.tally.answered == 1
    assert quiz(hall).asking.choices[0].label != before.asking.choices[0].label
