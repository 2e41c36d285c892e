"""The diagram of a network whose hidden neurons each feed their own class's output."""

import math

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.language import gettext, ngettext
from rce_sim.playback.easing import ease
from rce_sim.render.diagram.edges import (
    blank,
    bundles_key,
    draw_bundles,
    draw_input_edges,
    draw_paths,
    pairs,
)
from rce_sim.render.diagram.nodes import draw_hidden_layer, draw_inputs, draw_outputs, resting
from rce_sim.render.diagram.pane import NetworkPane
from rce_sim.render.diagram.plan import NetworkPlan, is_bundled
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.strokes import draw_curves
from rce_sim.render.pane import Context, Kept, draw_edge, draw_header
from rce_sim.view.cards import Target


class ClassNetworkPane(NetworkPane):
    def __init__(self) -> None:
        super().__init__()
        self._backdrop = Kept[Canvas]()

    def output_layer_name(self) -> str:
        raise NotImplementedError

    def edge_widths(self, context: Context) -> Floats:
        """For each neuron, the width in units of the edge to its output."""
        return np.full(len(context.animation.radii), 1.2)

    def paint(self, canvas: Canvas, context: Context) -> None:
        plan, now, wired = self.plan_of(context), context.animation, context.wired
        positions, radius = plan.hidden(now)
        outputs, lit_outputs = np.zeros((2, len(context.looks)))
        outputs[plan.labels[wired]] = 1
        if is_bundled(context.run, now):
            canvas.copy_from(self._bundle_edges(context, plan, outputs))
            self.class_dots(context, plan).draw(canvas, math.ceil(now.grown))
        else:
            canvas.copy_from(self._column_edges(context, plan, positions[:, 1]))

        # A neuron whose growth has only just begun has no node yet.
        lit = [neuron for neuron in context.lit_neurons if neuron < len(positions)]
        inspected = [n for n in (context.inspected,) if n is not None and n < len(positions)]
        draw_paths(canvas, context, plan, positions, lit)
        draw_paths(canvas, context, plan, positions, inspected)
        is_lit = np.zeros(len(plan.labels), bool)
        is_lit[lit] = True
        lit_outputs[plan.labels[wired[is_lit[wired]]]] = 1
        if now.focus and now.focus.neuron < len(positions):
            neuron, strength, edge = now.focus.neuron, now.focus.strength, now.focus.wired
            label, born = context.label_of(neuron), min(1, now.grown - neuron)
            draw_paths(canvas, context, plan, positions, [neuron], strength, born, edge)
            outputs[label] = max(outputs[label], ease(edge, 0, 0.6))
            lit_outputs[label] = max(lit_outputs[label], strength * ease(edge, 0.7, 1))

        draw_hidden_layer(canvas, context, positions, radius, lit, inspected)
        draw_inputs(canvas, context, plan)
        draw_outputs(canvas, context, plan, outputs, lit_outputs)
        count = int(np.count_nonzero(outputs))
        note = ngettext(
            "{hidden:,} hidden · {count:,} output", "{hidden:,} hidden · {count:,} outputs", count
        ).format(hidden=len(now.radii), count=count)
        draw_header(canvas, context, gettext("Network"), note)
        draw_edge(canvas, context.px, context.theme)

    def target_at(self, context: Context, at: Position, samples: bool) -> Target | None:
        plan = self.plan_of(context)
        return plan.target_at(context.animation, np.unique(plan.labels[context.wired]), at)

    def _blank(self, context: Context, plan: NetworkPlan) -> Canvas:
        return blank(context, plan, gettext("hidden"), self.output_layer_name())

    def _column_edges(self, context: Context, plan: NetworkPlan, heights: Floats) -> Canvas:
        wired = context.wired[context.wired < len(heights)]
        widths = self.edge_widths(context)[wired]
        column_key = (context.setting, context.animation.grown)

        def input_edges() -> Canvas:
            canvas = self._blank(context, plan)
            draw_input_edges(canvas, context, plan, heights)
            return canvas

        def all_edges() -> Canvas:
            canvas = Canvas(context.layout.network.size)
            canvas.copy_from(self._backdrop.get(column_key, input_edges))
            labels = plan.labels[wired]
            for label, width in sorted(set(zip(labels.tolist(), widths.tolist(), strict=True))):
                alike = wired[(labels == label) & (widths == width)]
                edges = pairs(heights[alike], plan.output_y[label, None])
                pixels = max(1, width * plan.unit)
                color = resting(context, context.looks[label].color)
                draw_curves(canvas, plan.hidden_x, plan.output_x, edges, pixels, color, 0.6)
            return canvas

        return self._edges.get((column_key, widths.tobytes()), all_edges)

    def _bundle_edges(self, context: Context, plan: NetworkPlan, outputs: Floats) -> Canvas:
        def ribbons() -> Canvas:
            canvas = self._blank(context, plan)
            draw_bundles(canvas, context, plan, [(n, n) for n in np.flatnonzero(outputs).tolist()])
            return canvas

        return self._edges.get((bundles_key(context, plan), outputs.tobytes()), ribbons)
