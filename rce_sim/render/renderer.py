"""A scene in, a frame out. The caches make it fast and never change a pixel."""

from pygame import Rect

from rce_sim.playback.scene import Scene
from rce_sim.render.canvas import Canvas
from rce_sim.render.caption import CaptionPane
from rce_sim.render.network import NetworkPane
from rce_sim.render.pane import Context, Kept, Pane, draw_edge
from rce_sim.render.rule import RulePane
from rce_sim.render.space import SpacePane
from rce_sim.render.timeline import TimelinePane


class Renderer:
    def __init__(self) -> None:
        self.frame = Canvas((1, 1))
        self._panes: list[Pane] = [
            SpacePane(),
            NetworkPane(),
            RulePane(),
            CaptionPane(),
            TimelinePane(),
        ]
        self._canvases = {pane: Kept[Canvas]() for pane in self._panes}
        self._keys: dict[Pane | None, object] = {}

    def draw(self, scene: Scene) -> list[Rect]:
        """Bring `frame` up to date, and return the parts of it that were drawn again."""
        context = Context.of(scene)
        changed = []
        if self._is_stale(None, (context.layout, scene.theme)):
            self._draw_backdrop(context)
            changed.append(self.frame.rect)
        for pane in self._panes:
            if self._is_stale(pane, (context.setting, pane.key(context))):
                changed.append(self._draw_pane(pane, context))
        return changed

    def _is_stale(self, pane: Pane | None, key: object) -> bool:
        stale = self._keys.get(pane) != key
        self._keys[pane] = key
        return stale

    def _draw_backdrop(self, context: Context) -> None:
        self.frame = Canvas(context.scene.size, context.theme.background)
        footer = Canvas(context.layout.footer.size, context.theme.panel)
        draw_edge(footer, context.px, context.theme)
        self.frame.surface.blit(footer.surface, context.layout.footer)

    def _draw_pane(self, pane: Pane, context: Context) -> Rect:
        rect = pane.rect(context)
        canvas = self._canvases[pane].get(rect.size, lambda: Canvas(rect.size))
        pane.paint(canvas, context)
        self.frame.surface.blit(canvas.surface, rect)
        return rect
