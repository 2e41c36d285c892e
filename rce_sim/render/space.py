"""The input space: samples, the neurons' discs, and the measurement that explains a change."""

import math

import numpy as np
from pygame import Rect

from rce_sim.arrays import Bools, Floats
from rce_sim.numerals import figure
from rce_sim.playback.animation import Focus
from rce_sim.playback.camera import View
from rce_sim.playback.easing import ease, lerp
from rce_sim.render import sprites
from rce_sim.render.axes import Axes, draw_axes, draw_title
from rce_sim.render.canvas import Canvas, Position
from rce_sim.render.circles import draw_ring, tint_disc
from rce_sim.render.discs import Discs, DiscStyle
from rce_sim.render.layout import view_of
from rce_sim.render.marks import Marks, within
from rce_sim.render.pane import Context, Kept, Pane, draw_edge
from rce_sim.render.strokes import draw_line

_RINGED_CENTERS = 120  # with more neurons than this, rings around their centers are clutter


class _Plot:
    """A run as one camera sees it: all that does not change with the playhead."""

    def __init__(self, context: Context, kept_discs: Kept[Discs]) -> None:
        run, px, theme, size = context.run, context.px, context.theme, context.layout.space.size
        self.view: View = view_of(context.scene)
        self.axes = Axes.of(context, self.view)
        self.samples = self.view.to_pixels(run.data.points)
        self.centers = self.samples[run.events.center_samples]
        in_view = within(self.samples, size)

        crowd = max(1, int(in_view.sum()))
        self.marker = round(4 * max(1, px.unit * min(7, max(1.3, 7 * (100 / crowd) ** 0.3)))) / 4
        rim = min(1.25 * px.unit, self.marker / 5) if self.marker > 2.5 else 0
        shapes = [
            sprites.shape_pixels(look.marker, self.marker, look.color, theme.panel, rim)
            for look in context.looks
        ]
        self.marks = Marks(size, self.samples, run.data.labels, shapes, unlit=0.38)

        neurons = int(in_view[run.events.center_samples].sum())
        self.ringed = np.flatnonzero(
            in_view[run.events.center_samples] & (neurons <= _RINGED_CENTERS)
        )
        colors = tuple(dict.fromkeys(look.color for look in context.looks))
        busy = neurons > _RINGED_CENTERS
        width = max(1.1, px.unit * (1.2 if busy else 1.7))
        style = DiscStyle(colors, theme.panel, theme.grid, 0.16, 0.55 if busy else 0.85, width)
        self.discs = kept_discs.get((size, style), lambda: Discs(size, style))
        color_of_class = np.array([colors.index(look.color) for look in context.looks], np.intp)
        self.discs.arrange(
            self.centers,
            color_of_class[run.network.labels],
            _worth_outlining(self.centers, self.view.to_length(run.network.radii), size, px.unit),
            tuple([tick.pixel for tick in ticks] for ticks in self.axes),
        )

    def at(self, sample: int) -> Position:
        return self.samples.item(sample, 0), self.samples.item(sample, 1)

    def center(self, neuron: int) -> Position:
        return self.centers.item(neuron, 0), self.centers.item(neuron, 1)


def _worth_outlining(centers: Floats, radii: Floats, size: tuple[int, int], unit: float) -> Bools:
    """Where outlines would merge into a solid sheet, keep an even share of them."""
    reach = np.hypot(*(centers - np.divide(size, 2)).T)
    crosses = np.abs(reach - radii) < math.hypot(*size) / 2
    length = np.minimum(2 * np.pi * radii[crosses], 2 * sum(size)).sum()
    every = max(1, math.ceil(length * unit / (0.3 * size[0] * size[1])))
    order = np.arange(len(radii))
    kept: Bools = (order % every == 0) | (order < 40) | (radii < 4 * unit)
    return kept


