"""The input space's furniture: grid positions, tick labels, axis names, title and legend."""

import math
from typing import NamedTuple

from pygame import Rect

from rce_sim.numerals import counted, round_number
from rce_sim.playback.camera import View
from rce_sim.playback.comparison import distinction
from rce_sim.render import sprites
from rce_sim.render.canvas import Canvas
from rce_sim.render.pane import Context
from rce_sim.render.text import Font


class Tick(NamedTuple):
    pixel: int
    label: str


class Axes(NamedTuple):
    columns: tuple[Tick, ...]
    rows: tuple[Tick, ...]

    @classmethod
    def of(cls, context: Context, view: View) -> "Axes":
        width, height = context.layout.space.size
        step = round_number(context.px(150) / view.scale)
        (left, top), (right, bottom) = view.to_point(0, 0), view.to_point(width, height)
        columns = [
            Tick(math.floor((x - view.x) * view.scale + view.left), label)
            for x, label in _multiples(left, right, step)
        ]
        rows = [
            Tick(math.floor((view.y - y) * view.scale + view.top), label)
            for y, label in _multiples(bottom, top, step)
            if len(context.run.data.features) > 1 or y == 0
        ]
        return cls(
            tuple(tick for tick in columns if 0 <= tick.pixel < width),
            tuple(tick for tick in rows if 0 <= tick.pixel < height),
        )


def _multiples(low: float, high: float, step: float) -> list[tuple[float, str]]:
    place = math.floor(math.log10(step) + 1e-9)
    largest = math.floor(math.log10(max(abs(low), abs(high), step)))
    style = f".{max(0, -place)}f" if largest < 7 and largest > -5 else f".{largest - place}e"
    values = (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(v, format(v, style).replace("-", "−") if v else "0") for v in values]


def draw_axes(canvas: Canvas, context: Context, axes: Axes) -> None:
    px, theme, features = context.px, context.theme, context.run.data.features
    font, bold = px.small, px.small.in_face("bold")

    def write(text: str, font: Font, **anchor: tuple[float, float]) -> Rect:
        """On a backing that shows only where a circle runs under it."""
        rect = Rect(0, 0, font.width(text) + px(10), font.pixels + px(4)).move_to(**anchor)
        canvas.box(rect, px(5), theme.panel, opacity=0.85)
        canvas.text(text, font, theme.secondary, rect.center, "center")
        return rect

    left, right = px.padding - px(5), canvas.width - px.padding + px(5)
    top, bottom = px.header + px(12), canvas.height - px(20)
    free_from = px(12)
    free_to = write(
        bold.shortened(features[0], canvas.width / 3), bold, midright=(right, bottom)
    ).left
    for tick in axes.columns:
        half = font.width(tick.label) / 2 + px(10)
        if tick.pixel - half >= free_from and tick.pixel + half <= free_to:
            free_from = write(tick.label, font, center=(tick.pixel, bottom)).right
    if len(features) > 1:
        write(bold.shortened(features[1], canvas.width / 3), bold, midleft=(left, top))
        for tick in axes.rows:
            if top + px(26) < tick.pixel < bottom - px(26):
                write(tick.label, font, midleft=(left, tick.pixel))
    if len(features) > 2:
        note = f"Projection on 2 of {len(features):,} features: what looks inside may be outside"
        room = canvas.width * 0.6
        note = note if font.width(note) <= room else font.shortened(note.partition(":")[0], room)
        write(note, font, midright=(right, top))


def draw_title(canvas: Canvas, context: Context) -> None:
    px, theme, data = context.px, context.theme, context.run.data
    # Circles may run under the header, but must not get in the way of reading it.
    canvas.box(Rect(0, 0, canvas.width, px.header - px(6)), 0, theme.panel, opacity=0.85)
    y, scene, bold = px.header / 2, context.scene, px.label.in_face("bold")
    title = "Input space"
    if scene.versus:
        bold = bold.scaled(1.15)
        title = distinction(context.run, scene.versus.run, scene.comes_first)
        title = bold.shortened(title, canvas.width * 0.7)
    x = px.padding + canvas.text(title, bold, theme.text, (px.padding, y)) + px(16)
    room = _draw_legend(canvas, context, x) - x - px(24)
    samples = counted(len(data), "sample")
    name = px.small.shortened(data.name, room - px.small.width(f" · {samples}"))
    about = f"{name} · {samples}" if name == data.name != "" or len(name) > 6 else samples
    if px.small.width(about) <= room:
        canvas.text(about, px.small, theme.secondary, (x, y))


def _draw_legend(canvas: Canvas, context: Context, left: int) -> int:
    """Right-aligned, with as many classes as fit. Returns where it starts."""
    px, theme = context.px, context.theme
    looks = [context.looks[label] for label in context.run.data.present_labels]
    right, marker, gap = canvas.width - px.padding, px(24), px(20)
    for font, longest in ((px.label, 260), (px.small, 150), (px.small, 100)):
        names = [font.shortened(look.name, px(longest)) for look in looks]
        widths = [marker + font.width(name) + gap for name in names]
        if sum(widths) - gap <= right - left:
            break
    more = ""
    while widths and sum(widths) + (font.width(more) or -gap) > right - left:
        widths.pop()
        more = f"+{len(looks) - len(widths)} more"
    x = start = right - sum(widths) - (font.width(more) or -gap)
    y = px.header / 2
    for look, name, width in zip(looks, names, widths, strict=False):
        canvas.stamp(sprites.shape(look.marker, 6.5 * px.unit, look.color), (x + px(8), y))
        canvas.text(name, font, theme.secondary, (x + marker, y))
        x += width
    canvas.text(more, font, theme.secondary, (x, y))
    return start
