"""An RBF network's diagram: hidden units, a bias, and edges by the sign and size of weights."""

import math

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats, Ints
from rce_sim.language import gettext, ngettext
from rce_sim.rbf.panes.field import run_of
from rce_sim.rbf.panes.weights import GRADES, draw_key, draw_weights, weight_grades, weight_ink
from rce_sim.rbf.story.probe import activations_at
from rce_sim.render.diagram.edges import (
    blank,
    bundles_key,
    draw_bundles,
    draw_input_edges,
    draw_paths,
    pairs,
)
from rce_sim.render.diagram.nodes import (
    bundle_dots,
    draw_hidden_layer,
    draw_inputs,
    draw_outputs,
)
from rce_sim.render.diagram.pane import NetworkPane
from rce_sim.render.diagram.pictures import node_format, pictures_key
from rce_sim.render.diagram.plan import NetworkPlan, is_bundled
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.marks import Marks
from rce_sim.render.paint.strokes import draw_curves
from rce_sim.render.pane import Context, Kept, draw_edge, draw_header
from rce_sim.view.animation import Focus
from rce_sim.view.cards import Target

_BIAS_ROOM = 34  # units
_MOST_LINKED = 12  # outputs that a lit neuron or a bundle has edges to


class RbfNetworkPane(NetworkPane):
    least_output_room = 64  # for a probe's figures

    def __init__(self) -> None:
        super().__init__()
        self._backdrop = Kept[Canvas]()

    def key(self, context: Context) -> object:
        """A probe's activations change while a neuron grows or moves."""
        levels = _activations(context).tobytes() if context.reading else None
        return super().key(context), levels

    def _plan_of(self, context: Context) -> NetworkPlan:
        is_normalized = run_of(context).events.normalized  # then it has no bias
        return self.plan_of(context, 0 if is_normalized else context.px(_BIAS_ROOM))

    def paint(self, canvas: Canvas, context: Context) -> None:
        now = context.animation
        plan = self._plan_of(context)
        positions, radius = plan.hidden(now)
        grades = weight_grades(context)
        if is_bundled(context.run, now):
            self._draw_bundles(canvas, context, plan, grades)
        else:
            self._draw_edges(canvas, context, plan, positions, grades)

        inspected = []
        if context.inspected is not None and context.inspected < len(positions):
            inspected.append(context.inspected)
            wired = 1.0 if context.inspected in context.wired else 0.0
            _draw_path(canvas, context, plan, positions, Focus(context.inspected, wired=wired))
        if now.focus and now.focus.neuron < len(positions):
            _draw_path(canvas, context, plan, positions, now.focus)
        if not run_of(context).events.normalized:
            _draw_bias(canvas, context, plan, grades[-1])
        draw_hidden_layer(canvas, context, positions, radius, [], inspected)
        if context.reading and not is_bundled(context.run, now):
            _draw_activations(canvas, context, positions, radius, _activations(context))
        draw_inputs(canvas, context, plan)
        _draw_outputs(canvas, context, plan)
        _draw_header(canvas, context, plan)
        draw_edge(canvas, context.px, context.theme)

    def _draw_bundles(
        self, canvas: Canvas, context: Context, plan: NetworkPlan, grades: Ints
    ) -> None:
        """Draw a large hidden layer: blocks of dots, with their edges in bundles."""
        key = (bundles_key(context, plan), run_of(context).events.normalized)
        canvas.copy_from(self._backdrop.get(key, lambda: _bundled(context, plan)))
        dots = self._dots_of(context, plan, grades)
        dots.draw(canvas, math.ceil(context.animation.grown))

    def _draw_edges(
        self, canvas: Canvas, context: Context, plan: NetworkPlan, positions: Floats, grades: Ints
    ) -> None:
        """Draw every edge of a small hidden layer."""
        grown = context.animation.grown
        heights = positions[:, 1]
        wired = context.wired[context.wired < len(positions)]

        def input_edges() -> Canvas:
            picture = _blank(context, plan)
            draw_input_edges(picture, context, plan, heights)
            return picture

        def all_edges() -> Canvas:
            picture = Canvas(context.layout.network.size)
            picture.copy_from(self._backdrop.get((context.setting, grown), input_edges))
            edges = pairs(heights[wired], plan.output_y[plan.classes])
            draw_weights(picture, context, plan, plan.hidden_x, edges, grades[wired].ravel())
            return picture

        key = (context.setting, grown, len(wired), grades.tobytes())
        canvas.copy_from(self._edges.get(key, all_edges))

    def _dots_of(self, context: Context, plan: NetworkPlan, grades: Ints) -> Marks:
        """The dots, colored by activation under a probe, and otherwise by class or by weight."""
        theme = context.theme
        colors = []
        if context.reading:
            kinds = (_activations(context) * GRADES).round().astype(np.intp)
            for grade in range(GRADES + 1):
                colors.append(mix(theme.panel, theme.text, 0.15 + 0.85 * grade / GRADES))
        elif context.run.neuron_labels.min() >= 0 or node_format(context, plan.bundles.pitch / 2):
            # A picture in a weight's color could be too faint.
            return self.class_dots(context, plan)
        else:
            output = context.output
            hover = context.scene.overlays.hover
            if hover and hover.kind == "output":
                output = plan.classes.index(hover.number)
            kinds = grades[:-1, output] + GRADES
            for grade in range(-GRADES, GRADES + 1):
                color, strength = weight_ink(context, grade)
                colors.append(mix(theme.panel, color, strength))
        key = (context.setting, colors, kinds.tobytes(), pictures_key(context))
        return self._dots.get(
            key, lambda: bundle_dots(context, plan, kinds, colors, self._dots.last)
        )

    def target_at(self, context: Context, at: Position, samples: bool) -> Target | None:
        plan = self._plan_of(context)
        return plan.target_at(context.animation, np.array(plan.classes, np.intp), at)


