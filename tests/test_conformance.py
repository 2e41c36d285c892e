"""What every algorithm must do. One that is added to `ALGORITHMS` is put through all of it."""

import csv
import io
from dataclasses import replace

import numpy as np
import pygame
import pytest

import rce_sim
from rce_sim.app.ui.menus import Title
from rce_sim.export.pipe import receive, send
from rce_sim.log.parameters import DISTANCE, Number
from rce_sim.rbf.learners.common import BASIS
from rce_sim.rce.own.algorithm import from_function
from rce_sim.render.renderer import Renderer
from rce_sim.study.registry import algorithms
from rce_sim.study.sources import Request, open_source
from rce_sim.view.scene import Scene
from rce_sim.view.story import caption, story_of
from tests.support.own_rules import TEXTBOOK, function_of
from tests.support.pixels import decode, picture
from tests.support.words import animation_at, event_middles, probe_on_sample, targets_of

ALGORITHMS = [*algorithms().values(), from_function(function_of(TEXTBOOK))]

CLASSES, NUMBERS = "intro", "lab"  # small built-in sets
SIZE = (640, 400)


def train(algorithm, source):
    return open_source(source, Request(algorithm=algorithm), pytest.fail)


def cases():
    for algorithm in ALGORITHMS:
        yield pytest.param((algorithm, CLASSES), id=f"{algorithm.name}-classes")
        if not algorithm.needs_classes:
            yield pytest.param((algorithm, NUMBERS), id=f"{algorithm.name}-numbers")
    for name, basis, source in (
        ("newrb", "inverse-quadratic", CLASSES),
        ("newrb", "triangular", NUMBERS),
        ("newrbe", "triangular", CLASSES),
        ("kmeans", "inverse-quadratic", NUMBERS),
    ):
        variant = with_only(algorithms()[name], BASIS, basis)
        yield pytest.param((variant, source), id=f"{name}-{basis}")
    for algorithm in ALGORITHMS:
        for distance in DISTANCE.options[1:] if DISTANCE in algorithm.parameters else ():
            variant = with_only(algorithm, DISTANCE, distance)
            yield pytest.param((variant, CLASSES), id=f"{algorithm.name}-{distance}")


def with_only(algorithm, choice, option):
    """The same algorithm, with this as the choice's only option."""
    only = replace(choice, options=(option,))
    parameters = tuple(only if each is choice else each for each in algorithm.parameters)
    return replace(algorithm, parameters=parameters)


@pytest.fixture(scope="module", params=list(cases()))
def case(request):
    return request.param


@pytest.fixture(scope="module")
def run(case):
    algorithm, source = case
    return train(algorithm, source)


def scene_at(run, share, **changes):
    scene = Scene.of(run)
    return replace(scene, playhead=share * scene.pacing.duration, size=SIZE, **changes)


def test_it_learns_its_samples_and_the_same_each_time(case, run):
    algorithm, source = case
    data = run.data
    answers = run.network.predict(data.measured)
    if data.has_classes:
        assert np.mean(answers == data.classes_of(data.labels)) >= 0.75
    else:
        assert np.mean((answers - data.values[:, 0]) ** 2) < 0.1 * data.values.var()
    assert run.algorithm == algorithm.name
    assert train(algorithm, source) == run


@pytest.mark.parametrize(
    "algorithm", [each for each in ALGORITHMS if each.needs_classes], ids=lambda each: each.name
)
def test_one_that_needs_classes_refuses_numbers(algorithm):
    with pytest.raises(rce_sim.InputError, match="needs classes"):
        train(algorithm, NUMBERS)


def test_a_saved_run_opens_equal_and_looks_the_same(run, tmp_path):
    run.save(tmp_path / "first.rce")
    opened = rce_sim.load(tmp_path / "first.rce")
    opened.save(tmp_path / "second.rce")
    assert opened == run
    assert (tmp_path / "second.rce").read_bytes() == (tmp_path / "first.rce").read_bytes()
    assert np.array_equal(picture(scene_at(opened, 0.5)), picture(scene_at(run, 0.5)))


