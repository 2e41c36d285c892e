"""The network pane's edges: one curve each, or ribbons between bundles."""

from collections.abc import Sequence

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.render.canvas import Canvas
from rce_sim.render.network_plan import NetworkPlan
from rce_sim.render.pane import Context
from rce_sim.render.strokes import draw_curves, draw_ribbon
from rce_sim.render.theme import mix

_MOST_PATHS = 24  # with more, an even share of them is drawn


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


def column_edges(context: Context, plan: NetworkPlan, heights: Floats, wired: Ints) -> Canvas:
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


def bundle_edges(context: Context, plan: NetworkPlan, outputs: Floats) -> Canvas:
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


def draw_paths(
    canvas: Canvas,
    context: Context,
    plan: NetworkPlan,
    positions: Floats,
    neurons: Sequence[int],
    strength: float = 1,
    born: float = 1,
    wired: float | None = None,
) -> None:
    """The strong edges into some hidden neurons and, as far as they are wired, out of them."""
    shown = np.array(neurons[:: 1 + len(neurons) // _MOST_PATHS], np.intp)
    width = (2.5 if len(shown) < 4 else 1.5) * plan.unit
    for x in set(positions[shown, 0].tolist()):
        column = shown[positions[shown, 0] == x]
        inward = _pairs(plan.input_y[: plan.inputs], positions[column, 1])
        draw_curves(canvas, plan.input_x, x, inward, width, context.theme.text, strength, born)
        if wired is None:
            column = column[context.run.events.connected_at[column] < context.animation.settled]
        for label in set(plan.labels[column].tolist()):
            outward = _pairs(
                positions[column[plan.labels[column] == label], 1], plan.output_y[label, None]
            )
            color, drawn = context.looks[label].color, 1 if wired is None else wired
            draw_curves(canvas, x, plan.output_x, outward, 1.2 * width, color, strength, drawn)
