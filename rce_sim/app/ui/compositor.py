"""Lays the widgets over the painter's frame, redrawing only what changed."""

from collections.abc import Sequence

import pygame

from rce_sim.app.ui.widgets import Style, Widget
from rce_sim.render.layout import layout_of
from rce_sim.render.paint.canvas import Board
from rce_sim.render.renderer import Painter
from rce_sim.render.theme import find_theme
from rce_sim.view.scene import Scene


class Compositor:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._shown: dict[str, tuple[Widget, bool]] = {}
        self._redraw_all = True

    def invalidate(self) -> None:
        """Draw everything next time, since the surface has lost its picture."""
        self._redraw_all = True

    def draw(
        self, surface: pygame.Surface, scene: Scene, widgets: Sequence[Widget], hot: str
    ) -> bool:
        """Returns whether anything changed."""
        before = self._shown
        self._shown = {widget.name: (widget, widget.name == hot) for widget in widgets}
        dirty = self._painter.update(scene)
        for name in before.keys() | self._shown.keys():
            old, new = before.get(name), self._shown.get(name)
            if old != new:
                dirty += [widget.rect for widget, _is_hot in filter(None, (old, new))]
        board = Board(surface)
        style = Style(layout_of(scene).scale, find_theme(scene.theme))
        if self._redraw_all or board.rect in dirty:
            dirty = [board.rect]
            self._redraw_all = False
        shown = list(self._shown.values())
        rects = [widget.rect for widget, _is_hot in shown]
        for rect in {tuple(rect): rect for rect in dirty}.values():
            surface.set_clip(rect)
            self._painter.paste(surface, rect)
            for index in rect.collidelistall(rects):
                widget, is_hot = shown[index]
                surface.set_clip(rect.clip(widget.rect))
                widget.draw(board, style, is_hot)
        surface.set_clip(None)
        return bool(dirty)
