"""A scene in, a frame out. The caches make it fast and never change a pixel."""

from collections import defaultdict
from functools import partial
from typing import cast

from pygame import Rect, Surface

from rce_sim.language import current_language
from rce_sim.log.run import Run
from rce_sim.render.chart.answers import AnswersPane
from rce_sim.render.family import DrawnFamily
from rce_sim.render.paint.canvas import Canvas, Position
from rce_sim.render.pane import Context, Kept, Pane, draw_edge
from rce_sim.render.panes.caption import CaptionPane
from rce_sim.render.panes.quiz import QuizPane
from rce_sim.render.panes.rule import RulePane
from rce_sim.render.panes.score import ScorePane
from rce_sim.render.panes.timeline import TimelinePane
from rce_sim.render.panes.title import TitlePane
from rce_sim.render.space.pane import SpacePane
from rce_sim.render.space.projection import ProjectionPane
from rce_sim.render.space.spheres import SpherePane, shows_spheres
from rce_sim.render.space.stand_in import StandInPane
from rce_sim.render.space.true_distances import DistancePane
from rce_sim.view.cards import Target
from rce_sim.view.scene import Scene


class Painter:
    """Keeps a picture of each pane, and paints only those that changed since the last scene."""

    def __init__(self) -> None:
        self._backdrop = Canvas((1, 1))
        self._pictures: list[tuple[Canvas, Rect]] = []  # of the panes that the scene shows
        self._plain = Kept[Canvas]()
        self._cover: Surface | None = None
        self._forget_panes()

    def _forget_panes(self) -> None:
        """Panes keep words, so they serve one language."""
        self._language = current_language()
        # Each side of a comparison has panes of its own, so that a tour's cuts allocate nothing.
        self._pane_cache: dict[tuple[type[Pane], int | None], Pane] = {}
        self._stand_ins: dict[SpacePane, StandInPane] = {}
        # Panes that take turns in one place share a canvas, since fresh memory is slow to draw on.
        self._canvases: defaultdict[object, Kept[Canvas]] = defaultdict(Kept)
        self._painted: dict[Pane, Context] = {}
        self._keys: dict[object, object] = {}

    def update(self, scene: Scene) -> list[Rect]:
        """Bring the panes up to date, and return the parts of the frame that have changed."""
        if self._language is not current_language():
            self._forget_panes()
        contexts = [Context.of(side) for side in scene.sides()]
        is_all_new = self._is_stale("backdrop", (contexts[0].layout, scene.theme))
        if is_all_new:
            self._draw_backdrop(contexts[0])
        changed = []
        self._pictures = []
        for side, context in enumerate(contexts):
            for slot, pane in enumerate(self._panes(context, side)):
                is_new = self._is_stale((side, slot, "pane"), pane)
                rect = pane.rect(context)
                if not rect:
                    continue
                place = (len(contexts), side, slot)
                canvas = self._canvases[place].get(rect.size, partial(Canvas, rect.size))
                self._pictures.append((canvas, rect))
                if self._is_stale((side, slot), (pane, context.setting, pane.key(context))):
                    painted = self._paint(pane, canvas, context, is_new)
                    changed.append(painted.move(rect.topleft))
        if self._is_stale("veil", (scene.veil, scene.is_blank)):
            self._set_cover(contexts[0])
            is_all_new = True
        return [self._backdrop.rect] if is_all_new else changed

    def paste(self, surface: Surface, part: Rect) -> None:
        """Copy a part of the frame to a surface of its size."""
        if not any(rect.contains(part) for _, rect in self._pictures):
            surface.blit(self._backdrop.surface, part, part)
        for canvas, rect in self._pictures:
            if shared := rect.clip(part):
                surface.blit(canvas.surface, shared, shared.move(-rect.left, -rect.top))
        if self._cover:
            surface.blit(self._cover, part, part)

    def target_at(self, scene: Scene, at: Position, samples: bool = True) -> Target | None:
        """What is drawn at a pixel of the frame. Without `samples`, what lies under them."""
        context = Context.of(scene)
        x, y = at
        for pane in self._panes(context, 0):
            rect = pane.rect(context)
            if rect.collidepoint(at):
                return pane.target_at(context, (x - rect.left, y - rect.top), samples)
        return None

    def _panes(self, context: Context, side: int) -> list[Pane]:
        compared = context.scene.versus is not None
        family = cast(DrawnFamily[Run], context.run.family)
        space = _shared_space_pane(context) or family.space_pane(context.run)
        kinds = [space, *family.side_panes(), AnswersPane, CaptionPane]
        rule_pane = QuizPane if context.scene.quiz else RulePane
        kinds.append(ScorePane if compared else rule_pane)
        if side == 0:  # two runs that are compared share these
            kinds += [TimelinePane, TitlePane]
        panes = []
        for kind in kinds:
            key = (kind, side if compared else None)
            if key not in self._pane_cache:
                self._pane_cache[key] = kind()
            panes.append(self._pane_cache[key])
        if context.scene.stand_in:
            exact = cast(SpacePane, panes[0])
            panes[0] = self._stand_ins.setdefault(exact, StandInPane(exact))
        return panes

    def _is_stale(self, part: object, key: object) -> bool:
        """Whether a part's key differs from the last one, which it then replaces."""
        stale = self._keys.get(part) != key
        self._keys[part] = key
        return stale

    def _draw_backdrop(self, context: Context) -> None:
        if self._backdrop.rect.size != context.scene.size:
            self._backdrop = Canvas(context.scene.size)
        self._backdrop.fill(context.theme.background)
        self._keys = {"backdrop": self._keys["backdrop"]}
        for rect in context.layout.panels:
            panel = Canvas(rect.size, context.theme.panel)
            draw_edge(panel, context.px, context.theme)
            self._backdrop.surface.blit(panel.surface, rect)

    def _paint(self, pane: Pane, canvas: Canvas, context: Context, is_new: bool) -> Rect:
        """Returns what it painted. `is_new` says that the frame lacks this pane's last picture."""
        before = self._painted.get(pane)
        self._painted[pane] = context
        part = canvas.rect
        if before is not None and not is_new and before.setting == context.setting:
            damage = pane.damage(before, context)
            if damage is not None:
                part = damage
        canvas.surface.set_clip(part)
        pane.paint(canvas, context)
        return part

    def _set_cover(self, context: Context) -> None:
        """What lies over a frame that fades out, or is blank."""
        scene = context.scene
        self._cover = None
        if scene.is_blank or scene.veil:
            color = 0 if scene.is_blank else context.theme.background
            cover = self._plain.get((scene.size, color), lambda: Canvas(scene.size, color))
            self._cover = cover.surface
            self._cover.set_alpha(255 if scene.is_blank else round(255 * scene.veil))


class Renderer(Painter):
    """Draws scenes on `frame`. The window pastes the panes itself, which saves it a copy."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = Canvas((1, 1))

    def draw(self, scene: Scene) -> list[Rect]:
        """Bring `frame` up to date, and return the parts of it that were drawn again."""
        changed = self.update(scene)
        if self.frame.rect.size != scene.size:
            self.frame = Canvas(scene.size)
        for part in changed:
            self.paste(self.frame.surface, part)
        return changed


def _shared_space_pane(context: Context) -> type[Pane] | None:
    """The kind of input space, for the views that look alike in every family."""
    plane = context.scene.camera.plane
    if plane.hub:
        return DistancePane
    if plane.hides_many:
        return ProjectionPane
    return SpherePane if shows_spheres(context) else None
