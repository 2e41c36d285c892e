import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pandas as pd
import pygame
import pytest

import rce_sim
from rce_sim.render.layout import layout_of, view_of
from rce_sim.render.pane import Context
from rce_sim.render.renderer import Renderer
from rce_sim.render.space.axes import Axes
from rce_sim.render.theme import THEMES
from rce_sim.view.scene import Chrome, Scene

PAY = "age,income,kind\n" + "".join(
    f"{20 + n},{30_000 + 7919 * n % 40_000},{'young' if n < 20 else 'old'}\n" for n in range(40)
)


def cloud(features, seed=0, samples=60):
    random = np.random.RandomState(seed)
    points = random.normal(0, 1, (samples, features)) * np.linspace(2, 0.3, features)
    return points, np.where(points[:, 0] + points[:, -1] > 0, "a", "b")


def drop(app, path):
    app.send(pygame.DROPFILE, file=str(path))
    app.settle()


@pytest.mark.parametrize(("features", "view"), [(3, None), (3, [1, 3]), (5, None), (5, [4, 2])])
def test_in_a_slice_what_looks_inside_is_inside(features, view):
    run = rce_sim.train(*cloud(features), radius=2)
    scene = Scene.of(run).seen(view, True)
    scene, renderer = (
        replace(
            scene, playhead=scene.pacing.duration, panes=frozenset(["space"]), chrome=Chrome.BUTTONS
        ),
        Renderer(),
    )
    renderer.draw(scene)
    plane, space, looking = scene.camera.plane, layout_of(scene).space, view_of(scene)
    pixels = np.random.RandomState(1).randint((300, 150), (1600, 950), (3000, 2))
    points = [
        plane.moved_to(np.array(plane.through), np.array(looking.to_place(x + 0.5, y + 0.5)))
        for x, y in pixels
    ]
    fires = run.network.status(points) != "unknown"
    drawn = renderer.frame.pixels[pixels[:, 1] + space.top, pixels[:, 0] + space.left] & 0xFFFFFF
    blank = drawn == THEMES["dark"].panel
    assert fires.sum() > 100
    assert not (fires & blank).any()
    assert (~fires & ~blank).mean() < 0.05  # the grid, samples and outlines


def test_more_than_three_features_open_on_their_principal_plane():
    run = rce_sim.train("iris", features=[1, 2, 3, 4])
    context = Context.of(Scene.of(run))
    assert Axes.of(context, view_of(context.scene)).names == ("PC 1 (92%)", "PC 2 (5%)")
    spreads = context.scene.camera.plane.project(run.data.points).std(axis=0, ddof=1)
    assert spreads**2 == pytest.approx([4.228, 0.2427], rel=1e-3)  # Fisher's iris, as published


def test_a_turn_between_views_is_smooth_and_keeps_circles_true(start):
    app = start(rce_sim.train("iris", features=[1, 2, 3, 4]))
    for clicks, wanted in ((("across", "across-2"), (2, 1)), (("up", "up-2"), (1, 2))):
        for name in clicks:
            app.click(name)
        axes = []
        for _ in range(60):
            app.application.update(1 / 60)
            axes.append([app.bench.view.camera.plane.across, app.bench.view.camera.plane.up])
        axes = np.array(axes)
        assert np.allclose(axes @ axes.transpose(0, 2, 1), np.eye(2))
        assert np.abs(np.diff(axes, axis=0)).max() < 0.25
        assert app.bench.view.camera.plane.features == wanted


def test_dragging_turns_three_features_and_edits_nothing(start):
    app = start("links")
    before, (x, y) = app.bench.view.camera.plane, app.widget("space").rect.center
    nearest = np.array(before.pivot) + before.depth(app.bench.run.data)
    app.drag((x, y), (x + 50, y + 30))
    assert not app.bench.document.history.can_undo
    right, up = app.bench.view.camera.plane.project(nearest[None])[0]
    assert right > 0.1 > -0.1 > up  # what faces the viewer follows the hand
    assert app.bench.view.camera.plane.across[2] == 0  # z stays upright


