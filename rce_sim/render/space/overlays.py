"""What the user lays over the input space: the probe, hover and pin, error marks and numbers."""

import numpy as np
from pygame import Rect

from rce_sim.arrays import Ints
from rce_sim.language import gettext
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.paint.circles import draw_ring, outlines, tint_disc
from rce_sim.render.paint.stamps import one_to_a_patch, stamps_of_one
from rce_sim.render.pane import Context
from rce_sim.render.space.plot import Plot, probe_pixel
from rce_sim.view.scene import Chrome

_MOST_OUTLINED = 100  # more strong outlines than this are one blot
_MOST_NUMBERED = 150
_MOST_WITH_NEURONS = 40  # up to this many numbers also name the neuron on their sample
_AROUND = ((1, -1), (1, 0), (0, -1), (-1, 0), (0, 1), (-1, -1), (1, 1), (-1, 1))


def draw_under_samples(canvas: Canvas, context: Context, plot: Plot) -> None:
    """Outline the lit neurons, and fill the inspected one."""
    outline_lit_neurons(canvas, context, plot)
    neuron = context.inspected
    if neuron is not None:
        center = plot.center(neuron)
        radius = plot.radii.item(neuron)
        color = plot.ink(neuron)
        tint_disc(canvas, center, radius, color, 0.3, metric=plot.metric)
        draw_ring(canvas, center, radius, 4 * context.px.unit, color, metric=plot.metric)


def outline_lit_neurons(canvas: Canvas, context: Context, plot: Plot) -> None:
    px, radii = context.px, plot.radii
    lit = np.array(context.lit_neurons, np.intp)
    lit = lit[radii[lit] >= 0]
    lit = lit[radii[lit].argsort(kind="stable")[-_MOST_OUTLINED:]]
    labels = context.run.neuron_labels[lit]
    for label in set(labels.tolist()):
        neurons = lit[labels == label]
        width = (4.5 if len(lit) < 12 else 2.5) * px.unit
        indexes, coverage = outlines(
            canvas, plot.centers[neurons], radii[neurons], width, metric=plot.metric
        )
        canvas.blend_crossing(indexes, coverage, plot.ink(neurons.item(0)))


def draw_over_samples(canvas: Canvas, context: Context, plot: Plot) -> None:
    overlays, unit, theme = context.scene.overlays, context.px.unit, context.theme
    if overlays.mark_errors:
        _mark_errors(canvas, context, plot)
    if overlays.numbered:
        _number_samples(canvas, context, plot)
    if overlays.hover and overlays.hover.kind == "sample":
        draw_hover_ring(canvas, context, plot, plot.at(overlays.hover.number))
    if context.inspected is not None and not context.scene.camera.graph:  # a bell has no dot
        draw_hover_ring(canvas, context, plot, plot.center(context.inspected))
    if context.reading:
        cross = sprites.shape("probe", 19 * unit, theme.text, theme.panel, 1.5 * unit)
        canvas.stamp(cross, probe_pixel(context, plot.view))
    if overlays.pointer:
        x, y = plot.view.places_to_pixels(np.array([overlays.pointer]))[0].tolist()
        canvas.stamp(sprites.shape("circle", 13 * unit, theme.text, theme.panel, unit), (x, y), 0.4)
    if not len(context.run.data) and context.scene.chrome is not Chrome.NONE:
        _draw_empty_hint(canvas, context)


def draw_hover_ring(canvas: Canvas, context: Context, plot: Plot, at: Position) -> None:
    unit = context.px.unit
    radius = 1.6 * max(plot.marker, 4 * unit) + unit
    canvas.stamp(sprites.shape("circle", radius, None, context.theme.text, 2 * unit), at)


def _mark_errors(canvas: Canvas, context: Context, plot: Plot) -> None:
    run, unit = context.run, context.px.unit
    missed = run.missed_at(context.animation.settled)
    positions = plot.samples[plot.visible[missed[plot.visible]]]
    radius = 1.5 * plot.marker + 2 * unit
    frame = sprites.shape("square", radius, None, context.theme.text, min(1.5 * unit, radius / 6))
    # In a crowd, one frame for each patch of its own size says as much.
    if len(positions) > 2000:
        positions = positions[one_to_a_patch(positions, max(1, round(2 * radius)))]
    canvas.surface.fblits(stamps_of_one(frame, positions))


def _number_samples(canvas: Canvas, context: Context, plot: Plot) -> None:
    font = context.px.small.scaled(0.9)
    texts = sample_numbers(context, plot.visible)
    half = 1.4 * plot.marker
    markers = [Rect(x - half, y - half, 2 * half, 2 * half) for x, y in map(plot.at, texts)]
    taken: list[Rect] = []
    for text, marker in zip(texts.values(), markers, strict=True):
        if spot := spot_beside(marker, (font.width(text) + 2, font.pixels * 0.85), taken, markers):
            taken.append(spot)
            canvas.text(text, font, context.theme.text, spot.center, "center")


def sample_numbers(context: Context, visible: Ints) -> dict[int, str]:
    """The labels of the earliest visible samples."""
    texts = {sample: str(sample + 1) for sample in visible[:_MOST_NUMBERED].tolist()}
    if len(texts) <= _MOST_WITH_NEURONS and not context.run.events.has_moves:
        centers = context.run.events.center_samples[: len(context.animation.radii)].tolist()
        for neuron, sample in enumerate(centers, 1):
            if sample in texts:
                text = gettext("{sample} (n{neuron})")
                texts[sample] = text.format(sample=sample + 1, neuron=neuron)
    return texts


def spot_beside(
    marker: Rect, size: tuple[float, float], taken: list[Rect], markers: list[Rect]
) -> Rect | None:
    """Where a marker's label covers nothing that is taken, and few other markers."""
    label = Rect((0, 0), size).move_to(center=marker.center)
    across = (marker.width + label.width) / 2 + 1
    up = (marker.height + label.height) / 2 + 1
    spots = [label.move(x * across, y * up) for x, y in _AROUND]
    free = [spot for spot in spots if spot.collidelist(taken) < 0]
    return min(free, key=lambda spot: len(spot.collidelistall(markers)), default=None)


def _draw_empty_hint(canvas: Canvas, context: Context) -> None:
    px, theme = context.px, context.theme
    x, y = canvas.rect.center
    title = gettext("Click to add a sample")
    canvas.text(title, px.font(28, "bold"), theme.text, (x, y - px(30)), "center")
    if context.run.data.has_classes:
        advice = gettext(
            "Drag to spray, and pick another color for the next class. Or drop a CSV file here."
        )
    else:
        advice = gettext("Drag to spray. Or drop a CSV file here.")
    for index, line in enumerate(px.label.wrapped(advice, min(px(460), canvas.width - px(80)))):
        canvas.text(line, px.label, theme.secondary, (x, y + px(12 + 28 * index)), "center")
