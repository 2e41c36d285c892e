"""The sidebar's kinds of widget."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from rce_sim.app.ui.widgets import Button, Gesture, Style, Widget
from rce_sim.data.digits import digits
from rce_sim.language import gettext
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Align, Board, Canvas, Position
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.pictures import picture_sprite
from rce_sim.render.paint.strokes import draw_graph, fill_columns
from rce_sim.render.space.plot import sample_tones
from rce_sim.render.theme import ClassLook, class_looks
from rce_sim.study.sources import built_in
from rce_sim.view.camera import Camera, View, graph_points
from rce_sim.view.plane import Plane


@dataclass
class Label(Widget):
    text: str
    face: str = "sans"
    size: float = 17
    muted: bool = False
    align: Align = "left"

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        font = style.px.font(self.size, self.face).fitted(self.text, self.rect.width)
        places = {
            "left": self.rect.midleft,
            "center": self.rect.center,
            "right": self.rect.midright,
        }
        at = places[self.align]
        color = style.theme.secondary if self.muted else style.theme.text
        board.text(font.shortened(self.text, self.rect.width), font, color, at, self.align)


class Outline(NamedTuple):
    """A curve above a slider. Its places and heights run from 0 to 1."""

    shares: tuple[float, ...]
    heights: tuple[float, ...]
    marked: int  # which of its points


@dataclass
class Slider(Widget):
    share: float
    slide: Callable[[float, object], None] = field(compare=False)  # (share, the stroke)
    outline: Outline | None = None
    knob_part: float = 1  # of the height; the rest is room for the curve

    def _travel(self) -> pygame.Rect:
        """The knob's row, as far as its center goes."""
        height = round(self.rect.height * self.knob_part)
        return self.rect.move_to(height=height, bottom=self.rect.bottom).inflate(-height, 0)

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        travel = self._travel()
        x = travel.left + self.share * (travel.width - 1)
        rail = pygame.Rect(self.rect.left, travel.centery - px(2), self.rect.width, 2 * px(2) + 1)
        if self.outline:
            size = (self.rect.width, rail.top - self.rect.top)
            margin = travel.left - self.rect.left
            board.paste(_curve_picture(self.outline, size, margin, style), self.rect.topleft)
        board.box(rail, px(2), theme.raised)
        board.box(pygame.Rect(rail.topleft, (x - rail.left, rail.height)), px(2), theme.text)
        radius = min((10 if hot else 9) * px.unit, travel.height / 2 - 1)
        board.stamp(sprites.shape("circle", radius, theme.text), (x, travel.centery))

    def press(self, at: Position, button: int) -> Gesture | None:
        if button != pygame.BUTTON_LEFT:
            return None
        travel = self._travel()
        stroke = object()

        def move(at: Position) -> None:
            self.slide(min(1, max(0, (at[0] - travel.left) / max(1, travel.width))), stroke)

        return Gesture(move).begun(at)


@lru_cache(maxsize=8)
def _curve_picture(
    outline: Outline, size: tuple[int, int], margin: int, style: Style
) -> pygame.Surface:
    px, theme = style
    canvas = Canvas(size, theme.panel)
    dot_radius = 3.5 * px.unit
    top, floor = dot_radius + 1.5, canvas.height
    xs = margin + np.array(outline.shares) * (canvas.width - 2 * margin - 1)
    ys = top + (1 - np.array(outline.heights)) * (floor - 1 - top)
    columns = np.arange(max(0, round(xs[0])), round(xs[-1]) + 1)
    if len(columns):
        heights = np.interp(columns, xs, ys)
        fill_columns(canvas, columns, heights, np.full(len(columns), floor), theme.secondary, 0.16)
        draw_graph(canvas, heights, 1.3 * px.unit, theme.secondary, left=columns.item(0))
    dot = sprites.shape("circle", dot_radius, theme.hue("violet"))
    canvas.stamp(dot, (xs[outline.marked], ys[outline.marked]))
    return canvas.surface


@dataclass
class ValueField(Button):
    """Shows a number, or that there is none, and `selected` while it is typed in."""

    untouched: bool = False

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        rim = self.rim_color(theme, hot, at_rest=theme.raised)
        board.box(self.rect, px(7), theme.well, rim, px(1))
        font = px.font(17, "mono")
        room = self.rect.width - px(18)
        text = self.text
        while self.selected and font.width(text) > room > 0:
            text = text[1:]  # the end is where the typing is
        text = font.shortened(text, room)
        right = self.rect.right - px(9)
        mark = pygame.Rect(right, self.rect.centery - px(10), px(1.5), px(20))
        if self.selected and self.untouched:
            mark.width = font.width(text)
            mark.right = right
            board.box(mark, 0, mix(theme.well, theme.hues[0], 0.45))
        elif self.selected:
            board.box(mark, 0, theme.text)
        if text or self.selected:
            board.text(text, font, theme.text, (right, self.rect.centery), "right")
        else:
            board.text(gettext("auto"), font, theme.secondary, (right, self.rect.centery), "right")


