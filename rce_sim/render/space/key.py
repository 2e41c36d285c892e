"""The key to what is laid over the input space: new samples, their marks, and the best guess."""

from typing import NamedTuple

import pygame

from rce_sim.language import gettext, ngettext
from rce_sim.render.paint import sprites
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.colors import mix
from rce_sim.render.pane import Context
from rce_sim.render.space.axes import top_of_room
from rce_sim.render.space.new_samples import ON_COLOR_MAP, hollow, unanswered_mark, wrong_mark
from rce_sim.render.space.plot import is_color_mapped
from rce_sim.view.new_samples import NewSamples, shown_new_samples
from rce_sim.view.story import can_shade_guess, story_of

_SYMBOL, _GAP, _ROW = 20, 16, 28  # units


class _Entry(NamedTuple):
    symbol: pygame.Surface | None
    text: str


def draw_backing(canvas: Canvas, context: Context, left: int, right: int) -> None:
    """The stage's header has no band, so each part of it has a backing of its own."""
    px = context.px
    if px.on_stage:
        rect = pygame.Rect(left - px(10), px(10), right - left + px(20), px.header - px(20))
        canvas.box(rect, px(10), context.theme.panel, opacity=0.8)


def draw_key(canvas: Canvas, context: Context, left: int, right: int) -> int:
    """Draw it in the header, between two columns, or else below. Returns where the room ends."""
    px = context.px
    entries = _entries(context)
    if not entries:
        return right
    start = right - px(2 * _GAP) - _width(context, entries)
    if start >= left:
        draw_backing(canvas, context, start, start + _width(context, entries))
        _draw_row(canvas, context, entries, start, px.header / 2)
        return start

    y = top_of_room(context) + px(12)
    for row in _rows(context, entries, room=0.82 * canvas.width):
        width = _width(context, row)
        start = canvas.width - px.padding - width
        backing = pygame.Rect(0, 0, width + px(10), px(_ROW - 2)).move_to(
            midleft=(start - px(5), y)
        )
        canvas.box(backing, px(5), context.theme.panel, opacity=0.85)
        _draw_row(canvas, context, row, start, y)
        y += px(_ROW)
    return right


def _entries(context: Context) -> list[_Entry]:
    px, theme, scene = context.px, context.theme, context.scene
    entries = []
    if scene.overlays.best_guess and can_shade_guess(context.run, scene.camera.plane):
        patch = sprites.shape("square", 7 * px.unit, mix(theme.panel, theme.secondary, 0.25))
        entries.append(_Entry(patch, gettext("best guess")))
    if new := shown_new_samples(scene):
        entries += _left_out(new) if new.are_left_out else _separate(context, new)
        if context.run.data.has_classes:
            entries.append(_Entry(wrong_mark(theme, 8 * px.unit), gettext("wrong")))
        if "unknown" in story_of(context.run).score_rows():
            entries.append(_Entry(unanswered_mark(theme, 8 * px.unit), gettext("no answer")))
    return entries


def _separate(context: Context, new: NewSamples) -> list[_Entry]:
    unit, color = context.px.unit, context.theme.secondary
    learned, shown = len(context.run.data), len(new.samples)
    training = ngettext("{count:,} training", "{count:,} training", learned)
    if shown < new.total:
        text = ngettext("{shown:,} of {count:,} new", "{shown:,} of {count:,} new", new.total)
    else:
        text = ngettext("{count:,} new", "{count:,} new", new.total)
    marker = ON_COLOR_MAP if is_color_mapped(context) else "circle"
    return [
        _Entry(sprites.shape("circle", 6 * unit, color), training.format(count=learned)),
        _Entry(
            hollow(marker, 6 * unit, color, 1.5 * unit), text.format(shown=shown, count=new.total)
        ),
    ]


def _left_out(new: NewSamples) -> list[_Entry]:
    shown = len(new.samples)
    if not new.samples.has_classes:
        text = gettext("Cards give the output when left out of training")
    elif shown < new.total:
        text = gettext("{shown:,} of {count:,}, when left out of training:")
    else:
        text = gettext("When left out of training:")
    return [_Entry(None, text.format(shown=shown, count=new.total))]


def _width(context: Context, entries: list[_Entry]) -> int:
    px = context.px
    words = sum(px.small.width(entry.text) for entry in entries)
    symbols = sum(px(_SYMBOL) for entry in entries if entry.symbol)
    return words + symbols + px(_GAP) * (len(entries) - 1)


def _rows(context: Context, entries: list[_Entry], room: float) -> list[list[_Entry]]:
    first, *others = entries
    rows = [[first]]
    for entry in others:
        if _width(context, [*rows[-1], entry]) > room:
            rows.append([])
        rows[-1].append(entry)
    return rows


def _draw_row(canvas: Canvas, context: Context, entries: list[_Entry], x: int, y: float) -> None:
    px = context.px
    for symbol, text in entries:
        if symbol:
            canvas.stamp(symbol, (x + px(7), y))
            x += px(_SYMBOL)
        x += canvas.text(text, px.small, context.theme.secondary, (x, y)) + px(_GAP)