def test_a_frame_is_the_same_forward_backward_and_in_the_background_recorder(run):
    start = scene_at(run, 0)
    middles = event_middles(start.pacing)
    playheads = [0, *middles[:3], middles[-1], start.pacing.duration]
    scenes = [replace(start, playhead=playhead) for playhead in playheads]
    scenes += [replace(start, playhead=n / 5 * playheads[-1], speed=8) for n in range(1, 5)]
    pipe = io.BytesIO()
    send(pipe, scenes)
    pipe.seek(0)
    copies = receive(pipe)
    assert copies[0].pacing.run.learner is None
    here, there = Renderer(), Renderer()
    forward = [picture(scene, here) for scene in scenes]
    assert not np.array_equal(forward[0], forward[-1])
    for index in reversed(range(len(scenes))):
        assert np.array_equal(picture(copies[index], there), forward[index]), index
    for index in (5, 4, 1):  # a renderer that has seen the future
        assert np.array_equal(picture(scenes[index], here), forward[index]), index


def test_every_event_has_a_caption(run):
    story = story_of(run)
    pacing = Scene.of(run).pacing
    assert len(run.events) > 0
    for playhead in [0, *event_middles(pacing), pacing.duration]:
        for speed in (0, 50):
            shown = caption(pacing, playhead, speed, story.animate(pacing, playhead, speed))
            assert shown.title, playhead
            assert shown.text(run).strip(), playhead


def test_the_probe_gives_the_networks_answer(run):
    data = run.data
    assert probe_on_sample(run, animation_at(run, 0), 0).outputs == ()
    learned = animation_at(run, 1)
    for sample, answer in enumerate(run.network.predict(data.measured).tolist()):
        reading = probe_on_sample(run, learned, sample)
        text = reading.caption.text(run)
        if not data.has_classes:
            assert reading.values == pytest.approx([answer])
            assert data.targets[0] in text
        elif answer is None:  # no class, or several
            assert len(reading.outputs) != 1
        else:
            assert [data.classes[label] for label in reading.outputs] == [answer]
            assert str(answer) in text


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_everything_that_can_be_pointed_at_has_a_card(run, share):
    animation = animation_at(run, share)
    for target in targets_of(run, animation):
        card = story_of(run).card(animation, target)
        assert card.title, target
        assert card.rows, target
        assert all(name and value for name, value in card.rows), target


def test_every_neuron_has_a_biography_that_starts_with_its_creation(run):
    story = story_of(run)
    for neuron in range(len(run.network)):
        life = story.life_of(neuron)
        assert run.events.kind_at(life[0]).name == "create"
        assert all(story.episode(neuron, event).cause for event in life)


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda each: each.name)
def test_a_video_ends_on_the_still_of_the_learned_network(algorithm, tmp_path):
    run = train(algorithm, NUMBERS if algorithm.name in ("newrb", "grnn") else CLASSES)
    rce_sim.record(run, tmp_path / "end.png", size=SIZE, at="end")
    rce_sim.record(run, tmp_path / "run.mp4", size=SIZE, fps=3, duration=1)
    still = pygame.surfarray.array3d(pygame.image.load(tmp_path / "end.png")).swapaxes(0, 1)
    frames = decode(tmp_path / "run.mp4")
    assert len(frames) == 3
    assert np.abs(frames[-1] - still).mean() < 2
    assert np.abs(frames[-1] - still).mean() < np.abs(frames[0] - still).mean()


def test_the_commands_sum_it_up_and_predict_as_its_network_does(run, cli):
    run.save("run.rce")
    assert f"{len(run.network)} hidden neuron" in cli("train", "run.rce", "--test", "none")[1]
    np.savetxt("points.csv", run.data.measured, delimiter=",")
    _names, *rows = csv.reader(cli("predict", "run.rce", "points.csv")[1].splitlines())
    printed = [row[len(run.data.features)] for row in rows]
    expected = run.network.predict(run.data.measured).tolist()
    if run.data.has_classes:
        assert printed == [name or "" for name in expected]
    else:
        assert [float(text) for text in printed] == pytest.approx(expected, rel=1e-5)


def test_the_sidebar_offers_its_own_parameters(case, run, start):
    algorithm, _ = case
    app = start(run)
    tips = {widget.name: widget.tip for widget in app.application.widgets()}
    in_use = [each for each in algorithm.parameters if each.name not in algorithm.idle(run.data)]
    numbers = [each for each in in_use if isinstance(each, Number)]
    every_name = {p.name for each in ALGORITHMS for p in each.parameters if isinstance(p, Number)}
    shown = {name: tips[f"{name}-label"] for name in every_name if f"{name}-label" in tips}
    assert shown == {parameter.name: parameter.help for parameter in numbers}
    choices = [each for each in in_use if each not in numbers]
    items = app.widget("choices-menu").items() if "choices-menu" in tips else []
    offered = [item.name for item in items if not isinstance(item, Title)]
    assert offered == [f"{each.name}-{option}" for each in choices for option in each.options]
    assert tips["algorithm"] == algorithm.help
