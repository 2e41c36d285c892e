"""The network diagram: inputs, hidden neurons and OR outputs, growing as training goes."""

import math

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats
from rce_sim.numerals import figure
from rce_sim.playback.easing import ease, lerp
from rce_sim.render import sprites
from rce_sim.render.canvas import Canvas, Position
from rce_sim.render.marks import Marks
from rce_sim.render.network_plan import MOST_IN_A_COLUMN, NetworkPlan
from rce_sim.render.pane import Context, Kept, Pane, draw_edge, draw_header
from rce_sim.render.strokes import draw_curves, draw_ribbon
from rce_sim.render.theme import mix


class NetworkPane(Pane):
    def __init__(self) -> None:
        self._plan = Kept[NetworkPlan]()
        self._edges = Kept[Canvas]()
        self._dots = Kept[Marks]()

    def rect(self, context: Context) -> Rect:
        return context.layout.network

    def key(self, context: Context) -> object:
        now = context.animation
        focus = now.focus and (now.focus.neuron, now.focus.strength, now.focus.wired)
        wired = int((context.run.events.connected_at < now.settled).sum())
        return len(now.radii), now.grown, wired, focus, now.sample, now.glows

    def paint(self, canvas: Canvas, context: Context) -> None:
        plan = self._plan.get(context.setting, lambda: NetworkPlan(context))
        now = context.animation
        wired = np.flatnonzero(context.run.events.connected_at < now.settled)
        outputs = np.zeros(len(context.looks))
        outputs[plan.labels[wired]] = 1
        lit_outputs = np.zeros(len(context.looks))

        bundled = len(now.radii) > MOST_IN_A_COLUMN
        if bundled:
            key: object = (context.setting, outputs.tobytes())
            canvas.copy_from(self._edges.get(key, lambda: _bundle_edges(context, plan, outputs)))
            dots = self._dots.get(context.setting, lambda: _dots(context, plan))
            canvas.paste(dots.lit(math.ceil(now.grown)), (0, 0))
            positions, radius = plan.bundles.positions, plan.bundles.pitch / 2
        else:
            heights, radius = plan.column(now.grown)
            positions = np.column_stack([np.full(len(heights), plan.hidden_x + 0.5), heights])
            key = (context.setting, now.grown, len(wired))
            canvas.copy_from(
                self._edges.get(key, lambda: _column_edges(context, plan, heights, wired))
            )

        focus = now.focus if now.focus and now.focus.neuron < len(positions) else None
        if focus:
            label, born = context.label_of(focus.neuron), min(1, now.grown - focus.neuron)
            _draw_path(
                canvas,
                context,
                plan,
                label,
                positions[focus.neuron],
                focus.strength,
                born,
                focus.wired,
            )
            outputs[label] = max(outputs[label], ease(focus.wired, 0, 0.6))
            lit_outputs[label] = focus.strength * ease(focus.wired, 0.7, 1)
        if not bundled:
            for neuron, (x, y) in enumerate(positions.tolist()):
                _draw_hidden(canvas, context, neuron, (x, y), radius, min(1, now.grown - neuron))
        for neuron, glow in now.glows:
            if neuron < len(positions):
                halo = sprites.shape(
                    "circle", max(radius, 4 * plan.unit), None, context.theme.text, 1.5 * plan.unit
                )
                canvas.stamp(halo, tuple(positions[neuron]), 0.8 * glow)
        if focus:
            size = lerp(radius, max(radius, 16 * plan.unit), focus.strength)
            at = tuple(positions[focus.neuron])
            _draw_hidden(canvas, context, focus.neuron, at, size, born * focus.strength, lit=True)

        _draw_inputs(canvas, context, plan)
        _draw_outputs(canvas, context, plan, outputs, lit_outputs)
        counts = f"{len(now.radii):,} hidden · {np.count_nonzero(outputs)} output"
        draw_header(canvas, context, "Network", counts)
        draw_edge(canvas, context.px, context.theme)


def _blank(context: Context, plan: NetworkPlan) -> Canvas:
    px, theme = context.px, context.theme
    canvas = Canvas(context.layout.network.size, theme.panel)
    for name, x in (
        ("inputs", plan.input_x),
        ("hidden", plan.hidden_x),
        ("OR outputs", plan.output_x),
    ):
        color = mix(theme.panel, theme.secondary, 0.8)
        canvas.text(name, px.small, color, (x, canvas.height - px(22)), "center")
    return canvas


def _pairs(starts: Floats, ends: Floats) -> Floats:
    return np.column_stack([starts.repeat(len(ends)), np.tile(ends, len(starts))])


def _column_edges(
    context: Context, plan: NetworkPlan, heights: Floats, wired: np.ndarray
) -> Canvas:
    canvas, theme, grown = _blank(context, plan), context.theme, context.animation.grown
    width, inputs, whole = max(1, 1.2 * plan.unit), plan.input_y[: plan.inputs], int(grown)
    faint = 0.3 if len(heights) * plan.inputs <= 48 else 0.2
    for ends, drawn in ((heights[:whole], 1), (heights[whole:], grown - whole)):
        draw_curves(
            canvas,
            plan.input_x,
            plan.hidden_x,
            _pairs(inputs, ends),
            width,
            theme.secondary,
            faint,
            drawn,
        )
    wired = wired[wired < len(heights)]
    for label in np.unique(plan.labels[wired]):
        pairs = _pairs(heights[wired[plan.labels[wired] == label]], plan.output_y[label, None])
        draw_curves(
            canvas, plan.hidden_x, plan.output_x, pairs, width, context.looks[label].color, 0.6
        )
    return canvas


