import random

import numpy as np
import pygame
import pytest

from rce_sim.app.commands import BY_KEY
from rce_sim.app.document import dialogs
from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.widgets import Button
from rce_sim.export import background
from rce_sim.render.layout import layout_of
from rce_sim.render.theme import THEMES
from tests.support.pixels import painted, picture


class _UnansweredDialog:
    answered = False

    def __init__(self, *_):
        pass

    def close(self):
        pass


@pytest.mark.parametrize(("seed", "source"), [(0, "spirals"), (1, "wave"), (2, "links")])
def test_a_storm_of_input_raises_nothing_and_is_all_undone(
    start, seed, source, monkeypatch, tmp_path
):
    monkeypatch.setattr(dialogs, "FileDialog", _UnansweredDialog)
    monkeypatch.setattr(background, "write_in_background", lambda *_: None)
    dice, app = random.Random(seed), start(source, (800, 500))
    first = app.bench.run
    (tmp_path / "one.csv").write_text("1,a\n2,b\n")
    (tmp_path / "three.csv").write_text("".join(f"{n},{n % 3},{n % 5},c{n}\n" for n in range(12)))
    (tmp_path / "four.csv").write_text(
        "".join(f"{n},{n % 3},{n % 5},{n * n},{n / 7}\n" for n in range(12))
    )
    names = ["one.csv", "three.csv", "four.csv", "no"]

    def place():
        widgets = app.application.widgets()
        panes = [w for w in widgets if w.name in ("space", "other-space", "timeline", "network")]
        rect = dice.choice(panes if panes and dice.random() < 0.55 else widgets).rect
        return dice.uniform(rect.left - 3, rect.right + 3), dice.uniform(
            rect.top - 3, rect.bottom + 3
        )

    def button():
        return dice.choice([1, 1, 1, 1, 2, 3])

    actions = {
        lambda: app.click(place(), button=button()): 30,
        lambda: app.drag(place(), place(), place(), button=button()): 8,
        lambda: app.down(place(), button()): 2,
        lambda: app.up(place(), button()): 5,
        lambda: app.move(place()): 10,
        lambda: app.wheel(place(), dice.choice([-60, -3, -0.3, 1, 4, 60])): 6,
        lambda: app.press(dice.choice(sorted(BY_KEY))): 25,
        lambda: app.type(dice.choice(["0,3\r", "1e99\r", "1e-300\r", "-", "0\r", "\b", "\r"])): 6,
        lambda: app.resize((dice.randint(300, 1100), dice.randint(300, 700))): 1,
        lambda: app.send(pygame.DROPFILE, file=str(tmp_path / dice.choice(names))): 1,
    }
    for count in range(1000):
        if count % 250 == 0:
            app.trace_curves(points=10)
        dice.choices(list(actions), list(actions.values()))[0]()
        if count % 40 == 0:  # or it would spend most of its time away from the sidebar
            app.bench.window.presenting, app.bench.window.showing_sidebar = False, True
        if dice.random() < 0.4:
            app.frame(dice.choice([0.016, 0.25]))
        if count % 200 == 0:
            scene = app.bench.scene()
            assert (painted(app.bench.painter, scene) == picture(scene)).all()

    app.settle()
    edits = 0
    while app.bench.document.history.can_undo:
        app.bench.document.history.undo()
        edits += 1
    app.settle()
    assert edits > 15
    assert app.bench.run == first


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("source", ["iris", "surface", "links"])
def test_every_control_is_reachable_and_legible(start, source, size, theme):
    app = start(source, size, theme=theme)
    widgets, window = app.application.widgets(), pygame.Rect((0, 0), size)
    px, picture = layout_of(app.bench.scene()).scale, app.picture()
    assert px.font(15).pixels >= 10
    for widget in widgets:
        assert window.contains(widget.rect), widget.name
        if widget.name not in ("space", "network"):
            on_top = next(w for w in reversed(widgets) if w.is_at(widget.rect.center))
            assert on_top is widget
        if type(widget) in (Button, Label) and widget.text:
            font = px.font(widget.size, widget.face) if type(widget) is Label else px.font(17)
            assert font.width(widget.text) <= widget.rect.width - px(4) * (
                type(widget) is Button
            ), widget.name
        if isinstance(widget, Button):
            assert min(widget.rect.size) >= 18, widget.name
            rect = widget.rect
            green = picture[rect.top : rect.bottom, rect.left : rect.right] >> 8 & 255
            assert np.ptp(green) > 45, widget.name
