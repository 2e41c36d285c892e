import re
from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.canvas import Board
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.renderer import Renderer
from rce_sim.render.theme import THEMES
from rce_sim.study.scoring import scored, scores_of
from rce_sim.view.scene import Chrome, Overlays, Scene
from tests.benchmarks.workloads import two_moons
from tests.support.pixels import picture
from tests.support.samples import train_quietly

import pygame  # isort: skip  (after rce_sim, which quiets its greeting)

# Two neurons of radius 3, and a test sample for each kind of answer.
RIGHT, WRONG, AMBIGUOUS, UNKNOWN = (-1.5, 1), (5.5, -1), (1.8, 0), (1, 4)
TREES = [[0, 0], [4, 0]], ["oak", "birch"]
TEST = [RIGHT, WRONG, AMBIGUOUS, UNKNOWN], ["oak", "oak", "birch", "oak"]
PAIR = rce_sim.train(*TREES, radius=3, test=TEST)
RED, WHITE = THEMES["dark"].hue("red"), THEMES["dark"].text


def learned(start, run, *keys):
    app = start(run, (1920, 1080))
    app.settle()
    app.press("End", *keys)
    return app


def card_at(app, place):
    app.move(app.pixel(*place))
    app.frame(0)
    card = app.application._compositor._shown["card"][0]
    return card.title, dict(card.facts)


def mark_beside(app, place):
    x, y = map(int, app.pixel(*place))
    patch = app.picture()[y - 22 : y, x : x + 22]
    return {RED: "cross", WHITE: "question"}.get(next(iter({RED, WHITE} & {*patch.flat}), None))


def written(scene, monkeypatch):
    texts, write = [], Board.text

    def recording(board, text, *arguments, **options):
        texts.append(text)
        return write(board, text, *arguments, **options)

    monkeypatch.setattr(Board, "text", recording)
    Renderer().draw(scene)
    return texts


def test_the_marks_follow_the_playhead(start):
    app = learned(start, PAIR)
    assert [mark_beside(app, place) for place in TEST[0]] == [None, "cross", "question", "question"]
    app.transport.jump(app.transport.pacing.after_events(2))  # only the oak's neuron
    assert [mark_beside(app, place) for place in TEST[0]] == [None, "question", "cross", "question"]
    app.click("new-samples")
    assert [mark_beside(app, place) for place in TEST[0]] == [None] * 4


@pytest.mark.parametrize(
    ("place", "reasons"),
    [
        (RIGHT, {"Classified": "correct", "Neuron 1 fires": "oak, d = 1.80 ≤ r = 3.00"}),
        (WRONG, {"Classified": "wrong, as birch", "Neuron 2 fires": "birch, d = 1.80 ≤ r = 3.00"}),
        (
            AMBIGUOUS,
            {
                "Classified": "ambiguous",
                "Neuron 1 fires": "oak, d = 1.80 ≤ r = 3.00",
                "Neuron 2 fires": "birch, d = 2.20 ≤ r = 3.00",
                "Best guess": "oak (wrong), d / r = 0.60",
            },
        ),
        (
            UNKNOWN,
            {
                "Classified": "unknown",
                "Nearest miss, n1": "oak, d = 4.12 > r = 3.00",
                "Best guess": "oak (right), d / r = 1.37",
            },
        ),
    ],
)
def test_a_card_says_why(start, place, reasons):
    title, facts = card_at(learned(start, PAIR), place)
    assert title == f"New sample {TEST[0].index(place) + 1}"
    assert {name: facts[name] for name in facts.keys() - {"Class", "Point"}} == reasons


def test_an_rbf_card_has_the_outputs_once_there_are_any(start):
    run = rce_sim.train(*TREES, "newrbe", spread=3, test=TEST)
    app = learned(start, run)
    _, facts = card_at(app, WRONG)
    outputs = dict(zip(run.data.classes, run.network.outputs([WRONG])[0], strict=True))
    assert facts["Classified"] == "wrong, as birch"
    assert float(facts["Output for birch"]) == pytest.approx(outputs["birch"], abs=0.01)
    app.press("Home")
    assert card_at(app, WRONG)[1]["Answer"] == "none yet"
    app.move("timeline")
    assert mark_beside(app, WRONG) is None


