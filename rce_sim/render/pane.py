"""What every pane is given to draw from, and the little that they have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pygame import Rect

from rce_sim.log.run import Run
from rce_sim.playback.animation import Animation, animate
from rce_sim.playback.scene import Scene
from rce_sim.render import sprites
from rce_sim.render.canvas import Canvas
from rce_sim.render.layout import Layout, Scale, layout_of
from rce_sim.render.theme import ClassLook, Theme, class_looks, find_theme

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Context:
    """A scene, with what follows from it worked out once."""

    scene: Scene
    run: Run
    animation: Animation
    layout: Layout
    px: Scale
    theme: Theme
    looks: tuple[ClassLook, ...]

    @classmethod
    def of(cls, scene: Scene) -> "Context":
        run, layout, theme = scene.pacing.run, layout_of(scene), find_theme(scene.theme)
        animation = animate(scene.pacing, scene.playhead, scene.speed)
        looks = class_looks(run.data.classes, scene.theme)
        return cls(scene, run, animation, layout, layout.scale, theme, looks)

    @property
    def setting(self) -> tuple[object, ...]:
        """All that stays the same while a run plays. Cache keys start with it."""
        return self.scene.pacing, self.layout, self.scene.theme

    def label_of(self, neuron: int) -> int:
        return self.run.data.labels.item(self.run.events.center_samples[neuron])

    def look_of(self, neuron: int) -> ClassLook:
        return self.looks[self.label_of(neuron)]


class Kept(Generic[T]):
    """The last value made, for as long as its key stays the same."""

    def __init__(self) -> None:
        self._entry: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        if self._entry is None or self._entry[0] != key:
            self._entry = (key, make())
        return self._entry[1]


class Pane:
    """A rectangle of the frame. It is painted only when its key changes."""

    def rect(self, context: Context) -> Rect:
        raise NotImplementedError

    def key(self, context: Context) -> object:
        """Everything that the picture depends on, beyond `context.setting`."""
        raise NotImplementedError

    def paint(self, canvas: Canvas, context: Context) -> None:
        raise NotImplementedError


def draw_header(canvas: Canvas, context: Context, title: str, *notes: str) -> None:
    """A title, and at the right the first of `notes` that fits."""
    px, theme = context.px, context.theme
    y = px.header / 2
    used = canvas.text(title, px.label.in_face("bold"), theme.text, (px.padding, y))
    room = canvas.width - used - 3 * px.padding
    if note := next((note for note in notes if px.small.width(note) <= room), ""):
        canvas.text(note, px.small, theme.secondary, (canvas.width - px.padding, y), "right")


def draw_edge(canvas: Canvas, px: Scale, theme: Theme) -> None:
    """Round a panel's corners. One as light as its surroundings also gets a hairline."""
    edge = theme.grid if theme.panel > 0x808080 else theme.panel
    canvas.pixels[[0, -1], :] = canvas.pixels[:, [0, -1]] = edge
    radius = px(12)
    corners = sprites.pane_corners(radius, theme.background, edge)
    for right in (0, 1):
        for bottom in (0, 1):
            at = (right * (canvas.width - radius), bottom * (canvas.height - radius))
            canvas.surface.blit(corners, at, (right * radius, bottom * radius, radius, radius))
