"""The input space: the samples, the neurons' discs, and whatever is highlighted among them."""

import numpy as np
from pygame import Rect

from rce_sim.playback.scene import Target
from rce_sim.render import sprites
from rce_sim.render.axes import draw_axes, draw_title
from rce_sim.render.canvas import Canvas, Position
from rce_sim.render.circles import draw_ring
from rce_sim.render.pane import Context, Kept, Pane, draw_edge
from rce_sim.render.plot import Plot
from rce_sim.render.space_overlays import draw_over_samples, draw_under_samples
from rce_sim.render.space_story import draw_focus, draw_lit_sample, draw_measurement


class SpacePane(Pane):
    def __init__(self) -> None:
        self._plot = Kept[Plot]()

    def rect(self, context: Context) -> Rect:
        return context.layout.space

    def key(self, context: Context) -> object:
        now, scene = context.animation, context.scene
        story = (now.focus, now.sample, now.sample_strength, now.glows, now.unseen_light)
        return (
            scene.camera,
            scene.overlays,
            now.radii.tobytes(),
            now.grown,
            now.settled,
            now.seen,
            story,
        )

    def _plot_of(self, context: Context) -> Plot:
        key = (context.setting, context.scene.camera, context.scene.overlays.mark_errors)
        return self._plot.get(key, lambda: Plot(context, self._plot.last))

    def paint(self, canvas: Canvas, context: Context) -> None:
        plot, now, px = self._plot_of(context), context.animation, context.px
        radii = plot.view.to_length(now.radii)
        plot.discs.show(radii)
        canvas.copy_from(plot.discs.canvas)

        for neuron, glow in now.glows:
            color = context.look_of(neuron).color
            draw_ring(canvas, plot.center(neuron), radii[neuron], 2.5 * px.unit, color, 0.7 * glow)
        if now.focus:
            draw_focus(canvas, context, plot, now.focus, radii.item(now.focus.neuron))
        draw_under_samples(canvas, context, plot, radii)
        if now.unseen_light < 1:
            canvas.paste(plot.marks.lit(now.seen), (0, 0))
        if now.unseen_light:
            canvas.paste(plot.marks.lit(len(plot.samples)), (0, 0), now.unseen_light)
        for neuron in plot.ringed[plot.ringed < now.grown].tolist():
            color = context.look_of(neuron).color
            ring = sprites.shape("circle", 1.6 * plot.marker + px.unit, None, color, 1.5 * px.unit)
            canvas.stamp(ring, plot.center(neuron), now.grown - neuron)

        draw_axes(canvas, context, plot.axes)
        if now.focus and now.focus.measured:
            draw_measurement(canvas, context, plot, now.focus)
        if now.sample_strength:
            draw_lit_sample(canvas, context, plot, now.sample, now.sample_strength)
        draw_over_samples(canvas, context, plot)
        draw_title(canvas, context)
        draw_edge(canvas, px, context.theme)

    def target_at(self, context: Context, at: Position, samples: bool) -> Target | None:
        """A sample, or the neuron that sits on it; else the smallest disc there."""
        plot, radii = self._plot_of(context), context.animation.radii
        gaps = np.hypot(*(plot.samples[plot.visible] - at).T)
        if len(gaps) and gaps.min() <= 1.4 * plot.marker + context.px(2):
            sample = plot.visible.item(gaps.argmin())
            seated = np.flatnonzero(context.run.events.center_samples[: len(radii)] == sample)
            if len(seated) or samples:
                return Target("neuron", seated.item(0)) if len(seated) else Target("sample", sample)
        gaps = np.hypot(*(plot.centers[: len(radii)] - at).T)
        around = np.flatnonzero(gaps <= plot.view.to_length(radii) + context.px(2))
        if not len(around):
            return None
        return Target("neuron", around.item(np.lexsort((gaps[around], radii[around]))[0]))
