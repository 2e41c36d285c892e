"""A run as one camera sees it: its samples, and where its neurons are at the moment."""

import math
from dataclasses import replace

import numpy as np

from rce_sim.arrays import Bools, Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext
from rce_sim.render.layout import view_of
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.marks import FewMarks, ManyMarks, Marks, within
from rce_sim.render.pane import Context
from rce_sim.render.space.axes import Axes
from rce_sim.render.space.ramp import ramp_colors, ramp_places
from rce_sim.render.theme import THEMES, ClassLook, class_looks
from rce_sim.view.animation import Animation
from rce_sim.view.camera import View, graph_points
from rce_sim.view.story import is_graphed

_RINGED_CENTERS = 120  # with more neurons than this, rings around their centers are clutter
_FEW_SAMPLES = 8000  # in view; more are quicker to draw as one kept layer
_UNSEEN = 0.55  # the opacity of a sample that has not been presented yet
_SHADES = 32  # of a numeric target's samples
# The size and strength of a sample at each level of depth, or of distance from a slice.
_FLAT = ((1.0, 1.0),)
_DEEP = ((1.15, 1.0), (1.0, 0.88), (0.87, 0.74), (0.75, 0.6))
_SLICED = ((1.0, 1.0), (0.8, 0.85), (0.65, 0.72))


class Plot:
    """The pixel positions of a run's samples and neurons. `retired` gives up its caches to it."""

    def __init__(self, context: Context, retired: "Plot | None") -> None:
        run, size = context.run, context.layout.space.size
        self._run = run
        self.metric = run.metric  # which gives the neurons their shape
        self._looks = context.looks
        self._text_color = context.theme.text
        self.view: View = view_of(context.scene)
        self.axes = Axes.of(context, self.view)
        graphed = is_graphed(run)
        points = graph_points(run.data, context.output) if graphed else run.data.points
        self.samples = self.view.to_pixels(points)
        self.visible = np.flatnonzero(within(self.samples, size))
        self.marker = marker_radius(len(self.visible), context.px.unit)
        self.tones, self.sample_tones = sample_tones(
            run.data, context.scene.theme, graphed, context.output
        )

        self._marks_key: object = (
            run.data,
            self.view,
            context.layout,
            context.theme,
            graphed,
            context.output,
        )
        if retired and retired._marks_key == self._marks_key:  # only a setting has changed
            self.marks: Marks = retired.marks
        else:
            self.marks = self._new_marks(context, retired.marks if retired else None)

        self.final_centers = self.view.to_pixels(run.network.scaled_centers)
        self.final_radii = self.view.to_length(
            self.view.plane.cut(run.network.scaled_centers, run.network.radii, self.metric)
        )
        self._moves = run.events.has_moves
        centers = self.final_centers.copy()
        if graphed:
            centers[:, 1] = 0  # in a graph, a center has no height
        in_view = within(centers, size)
        self.busy = bool(in_view.sum() > _RINGED_CENTERS)
        self.ringed = np.flatnonzero(in_view)  # the neurons whose centers are marked
        if self.busy:
            self.ringed = np.empty(0, np.intp)
        elif self._moves:
            self.ringed = np.arange(len(centers))
        self._shown: Animation | None = None

    def _new_marks(self, context: Context, retired: Marks | None) -> Marks:
        theme, size = context.theme, context.layout.space.size
        levels, sample_levels = depth_levels(context, self.view, context.run.data.points)
        rim_color = theme.text if is_color_mapped(context) else theme.panel
        rim = min(1.25 * context.px.unit, self.marker / 5) if self.marker > 2.5 else 0
        shapes = [
            sprites.shape_pixels(
                tone.marker,
                max(1, self.marker * scale),
                mix(theme.panel, tone.color, strength),
                rim_color,
                rim * scale,
            )
            for tone in self.tones
            for scale, strength in levels
        ]
        kinds = self.sample_tones * len(levels) + sample_levels
        if len(self.visible) <= _FEW_SAMPLES:
            return FewMarks(size, self.samples, kinds, shapes, _UNSEEN)
        return ManyMarks(size, self.samples, kinds, shapes, _UNSEEN, retired)

    def show(self, now: Animation) -> None:
        """Bring `centers` and `radii` up to date. A radius is negative if a slice misses it."""
        if now is self._shown:
            return
        self._shown = now
        if self._moves:
            self.centers = self.view.to_pixels(now.centers)
        else:
            self.centers = self.final_centers[: len(now.radii)]
        self.radii = self.view.to_length(self.view.plane.cut(now.centers, now.radii, self.metric))

    def at(self, sample: int) -> Position:
        """Where a sample is drawn."""
        return self.samples.item(sample, 0), self.samples.item(sample, 1)

    def center(self, neuron: int) -> Position:
        return self.centers.item(neuron, 0), self.centers.item(neuron, 1)

    def ink(self, neuron: int) -> int:
        """A neuron's color. One of no class must stand out from every color of a map."""
        label = self._run.neuron_labels.item(neuron)
        return self._looks[label].color if label >= 0 else self._text_color

    def inks(self) -> Ints:
        """The `ink` of every neuron of the run."""
        colors = np.array([*(look.color for look in self._looks), self._text_color])
        return colors[self._run.neuron_labels]  # the label -1 takes the last

    def worth_outlining(self, size: tuple[int, int], unit: float, ink: float = 0.3) -> Bools:
        """Which neurons get an outline: an even few, if all would cover over `ink` of the pane."""
        width, height = size
        radii = self.final_radii
        x, y = self.final_centers.T
        from_middle = self.metric.hypot(x - width / 2, y - height / 2)
        half_diagonal = self.metric.length(width, height) / 2
        crosses = (np.abs(from_middle - radii) < half_diagonal) & (radii > 0)
        length = np.minimum(2 * np.pi * radii[crosses], 2 * (width + height)).sum()
        every = max(1, math.ceil(length * unit / (ink * width * height)))
        order = np.arange(len(radii))
        kept: Bools = (order % every == 0) | (order < 130 * ink) | (radii < 4 * unit)
        return kept

    def crowding(self, outlined: Bools, size: tuple[int, int], unit: float) -> float:
        """The share of the pane that the outlines of these neurons will cover."""
        length = 2 * np.pi * self.final_radii[outlined].clip(0, max(size) / 2).sum()
        return float(length * unit / math.prod(size))