def test_a_graph_shows_predicted_against_actual(start):
    run = rce_sim.train([[0], [1], [2], [3]], [0.5, 1.5, 0.5, 1.5], "newrbe", test=([[1.5]], [2.5]))
    _, facts = card_at(learned(start, run), (1.5, 2.5))
    assert facts["Actual"] == "2.500"
    assert float(facts["Predicted"]) == pytest.approx(run.network.predict([[1.5]])[0], abs=1e-3)


def test_the_tools_go_through_new_samples(start):
    app = learned(start, PAIR)
    app.click(app.pixel(*RIGHT), button=3)
    assert not app.bench.document.history.can_undo
    app.click(app.pixel(*RIGHT))
    app.settle()
    assert len(app.bench.run.data) == 3
    assert app.bench.run.data.test == PAIR.data.test


def test_cross_validation_tells_of_the_fold_that_left_a_sample_out(start, monkeypatch):
    run = train_quietly(*two_moons(40, seed=3, noise=0.35))
    app = learned(start, run, "H")
    assert "When left out of training:" in written(app.bench.scene(), monkeypatch)
    missed = 0
    for fold, trial in enumerate(scores_of(run).new.trials, 1):
        is_right = trial.run.network.answers(trial.samples.measured) == trial.samples.labels
        for point, right in zip(trial.samples.measured, is_right, strict=True):
            title, facts = card_at(app, point)
            number = (run.data.measured == point).all(axis=1).argmax() + 1
            assert title == f"Sample {number}, when left out"
            assert facts["Tried on"].startswith(f"fold {fold}")
            assert (facts["Classified"] == "correct") == right
            missed += not right
    assert missed > 3


def test_choosing_test_samples_turns_them_on_and_an_edit_leaves_the_switch_alone(start):
    app = start("iris")
    app.click("score-fold")
    assert not app.widget("new-samples").selected
    app.click("test-menu")
    app.click("test-share")
    app.settle()
    assert app.widget("new-samples").selected
    app.press("H", "S")
    app.settle()
    assert not app.widget("new-samples").selected


def test_without_new_samples_the_switch_says_why(start):
    app = start(rce_sim.train("moons", test="none"))
    app.settle()
    app.press("H")
    app.click("score-fold")
    switch = app.widget("new-samples")
    assert (switch.enabled, switch.tip) == (False, "No test was asked for.")
    assert not app.bench.view.overlays.new_samples


def test_separate_samples_do_not_wait_for_the_scores():
    scene = Scene.of(rce_sim.train("moons"))
    scene = replace(scene, playhead=scene.pacing.duration, overlays=Overlays(new_samples=True))
    space = layout_of(scene).space
    area = np.s_[space.top : space.bottom, space.left : space.right]
    assert np.array_equal(picture(scene)[area], picture(scored(scene))[area])


def test_a_large_set_is_thinned_fairly_and_the_legend_says_so(monkeypatch):
    points, _ = two_moons(8000, seed=1)
    scene = scored(Scene.of(rce_sim.train(*TREES, test=(points, ["oak", "birch"] * 4000))))
    assert "2,000 of 8,000 new" in written(scene, monkeypatch)
    assert scene.scores.new.followed.samples.labels.mean() == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("spirals", {}),
        ("spirals", {"algorithm": "pnn"}),
        ("links", {}),
        ("wave", {}),
        ("surface", {"test": 0.3}),
        ("iris", {"features": [1, 2, 3, 4], "standardize": True}),
        ("iris", {"features": [3], "test": 0.3}),
    ],
)
def test_a_frame_is_the_same_however_it_is_reached(source, options):
    plain = replace(scored(Scene.of(train_quietly(source, **options))), size=(800, 450))
    scene = replace(plain, overlays=Overlays(new_samples=True, best_guess=True))
    random, renderer = np.random.RandomState(0), Renderer()
    for share in [*random.rand(6), 1]:
        playhead, speed = share * scene.pacing.duration, random.choice([0, 1, 30])
        moment = replace(scene, playhead=playhead, speed=speed)
        assert np.array_equal(picture(moment, renderer), picture(moment))
    assert not np.array_equal(picture(moment), picture(replace(moment, overlays=Overlays())))


