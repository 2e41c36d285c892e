"""The timeline: creates above, shrinks below, the passes, and the playhead."""

from typing import NamedTuple

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats
from rce_sim.log.events import Kind
from rce_sim.playback.scene import Scene
from rce_sim.render import sprites
from rce_sim.render.canvas import Canvas
from rce_sim.render.layout import layout_of
from rce_sim.render.pane import Context, Kept, Pane
from rce_sim.render.strokes import draw_line
from rce_sim.render.theme import mix


class Track(NamedTuple):
    """Between playheads and the pixel columns of the timeline."""

    left: float
    width: float
    start: float
    end: float

    @classmethod
    def of(cls, scene: Scene) -> "Track":
        layout = layout_of(scene)
        inset = layout.scale(10)
        return cls(inset, max(1, layout.timeline.width - 2 * inset), 0, scene.pacing.duration)

    def columns(self, playheads: Floats) -> Floats:
        return self.left + (playheads - self.start) * (self.width / (self.end - self.start))

    def column(self, playhead: float) -> float:
        return self.columns(np.array(playhead)).item()

    def playhead(self, column: float) -> float:
        return self.start + (column - self.left) / self.width * (self.end - self.start)


class TimelinePane(Pane):
    def __init__(self) -> None:
        self._strips = Kept[tuple[Canvas, Canvas]]()

    def rect(self, context: Context) -> Rect:
        return context.layout.timeline

    def key(self, context: Context) -> float:
        """The playhead's column. An eighth of a pixel is too fine to see."""
        return round(Track.of(context.scene).column(context.scene.playhead) * 8) / 8

    def paint(self, canvas: Canvas, context: Context) -> None:
        px, theme, x = context.px, context.theme, self.key(context)
        past, future = self._strips.get(context.setting, lambda: _strips(context))
        canvas.copy_from(future)
        canvas.pixels[:, : max(0, round(x))] = past.pixels[:, : max(0, round(x))]
        well = _well(context)
        top, bottom = well.top - px(2), well.bottom + px(5)
        draw_line(canvas, (x, top), (x, bottom), 2.5 * px.unit, theme.text)
        knob = sprites.shape("circle", 6 * px.unit, theme.text)
        canvas.stamp(knob, (x, top))


def _well(context: Context) -> Rect:
    px, (width, height) = context.px, context.layout.timeline.size
    return Rect(0, px(26), width, height - px(26) - px(6))


def _strips(context: Context) -> tuple[Canvas, Canvas]:
    """The whole timeline twice: as it looks before the playhead, and after it."""
    px, theme, well = context.px, context.theme, _well(context)
    past, future = (Canvas(context.layout.timeline.size, theme.panel) for _ in range(2))
    past.box(well, px(8), theme.well)
    _draw_passes(past, context, well)
    future.copy_from(past)
    for rect, color in _ticks(context, well):
        past.fill(color, rect)
        future.fill(mix(theme.well, color, 0.36), rect)
    return past, future


def _draw_passes(canvas: Canvas, context: Context, well: Rect) -> None:
    px, theme, font = context.px, context.theme, context.px.small.scaled(0.92)
    starts = Track.of(context.scene).columns(context.scene.pacing.pass_starts)
    # Only the first of the passes that fall within a few pixels gets a line.
    visible = np.flatnonzero((starts >= 0) & (starts < canvas.width))
    drawn = visible[np.unique(starts[visible] // px(6), return_index=True)[1]]
    ends = [*starts[drawn[1:]], canvas.width]
    free = 0.0
    for index, end in zip(drawn.tolist(), ends, strict=False):
        x, top, label = round(starts[index]), well.top, f"Pass {index + 1}"
        if font.width(label) + px(14) > end - x and index:
            label = str(index + 1)
        if x >= free and x + px(6) + font.width(label) <= canvas.width:
            left = x + px(6) if index else x
            free = left + canvas.text(label, font, theme.secondary, (left, px(10))) + px(10)
            top = px(3)
        if index:
            line = mix(theme.panel, theme.secondary, 0.45 if top < well.top else 0.18)
            canvas.fill(line, Rect(x, top, px(1), well.bottom - top))


def _ticks(context: Context, well: Rect) -> list[tuple[Rect, int]]:
    """One mark an event; where they crowd, one a slot, as tall as the slot is busy."""
    px, log = context.px, context.run.events
    width, slot = px(3), px(3) + px(1)
    columns = Track.of(context.scene).columns(context.scene.pacing.event_ends) - width
    visible = (columns >= 0) & (columns < well.width - width)
    crowded = visible.sum() > well.width / slot
    ticks = []
    for kind in (Kind.CREATE, Kind.SHRINK) if crowded else Kind:
        events = np.flatnonzero(visible & (log.kind == kind))
        slots, firsts, counts = np.unique(
            columns[events] // slot, return_index=True, return_counts=True
        )
        events = events[firsts]
        lefts = slots * slot if crowded else columns[events]
        shares = 0.3 + 0.7 * counts / counts.max(initial=1) if crowded else np.ones(len(counts))
        for neuron, left, share in zip(
            log.neuron[events].tolist(), lefts.tolist(), shares.tolist(), strict=True
        ):
            height = width if kind is Kind.CONNECT else round((well.height / 2 - px(6)) * share)
            top = well.centery + px(1) if kind is Kind.SHRINK else well.centery - px(1) - height
            ticks.append((Rect(round(left), top, width, height), context.look_of(neuron).color))
    return ticks
