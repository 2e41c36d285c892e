"""A scene in, a frame out. The caches make it fast and never change a pixel."""

from pygame import Rect

from rce_sim.playback.scene import Scene, Target
from rce_sim.render.canvas import Canvas, Position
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

    def target_at(self, scene: Scene, at: Position) -> Target | None:
        context = Context.of(scene)
        for pane in self._panes:
            if (rect := pane.rect(context)).collidepoint(at):
                return pane.target_at(context, (at[0] - rect.left, at[1] - rect.top))
        return None

    def _is_stale(self, pane: Pane | None, key: object) -> bool:
        stale = self._keys.get(pane) != key
        self._keys[pane] = key
        return stale

    def _draw_backdrop(self, context: Context) -> None:
        self.frame = Canvas(context.scene.size, context.theme.background)
        for rect in filter(None, (context.layout.footer, context.layout.sidebar)):
            panel = Canvas(rect.size, context.theme.panel)
            draw_edge(panel, context.px, context.theme)
            self.frame.surface.blit(panel.surface, rect)

    def _draw_pane(self, pane: Pane, context: Context) -> Rect:
        rect = pane.rect(context)
        canvas = self._canvases[pane].get(rect.size, lambda: Canvas(rect.size))
        pane.paint(canvas, context)
        self.frame.surface.blit(canvas.surface, rect)
        return rect