def _activations(context: Context) -> Floats:
    assert context.reading is not None
    return activations_at(run_of(context), context.animation, context.reading.point)


def _blank(context: Context, plan: NetworkPlan) -> Canvas:
    """An empty pane with the layers' names."""
    px, theme = context.px, context.theme
    basis = run_of(context).basis
    hidden = gettext(basis.title)
    outputs = gettext("means") if run_of(context).events.normalized else gettext("linear")
    canvas = blank(context, plan, hidden, outputs)
    if px.on_stage:
        return canvas
    bell = sprites.shape(basis.glyph, 10 * px.unit, mix(theme.panel, theme.secondary, 0.8))
    x = plan.hidden_x - px.small.width(hidden) / 2 - px(16)
    canvas.stamp(bell, (x, canvas.height - px(22)))
    return canvas


def _bundled(context: Context, plan: NetworkPlan) -> Canvas:
    links = []
    for block in plan.bundles.blocks:
        # A block of one class feeds that class's output, and any other feeds them all.
        outputs = [block] if block in plan.classes else plan.classes[:_MOST_LINKED]
        links += [(block, output) for output in outputs]
    canvas = _blank(context, plan)
    draw_bundles(canvas, context, plan, links)
    return canvas


def _draw_outputs(canvas: Canvas, context: Context, plan: NetworkPlan) -> None:
    present = np.zeros(len(context.looks))
    present[plan.classes] = 1
    lit = np.zeros(len(context.looks))
    if not context.run.data.has_classes and len(plan.classes) > 1:
        lit[context.output] = 1  # of several targets, the one that is drawn
    elif context.reading:
        lit[list(context.reading.outputs)] = 1
    draw_outputs(canvas, context, plan, present, lit)


def _draw_header(canvas: Canvas, context: Context, plan: NetworkPlan) -> None:
    title = gettext("Network")
    outputs = len(plan.classes)
    counts = ngettext(
        "{hidden:,} hidden · {outputs:,} output", "{hidden:,} hidden · {outputs:,} outputs", outputs
    ).format(hidden=len(context.animation.radii), outputs=outputs)
    draw_header(canvas, context, title, counts)
    draw_key(canvas, context, title, counts)


def _draw_bias(canvas: Canvas, context: Context, plan: NetworkPlan, grades: Ints) -> None:
    px, theme = context.px, context.theme
    column = plan.hidden_x
    if context.run.data.picture and is_bundled(context.run, context.animation):
        column += round(plan.bundle_width / 2)  # so that its edges cross no picture
    x = column + 0.5
    y = plan.bottom + px(_BIAS_ROOM) // 2 + px(3) + 0.5
    edges = pairs(np.array([y]), plan.output_y[plan.classes])
    draw_weights(canvas, context, plan, column, edges, grades)
    node = sprites.shape("square", 10 * px.unit, theme.raised, theme.secondary, 1.5 * px.unit)
    canvas.stamp(node, (x, y))
    canvas.text("1", px.font(14, "bold"), theme.text, (x, y), "center")
    canvas.text(gettext("bias"), px.small, theme.secondary, (x - px(20), y), "right")


def _draw_path(
    canvas: Canvas, context: Context, plan: NetworkPlan, positions: Floats, focus: Focus
) -> None:
    """Light the edges into a neuron and out of it."""
    neuron, strength, wired = focus.neuron, focus.strength, focus.wired
    born = min(1, context.animation.grown - neuron)
    draw_paths(canvas, context, plan, positions, [neuron], strength, born, wired)
    if context.label_of(neuron) < 0:
        edges = pairs(positions[neuron, 1:], plan.output_y[plan.classes[:_MOST_LINKED]])
        left = positions.item(neuron, 0)
        color = context.theme.text
        draw_curves(canvas, left, plan.output_x, edges, 2.5 * plan.unit, color, strength, wired)


def _draw_activations(
    canvas: Canvas, context: Context, positions: Floats, radius: float, levels: Floats
) -> None:
    """A bar before each node, with its number where there is room."""
    px, theme = context.px, context.theme
    font = px.font(min(15, 2 * radius / px.unit), "mono")
    length = px(44)
    numbered = font.pixels >= max(8, px(10))
    half = max(1, round(min(px(4), 0.7 * radius)))
    for (x, y), level in zip(positions.tolist(), levels.tolist(), strict=False):
        bar = Rect(x - radius - px(8) - length, y - half, length, 2 * half)
        canvas.box(bar, half, theme.raised)
        canvas.box(Rect(bar.topleft, (round(length * level), bar.height)), half, theme.text)
        if numbered:
            label = Rect(0, 0, font.width("0.00") + px(8), font.pixels)
            label = label.move_to(midright=(bar.left - px(2), y))
            canvas.box(label, px(3), theme.panel, opacity=0.9)
            canvas.text(f"{level:.2f}", font, theme.text, label.center, "center")
