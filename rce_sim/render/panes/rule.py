"""The learning rule, with the running line lit: pseudocode, or the user's own program."""

import re
from functools import lru_cache

from pygame import Rect

from rce_sim.language import gettext
from rce_sim.log.rule import PRESENT, Rule
from rce_sim.render.paint.canvas import Canvas
from rce_sim.render.paint.colors import mix
from rce_sim.render.paint.text import Font
from rce_sim.render.pane import Context, Pane, draw_edge, draw_header

_LEAST_PITCH = 24  # units; a program with more lines than fit at this pitch is scrolled
_LEAST_FONT = 14  # units; a line that is too long at this size is cut short
_BETWEEN_SIGNS = re.compile(r"(?<=[^\w\s])(?=[^\w\s])")


class RulePane(Pane):
    def rect(self, context: Context) -> Rect:
        return context.layout.rule

    def key(self, context: Context) -> object:
        return context.animation.step

    def paint(self, canvas: Canvas, context: Context) -> None:
        px, theme, rule = context.px, context.theme, context.run.rule
        canvas.fill(theme.panel)
        _draw_title(canvas, context)

        top = px.header - px(6)
        height = canvas.height - top - px(12)
        shown = range(len(rule.lines))
        if rule.first_line:
            shown = _in_view(rule, max(1, height // px(_LEAST_PITCH)), context.animation.step)
        is_alone = not (context.layout.space or context.layout.network)
        zoom = 1.8 if is_alone else 1
        pitch = min(px(38 * zoom), height / len(shown))
        font = px.font(zoom * (20 if px.on_stage else 19), "mono")
        font = font.scaled(min(1, pitch / (1.25 * font.pixels)))
        margin = px(20 if px.on_stage else 28)
        if not rule.first_line:
            longest = max((gettext(line.text) for line in rule.lines), key=len)
            font = _fitted(font, longest, canvas.width - 2 * margin, least=5)

        for place, index in enumerate(shown):
            row = Rect(px(12), round(top + place * pitch), canvas.width - 2 * px(12), round(pitch))
            is_lit = rule.lines[index].step == context.animation.step
            if is_lit:
                canvas.box(row, px(7), theme.raised)
            ink = theme.text if is_lit else theme.secondary
            if rule.first_line:
                _draw_source_line(canvas, context, index, row, font, ink)
            else:
                canvas.text(gettext(rule.lines[index].text), font, ink, (margin, row.centery))
        draw_edge(canvas, px, theme)


def _draw_title(canvas: Canvas, context: Context) -> None:
    run = context.run
    settings = [text for name, text in run.settings().items() if name not in run.rule.implied]
    notes = (" · ".join(part) for part in (settings, settings[1:], settings[1:3]))
    draw_header(canvas, context, gettext("Learning rule"), *notes)


def _draw_source_line(
    canvas: Canvas, context: Context, index: int, row: Rect, font: Font, ink: int
) -> None:
    """Its number, its code, and as much of its comment as fits."""
    px, rule = context.px, context.run.rule
    digits = len(str(rule.first_line + len(rule.lines) - 1))
    widest = "0" * (digits + 2) + _longest_code(rule)
    font = _fitted(font, widest, row.width - px(16), least=px(_LEAST_FONT))
    faint = mix(context.theme.panel, context.theme.secondary, 0.6)
    code, comment = _split_comment(rule.lines[index].text)
    x = row.left + px(8)
    number = f"{rule.first_line + index:{digits}}  "
    for text, color in ((number, faint), (code, ink), (comment, faint)):
        # In pieces, or the font would join `<=` into a sign that nobody typed.
        for piece in _BETWEEN_SIGNS.split(font.shortened(text, row.right - px(8) - x)):
            x += canvas.text(piece, font, color, (x, row.centery))


def _fitted(font: Font, text: str, room: int, least: int) -> Font:
    while font.width(text) > room and font.pixels > least:
        font = font._replace(pixels=font.pixels - 1)
    return font


def _split_comment(text: str) -> tuple[str, str]:
    code, mark, comment = text.partition("# ")
    if '"' in code or "'" in code:  # the mark may be within a string
        return text, ""
    if code.strip():
        return code.rstrip(), f"  {mark}{comment}" if mark else ""
    return code, mark + comment


@lru_cache(maxsize=2)
def _longest_code(rule: Rule) -> str:
    return max((_split_comment(line.text)[0] for line in rule.lines), key=len)


def _in_view(rule: Rule, room: int, step: str) -> range:
    """The lines to show. They start near the loop, and turn a page only to reach the lit line."""
    steps = [line.step for line in rule.lines]
    room = min(room, len(steps))
    last_start = len(steps) - room
    loop = steps.index(PRESENT) if PRESENT in steps else 0
    first = min(max(loop - 1, 0), last_start)
    if step in steps:
        pages = (steps.index(step) - first) // room
        first = min(max(first + pages * room, 0), last_start)
    return range(first, first + room)
