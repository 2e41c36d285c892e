"""The input space's axes: grid positions, tick labels, names, and a note on the view."""

import math
from typing import NamedTuple

import numpy as np
from pygame import Rect

from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext, ngettext
from rce_sim.numerals import figure, round_number
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context
from rce_sim.view.camera import View
from rce_sim.view.cards import place_text
from rce_sim.view.plane import Plane
from rce_sim.view.story import is_graphed

_NOTE_ROW = 28  # units


class Axis(NamedTuple):
    """A named axis. A coordinate `c` on it is labeled with the value `offset + c * unit`."""

    name: str
    offset: float = 0
    unit: float = 1

    @classmethod
    def of_feature(cls, data: Dataset, plane: Plane, feature: int) -> "Axis":
        """A feature's axis, labeled in the user's units."""
        mean, scale = (each[feature] for each in data.scaling) if data.scaling else (0, 1)
        pivot = plane.pivot[feature] if plane.pivot else 0
        return cls(data.shown(data.features[feature]), offset=mean + pivot * scale, unit=scale)

    def ticks(self, low: float, high: float, gap: float) -> list[tuple[float, str]]:
        """The coordinates and labels of round values, about `gap` apart."""
        low, high = (self.offset + end * self.unit for end in (low, high))
        step = round_number(max(gap * self.unit, 1e-14 * max(abs(low), abs(high)), 1e-300))
        return [((v - self.offset) / self.unit, label) for v, label in _multiples(low, high, step)]


class Tick(NamedTuple):
    pixel: int
    label: str


class Note(NamedTuple):
    """What to keep in mind about the view."""

    full: str
    brief: str  # for a narrow pane


class Axes(NamedTuple):
    """The ticks that are in view, and the names of the axes."""

    columns: tuple[Tick, ...] = ()
    rows: tuple[Tick, ...] = ()
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, context: Context, view: View) -> "Axes":
        axes = named_axes(context)
        if not axes:
            return cls()
        width, height = context.layout.space.size
        left, top = view.to_place(0, 0)
        right, bottom = view.to_place(width, height)
        columns = [
            Tick(math.floor((x - view.x) * view.scale + view.left), label)
            for x, label in axes[0].ticks(left, right, context.px(150) / view.scale)
        ]
        if len(axes) > 1:
            gap = context.px(90 if context.scene.camera.graph else 150)
            heights = axes[1].ticks(bottom, top, gap / view.up_scale)
        else:
            heights = [(0.0, "")]  # the line that the samples lie on
        rows = [
            Tick(math.floor((view.y - y) * view.up_scale + view.top), label) for y, label in heights
        ]
        return cls(
            tuple(tick for tick in columns if 0 <= tick.pixel < width),
            tuple(tick for tick in rows if 0 <= tick.pixel < height),
            tuple(axis.name for axis in axes),
        )

    @property
    def grid(self) -> tuple[list[int], list[int]]:
        """The pixel columns and rows of the grid's lines."""
        return [tick.pixel for tick in self.columns], [tick.pixel for tick in self.rows]


def named_axes(context: Context) -> list[Axis]:
    """The axis across and the one up. There are none if the plane is askew or has a hub."""
    data, plane = context.run.data, context.scene.camera.plane
    if plane.hub:
        return []
    if plane.shares:
        name = gettext("PC {number} ({share:.0%})")
        return [
            Axis(name.format(number=number, share=share))
            for number, share in enumerate(plane.shares, 1)
        ]
    features = [feature for feature in plane.features or () if feature < len(data.features)]
    axes = [Axis.of_feature(data, plane, feature) for feature in features]
    if is_graphed(context.run):
        axes.append(Axis(gettext("output") if data.has_classes else data.targets[context.output]))
    return axes


