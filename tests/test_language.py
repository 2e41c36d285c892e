"""All words on screen are translated, and nothing else changes with the language."""

import re
from dataclasses import replace

import numpy as np
import pygame
import pytest

import rce_sim
from rce_sim.catalogs import find_language
from rce_sim.export.background import write_in_background
from rce_sim.language import set_language
from rce_sim.lesson.exercise import exercise_of
from rce_sim.lesson.handout import solution_sheet, task_sheet
from rce_sim.study.registry import algorithms
from rce_sim.view.film import Film, Shot
from rce_sim.view.scene import Scene
from rce_sim.view.story import caption, story_of
from tests.support.lettering import english_in
from tests.support.pixels import picture
from tests.support.words import animation_at, event_middles, probe_on_sample, svg_texts, targets_of


def cases():
    """A built-in set and the options to train on it with."""
    for name, algorithm in algorithms().items():
        yield pytest.param(("intro", {"algorithm": name}), id=f"{name}-classes")
        if not algorithm.needs_classes:
            yield pytest.param(("lab", {"algorithm": name}), id=f"{name}-numbers")
    yield pytest.param(("intro", {"overlap": "none"}), id="no-overlap")
    yield pytest.param(("lab", {"select": "max-error", "goal": 1e-9}), id="missed-goal")


@pytest.fixture(params=list(cases()))
def run(request):
    source, options = request.param
    return rce_sim.train(source, **options)


def speak_ukrainian():
    """Its letters are Cyrillic, so that any English that is left shows."""
    set_language(find_language("uk"))


def test_captions_are_translated(run):
    speak_ukrainian()
    story = story_of(run)
    pacing = Scene.of(run).pacing
    texts = [story.about()]
    for playhead in [*np.linspace(0, pacing.duration, 60).tolist(), *event_middles(pacing)]:
        for speed in (0, 50):
            shown = caption(pacing, playhead, speed, story.animate(pacing, playhead, speed))
            texts += [shown.title, shown.text(run), shown.counter]
    assert english_in(texts) == set()


def test_cards_and_scores_are_translated(run):
    speak_ukrainian()
    story = story_of(run)
    texts = []
    for share in (0, 0.3, 1):
        animation = animation_at(run, share)
        for target in targets_of(run, animation):
            card = story.card(animation, target)
            texts.append(card.title)
            for name, value in card.rows:
                texts += [name, value]
    for neuron in range(len(run.network)):
        for event in story.life_of(neuron):
            episode = story.episode(neuron, event)
            texts += [episode.cause, episode.change]
    for row in story.score_rows().values():
        texts += [row.title, row.meaning]
    assert english_in(texts) == set()


def test_the_worked_solution_is_translated(run):
    speak_ukrainian()
    assert english_in(run.family.report(run).steps()) == set()


def test_figures_and_exercises_are_translated(tmp_path):
    speak_ukrainian()
    run, exercise = rce_sim.train("intro"), exercise_of(1)
    figure = rce_sim.record(run, tmp_path / "figure.svg", at=14, marks=True, language="uk")
    assert english_in(svg_texts(figure)) == set()
    sheets = task_sheet(exercise) + solution_sheet(exercise)
    prose = re.sub(r"\(\S+\.svg\)|    rce-sim .*", "", sheets)
    assert english_in(prose.splitlines()) == set()


def test_probes_are_translated(run):
    speak_ukrainian()
    texts = []
    for share in (0, 0.3, 1):
        animation = animation_at(run, share)
        for sample in range(len(run.data)):
            shown = probe_on_sample(run, animation, sample).caption
            texts += [shown.title, shown.text(run)]
    assert english_in(texts) == set()


def test_a_translation_changes_the_picture_and_not_the_run(run):
    def frame():
        scene = Scene.of(run)
        return picture(replace(scene, playhead=scene.pacing.duration / 2, size=(800, 500)))

    english = frame()
    speak_ukrainian()
    changed = np.mean(frame() != english)
    assert 0 < changed < 0.25
    assert rce_sim.train(run.data.name, algorithm=run.algorithm, **run.parameters) == run


def test_only_our_own_class_names_are_translated():
    set_language(find_language("cs"))
    own = rce_sim.train([[0], [1], [2]], ["Red", "Green", "Blue"])
    assert sorted(own.data.shown_names) == ["Blue", "Green", "Red"]
    assert rce_sim.train("intro").data.shown_names == ["Modrá", "Oranžová", "Zelená"]


def test_json_csv_and_run_files_are_the_same_in_every_language(cli, tmp_path):
    (tmp_path / "rule.py").write_text("def learn(net):\n    net.create(1, 2)\n", "utf-8")

    def written(code):
        def run(*arguments):
            return cli(*arguments, "--language", code)[1]

        run("train", "intro", "--steps", "-o", f"{code}.rce")
        run("train", "intro", "--steps", "--algorithm", "rule.py", "-o", f"{code}-own.rce")
        files = [tmp_path / f"{code}.rce", tmp_path / f"{code}-own.rce"]
        printed = (
            run("train", "lab", "--json"),
            run("sweep", "intro", "--alpha", "0.3,0.5", "--json"),
        )
        return [file.read_bytes() for file in files], printed

    assert written("uk") == written("en")
    cli("exercise", "--seed", 11, "-o", ".", "--language", "uk")
    assert (tmp_path / "samples.csv").read_text("utf-8").startswith("x,y,class\n4,6,A\n")


def test_subtitles_and_the_page_are_translated(cli, tmp_path):
    options = ["--size", "480x270", "--duration", 1, "--fps", 5, "--language", "uk"]
    assert cli("record", "intro", "-o", "a.mp4", "--subtitles", "a.vtt", *options)[0] == 0
    assert english_in((tmp_path / "a.vtt").read_text("utf-8").splitlines()) == {"WEBVTT"}
    assert cli("record", "intro", "-o", "a.html", *options)[0] == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert '<html lang="uk">' in page
    assert "Крок уперед" in page


def test_a_background_recording_keeps_the_language(tmp_path):
    scene = replace(Scene.of(rce_sim.train("intro")), size=(640, 360))
    english = picture(scene)
    speak_ukrainian()
    write_in_background(tmp_path / "a.png", Film([Shot.hold(1, scene)]), lambda *_: None)
    written = pygame.surfarray.array3d(pygame.image.load(tmp_path / "a.png"))
    written = written.swapaxes(0, 1) @ (1 << 16, 1 << 8, 1)
    assert np.array_equal(written, picture(scene))
    assert not np.array_equal(written, english)


def test_the_process_of_an_own_rule_keeps_the_language(cli, tmp_path):
    (tmp_path / "rule.py").write_text("radius = 2\n", "utf-8")
    speak_ukrainian()
    with pytest.raises(rce_sim.InputError, match="потребує функції"):
        rce_sim.train("intro", algorithm="rule.py")