def test_probes_and_new_samples_lie_on_the_slice_as_it_moves(start):
    app = start(rce_sim.train("iris", features=[1, 2, 3, 4], standardize=True))
    app.press("End", "X", "P")
    app.click(app.pixel(0.5, 0.5))
    scaling, first = app.bench.run.data.scaling, app.bench.view.overlays.probe
    app.press("Ctrl+↑", "Ctrl+↑")
    plane, probe = app.bench.view.camera.plane, np.array([app.bench.view.overlays.probe])
    assert app.bench.view.overlays.probe != first
    assert plane.gaps(scaling.apply(probe)) < 0.02
    app.press("A")
    app.click(app.pixel(-1, 2))
    app.settle()
    assert len(app.bench.run.data) == 151
    assert plane.gaps(app.bench.run.data.points[-1:]) < 0.02


def test_a_recording_turns_at_the_speed_asked_for(cli):
    options = (
        "--size",
        "320x240",
        "--duration",
        "10",
        "--fps",
        "2",
        "--panes",
        "space",
        "--no-captions",
    )
    for turn, moves in (("0", False), ("20", True)):
        assert cli("record", "links", "-o", "a.mp4", "--force", "--turn", turn, *options)[0] == 0
        with av.open("a.mp4") as video:
            *_, before, last = (
                f.to_ndarray(format="gray").astype(int) for f in video.decode(video=0)
            )
        assert (np.abs(last - before).mean() > 0.5) == moves  # both are of the finished run
    assert "more than two features" in cli("record", "moons", "-o", "b.mp4", "--turn", "5")[2]


def test_standardizing_is_the_default_for_uneven_scales_stored_and_applied_to_predictions(cli):
    Path("pay.csv").write_text(PAY)
    _, out, err = cli("train", "pay.csv")
    assert "standardized, since income varies about 1,000 times as much as age" in err
    assert ("standardized" in out, "--no-standardize undoes it" in err) == (True, True)
    _, out, err = cli("train", "pay.csv", "--radius", "500")
    assert ("standardized" in out, "(--standardize)" in err) == (False, True)
    _, out, err = cli("train", "pay.csv", "--no-standardize")
    assert ("standardized" in out, err) == (False, "")
    status, out, err = cli("train", "pay.csv", "--standardize", "-o", "pay.rce")
    assert (status, "standardized" in out, "varies" in out + err) == (0, True, False)
    run, frame = rce_sim.load("pay.rce"), pd.read_csv("pay.csv")
    scaled = (frame.iloc[:, :2] - frame.iloc[:, :2].mean()) / frame.iloc[:, :2].std(ddof=0)
    by_hand = rce_sim.train(scaled, frame["kind"])
    assert run.network.radii == pytest.approx(by_hand.network.radii)
    assert json.loads(cli("train", "pay.rce", "--json")[1])["neurons"][0]["center"] == [20, 30_000]
    rows = list(csv.DictReader(io.StringIO(cli("predict", "pay.rce", "pay.csv")[1])))
    assert [row["prediction"] for row in rows] == frame["kind"].tolist()
    assert not json.loads(cli("train", "pay.rce", "--no-standardize", "--json")[1]).get(
        "standardize"
    )


def test_the_window_standardizes_uneven_scales_and_keeps_the_users_units(app, tmp_path):
    (tmp_path / "pay.csv").write_text(PAY)
    drop(app, tmp_path / "pay.csv")
    assert app.bench.run.data.scaling
    app.click("message-0-as-read")
    app.settle()
    assert not app.bench.run.data.scaling
    app.press("Ctrl+Z")
    app.settle()
    context = Context.of(app.bench.scene())
    axes = Axes.of(context, view_of(context.scene))
    row = next(tick.pixel for tick in axes.rows if tick.label == "60000")
    column = next(tick.pixel for tick in axes.columns if tick.label == "40")
    app.press("P")
    app.click((column + context.layout.space.left, row + context.layout.space.top))
    assert app.bench.view.overlays.probe == pytest.approx((40, 60_000), rel=0.01)


def test_features_and_target_can_be_picked_at_any_time(app, tmp_path):
    (tmp_path / "t.csv").write_text(
        "a,b,c,kind\n" + "".join(f"{n},{n * n / 9},{n % 4}.5,k{n % 2}\n" for n in range(9))
    )
    drop(app, tmp_path / "t.csv")
    assert app.widget("columns-in-use").text == "a, b, c → kind"
    for clicks, roles in ((["feature-2"], "a, b → kind"), (["target-1", "feature-2"], "a, c → b")):
        app.click("columns")
        app.settle()
        for name in (*clicks, "picker-apply"):
            app.click(name)
        app.settle()
        assert app.widget("columns-in-use").text == roles
    assert app.bench.run.algorithm == "newrb"
    app.press("Ctrl+Z")
    app.settle()
    assert app.bench.run.data.targets == ("kind",)


