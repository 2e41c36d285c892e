import io
import random
import re
from dataclasses import replace
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import av
import numpy as np
import pytest

import rce_sim
from rce_sim.app.commands import BY_KEY
from rce_sim.lesson.tour_file import read_tour
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.renderer import Renderer

TOUR = read_tour(None, pytest.fail)


@pytest.fixture
def hall(start):
    app = start("intro", (800, 500))
    app.bench.start_tour(TOUR, running=True)
    return app


def words(app):
    return app.bench.scene().heading.text


def test_the_built_in_tour_lasts_a_few_minutes_and_types_no_number_in():
    assert 270 < TOUR.film.seconds < 330
    source = (files("rce_sim.assets") / "data" / "tour.toml").read_text("utf-8")
    assert not re.search(r'^(text|title) = ".*\d', source, re.M)
    assert max(len(chapter.scene.pacing.run.data) for chapter in TOUR.chapters) >= 2000


def scene_saying(words):
    """The built-in tour's scene at the end of the action of the step that has these words."""
    scenes = (TOUR.film.scene_at(passage.arrived) for passage in TOUR.passages)
    return next(scene for scene in scenes if words in scene.heading.text)


@pytest.mark.parametrize(
    ("words", "titles"),
    [
        ("It gets a circle", ["Create"]),
        ("is connected", ["Connect"]),
        ("lands inside", ["Hit"]),
        ("called a hit", ["Hit"]),
        ("so the circle backs off", ["Shrink"]),
        ("has swallowed", ["Shrink"]),
        ("it is identified", ["Identified"]),
        ("it is ambiguous", ["Ambiguous"]),
        ("it is unknown", ["Unknown"]),
        ("leaves gaps", ["Unknown", "Identified"]),
        ("leaves overlaps", ["Identified", "Ambiguous"]),
        ("keeps other classes out", ["Shrink"]),
        ("does not know", ["Unknown", "Probe"]),
    ],
)
def test_what_the_tour_says_is_what_the_runs_do(words, titles):
    sides = reversed(scene_saying(words).sides())
    assert [caption_of(Context.of(side)).title for side in sides] == titles


def test_the_tours_over_fitted_network_is_much_worse_on_new_samples():
    scores = scene_saying("over-fitting").scores
    assert scores.training.score.accuracy == 1
    assert scores.new.score.accuracy < 0.85


def test_the_tour_opens_on_the_galaxy_learning():
    before, after = (Context.of(TOUR.film.scene_at(time)) for time in (0.5, 1))
    assert after.run.data.name == "galaxy"
    assert 0 < len(before.animation.radii) < len(after.animation.radii)


def test_the_tour_stands_still_for_at_most_a_fifth_and_never_for_long():
    times = np.arange(0, TOUR.film.seconds, 0.1)
    scenes = (TOUR.film.scene_at(time) for time in times)
    moments = [(s.playhead, s.camera, s.overlays.probe, s.veil) for s in scenes]
    stills = [0.1 * (len(list(run)) - 1) for _, run in groupby(moments)]
    assert sum(stills) <= TOUR.film.seconds / 5
    assert max(stills) <= 4


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("words", ["It gets a circle", "circle backs off", "has swallowed"])
def test_a_close_up_is_two_fifths_of_the_frames_height(words, size):
    scene = replace(scene_saying(words), size=size)
    now = Context.of(scene).animation
    radius = max(now.radii[now.focus.neuron], now.focus.ghost_radius)
    assert 2 * radius * view_of(scene).scale >= 0.4 * size[1]


def test_each_of_the_tours_texts_is_one_line_of_44_pixels():
    for passage in TOUR.passages:
        scene = TOUR.film.scene_at(passage.ready)
        room = max(layout_of(side).caption.width for side in scene.sides())
        assert Font("bold", 44).width(scene.heading.text) <= room, scene.heading.text