@dataclass
class Dropdown(Button):
    """Words and an arrow. A "bare" one is quiet, and has its words next to the arrow."""

    margin: float = 14  # units

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        room = self.rect.width - px(2 * self.margin + 20)
        font = px.font(17).fitted(self.text, room)
        text = font.shortened(self.text, room)
        left, y = self.rect.left + px(self.margin), self.rect.centery
        if self.look == "bare":
            if hot:
                board.box(self.rect, px(8), theme.raised)
            ink = theme.text if hot else theme.secondary
            board.text(text, font, ink, (left + room, y), "right")
        else:
            board.box(self.rect, px(8), mix(theme.raised, theme.text, 0.1 if hot else 0))
            board.text(text, font, theme.text, (left, y))
        arrow = sprites.shape("open-menu", 12 * px.unit, theme.secondary)
        board.stamp(arrow, (self.rect.right - px(self.margin + 8), y))


@dataclass
class Switch(Button):
    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        board.text(self.text, px.font(17), theme.text, self.rect.midleft)
        rail = pygame.Rect(0, 0, px(40), 2 * px(10) + 1)
        rail.midright = self.rect.midright
        if self.selected:
            rail_color, knob_color = theme.text, theme.panel
            knob_x = rail.right - px(11) - 1
        else:
            rail_color = mix(theme.raised, theme.text, 0.22 if hot else 0.12)
            knob_color = theme.secondary
            knob_x = rail.left + px(11)
        board.box(rail, px(11), rail_color)
        board.stamp(sprites.shape("circle", 7.5 * px.unit, knob_color), (knob_x, rail.centery))


@dataclass
class _Tile(Button):
    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        rim = self.rim_color(theme, hot, at_rest=theme.well)
        board.box(self.rect, px(8), theme.well, rim, px(1.5))


@dataclass
class Swatch(_Tile):
    class_look: ClassLook = field(kw_only=True)
    rimmed: bool = False  # the ends of a color scale are close to the tile's own color

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        super().draw(board, style, hot)
        look = self.class_look
        unit = style.px.unit
        rim = style.theme.secondary if self.rimmed else None
        marker = sprites.shape(look.marker, 7.5 * unit, look.color, rim, unit if self.rimmed else 0)
        board.stamp(marker, self.rect.center)


@dataclass
class Thumbnail(_Tile):
    """A small picture of the built-in set named `text`."""

    theme: str = "dark"

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        super().draw(board, style, hot)
        inside = self.rect.inflate(-style.px(10), -style.px(10))
        board.paste(
            _thumbnail(self.text, self.rect.size, inside.size, self.theme), self.rect.topleft
        )


@lru_cache(maxsize=32)
def _thumbnail(
    name: str, size: tuple[int, int], inside: tuple[int, int], theme: str
) -> pygame.Surface:
    if name == "digits":
        return _digits_thumbnail(size, inside, theme)
    data = built_in(name)
    board = Board(pygame.Surface(size, pygame.SRCALPHA))
    data = data.subset(np.arange(min(len(data), 300)))
    graph = len(data.features) == 1
    places = graph_points(data, 0) if graph else Plane.opening(data).project(data.points)
    low, high = places.min(axis=0), places.max(axis=0)
    x, y = (low + high) / 2
    half_width, half_height = (high - low) / 2
    camera = Camera(x, y, half_width, half_height, graph=graph)
    width, height = (max(1, side) for side in inside)
    view = View.of(camera, (size[0] - width) / 2, (size[1] - height) / 2, width, height)
    tones, own = sample_tones(data, theme, graph, 0)
    radius = size[1] / (20 if len(data) < 25 else 38)
    dots = [sprites.shape("circle", radius, tone.color) for tone in tones]
    for (x, y), tone in zip(view.to_pixels(places).tolist(), own.tolist(), strict=True):
        board.stamp(dots[tone], (x, y))
    return board.surface


def _digits_thumbnail(size: tuple[int, int], inside: tuple[int, int], theme: str) -> pygame.Surface:
    """The digits 0 to 3 themselves. Only the first lines of the set are read."""
    data = digits(count=10)
    assert data.picture is not None
    looks = class_looks(data.classes, theme)
    board = Board(pygame.Surface(size, pygame.SRCALPHA))
    side = min(inside) // 2
    left, top = (size[0] - side) / 2, (size[1] - side) / 2
    for digit in range(4):
        row, column = divmod(digit, 2)
        sprite = picture_sprite(data.picture, data.measured[digit], side, looks[digit].color)
        board.stamp(sprite, (left + column * side, top + row * side))
    return board.surface
