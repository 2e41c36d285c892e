"""The network pane's nodes."""

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats, Ints
from rce_sim.language import ngettext
from rce_sim.numerals import figure
from rce_sim.playback.easing import lerp
from rce_sim.render.diagram.pictures import (
    bundled_pictures,
    draw_hidden_picture,
    draw_input_picture,
    node_format,
    square_around,
)
from rce_sim.render.diagram.plan import NetworkPlan, is_bundled
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.marks import FewMarks, ManyMarks, Marks
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context

_FEW_DOTS = 1500  # more are quicker to draw as one kept layer
_MOST_HALOS = 400
_MOST_ENLARGED = 4  # lit neurons; the caption names this many


def bundle_dots(
    context: Context, plan: NetworkPlan, kinds: Ints, colors: list[int], retired: Marks | None
) -> Marks:
    """A dot, or a little picture, for each bundled neuron. `kinds` picks each one's color."""
    pitch = plan.bundles.pitch
    positions = plan.bundles.positions[: len(kinds)]
    size = context.layout.network.size
    if picture := node_format(context, pitch / 2):
        pictures = bundled_pictures(context, picture, pitch, [colors[kind] for kind in kinds])
        return ManyMarks(size, positions, np.arange(len(kinds)), pictures, 0, retired)
    dots = [sprites.shape_pixels("circle", max(0.7, pitch * 0.36), color) for color in colors]
    if len(kinds) <= _FEW_DOTS:
        return FewMarks(size, positions, kinds, dots, unlit=0)
    return ManyMarks(size, positions, kinds, dots, unlit=0, retired=retired)


def resting(context: Context, color: int) -> int:
    """The color of what does not fire. The stage dims it."""
    return mix(context.theme.panel, color, 0.62) if context.px.on_stage else color


def draw_hidden(
    canvas: Canvas,
    context: Context,
    neuron: int,
    at: Position,
    radius: float,
    opacity: float,
    lit: bool = False,
) -> float:
    """Draw one hidden node. Returns its radius, which a long number makes larger."""
    if picture := node_format(context, radius):
        square = square_around(at, radius)
        draw_hidden_picture(canvas, context, picture, neuron, square, opacity, lit)
        return radius
    theme, unit = context.theme, context.px.unit
    color = context.look_of(neuron).color
    number = str(neuron + 1)
    largest = 20 if context.px.on_stage else 16
    font = context.px.font(min(largest, round(1.15 * radius / unit)), "bold")
    numbered = font.pixels >= max(9, 10 * unit)
    if numbered and len(number) > 2:
        radius = max(radius, font.width(number) / 2 + 7 * unit)
    rim = (2 if lit or numbered else 1.2) * unit
    if lit:
        fill, stroke = color, theme.text
    else:
        fill = mix(theme.panel, color, 0.25 if numbered else 0.6)
        fill, stroke = resting(context, fill), resting(context, color)
    canvas.stamp(sprites.shape("circle", radius - rim, fill, stroke, rim), at, opacity)
    if numbered:
        canvas.text(number, font, theme.panel if lit else theme.text, at, "center", opacity)
    return radius


def draw_halo(
    canvas: Canvas, context: Context, at: Position, radius: float, opacity: float = 1
) -> None:
    px, unit = context.px, context.px.unit
    if node_format(context, radius):
        frame = square_around(at, radius + unit)
        canvas.box(frame, px(3), None, context.theme.text, px(1.5), opacity)
        return
    halo = sprites.shape("circle", max(radius, 4 * unit), None, context.theme.text, 1.5 * unit)
    canvas.stamp(halo, at, opacity)