def test_the_tour_runs_through_every_chapter_by_itself_and_loops(hall):
    seen = []
    for _ in range(int(TOUR.film.seconds / 4) + 2):
        hall.wait(4)
        seen.append(hall.bench.scene().heading.chapter)
    assert sorted(set(seen)) == list(range(len(TOUR.chapters)))
    assert seen[-1] == 0
    assert not hall.bench.document.history.can_undo


def test_a_clicker_walks_through_every_step_in_few_clicks_and_f5_hands_back(hall):
    scenes = [TOUR.film.scene_at(passage.ready) for passage in TOUR.passages]
    expected = list(dict.fromkeys(scene.heading.text for scene in scenes))
    seen = [words(hall)]
    while seen[-1] != expected[-1]:
        hall.press("PageDown")
        hall.application.update(0.05)
        seen.append(words(hall))
    assert list(dict.fromkeys(seen)) == expected
    assert len(seen) < 3 * len(expected)
    hall.press("PageUp", "PageUp", "PageDown")
    hall.wait(5)
    assert 0 < hall.transport.playhead < hall.transport.pacing.duration
    hall.wait(10)
    assert (words(hall), hall.transport.at_end, hall.bench.playing) == (expected[-2], True, False)
    hall.press("F5")
    hall.wait(2)
    assert words(hall) == expected[-1]
    assert hall.bench.playing
    assert hall.bench.window.fullscreen


def test_the_presenter_can_skip_probe_and_resume(hall):
    hall.press("↓", "End")
    hall.wait(2)
    hall.click(hall.pixel(2, 4.2))
    hall.wait(9)
    assert (Context.of(hall.bench.scene()).reading.outputs, hall.bench.playing) == ((0,), False)
    assert words(hall) == ""  # the probe's caption is there instead
    assert len(hall.bench.run.data) == 12
    hall.press("Space")
    hall.wait(4)
    assert hall.bench.scene().heading.chapter == 2


@pytest.mark.parametrize(("key", "waking"), [("B", "PageDown"), (".", "Enter")])
def test_a_blank_screen_is_black_and_stops_time(hall, key, waking):
    hall.wait(14)
    before = hall.picture()
    hall.press(key)
    hall.wait(30)
    assert not hall.picture().any()
    assert not hall.bench.playing
    hall.press(waking)
    assert np.array_equal(hall.picture(), before)
    assert hall.bench.playing


def test_present_shows_a_clean_picture_whose_controls_hide_when_idle(app):
    app.press("End")
    app.click("present")
    app.frame()
    assert (app.bench.window.fullscreen, app.application.pointer_shown) == (True, True)
    with_controls = app.picture()
    app.wait(3)
    assert not app.application.pointer_shown
    with av.open(io.BytesIO(app.bench.run._repr_png_())) as still:
        recorded = next(still.decode(video=0)).to_ndarray(format="bgra").view(np.uint32)[..., 0]
    assert np.array_equal(app.picture(), recorded & 0xFFFFFF)
    assert not np.array_equal(app.picture(), with_controls)
    app.press("Esc")
    assert (app.widget("present").text, app.bench.window.fullscreen) == ("Present", False)


def test_no_key_or_click_breaks_a_tour(hall):
    dice = random.Random(1)
    keys = sorted(BY_KEY.keys() - {"F12", "Ctrl+R", "Ctrl+L"}) * 3
    for key in dice.sample(keys, len(keys)):
        hall.press(key)
        if dice.random() < 0.6:
            hall.drag(
                *[(dice.uniform(0, 800), dice.uniform(0, 500)) for _ in range(2)],
                button=dice.randint(1, 3),
            )
        hall.frame(dice.choice([0.016, 0.25]))
        if hall.bench.lecture.waiting:
            hall.bench.lecture.toggle_workbench()
        scene = hall.bench.scene()
        assert scene.pacing is TOUR.chapters[scene.heading.chapter].scene.pacing