@pytest.mark.filterwarnings("ignore:Left out column Id")
def test_a_data_frame_is_read_and_asked_by_its_column_names():
    frame = pd.DataFrame(
        {"Id": range(4), "label": [3, 3, 7, 7], "w": [0, 1, 5, 6.5], "h": [1, 2, 1, 2.5]}
    )
    for run in (
        rce_sim.train(frame),
        rce_sim.train(frame.to_dict("records")),
        rce_sim.train(frame.drop(columns="label"), frame["label"]),
    ):
        assert run.data.features == ("w", "h")
        assert run.network.predict(frame[["h", "label", "w"]]).tolist() == [3, 3, 7, 7]
    with pytest.raises(rce_sim.InputError, match="one column each named w and h"):
        run.network.predict(frame[["w", "Id"]])


def test_a_slice_turns_about_the_probe(start):
    app = start("links")
    app.press("End", "X", "P")
    app.click(app.pixel(2, 1))
    app.press("N")
    app.wait(2)
    assert app.bench.view.camera.plane.gaps(np.array([app.bench.view.overlays.probe])) < 1e-9


def test_a_table_whose_guessed_columns_fail_opens_the_picker(app, tmp_path):
    rows = "".join(f"{3 * n},{n % 2},k{n % 150}\n" for n in range(450))
    (tmp_path / "t.csv").write_text(f"size,won,team\n{rows}")
    drop(app, tmp_path / "t.csv")
    assert not app.widget("picker-apply").enabled
    app.click("target-1")
    app.click("picker-apply")
    app.settle()
    assert app.widget("columns-in-use").text == "size → won"


def test_one_question_follows_another_and_the_picker_remembers_the_answers(app, tmp_path):
    (tmp_path / "t.csv").write_text("sex;price;won\nf;1.200;0\nm;950;1\nf;1.350;1\n")
    app.send(pygame.DROPFILE, file=str(tmp_path / "t.csv"))
    for answer in ("answer-1200", "answer-won", "columns"):
        app.settle()
        app.click(answer)
    app.settle()
    assert app.bench.run.data.measured.ravel().tolist() == [1200, 950, 1350]
    assert app.text("column-") == "sex price won"


def test_the_picker_keeps_settings_and_never_calls_edits_saved(start):
    app = start(rce_sim.train("links", radius=1.7, shuffle=3))
    before = app.bench.run
    for clicks in ([], ["feature-2"], ["feature-2"]):
        app.press("Ctrl+K")
        app.settle()
        for name in (*clicks, "picker-apply"):
            app.click(name)
        app.settle()
        if not clicks:
            assert app.bench.run is before
            app.bench.document.edit(app.bench.document.current.without_samples([0]))
        assert "unsaved" in app.bench.document.title


def test_the_picker_works_on_the_samples_on_screen_and_keeps_counts(start):
    run = rce_sim.train("links", algorithm="kmeans", clusters=3)
    app = start(replace(run, data=run.data.subset(np.r_[0:120, 0:5])))  # still named "links"
    for click in ("standardize", "feature-2"):
        app.press("Ctrl+K")
        app.settle()
        app.click(click)
        app.click("picker-apply")
        app.settle()
        assert len(app.bench.run.data) == 125
        assert click != "standardize" or app.bench.run.parameters == {
            "clusters": 3,
            "basis": "gaussian",
        }


def test_a_click_moves_the_slice_onto_a_sample_unless_others_are_on_their_way(start):
    app = start("links")
    app.press("X", "I")
    sample = app.bench.run.data.points[:1]
    place = app.pixel(*app.bench.view.camera.plane.project(sample)[0])
    app.click(place)
    assert app.bench.view.camera.plane.gaps(sample) == pytest.approx(0, abs=1e-9)
    app.down(place)
    app.bench.document.choose_set("galaxy")
    app.up(place)
    app.settle()
    assert app.bench.run.data.name == "galaxy"
