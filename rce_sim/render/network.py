"""The network diagram: inputs, hidden neurons and OR outputs, growing as training goes."""

import math

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats, Ints
from rce_sim.numerals import counted
from rce_sim.playback.easing import ease, lerp
from rce_sim.playback.scene import Target
from rce_sim.render.canvas import Canvas, Position
from rce_sim.render.marks import Marks
from rce_sim.render.network_edges import bundle_edges, column_edges, draw_paths
from rce_sim.render.network_nodes import (
    bundle_dots,
    draw_halo,
    draw_hidden,
    draw_inputs,
    draw_outputs,
)
from rce_sim.render.network_plan import NetworkPlan, is_bundled
from rce_sim.render.pane import Context, Kept, Pane, draw_edge, draw_header

_MOST_HALOS, _MOST_ENLARGED = 400, 4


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
        sample = now.sample if now.readable and now.sample_strength > 0.99 else None
        asked = (context.reading, context.inspected, context.scene.overlays.hover)
        return len(now.radii), now.grown, len(_wired(context)), focus, sample, now.glows, asked

    def _plan_of(self, context: Context) -> NetworkPlan:
        return self._plan.get(context.setting, lambda: NetworkPlan(context))

    def paint(self, canvas: Canvas, context: Context) -> None:
        plan, now, wired = self._plan_of(context), context.animation, _wired(context)
        positions, radius = plan.hidden(now)
        outputs, lit_outputs = np.zeros((2, len(context.looks)))
        outputs[plan.labels[wired]] = 1
        if is_bundled(now):
            # Not by the run: an edit seldom moves the blocks, and ribbons are slow to draw.
            columns = (plan.input_x, plan.output_x, plan.input_y.tobytes(), plan.output_y.tobytes())
            look = (context.layout, context.theme, context.looks, plan.bundles.pitch, plan.inputs)
            key: object = (look, columns, plan.bundles.blocks, outputs.tobytes())
            canvas.copy_from(self._edges.get(key, lambda: bundle_edges(context, plan, outputs)))
            dots = self._dots.get(
                context.setting, lambda: bundle_dots(context, plan, self._dots.last)
            )
            canvas.paste(dots.lit(math.ceil(now.grown)), (0, 0))
        else:
            key, heights = (context.setting, now.grown, len(wired)), positions[:, 1]
            canvas.copy_from(
                self._edges.get(key, lambda: column_edges(context, plan, heights, wired))
            )

        # A neuron whose growth has only just begun has no node yet.
        lit = [neuron for neuron in context.lit_neurons if neuron < len(positions)]
        inspected = [n for n in (context.inspected,) if n is not None and n < len(positions)]
        draw_paths(canvas, context, plan, positions, lit)
        draw_paths(canvas, context, plan, positions, inspected)
        lit_outputs[plan.labels[np.intersect1d(wired, lit).astype(np.intp)]] = 1
        if now.focus and now.focus.neuron < len(positions):
            neuron, strength, edge = now.focus[:3]
            label, born = context.label_of(neuron), min(1, now.grown - neuron)
            draw_paths(canvas, context, plan, positions, [neuron], strength, born, edge)
            outputs[label] = max(outputs[label], ease(edge, 0, 0.6))
            lit_outputs[label] = max(lit_outputs[label], strength * ease(edge, 0.7, 1))

        _draw_hidden_layer(canvas, context, positions, radius, lit, inspected)
        draw_inputs(canvas, context, plan)
        draw_outputs(canvas, context, plan, outputs, lit_outputs)
        counts = f"{len(now.radii):,} hidden · {counted(int(np.count_nonzero(outputs)), 'output')}"
        draw_header(canvas, context, "Network", counts)
        draw_edge(canvas, context.px, context.theme)

    def target_at(self, context: Context, at: Position, samples: bool) -> Target | None:
        plan = self._plan_of(context)
        positions, radius = plan.hidden(context.animation)
        gaps = np.hypot(*(positions - at).T)
        if len(gaps) and gaps.min() <= radius + context.px(8):
            return Target("neuron", int(gaps.argmin()))
        labels = np.unique(plan.labels[_wired(context)])
        gaps = np.abs(plan.output_y[labels] - at[1])
        if len(gaps) and max(gaps.min(), plan.output_x - at[0]) <= plan.output_radius + context.px(
            3
        ):
            return Target("output", labels.item(gaps.argmin()))
        return None


def _wired(context: Context) -> Ints:
    return np.flatnonzero(context.run.events.connected_at < context.animation.settled)


def _draw_hidden_layer(
    canvas: Canvas,
    context: Context,
    positions: Floats,
    radius: float,
    lit: list[int],
    inspected: list[int],
) -> None:
    now, large = context.animation, max(radius, 16 * context.px.unit)

    def at(neuron: int) -> Position:
        return positions.item(neuron, 0), positions.item(neuron, 1)

    if not is_bundled(now):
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
        neuron, strength = now.focus[:2]
        opacity = min(1, now.grown - neuron) * strength
        draw_hidden(
            canvas, context, neuron, at(neuron), lerp(radius, large, strength), opacity, lit=True
        )
    for neuron in lit if len(lit) <= _MOST_ENLARGED else ():  # the caption names these
        draw_hidden(canvas, context, neuron, at(neuron), large, 1, lit=True)
    for neuron in inspected:
        drawn = draw_hidden(canvas, context, neuron, at(neuron), large, 1, lit=True)
        draw_halo(canvas, context, at(neuron), drawn + 6 * context.px.unit)
