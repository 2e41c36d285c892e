"""The caption's line, with class names in their colors, made to fit."""

import re
from typing import NamedTuple

from pygame import Rect

from rce_sim.playback.captions import Caption, caption, spoken
from rce_sim.playback.probe import verdict
from rce_sim.render.canvas import Canvas
from rce_sim.render.pane import Context, Pane
from rce_sim.render.text import Font

_LINE_HEIGHT = 1.25


class _Piece(NamedTuple):
    text: str
    font: Font
    color: int


class CaptionPane(Pane):
    def rect(self, context: Context) -> Rect:
        return context.layout.caption

    def key(self, context: Context) -> Caption:
        scene = context.scene
        told = caption(scene.pacing, scene.playhead, scene.speed, context.animation)
        return verdict(context.reading)._replace(counter=told.counter) if context.reading else told

    def paint(self, canvas: Canvas, context: Context) -> None:
        px, theme, told = context.px, context.theme, self.key(context)
        canvas.fill(theme.panel)
        room = canvas.width
        if canvas.width > px(900):
            counter = px.small.in_face("mono").scaled(0.95)
            at = (canvas.width, canvas.height / 2)
            room -= canvas.text(told.counter, counter, theme.secondary, at, "right") + px(28)
        font = px.caption
        while True:
            lines = _wrap(_pieces(context, told, font), room)
            if len(lines) * font.pixels * _LINE_HEIGHT <= canvas.height or font.pixels <= 6:
                break
            font = font._replace(pixels=font.pixels - max(1, font.pixels // 20))
        for index, line in enumerate(lines):
            x, y = (
                0,
                canvas.height / 2 + (index - (len(lines) - 1) / 2) * font.pixels * _LINE_HEIGHT,
            )
            for piece in line:
                x += canvas.text(piece.text, piece.font, piece.color, (x, y))


def _pieces(context: Context, told: Caption, font: Font) -> list[_Piece]:
    bold, color = font.in_face("bold"), context.theme.text
    pieces = [_Piece(told.title + "   ", bold, color)]
    for part in told.words:
        if isinstance(part, str):
            pieces += [_Piece(word, font, color) for word in re.findall(r"\S+\s*|\s+", part)]
        else:
            name = bold.shortened(spoken(context.run, part), 10 * font.pixels)
            pieces.append(_Piece(name, bold, context.looks[part].color))
    return pieces


def _wrap(pieces: list[_Piece], room: int) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = [[]]
    used = 0
    for piece in pieces:
        if used and used + piece.font.width(piece.text.rstrip()) > room:
            lines.append([])
            used = 0
        if used or piece.text.strip():
            lines[-1].append(piece)
            used += piece.font.width(piece.text)
    return lines