@pytest.mark.parametrize(("features", "zoom"), [([3, 4], 1), ([1, 2], 30), ([1, 2, 3, 4], 1)])
def test_the_shade_is_the_best_guess_at_each_place(features, zoom):
    run = train_quietly("iris", features=features, standardize=True)
    scene = Scene.of(run).seen(None, sliced=True if len(features) > 2 else None)
    camera = scene.camera.zoomed(zoom, (0.5, -0.3), scene.camera)
    scene = replace(scene, playhead=scene.pacing.duration, camera=camera, theme="light")
    scene = replace(scene, chrome=Chrome.BUTTONS)
    plain, shaded = picture(scene), picture(replace(scene, overlays=Overlays(best_guess=True)))
    space, view, plane = layout_of(scene).space, view_of(scene), camera.plane
    pixels = np.random.RandomState(0).randint((60, 160), space.size, (3000, 2))
    x, y = (pixels + space.topleft).T
    anchor = np.array(plane.through or (0, 0))
    points = [plane.moved_to(anchor, np.array(view.to_place(*at))) for at in pixels + 0.5]
    guesses = run.network.answers_to(run.data.scaling.undo(np.array(points))).guesses

    def channels(colors):
        return np.array(colors, np.int64)[:, None] >> (16, 8, 0) & 255

    # The class whose color the pixel has moved toward.
    before, moved = channels(plain[y, x]), channels(shaded[y, x]) - channels(plain[y, x])
    toward = channels(THEMES["light"].hues[:3])[:, None] - before
    seen = np.abs(0.08 * toward - moved).sum(axis=2).argmin(axis=0)
    assert len(set(guesses)) > 1
    assert (seen == guesses)[moved.any(axis=1)].mean() > 0.985
    assert moved.any(axis=1).mean() > 0.9


def test_the_shade_survives_a_thousand_neurons_that_nearly_tie():
    points = np.random.RandomState(0).rand(1000, 2)
    scene = Scene.of(rce_sim.train(points, points[:, 0] > 0.5, radius=1e-4))
    camera = scene.camera.zoomed(1 / 30, (0.5, 0.5), scene.camera)
    overlays = Overlays(best_guess=True)
    frame = picture(
        replace(scene, playhead=scene.pacing.duration, camera=camera, overlays=overlays)
    )
    space = layout_of(scene).space
    left, right = frame[space.centery + 7, [space.left + 207, space.right - 207]].tolist()
    assert left & 255 > right & 255  # blue
    assert left >> 16 < right >> 16  # orange


def test_a_projection_cannot_be_shaded_and_a_slice_can(start):
    app = learned(start, train_quietly("links"))
    app.click("score-fold")
    app.move((0, 0))
    before = app.picture()
    app.click("guess")
    app.move((0, 0))
    assert np.array_equal(app.picture(), before)
    assert "projection" in app.widget("guess").tip
    app.press("X", "G")
    assert app.widget("guess").selected


@pytest.mark.parametrize(
    ("probe", "words"),
    [
        ((2.1, 0), "oak or birch. Best guess: birch (neuron 2, d/r = 0.63). Nearest sample: oak"),
        ((1, 4), "No output fires. Best guess: oak (neuron 1, d/r = 1.37). Nearest sample: oak"),
    ],
)
def test_a_probe_without_an_answer_gets_the_best_guess_and_the_yardstick(probe, words):
    run = rce_sim.train([[0, 0], [4, 0], [0.7, 0]], ["oak", "birch", "oak"], radius=3)
    scene = Scene.of(run)
    scene = replace(scene, playhead=scene.pacing.duration, overlays=Overlays(probe=probe))
    assert caption_of(Context.of(scene)).text(run) == words


def test_a_tour_step_has_both_switches(tmp_path):
    path = tmp_path / "tour.toml"
    steps = "[[chapter.step]]\nguess = true\n[[chapter.step]]\nnew = false\n"
    path.write_text(f'[[chapter]]\nsource = "moons"\ntest = 0.3\n{steps}')
    first, second = read_tour(path, print).chapters[0].steps
    assert first.overlays == Overlays(new_samples=True, best_guess=True)
    assert second.overlays == Overlays()
    path.write_text(f'[[chapter]]\nsource = "links"\n{steps}')
    with pytest.raises(rce_sim.InputError, match=re.escape("step 1: the best guess cannot be")):
        read_tour(path, print)


def test_a_recording_shows_the_test_samples_that_were_chosen(cli):
    PAIR.save("pair.rce")
    assert cli("record", "pair.rce", "-o", "pair.png")[0] == 0
    red = pygame.surfarray.array3d(pygame.image.load("pair.png")) @ (1 << 16, 1 << 8, 1) == RED
    assert red[:, 150:].any()  # below the legend