def drawn_points(context: Context, samples: Dataset) -> Floats:
    """Some samples, scaled as the run's own are. In a graph, each has its target as its height."""
    scaled = replace(samples, scaling=context.run.data.scaling)
    return graph_points(scaled, context.output) if is_graphed(context.run) else scaled.points


def is_color_mapped(context: Context) -> bool:
    """Whether a sample's target is shown as its color."""
    return not context.run.data.has_classes and not is_graphed(context.run)


def marker_radius(crowd: int, unit: float) -> float:
    """A sample's radius in pixels, which is smaller if many are in view."""
    units = min(7, max(1.3, 7 * (100 / max(1, crowd)) ** 0.3))
    return round(4 * max(1, unit * units)) / 4


def probe_place(context: Context) -> Floats:
    """Where the probe is on the camera's plane. In a graph it rides on the curve."""
    assert context.reading is not None
    data, reading, camera = context.run.data, context.reading, context.scene.camera
    point = data.scaling.apply(np.array([reading.point]))
    if is_graphed(context.run):
        height = camera.y
        if reading.values:
            height = max(reading.values) if data.has_classes else reading.values[context.output]
        point = np.array([[point.item(), height]])
    place: Floats = camera.plane.project(point)[0]
    return place


def probe_pixel(context: Context, view: View) -> Position:
    x, y = view.places_to_pixels(probe_place(context)).tolist()
    return x, y


def sample_tones(
    data: Dataset, theme: str, graphed: bool, output: int, samples: Dataset | None = None
) -> tuple[list[ClassLook], Ints]:
    """The looks that `data` can have, and for each of its samples, or of others, an index."""
    samples = data if samples is None else samples
    if data.has_classes:
        return list(class_looks(data.classes, theme)), samples.labels
    if graphed:
        return [ClassLook(gettext("samples"), THEMES[theme].hue("blue"), "circle")], samples.labels
    colors = ramp_colors(THEMES[theme])[np.linspace(0, 255, _SHADES).astype(np.intp)]
    places = ramp_places(samples.desired[:, output], data, output)
    shades = (places * ((_SHADES - 1) / 255)).round().astype(np.intp)
    return [ClassLook("", color, "circle") for color in colors.tolist()], shades


def depth_levels(
    context: Context, view: View, points: Floats
) -> tuple[tuple[tuple[float, float], ...], Ints | int]:
    """The size and strength at each level, and the level of each sample."""
    plane, data = view.plane, context.run.data
    if plane.sliced:
        pixels = plane.gaps(points, context.run.metric) * view.scale / context.px.unit
        return _SLICED, np.digitize(pixels, (8, 40))
    if plane.is_orbiting and len(data):
        offsets = points - plane.pivot
        reach = np.linalg.norm(data.points - plane.pivot, axis=1).max() or 1
        return _DEEP, np.digitize(-offsets @ plane.depth(data) / reach, (-0.4, 0, 0.4))
    return _FLAT, 0