def test_the_documented_tour_is_recorded_with_its_real_numbers(cli):
    text = (Path(__file__).parents[2] / "docs" / "tours.md").read_text("utf-8")
    Path("talk").mkdir()
    Path("talk/mine.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1], "utf-8-sig")
    Path("talk/trees.csv").write_text("w,h,kind\n0,0,oak\n1,0,birch\n0,3,oak\n")
    options = ("--size", "320x240", "--fps", 10, "--duration", 6, "--subtitles", "t.vtt")
    assert cli("demo", "talk/mine.toml", "-o", "t.mp4", *options)[0] == 0
    with av.open("t.mp4") as video:
        assert video.streams.video[0].frames == 60
    assert "3 trees make 3 neurons" in Path("t.vtt").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[[chapter]\n", "not valid TOML.*line 1"),
        ("chapter = []", "needs from 1 to 100"),
        ('[[chapter]]\ntitel = "a"', "chapter 1: there is no key titel"),
        ("[[chapter]]\nparameters = { alpha = 2 }", "chapter 1: alpha must be"),
        ('[[chapter]]\nsource = "gone.csv"', "Cannot read .*gone.csv"),
        ('[[chapter]]\ntext = "{nerons}"', "step 1: there is no figure {nerons}"),
        ("[[chapter]]\n[[chapter.step]]\nto = 999", "no place 999"),
        ("[[chapter]]\nprobes = [[1]]", "step 2: a probe must list 2 numbers"),
        ("[[chapter]]\nprobes = [1, 2]", "probes must be a list of points"),
        ('[[chapter]]\nspeed = "fast"', "speed must be a number"),
        ("[[chapter]]\nspeed = nan", "speed must be from"),
        ("[[chapter]]\n[[chapter.step]]\nseconds = nan", "seconds must be from"),
        ("[[chapter]]\n[[chapter.step]]\nseconds = 2\nspeed = 2", "either seconds or speed"),
        ('[[chapter]]\nsource = "intro"\nfrom = "sample 13"', '"sample 1" to "sample 12"'),
        ('[[chapter]]\nnames = ["A", "B"]', "names is for a chapter with versus"),
    ],
)
def test_a_faulty_tour_names_the_place_and_the_fault(tmp_path, content, message):
    (tmp_path / "t.toml").write_text(content)
    with pytest.raises(rce_sim.InputError, match=message):
        read_tour(tmp_path / "t.toml", print)


def test_a_far_probe_is_in_view_and_its_text_is_not_read_twice(tmp_path):
    (tmp_path / "t.toml").write_text(f'[[chapter]]\ntext = "{"word " * 50}"\nprobes = [[0, 40]]')
    tour = read_tour(tmp_path / "t.toml", print)
    scene = tour.film.scene_at(tour.passages[-1].ready)
    assert 0 < view_of(scene).to_pixels(np.array([scene.overlays.probe]))[0, 1] < scene.size[1] / 2
    assert tour.film.seconds - tour.passages[-1].begins < 5


def test_leaving_out_captions_keeps_a_chapters_own_panes(cli):
    Path("own.toml").write_text('[[chapter]]\nsource = "intro"\npanes = ["space"]')
    Path("all.toml").write_text('[[chapter]]\nsource = "intro"')
    options = ("--size", "640x360", "--fps", 2, "--duration", 2, "--no-captions")
    assert cli("demo", "own.toml", "-o", "own.gif", *options)[0] == 0
    assert cli("demo", "all.toml", "-o", "all.gif", "--panes", "space", *options)[0] == 0
    assert Path("own.gif").read_bytes() == Path("all.gif").read_bytes()


def test_a_chart_that_is_asked_for_when_recording_has_its_scores(cli):
    chapter = '[[chapter]]\nsource = "moons"\ntext = "Look."\npanes = [{}]'
    Path("own.toml").write_text(chapter.format('"score"'))
    Path("other.toml").write_text(chapter.format('"space"'))
    assert cli("demo", "own.toml", "-o", "own.png", "--size", "640x360")[0] == 0
    assert (
        cli("demo", "other.toml", "-o", "other.png", "--size", "640x360", "--panes", "score")[0]
        == 0
    )
    assert Path("own-01.png").read_bytes() == Path("other-01.png").read_bytes()