def draw_inputs(canvas: Canvas, context: Context, plan: NetworkPlan) -> None:
    """The input nodes, with their names and the values of the lit sample or the probe."""
    px, theme = context.px, context.theme
    data, now = context.run.data, context.animation
    if data.picture:
        draw_input_picture(canvas, context, plan, data.picture)
        return
    values = context.reading.point if context.reading else ()
    if now.readable and now.sample_strength > 0.99:
        values = tuple(data.measured[now.sample, : plan.inputs].tolist())
    font, radius = plan.name_font, plan.input_radius
    x = plan.input_x + 0.5
    node = sprites.shape("circle", radius - 2 * px.unit, theme.raised, theme.text, 2 * px.unit)
    for feature, y in enumerate(plan.input_y[: plan.inputs].tolist()):
        canvas.stamp(node, (x, y))
        name = data.shown(data.features[feature])
        below = y + radius + font.pixels * 0.85
        if plan.names_inside:
            inside = px.label.scaled(min(1, radius / px(20)))
            canvas.text(name, inside, theme.text, (x, y - inside.pixels * 0.1), "center")
        else:
            if radius >= px(14):
                canvas.text(f"x{feature + 1}", font, theme.secondary, (x, y), "center")
            fitted = font.fitted(name, plan.input_room)
            name = fitted.shortened(name, plan.input_room)
            backing = Rect(0, 0, fitted.width(name) + px(6), font.pixels + px(2))
            backing = backing.move_to(center=(x, below))
            canvas.box(backing, px(4), theme.panel, opacity=0.85)  # edges run behind long names
            canvas.text(name, fitted, theme.text, (x, below), "center")
            below += font.pixels * 1.25
        if values and plan.shows_values:
            text = f"{values[feature]:.4g}".replace("-", "−")
            canvas.text(text, font.in_face("mono"), theme.secondary, (x, below), "center")
    left_out = len(data.features) - plan.inputs
    if left_out:
        more = ngettext("+{count:,} more", "+{count:,} more", left_out).format(count=left_out)
        canvas.text(more, font, theme.secondary, (x, plan.input_y[-1]), "center")


def draw_outputs(
    canvas: Canvas, context: Context, plan: NetworkPlan, presence: Floats, lit: Floats
) -> None:
    """The output nodes. `presence` and `lit` go from 0 to 1 for each."""
    px, theme = context.px, context.theme
    radius, font = plan.output_radius, plan.output_font
    rim = min(2 * px.unit, radius / 4)
    for label in np.flatnonzero(presence).tolist():
        look = context.looks[label]
        at = (plan.output_x + 0.5, plan.output_y.item(label))
        dim = resting(context, look.color)
        states = (
            (mix(theme.panel, dim, 0.22), dim, dim, presence[label]),
            (look.color, theme.text, theme.panel, lit[label]),
        )
        for fill, stroke, marker, opacity in states:
            canvas.stamp(sprites.shape("circle", radius - rim, fill, stroke, rim), at, opacity)
            if context.run.data.has_classes:
                canvas.stamp(sprites.shape(look.marker, radius * 0.38, marker), at, opacity)
            else:
                sum_sign = Font("bold", max(5, round(radius)))
                canvas.text("Σ", sum_sign, marker, at, "center", opacity)
        # With too many classes to name them all, only the active one is.
        opacity = presence[label] if plan.output_pitch >= font.pixels * 1.1 else lit[label]
        name = font.shortened(look.name, plan.output_room)
        x, y = at[0] + radius + px(10), at[1]
        if context.reading and context.reading.values and opacity:
            value = figure(context.reading.values[plan.classes.index(label)])
            if plan.output_pitch < 2.4 * font.pixels:  # no room for both
                name = value
            else:
                y -= 0.6 * font.pixels
                canvas.text(value, px.small, theme.text, (x, y + 1.25 * font.pixels))
        canvas.text(name, font, theme.text, (x, y), "left", opacity)


def draw_hidden_layer(
    canvas: Canvas,
    context: Context,
    positions: Floats,
    radius: float,
    lit: list[int],
    inspected: list[int],
) -> None:
    """The hidden nodes, and over them those that glow, are in focus, lit or inspected."""
    now = context.animation
    large = max(radius, context.px.unit * (26 if context.run.data.picture else 16))

    def at(neuron: int) -> Position:
        return positions.item(neuron, 0), positions.item(neuron, 1)

    if not is_bundled(context.run, now):
        for neuron in range(len(positions)):
            born = min(1, now.grown - neuron)
            draw_hidden(canvas, context, neuron, at(neuron), radius, born, lit=neuron in lit)
    else:
        for neuron in lit[:_MOST_HALOS]:
            draw_halo(canvas, context, at(neuron), radius)
    for neuron, glow in now.glows:
        if neuron < len(positions):
            draw_halo(canvas, context, at(neuron), radius, 0.8 * glow)
    if now.focus and now.focus.neuron < len(positions):
        neuron, strength = now.focus.neuron, now.focus.strength
        opacity = min(1, now.grown - neuron) * strength
        draw_hidden(
            canvas, context, neuron, at(neuron), lerp(radius, large, strength), opacity, lit=True
        )
    most_enlarged = 1 if context.run.data.picture else _MOST_ENLARGED  # pictures would overlap
    if len(lit) <= most_enlarged:
        for neuron in lit:
            draw_hidden(canvas, context, neuron, at(neuron), large, 1, lit=True)
    for neuron in inspected:
        drawn = draw_hidden(canvas, context, neuron, at(neuron), large, 1, lit=True)
        draw_halo(canvas, context, at(neuron), drawn + 6 * context.px.unit)
