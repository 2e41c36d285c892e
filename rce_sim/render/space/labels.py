"""On the stage, figures stand beside what they are about: a neuron, its radius, and the probe."""

from typing import NamedTuple

from pygame import Rect

from rce_sim.language import gettext
from rce_sim.numerals import figure
from rce_sim.playback.easing import ease
from rce_sim.playback.pacing import Phase
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.pane import Context, draw_tag, tag_for
from rce_sim.render.panes.caption import caption_of
from rce_sim.render.space.axes import top_of_room
from rce_sim.render.space.highlights import measurement_label
from rce_sim.render.space.plot import Plot, probe_pixel
from rce_sim.render.space.quiz_tags import quiz_targets
from rce_sim.view.animation import Focus
from rce_sim.view.captions import spoken
from rce_sim.view.probe import Reading


class Label(NamedTuple):
    text: str
    rect: Rect
    opacity: float
    color: int
    is_number: bool = False  # a neuron's, which is smaller and has no backing


def draw_labels(canvas: Canvas, context: Context, plot: Plot) -> None:
    for text, rect, opacity, color, is_number in labels_of(context, plot):
        if is_number:
            canvas.text(
                text, context.px.label.in_face("bold"), color, rect.center, "center", opacity
            )
        else:
            draw_tag(canvas, context, text, rect, opacity, color)


def labels_key(context: Context) -> object:
    """What the labels depend on, beyond what the rest of the input space does."""
    if not context.px.on_stage or not context.animation.focus:
        return context.scene.heading is None
    return context.animation.readable, caption_of(context).radius, _revealed(context)


def labels_of(context: Context, plot: Plot) -> list[Label]:
    now, scene = context.animation, context.scene
    if not context.px.on_stage or quiz_targets(context):  # those have their own numbers
        return []
    if context.reading and scene.heading:  # a tour's words have taken its caption's place
        return [_probe_label(context, plot, context.reading)]
    if not now.focus or not now.readable or scene.camera.graph:
        return []
    labels = [_number_label(context, plot, now.focus)]
    if text := caption_of(context).radius:
        labels.append(_radius_label(context, plot, now.focus, text))
    return labels


def _number_label(context: Context, plot: Plot, focus: Focus) -> Label:
    """The neuron's number, as in the network, on the side away from the sample."""
    px, text = context.px, str(focus.neuron + 1)
    x, y = plot.center(focus.neuron)
    font = px.label.in_face("bold")
    rect = Rect(0, 0, font.width(text) + px(4), font.pixels + px(8))
    far_x, _ = plot.at(focus.measured_to if focus.measured_to >= 0 else context.animation.sample)
    offset = rect.width / 2 + px(16)
    outside = context.layout.space.move_to(topleft=(0, 0)).inflate(px(400), px(400))
    rect = _placed(rect, x - offset if far_x >= x else x + offset, y - px(20), outside)
    opacity = min(1, 2 * focus.strength, context.animation.grown - focus.neuron)
    return Label(text, rect, opacity, plot.ink(focus.neuron), is_number=True)


def _radius_label(context: Context, plot: Plot, focus: Focus, text: str) -> Label:
    """Above the neuron's circle, or below if the sample or the distance's label is there."""
    px, now = context.px, context.animation
    x, y = plot.center(focus.neuron)
    # It stays where it is while the circle changes.
    goal = now.radii.item(focus.neuron)
    if now.moment.phase is Phase.EVENT:
        goal = context.run.events.radius.item(now.moment.events - 1)
    largest = max(focus.ghost_radius, goal)
    reach = min(largest * plot.view.scale, context.layout.space.height) + px(26)
    room = _room(context)
    text = px.tag.shortened(text, room.width - px(22))
    tag = tag_for(text, px)
    places = [_placed(tag, x, y - reach, room), _placed(tag, x, y + reach, room)]
    distance = measurement_label(context, plot, focus) if focus.measured_to >= 0 else None
    sample = Rect(0, 0, px(44), px(44))
    taken = [_placed(sample, *plot.at(now.sample), room.inflate(px(200), px(200)))]
    if distance:
        taken.append(distance)
    best = min(places, key=lambda place: len(place.collidelistall(taken)))
    return Label(text, best, focus.presence * _revealed(context), context.theme.text)


def _revealed(context: Context) -> float:
    """A radius is written once the distance has been measured."""
    return ease(context.animation.moment.progress, 0.35, 0.55)


def _probe_label(context: Context, plot: Plot, reading: Reading) -> Label:
    px = context.px
    x, y = probe_pixel(context, plot.view)
    room = _room(context)
    text, color = _answer(context, reading)
    text = px.tag.shortened(text, room.width - px(22))
    tag = tag_for(text, px)
    fits_above = y - px(48) - tag.height / 2 >= room.top
    return Label(text, _placed(tag, x, y - px(48) if fits_above else y + px(48), room), 1, color)


def _answer(context: Context, reading: Reading) -> tuple[str, int]:
    """The answer in a word, and its color if it is a class."""
    if not reading.outputs:
        return gettext("unknown"), context.theme.text
    if not context.run.data.has_classes:
        target = context.run.data.targets[context.output]
        return f"{target} = {figure(reading.values[context.output])}", context.theme.text
    if len(reading.outputs) > 1:
        return gettext("ambiguous"), context.theme.text
    label = reading.outputs[0]
    return context.legible(spoken(context.run, label)), context.looks[label].color


def _room(context: Context) -> Rect:
    px, (width, height) = context.px, context.layout.space.size
    top = top_of_room(context)
    return Rect(px(8), top, max(1, width - px(32)), max(1, height - top - px(16)))


def _placed(tag: Rect, x: float, y: float, room: Rect) -> Rect:
    """A tag with its middle as near to a place as there is room."""
    center = (min(max(x, room.left), room.right), min(max(y, room.top), room.bottom))
    return tag.move_to(center=center).clamp(room)