def test_any_tour_file_gives_our_error_or_a_tour_that_draws(tmp_path):
    chapter = "title source algorithm parameters features target target_kind standardize shuffle"
    chapter += " versus from text speed probes panes view slice turn radius spread goal names"
    step = "text to speed seconds probe neuron marks numbers look quiz"
    values = [
        *("0", "1", "-1", "2", "0.5", "1e300", "nan", "inf", "true", "[]", "[1]", "[1, 2]", "{}"),
        *('""', '"end"', '"x"', '"kmeans"', '"class"', '"spread=2"', '"{mse}"', "1979-05-27"),
        *("[[1, 2]]", "[[]]", '["space"]', '["error"]', "[1, 2, 3]", "[{}]", "{ goal = [1] }"),
    ]
    dice, opened, renderer = random.Random(0), 0, Renderer()
    for _ in range(120):
        lines = ["[[chapter]]", f'source = "{dice.choice(["intro", "lab", "links"])}"']
        for keys, heading in ((chapter, []), (step, ["[[chapter.step]]"])):
            lines += heading
            lines += [
                f"{k} = {dice.choice(values)}"
                for k in dice.sample(keys.split(), dice.randint(0, 1))
            ]
        (tmp_path / "t.toml").write_text("\n".join(lines))
        try:
            film = read_tour(tmp_path / "t.toml", lambda _notice: None).film
        except rce_sim.InputError:
            continue
        opened += 1
        renderer.draw(replace(film.scene_at(0.9 * film.seconds), size=(640, 400)))
    assert 0 < opened < 120


def test_a_turning_chapter_turns_while_it_waits_for_the_clicker(hall):
    turning = [bool(chapter.scene.turn) for chapter in TOUR.chapters].index(True)
    hall.press(*["↓"] * turning, "PageDown", "PageDown")
    planes = []
    for action in (lambda: None, lambda: None, lambda: hall.press("Z"), lambda: None):
        action()
        hall.wait(1)
        planes.append(hall.bench.view.camera.plane)
    assert planes[0] != planes[1] == planes[2] == planes[3]


def test_a_tour_of_over_an_hour_is_not_recorded(cli, app):
    chapter = '[[chapter]]\ntitle = "Slow"\nsource = "spirals"\ntext = "Wait."\nspeed = 0.05\n'
    Path("long.toml").write_text(chapter * 3)
    status, _, err = cli("demo", "long.toml", "-o", "long.mp4")
    assert (status, Path("long.mp4").exists()) == (2, False)
    assert "at most an hour" in err
    assert cli("demo", "long.toml", "-o", "short.gif", "--duration", 0.2)[0] == 0

    app.bench.start_tour(read_tour(Path("long.toml"), pytest.fail), running=False)
    app.press("Ctrl+R")
    assert "at most an hour" in app.text("message")


@pytest.mark.parametrize(
    ("keys", "is_scored"),
    [
        ('text = "{samples} samples, {new.correct} right"', False),
        ("", True),  # the last caption tells the score
        ('[[chapter.step]]\ntext = "A"\n[[chapter.step]]\ntext = ""', True),
        ('text = "A"\n[[chapter.step]]\nnew = true', True),
        ('text = "A"\ntest = 0.3', True),
        ('text = "A"\nversus = "alpha=0.9"', True),
    ],
)
def test_a_chapter_is_scored_only_if_it_shows_its_scores(tmp_path, keys, is_scored):
    path = tmp_path / "tour.toml"
    path.write_text(f'[[chapter]]\nsource = "moons"\npanes = ["space"]\n{keys}', "utf-8")
    (chapter,) = read_tour(path, pytest.fail).chapters
    assert (chapter.scene.scores is not None) == is_scored
    assert "{" not in chapter.steps[0].text
