import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import rce_sim
from rce_sim.errors import InputError
from rce_sim.export.subtitles import write_subtitles
from rce_sim.lesson.questions import choice_at, questions_from, why_no_quiz
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.layout import layout_of
from rce_sim.render.renderer import Renderer
from rce_sim.view.captions import Caption
from rce_sim.view.cards import Target
from rce_sim.view.quiz import Quiz
from rce_sim.view.scene import Scene
from tests.support.own_rules import GROWS_AND_MOVES, STOPS_AT_A_HIT, function_of

pytestmark = pytest.mark.filterwarnings("ignore:Samples? .* share")

RULES = {
    "neuron-compare": {"radius": 3},
    "no-overlap": {"radius": 3, "overlap": "none"},
    "diamonds": {"radius": 3, "distance": "manhattan"},
    "input-compare": {"algorithm": "input-compare"},
    "dda": {"algorithm": "dda"},
    "own": {"algorithm": function_of(STOPS_AT_A_HIT)},
}


def on_a_grid(seed, **options):
    """Whole numbers make many ties, and some samples share a point."""
    dice = np.random.default_rng(seed)
    points, labels = dice.integers(0, 8, (18, 2)), dice.choice(["a", "b", "c"], 18)
    return rce_sim.train(points, labels, standardize=False, **options)


def text_of(words, run):
    return Caption("", words).text(run)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rule", RULES)
def test_what_is_right_is_what_happens_and_every_comparison_holds(rule, seed):
    run = on_a_grid(seed, **RULES[rule])
    pacing = Scene.of(run).pacing
    questions = list(questions_from(pacing, 0))
    assert [question.turn for question in questions] == list(range(run.passes * 18))
    for question in questions:
        before = pacing.moment(question.asked_at).events
        events = run.events[before : pacing.moment(question.answered_at).events]
        assert {event.sample for event in events} <= {question.sample}
        assert next(questions_from(pacing, question.asked_at)) == question
        shrunk = {event.neuron for event in events if event.kind == "shrink"}
        hit, create, shrink = question.choices
        assert create.is_right == any(event.kind == "create" for event in events)
        assert hit.is_right != create.is_right
        assert shrink.is_right == bool(shrunk)

        choices = list(question.choices)
        for follow_up in filter(None, (choice.follow_up for choice in question.choices)):
            assert {choice.is_right for choice in follow_up.choices} >= {True}
            neurons = range(len(run.network_at(before)))
            clicked = [choice_at(pacing, follow_up, Target("neuron", n)) for n in neurons]
            choices += [*follow_up.choices, *filter(None, clicked)]
            if follow_up is shrink.follow_up:
                assert [choice.is_right for choice in clicked] == [n in shrunk for n in neurons]
            for place, choice in enumerate(follow_up.choices):
                assert choice.target.number == place or choice.target.number > 2
        for choice in choices:
            check_figures(run, before, question.sample, choice)


def check_figures(run, count, sample, choice):
    found = re.search(
        r"d = (\S+) ([<≤>≥]) r = (?:just under )?(\S+)", text_of(choice.explanation, run)
    )
    if found:
        network, neuron = run.network_at(count), choice.target.number
        offsets = network.centers[neuron] - run.data.measured[sample]
        d, r = float(found[1]), float(found[3].replace("∞", "inf"))
        assert d == pytest.approx(np.linalg.norm(offsets, run.metric.power), abs=0.01)
        assert r == pytest.approx(network.radii[neuron], abs=0.01)
        assert d <= r if found[2] in "<≤" else d >= r


def test_input_compare_asks_for_the_nearest_sample_of_another_class_and_takes_a_tie():
    points = [[0, 0], [1, 0], [0, 3], [3, 0], [4, 4]]
    run = rce_sim.train(points, list("aabcb"), algorithm="input-compare", standardize=False)
    pacing = Scene.of(run).pacing
    follow_up = next(questions_from(pacing, 0)).choices[1].follow_up
    answers = [choice_at(pacing, follow_up, Target("sample", n)) for n in range(1, 5)]
    assert [answer.is_right for answer in answers] == [False, True, True, False]
    assert "d = 5.66" in text_of(answers[-1].explanation, run)


def test_a_radius_just_under_the_distance_does_not_read_as_equal_to_it():
    run = rce_sim.train([[0, 0], [2, 0]], ["a", "b"], radius=3, alpha=1, standardize=False)
    *_, last = questions_from(Scene.of(run).pacing, 0)
    shrink = last.choices[2]
    assert text_of(shrink.explanation, run).endswith("d = 2.00 > r = just under 2.00")


