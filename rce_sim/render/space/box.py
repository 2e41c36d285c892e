"""The axes of the 3-D view: the three far walls of the samples' box, with a grid and labels."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pygame import Rect

from rce_sim.arrays import Floats
from rce_sim.data.dataset import Dataset
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.strokes import draw_line
from rce_sim.render.pane import Context
from rce_sim.render.space.axes import Axis
from rce_sim.view.camera import View
from rce_sim.view.scene import Chrome

_VIEW_BAR = 74  # units at the bottom, where the window has its buttons


class _Box(NamedTuple):
    ends: Floats  # the low and the high corner, among `Dataset.points`
    far: Floats  # the corner in which the drawn walls meet
    ticks: list[list[tuple[float, str]]]

    def near(self, feature: int) -> float:
        """A feature's value at the end of the box that is nearer to the viewer."""
        return float(self.ends[:, feature].sum() - self.far[feature])


@lru_cache(maxsize=2)
def _box(data: Dataset, view: View, gap: int) -> _Box:
    points = data.points if len(data) else np.array([[-1.0] * 3, [1.0] * 3])
    ends = np.array([points.min(axis=0), points.max(axis=0)])
    ends += np.array([[-0.04], [0.04]]) * (np.ptp(ends, axis=0).max() or 1)
    far = np.where(view.plane.depth(data) > 0, ends[0], ends[1])
    step = max(gap / view.scale, np.ptp(ends, axis=0).max() / 8)
    ticks = []
    for feature, pivot in enumerate(view.plane.pivot):
        low, high = (ends[:, feature] - pivot).tolist()
        marks = Axis.of_feature(data, view.plane, feature).ticks(low, high, step)
        ticks.append([(at + pivot, label) for at, label in marks])
    return _Box(ends, far, ticks)


def _moved(point: Floats, feature: int, value: float) -> Floats:
    """A point with one feature set to a value."""
    return np.where(np.arange(3) == feature, value, point)


def _lines(box: _Box) -> Iterator[tuple[Floats, Floats, bool]]:
    """The two ends of each line, and whether it is an edge of a wall."""
    for feature, ticks in enumerate(box.ticks):
        places = [(at, False) for at, _ in ticks] + [(box.near(feature), True)]
        for at, is_edge in places:
            start = _moved(box.far, feature, at)
            for other in {0, 1, 2} - {feature}:
                yield start, _moved(start, other, box.near(other)), is_edge
        yield box.far, _moved(box.far, feature, box.near(feature)), True


def draw_box(canvas: Canvas, context: Context, view: View) -> None:
    box = _box(context.run.data, view, context.px(130))
    lines = list(_lines(box))
    starts = view.to_pixels(np.array([start for start, _, _ in lines])).tolist()
    ends = view.to_pixels(np.array([end for _, end, _ in lines])).tolist()
    width = max(1, context.px.unit)
    for start, end, (_, _, is_edge) in zip(starts, ends, lines, strict=True):
        opacity = 0.4 if is_edge else 0.14
        draw_line(canvas, tuple(start), tuple(end), width, context.theme.secondary, opacity)


def draw_box_labels(canvas: Canvas, context: Context, view: View) -> None:
    """Label each feature outside the lowest or leftmost edge of the outline that runs along it."""
    px, theme, data = context.px, context.theme, context.run.data
    bold = px.small.in_face("bold")
    box = _box(data, view, px(130))
    middle = view.to_pixels(box.ends.mean(axis=0, keepdims=True))[0]
    room = canvas.rect.inflate(-px(16), -px(16))
    if context.scene.chrome is not Chrome.NONE:
        room.height -= px(_VIEW_BAR)
    taken: list[Rect] = []
    for feature, ticks in enumerate(box.ticks):
        right, down = view.plane.across[feature], -view.plane.up[feature]  # its way on screen
        length = np.hypot(right, down)
        if length < 0.15:  # seen end on
            continue
        edges = [_moved(box.far, other, box.near(other)) for other in {0, 1, 2} - {feature}]
        halfway = box.ends[:, feature].mean()
        spots = view.to_pixels(np.array([_moved(edge, feature, halfway) for edge in edges]))
        is_upright = abs(down) > 3 * abs(right)
        side = int(spots[:, 0].argmin() if is_upright else spots[:, 1].argmax())
        outward = np.array([down, -right]) / length
        if outward @ (spots[side] - middle) < 0:
            outward = -outward
        labels = [
            (spots[side], bold.shortened(data.shown_features[feature], px(200)), bold, px(44))
        ]
        for at, text in ticks:
            (spot,) = view.to_pixels(_moved(edges[side], feature, at)[None])
            labels.append((spot, text, px.small, px(8)))
        for spot, text, font, clearance in labels:
            size = np.array([font.width(text), font.pixels])
            center = (spot + outward * (clearance + np.abs(outward) @ size / 2)).clip(-1e6, 1e6)
            rect = Rect((0, 0), size.tolist()).move_to(center=center.tolist())
            if font is bold and canvas.rect.inflate(px(400), px(400)).colliderect(rect):
                rect.clamp_ip(room)  # a name is never left out
            if rect.collidelist(taken) < 0 and canvas.rect.contains(rect):
                taken.append(rect.inflate(px(8), px(4)))
                canvas.text(text, font, theme.secondary, rect.center, "center")
