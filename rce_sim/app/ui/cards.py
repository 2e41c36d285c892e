"""The card of whatever is hovered, and the biography of the pinned neuron."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from pygame import Rect

from rce_sim.app.ui.fields import Label
from rce_sim.app.ui.menus import command_button
from rce_sim.app.ui.popups import Plate, scrolled
from rce_sim.app.ui.widgets import Button, Style, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.arrays import Floats
from rce_sim.data.pictures import PictureFormat
from rce_sim.language import gettext
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Board, Position
from rce_sim.render.paint.pictures import picture_sprite
from rce_sim.render.pane import Context
from rce_sim.render.theme import ClassLook
from rce_sim.view.cards import Facts, Target
from rce_sim.view.new_samples import shown_new_samples
from rce_sim.view.story import story_of

# In units.
_PADDING, _TITLE, _ROW, _EPISODE = 16, 46, 26, 32
_PICTURE, _BUTTON_ROW = 104, 40


@dataclass(frozen=True)
class _Picture:
    """A sample or a neuron's center, where the features are pixels."""

    format: PictureFormat
    point: tuple[float, ...]  # in the user's units
    side: int

    @classmethod
    def of(cls, context: Context, point: Floats | None, side: int) -> "_Picture | None":
        picture = context.run.data.picture
        if picture is None or point is None:
            return None
        return cls(picture, tuple(point.tolist()), side)

    def draw(self, board: Board, style: Style, corner: tuple[int, int], color: int) -> None:
        px, theme = style
        square = Rect(corner, (self.side, self.side))
        board.box(square, px(8), theme.well)
        inside = square.inflate(-2 * px(6), -2 * px(6))
        sprite = picture_sprite(self.format, np.array(self.point), inside.width, color)
        board.paste(sprite, inside.topleft)


@dataclass
class _Card(Plate):
    """A title with its class's marker, over rows of names and values. The pointer goes through."""

    title: str = ""
    look: ClassLook | None = None
    facts: tuple[tuple[str, str], ...] = ()
    picture: _Picture | None = None  # below the title, at the left

    def is_at(self, at: Position) -> bool:
        return not self.facts and super().is_at(at)

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        super().draw(board, style, hot)
        px, theme = style
        font = px.font(17)
        left, right = self.rect.left + px(_PADDING), self.rect.right - px(_PADDING)
        y = self.rect.top + px(26)
        title_left = left
        if self.look:
            marker = sprites.shape(self.look.marker, 7 * px.unit, self.look.color)
            board.stamp(marker, (left + px(8), y))
            title_left += px(26)
        board.text(self.title, px.font(19, "bold"), theme.text, (title_left, y))
        if self.picture:
            color = self.look.color if self.look else theme.text
            self.picture.draw(board, style, (left, self.rect.top + px(_TITLE + 4)), color)
            left += self.picture.side + px(_PADDING)
        for index, (name, value) in enumerate(self.facts):
            y = self.rect.top + px(_TITLE) + round((index + 0.5) * px(_ROW))
            name_width = board.text(name, font, theme.secondary, (left, y))
            room = right - left - name_width - px(16)
            board.text(font.shortened(value, room), font, theme.text, (right, y), "right")


@dataclass
class _EpisodeLine(Button):
    change: str = ""
    past: bool = True

    def draw(self, board: Board, style: Style, hot: bool) -> None:
        px, theme = style
        font = px.font(17)
        if hot or self.selected:
            board.box(self.rect, px(7), theme.raised)
        color = theme.text if self.past else theme.secondary
        inside = self.rect.inflate(-px(20), 0)
        change_width = board.text(self.change, font, color, inside.midright, "right")
        room = inside.width - change_width - px(12)
        font = font.fitted(self.text, room)
        board.text(font.shortened(self.text, room), font, color, inside.midleft)


def _facts_of(context: Context, target: Target) -> Facts:
    new = shown_new_samples(context.scene)
    if new and target.kind == "new":
        return new.card(context.animation, target.number)
    return story_of(context.run).card(context.animation, target)