class SpacePane(Pane):
    def __init__(self) -> None:
        self._plot = Kept[_Plot]()
        self._discs = Kept[Discs]()

    def rect(self, context: Context) -> Rect:
        return context.layout.space

    def key(self, context: Context) -> object:
        now = context.animation
        story = (now.focus, now.sample, now.sample_strength, now.glows)
        return context.scene.camera, now.radii.tobytes(), now.grown, now.seen, story

    def paint(self, canvas: Canvas, context: Context) -> None:
        key = (context.setting, context.scene.camera)
        plot = self._plot.get(key, lambda: _Plot(context, self._discs))
        now, px, theme = context.animation, context.px, context.theme
        radii = plot.view.to_length(now.radii)
        plot.discs.show(radii)
        canvas.copy_from(plot.discs.canvas)

        for neuron, glow in now.glows:
            color = context.look_of(neuron).color
            draw_ring(canvas, plot.center(neuron), radii[neuron], 2.5 * px.unit, color, 0.7 * glow)
        if now.focus:
            _draw_focus(canvas, context, plot, now.focus, radii.item(now.focus.neuron))
        canvas.paste(plot.marks.lit(now.seen), (0, 0))
        for neuron in plot.ringed[plot.ringed < now.grown].tolist():
            color = context.look_of(neuron).color
            ring = sprites.shape("circle", 1.6 * plot.marker + px.unit, None, color, 1.5 * px.unit)
            canvas.stamp(ring, plot.center(neuron), now.grown - neuron)

        draw_axes(canvas, context, plot.axes)
        if now.focus and now.focus.measured:
            _draw_measurement(canvas, context, plot, now.focus)
        if now.sample_strength:
            _draw_lit_sample(canvas, context, plot, now.sample, now.sample_strength)
        draw_title(canvas, context)
        draw_edge(canvas, px, theme)


def _draw_focus(canvas: Canvas, context: Context, plot: _Plot, focus: Focus, radius: float) -> None:
    unit, color, center = (
        context.px.unit,
        context.look_of(focus.neuron).color,
        plot.center(focus.neuron),
    )
    if focus.ghost:
        old = plot.view.to_length(np.array(focus.ghost_radius)).item()
        draw_ring(canvas, center, old, 2 * unit, color, 0.85 * focus.ghost, dash=7 * unit)
    if focus.strength:
        tint_disc(canvas, center, radius, color, 0.2 * focus.strength)
        draw_ring(
            canvas, center, radius, lerp(2, 4.5, focus.strength) * unit, color, focus.strength
        )


def _draw_lit_sample(
    canvas: Canvas, context: Context, plot: _Plot, sample: int, strength: float
) -> None:
    unit, theme, look = (
        context.px.unit,
        context.theme,
        context.looks[context.run.data.labels[sample]],
    )
    ring = sprites.shape("circle", lerp(26, 16, strength) * unit, None, theme.text, 2.5 * unit)
    canvas.stamp(ring, plot.at(sample), strength)
    marker = sprites.shape(look.marker, 8.5 * unit, look.color, theme.panel, 1.5 * unit)
    canvas.stamp(marker, plot.at(sample), strength)


def _draw_measurement(canvas: Canvas, context: Context, plot: _Plot, focus: Focus) -> None:
    """The line of length d, from the presented sample's end, and its label off to one side."""
    px, theme = context.px, context.theme
    start, end = plot.center(focus.neuron), plot.at(focus.measured_to)
    if focus.measured_to == context.animation.sample:
        start, end = end, start
    dx, dy = end[0] - start[0], end[1] - start[1]
    tip = (start[0] + dx * focus.measured, start[1] + dy * focus.measured)
    draw_line(canvas, start, tip, 2 * px.unit, theme.text, focus.presence)
    canvas.stamp(sprites.shape("circle", 2.5 * px.unit, theme.text), tip, focus.presence)

    text, font = f"d = {figure(focus.distance)}", px.label
    label = Rect(0, 0, font.width(text) + px(22), font.pixels + px(14))
    length = math.hypot(dx, dy)
    across = (dy / length, -dx / length) if length else (0, -1)
    # Far enough from the line that the label covers neither of its ends.
    clearance = px(22) + (abs(across[0]) * label.width + abs(across[1]) * label.height) / 2
    middle = (start[0] + dx / 2, start[1] + dy / 2)
    room = Rect(0, px.header, canvas.width, canvas.height - px.header).inflate(-px(16), -px(16))
    if not room.inflate(px(200), px(200)).collidepoint(np.clip(middle, -1e6, 1e6).tolist()):
        return
    side = 1 if across[1] < 0 else -1
    for sign in (side, -side):
        label.center = (
            round(middle[0] + sign * across[0] * clearance),
            round(middle[1] + sign * across[1] * clearance),
        )
        if room.contains(label):
            break
    label.clamp_ip(room)
    opacity = focus.presence * ease(focus.measured, 0.5, 1)
    canvas.box(label, px(7), theme.background, theme.grid, 1, 0.92 * opacity)
    canvas.text(text, font, theme.text, label.center, "center", opacity)