def _multiples(low: float, high: float, step: float) -> list[tuple[float, str]]:
    """The multiples of `step` from `low` to `high`, each with its label."""
    place = math.floor(math.log10(step) + 1e-9)
    largest = math.floor(math.log10(max(abs(low), abs(high), step)))
    style = f".{max(0, -place)}f" if -5 < largest < 7 else f".{largest - place}e"
    values = (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(v, format(v, style).replace("-", "−") if v else "0") for v in values]


def draw_axes(
    canvas: Canvas,
    context: Context,
    axes: Axes,
    lowest_label: float = math.inf,
    note: Note | None = None,
) -> None:
    px, theme = context.px, context.theme
    font, bold = px.tick, px.small.in_face("bold")
    if context.scene.heading and context.run.data.features == ("x", "y"):
        axes = Axes()  # in a tour, the numbers along such axes would only distract

    def write(text: str, font: Font, **anchor: tuple[float, float]) -> Rect:
        """Write on a backing, which shows only where a circle runs under it."""
        rect = Rect(0, 0, font.width(text) + px(10), font.pixels + px(4)).move_to(**anchor)
        if canvas.shows(rect.inflate(0, font.pixels)):
            canvas.box(rect, px(5), theme.panel, opacity=0.85)
            canvas.text(text, font, theme.secondary, rect.center, "center")
        return rect

    left, right = px.padding - px(5), canvas.width - px.padding + px(5)
    top, bottom = px.header + px(12), canvas.height - px(20)
    free_from, free_to = px(12), right  # the part of the bottom row that has no label yet
    name_end = left  # in the top row
    names = [bold.shortened(name, canvas.width / 3) for name in axes.names]
    if names:
        free_to = write(names[0], bold, midright=(right, bottom)).left
    for tick in axes.columns:
        half = font.width(tick.label) / 2 + px(10)
        if tick.pixel - half >= free_from and tick.pixel + half <= free_to:
            free_from = write(tick.label, font, center=(tick.pixel, bottom)).right
    if len(names) > 1:
        name_end = write(names[1], bold, midleft=(left, top)).right
        for tick in axes.rows:
            if top + px(26) < tick.pixel < min(bottom - px(26), lowest_label):
                write(tick.label, font, midleft=(left, tick.pixel))
    note = note or view_note(context)
    if note:
        room = right - name_end - px(30)
        font = px.small
        text = note.full if font.width(note.full) <= room else font.shortened(note.brief, room)
        write(text, font, midright=(right, top))


def top_of_room(context: Context) -> int:
    """Where labels can start: below the header, and below the note that some views have."""
    px, plane = context.px, context.scene.camera.plane
    has_note = plane.sliced or (plane.across and not plane.is_orbiting)
    return px.header + px(_NOTE_ROW) if has_note else px.header


def view_note(context: Context) -> Note | None:
    """What to keep in mind about a flat picture of more than two features."""
    data, plane = context.run.data, context.scene.camera.plane
    if plane.sliced:
        return _slice_note(data, plane)
    if plane.is_orbiting or not plane.across:
        return None
    count = len(data.features)
    full = ngettext(
        "Projection of {count:,} feature: what looks inside may be outside",
        "Projection of {count:,} features: what looks inside may be outside",
        count,
    )
    brief = ngettext("Projection of {count:,} feature", "Projection of {count:,} features", count)
    return Note(full.format(count=count), brief.format(count=count))


def _slice_note(data: Dataset, plane: Plane) -> Note:
    point = data.scaling.undo(np.array(plane.through))
    fixed = [feature for feature in range(len(point)) if feature not in (plane.features or ())]
    if len(fixed) > 2:
        place = place_text(point, most=4, digits=3)
        full = gettext("Slice through {place}: an exact cut. Smaller dots lie off it")
        brief = gettext("Slice through {place}")
    else:
        place = ", ".join(
            f"{data.shown(data.features[each])} = {figure(point.item(each))}" for each in fixed
        )
        full = gettext("Slice at {place}: an exact cut. Smaller dots lie off it")
        brief = gettext("Slice at {place}")
    return Note(full.format(place=place), brief.format(place=place))