def _bundle_edges(context: Context, plan: NetworkPlan, outputs: Floats) -> Canvas:
    canvas, theme, unit = _blank(context, plan), context.theme, plan.unit
    blocks = plan.bundles.blocks
    corner = round(min(6 * unit, plan.bundles.pitch))
    whole = next(iter(blocks.values())).unionall(list(blocks.values()))
    for y in plan.input_y[: plan.inputs]:
        start, end = (y - 2 * unit, y + 2 * unit), (whole.top + corner, whole.bottom - corner)
        draw_ribbon(
            canvas, plan.input_x, whole.left, start, end, theme.secondary, 0.16 / plan.inputs**0.7
        )
    for label, block in blocks.items():
        color, y = context.looks[label].color, plan.output_y[label]
        if outputs[label]:
            inset, half = min(corner, block.height / 4), min(2 * unit, plan.output_radius / 2)
            start, end = (block.top + inset, block.bottom - inset), (y - half, y + half)
            draw_ribbon(canvas, block.right, plan.output_x, start, end, color, 0.25)
        canvas.box(block, corner, mix(theme.panel, color, 0.13))
    return canvas


def _dots(context: Context, plan: NetworkPlan) -> Marks:
    radius = max(0.7, plan.bundles.pitch * 0.36)
    dots = [sprites.shape_pixels("circle", radius, look.color) for look in context.looks]
    return Marks(context.layout.network.size, plan.bundles.positions, plan.labels, dots, unlit=0)


def _draw_path(
    canvas: Canvas,
    context: Context,
    plan: NetworkPlan,
    label: int,
    position: Floats,
    strength: float,
    born: float = 1,
    wired: float = 1,
) -> None:
    """The strong edges into one hidden neuron and out of it."""
    x, y, width = position.item(0), position[1:], 2.5 * plan.unit
    inward = _pairs(plan.input_y[: plan.inputs], y)
    draw_curves(canvas, plan.input_x, x, inward, width, context.theme.text, strength, born)
    outward = _pairs(y, plan.output_y[label, None])
    draw_curves(
        canvas, x, plan.output_x, outward, 1.2 * width, context.looks[label].color, strength, wired
    )


def _draw_hidden(
    canvas: Canvas,
    context: Context,
    neuron: int,
    at: Position,
    radius: float,
    opacity: float,
    lit: bool = False,
) -> None:
    theme, unit, color = context.theme, context.px.unit, context.look_of(neuron).color
    number = str(neuron + 1)
    font = context.px.font(min(16, round(1.15 * radius / unit)), "bold")
    numbered = font.pixels >= max(9, 10 * unit)
    if numbered and len(number) > 2:
        radius = max(radius, font.width(number) / 2 + 5 * unit)
    rim = (2 if lit or numbered else 1.2) * unit
    fill = color if lit else mix(theme.panel, color, 0.25 if numbered else 0.6)
    canvas.stamp(
        sprites.shape("circle", radius - rim, fill, theme.text if lit else color, rim), at, opacity
    )
    if numbered:
        canvas.text(number, font, theme.panel if lit else theme.text, at, "center", opacity)


def _draw_inputs(canvas: Canvas, context: Context, plan: NetworkPlan) -> None:
    px, theme, data, sample = context.px, context.theme, context.run.data, context.animation.sample
    font, radius, x = plan.name_font, plan.input_radius, plan.input_x + 0.5
    node = sprites.shape("circle", radius - 2 * px.unit, theme.raised, theme.text, 2 * px.unit)
    for feature, y in enumerate(plan.input_y[: plan.inputs].tolist()):
        canvas.stamp(node, (x, y))
        name, below = data.features[feature], y + radius + font.pixels * 0.85
        if plan.names_inside:
            inside = px.label.scaled(min(1, radius / px(20)))
            canvas.text(name, inside, theme.text, (x, y - inside.pixels * 0.1), "center")
        else:
            if radius >= px(14):
                canvas.text(f"x{feature + 1}", font, theme.secondary, (x, y), "center")
            canvas.text(
                font.shortened(name, plan.input_room), font, theme.text, (x, below), "center"
            )
            below += font.pixels * 1.25
        if sample >= 0 and context.animation.readable and context.animation.sample_strength > 0.99:
            value = figure(data.points.item(sample, feature))
            canvas.text(value, font.in_face("mono"), theme.secondary, (x, below), "center")
    if hidden := len(data.features) - plan.inputs:
        canvas.text(f"+{hidden:,} more", font, theme.secondary, (x, plan.input_y[-1]), "center")


def _draw_outputs(
    canvas: Canvas, context: Context, plan: NetworkPlan, presence: Floats, lit: Floats
) -> None:
    px, theme, radius, font = context.px, context.theme, plan.output_radius, plan.output_font
    rim = min(2 * px.unit, radius / 4)
    for label in np.flatnonzero(presence):
        look, at = context.looks[label], (plan.output_x + 0.5, plan.output_y.item(label))
        states = (
            (mix(theme.panel, look.color, 0.22), look.color, look.color, presence[label]),
            (look.color, theme.text, theme.panel, lit[label]),
        )
        for fill, stroke, marker, opacity in states:
            canvas.stamp(sprites.shape("circle", radius - rim, fill, stroke, rim), at, opacity)
            canvas.stamp(sprites.shape(look.marker, radius * 0.38, marker), at, opacity)
        # With too many classes to name them all, only the active one is.
        opacity = presence[label] if plan.output_pitch >= font.pixels * 1.1 else lit[label]
        name = font.shortened(look.name, plan.output_room)
        canvas.text(name, font, theme.text, (at[0] + radius + px(10), at[1]), "left", opacity)
