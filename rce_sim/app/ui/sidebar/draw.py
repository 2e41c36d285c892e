"""A generated set's count, noise and seed, on a card of their own."""

import math
import secrets
from collections.abc import Callable
from functools import partial

from pygame import Rect

from rce_sim.app.ui.fields import Label, Slider
from rce_sim.app.ui.menus import Item
from rce_sim.app.ui.popups import Outside, Plate
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.data.dataset import Draw
from rce_sim.data.generated import FEWEST_SAMPLES
from rce_sim.language import gettext
from rce_sim.numerals import exact, rounded, whole
from rce_sim.render.layout import Scale

_CARD = "vary"  # its name among the window's menus
_MOST_SAMPLES = 5000  # on the slider
_MOST_NOISE = 1.5
_SEEDS = 10_000  # short enough to note down, and to give to --seed


def draw_item(bench: Workbench) -> Item:
    return Item(
        _CARD,
        partial(bench.window.open_menu, _CARD),
        gettext("Vary this set…"),
        enabled=bench.document.current.draw is not None,
        tip=gettext("More samples, more noise, or another draw of this set"),
    )


def draw_card(bench: Workbench, px: Scale, under: Rect) -> list[Widget]:
    """Returns nothing while the card is closed."""
    draw = bench.document.current.draw
    if bench.window.menu != _CARD or draw is None:
        return []
    plate = Rect(under.left, under.bottom + px(4), under.width, px(190))
    inside = plate.inflate(-px(28), 0)
    span = math.log(_MOST_SAMPLES / FEWEST_SAMPLES)

    def redraw(wanted: Draw, stroke: object = None) -> None:
        if wanted != bench.document.current.draw:
            bench.document.edit(bench.document.current.redrawn(wanted), stroke)

    def slide_samples(share: float, stroke: object) -> None:
        samples = round(rounded(FEWEST_SAMPLES * math.exp(share * span), 2))
        redraw(draw._replace(samples=samples), stroke)

    def slide_noise(share: float, stroke: object) -> None:
        redraw(draw._replace(noise=round(share * _MOST_NOISE, 2)), stroke)

    def row(top: float, height: float) -> Rect:
        return Rect(inside.left, plate.top + px(top), inside.width, px(height))

    def slider(
        name: str, top: float, title: str, value: str, share: float, slide: Callable[..., None]
    ) -> list[Widget]:
        return [
            Label(f"{name}-label", row(top, 26), title),
            Label(f"{name}-value", row(top, 26), value, "mono", align="right"),
            Slider(name, row(top + 28, 20), min(1, share), slide),
        ]

    count_share = math.log(draw.samples / FEWEST_SAMPLES) / span
    noise_share = draw.noise / _MOST_NOISE
    return [
        Outside("outside", Rect((0, 0), bench.window.size), bench.window.close_menu),
        Plate("menu", plate),
        *slider("samples", 12, gettext("Samples"), whole(draw.samples), count_share, slide_samples),
        *slider("noise", 72, gettext("Noise"), exact(draw.noise), noise_share, slide_noise),
        Button(
            "new-draw",
            row(138, 38),
            lambda: redraw(draw._replace(seed=secrets.randbelow(_SEEDS))),
            gettext("New draw (seed {seed})").format(seed=draw.seed),
        ),
    ]