def test_runs_without_questions_say_why():
    plain = rce_sim.train("intro")
    assert why_no_quiz(Scene.of(plain)) == ""
    assert "compared" in why_no_quiz(Scene.of(plain, versus=plain))
    assert "another way" in why_no_quiz(Scene.of(rce_sim.train("lab")))
    moving = rce_sim.train("intro", algorithm=function_of(GROWS_AND_MOVES))
    assert "moves" in why_no_quiz(Scene.of(moving))


@pytest.mark.parametrize("pane", ["network", "caption", "rule"])
def test_two_runs_with_the_same_past_look_the_same_whatever_their_futures(pane):
    dice = np.random.default_rng(0)
    points = dice.uniform(0, 10, (120, 2))
    labels = dice.choice(["a", "b"], 120)
    tidy = np.append(labels[:70], np.where(points[70:, 0] > 5, "a", "b"))
    tidy[70] = labels[70]
    pictures = []
    for each in (labels, tidy):
        scene = Scene.of(rce_sim.train(points, each, radius=0.7, standardize=False))
        question = next(islice(questions_from(scene.pacing, 0), 70, None))
        scene = replace(scene, size=(800, 450), playhead=question.asked_at, quiz=Quiz(question))
        assert len(scene.pacing.run.network_at(scene.pacing.moment(scene.playhead).events)) > 40
        renderer, rect = Renderer(), getattr(layout_of(scene), pane)
        renderer.draw(scene)
        pictures.append(renderer.frame.pixels[rect.top : rect.bottom, rect.left : rect.right])
    assert np.array_equal(pictures[0] & 0xFFFFFF, pictures[1] & 0xFFFFFF)


def tour_of(folder, steps, source="intro"):
    path = folder / "tour.toml"
    path.write_text(f'[[chapter]]\nsource = "{source}"\n[[chapter.step]]\n{steps}', "utf-8")
    return read_tour(path, pytest.fail)


def test_a_tour_asks_its_questions_and_counts_down_to_each_answer(tmp_path):
    tour = tour_of(tmp_path, 'text = "Watch."\nto = 9\nquiz = 2\n[[chapter.step]]\nquiz = true')
    questions = [step.question for step in tour.chapters[0].steps[1:]]
    assert [question.sample for question in questions] == [7, 8, 9]
    for question, passage in zip(questions, tour.passages[1:], strict=True):
        thinking = tour.film.scene_at(passage.ready + 3.5 / 2)
        assert thinking.playhead == question.asked_at
        assert thinking.quiz.countdown == pytest.approx(0.5, abs=0.01)
        assert not thinking.quiz.is_revealed
        done = tour.film.scene_at(passage.arrived)
        assert (done.playhead, done.quiz.is_revealed) == (question.answered_at, True)

    scenes = map(tour.film.scene_at, np.arange(0, tour.film.seconds, 0.5).tolist())
    write_subtitles(tmp_path / "tour.vtt", scenes, 2)
    subtitles = (tmp_path / "tour.vtt").read_text("utf-8")
    assert "Sample 8 is Orange" in subtitles
    assert "inside Green neuron 3: d = 2.00 ≤ r = 2.00" in subtitles


@pytest.mark.parametrize(
    ("steps", "source", "message"),
    [
        ("quiz = true", "lab", "step 1: there can be no quiz"),
        ("quiz = -1", "intro", "from 1 to 100"),
        ('quiz = "yes"', "intro", "quiz must be"),
        ('to = "end"\nquiz = true', "intro", "only 0 more"),
    ],
)
def test_a_quiz_that_cannot_be_asked_is_refused(tmp_path, steps, source, message):
    with pytest.raises(InputError, match=message):
        tour_of(tmp_path, steps, source)


def test_subtitles_have_the_captions_wherever_a_tour_has_no_words(tmp_path):
    tour = tour_of(tmp_path, 'to = 2\n[[chapter]]\ntitle = "The end"')
    scenes = map(tour.film.scene_at, np.arange(0, tour.film.seconds, 0.5).tolist())
    write_subtitles(tmp_path / "tour.vtt", scenes, 2)
    subtitles = (tmp_path / "tour.vtt").read_text("utf-8")
    assert "neuron 1" in subtitles
    assert subtitles.endswith("\nThe end\n")