def hover_card(context: Context, target: Target, pointer: Position) -> Widget:
    """Returns a card in a corner of the input space, or below the network, to hide neither."""
    px = context.layout.scale
    font = px.font(17)
    space = context.layout.space
    title, label, rows = _facts_of(context, target)
    rows = tuple((context.legible(name), context.legible(value)) for name, value in rows)
    text_width = max(font.width(name) + font.width(value) for name, value in rows) + px(28)
    width = min(max(px(200), text_width), px(480)) + 2 * px(_PADDING)
    rect = Rect(0, 0, width, px(_TITLE + 12) + len(rows) * px(_ROW))
    picture = _Picture.of(context, _point_of(context, target), px(_PICTURE))
    if picture:
        rect.width += picture.side + px(_PADDING)
        rect.height = max(rect.height, px(_TITLE + 4) + picture.side + px(_PADDING))
    if space.collidepoint(pointer):
        margin = px(84 if context.scene.camera.plane.across else 40)
        rect.bottomleft = (space.left + px(12), space.bottom - margin)
        if context.scene.camera.plane.hides_many and pointer[1] > space.centery:
            rect.top = space.top + px.header + px(32)  # clear of the samples that are lit
        if rect.inflate(px(80), px(80)).collidepoint(pointer):
            rect.right = space.right - px(12)
    else:
        rect.midtop = (round(pointer[0]), context.layout.network.bottom - px(36))
    rect.clamp_ip(Rect((0, 0), context.scene.size))
    look = None if label is None else context.looks[label]
    return _Card("card", rect, title=title, look=look, facts=rows, picture=picture)


def _point_of(context: Context, target: Target) -> Floats | None:
    """A sample, or a neuron's center once it exists, in the user's units."""
    data, centers = context.run.data, context.animation.centers
    point: Floats | None = None
    if target.kind == "sample":
        point = data.measured[target.number]
    elif target.kind == "new" and (new := shown_new_samples(context.scene)):
        point = new.samples.measured[target.number]
    elif target.kind == "neuron" and target.number < len(centers):
        point = data.scaling.undo(centers[target.number])
    return point


def biography(bench: Workbench, context: Context, neuron: int) -> list[Widget]:
    """Returns a neuron's events in the rule's place, which leaves both pictures of it in view."""
    px = context.layout.scale
    run = context.run
    pane = context.layout.rule or context.layout.chart
    events = story_of(run).life_of(neuron)
    height = pane.height - px(_TITLE + 12)  # for the events
    if bench.view.offers_distances:
        height -= px(_BUTTON_ROW)
    rows = max(1, height // px(_EPISODE))
    center = _point_of(context, Target("neuron", neuron))
    side = max(1, min(px(_PICTURE), height - px(4)))
    picture = _Picture.of(context, center, side)
    indent = side + px(_PADDING) if run.data.picture else 0
    last_offset = max(0, len(events) - rows)
    offset = min(bench.view.biography_offset, last_offset)

    def scroll(amount: float) -> None:
        bench.view.scroll_biography_to(scrolled(offset, amount, last_offset))

    title = gettext("Life of neuron {number:,}").format(number=neuron + 1)
    button = Rect(pane.right - px(44), pane.top + px(8), px(36), px(36))
    unpin = partial(bench.view.pin, None)
    widgets: list[Widget] = [
        _Card(
            "biography", pane, scroll, title=title, look=context.look_of(neuron), picture=picture
        ),
        Button("unpin", button, unpin, icon="close", look="bare", tip=gettext("Unpin  (Esc)")),
    ]
    if bench.view.offers_distances:
        text = gettext("True distances")
        rect = Rect(0, 0, px.label.width(text) + px(32), px(_BUTTON_ROW - 8))
        rect.bottomleft = (pane.left + px(_PADDING), pane.bottom - px(12))
        selected = bench.view.shows_distances
        widgets.append(command_button(bench, "distances", rect, text=text, selected=selected))
    if last_offset:
        rect = button
        for icon, amount in (("step-forward", -rows), ("step-back", rows)):
            rect = rect.move(-px(38), 0)
            turn_page = partial(scroll, amount)
            widgets.append(Button(f"biography-{icon}", rect, turn_page, icon=icon, look="bare"))
        count = gettext("{first}–{last} of {count}").format(
            first=offset + 1, last=offset + rows, count=len(events)
        )
        rect = Rect(button.left - px(200), button.top, px(116), button.height)
        widgets.append(Label("biography-count", rect, count, size=15, muted=True, align="right"))
    begun = context.animation.moment.events
    for row, index in enumerate(events[offset : offset + rows]):
        rect = Rect(
            pane.left + px(8) + indent,
            pane.top + px(_TITLE + 4) + row * px(_EPISODE),
            pane.width - px(16) - indent,
            px(_EPISODE),
        )
        _, cause, change = story_of(run).episode(neuron, index)
        jump = partial(bench.player.transport.jump, context.scene.pacing.event_ends.item(index))
        widgets.append(
            _EpisodeLine(
                f"episode-{row}",
                rect,
                jump,
                cause,
                selected=index == begun - 1,
                change=change,
                past=index < begun,
            )
        )
    return widgets
