"""The stage's layout, for Present, tours and recordings: no boxes, and everything large.

The input space runs to the frame's edges. The network and one more pane stand beside it, and
under them all are the words and a thin timeline.
"""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from rce_sim.render.layout.parts import (
    STAGE_ZOOM,
    Contents,
    Layout,
    Scale,
    cut,
    halves,
    panes_beside_space,
    share_of_1080p,
    window_scale,
)
from rce_sim.render.paint.paragraph import LINE_HEIGHT, count_lines
from rce_sim.view.scene import CHARTS, Scene

LEAST_WORDS = 31.5  # units; the words are made no smaller unless they would not fit
_MARGIN = 36
_TIMELINE_HEIGHT = 44
_BUTTONS_WIDTH = 440
_COLUMN_WIDTH = 490  # of the panes beside the input space
_RULE_PITCH = 27
_MOST_RULE_LINES = 10
_SMALLEST_FOR_ALL = 0.3  # of a pixel a unit; below it, only the input space can be made out


class _Words(NamedTuple):
    """The words that the layout must have room for."""

    texts: tuple[str, ...]  # of a tour's chapter; without a tour, there are captions
    is_slide: bool


def stage_layout(scene: Scene, side: int | None, contents: Contents) -> Layout:
    if scene.on_page:
        return _page_layout(scene, side, contents)
    heading = scene.heading
    words = _Words(heading.all_texts, heading.is_slide) if heading else _Words((), False)
    return _layout(scene.size, scene.density, _panes_on_stage(scene), side, contents, words)


def _stage_scale(size: tuple[int, int]) -> Scale:
    return Scale(STAGE_ZOOM * share_of_1080p(*size), on_stage=True)


def _page_layout(scene: Scene, side: int | None, contents: Contents) -> Layout:
    panes = _panes_on_stage(scene)
    if scene.quiz:  # its choices are where the rule was
        panes -= {"rule"}
    is_slide = scene.heading is not None and scene.heading.is_slide
    return _bare_layout(scene.size, frozenset() if is_slide else panes, side, contents)


@lru_cache(maxsize=16)
def _bare_layout(
    size: tuple[int, int], panes: frozenset[str], side: int | None, contents: Contents
) -> Layout:
    """The large panes fill the frame."""
    layout = Layout(window_scale(size, 1), _stage_scale(size), body=Rect((0, 0), size))
    if side is not None:
        _place_side(layout, side, has_caption=False)
    elif panes:
        _place_panes(layout, panes, contents)
    return layout


def _panes_on_stage(scene: Scene) -> frozenset[str]:
    """Beside the network there is room for one pane, so the rule and the chart take turns."""
    panes = scene.shown_panes
    if not panes.issuperset({"space", "network", "rule"}):
        return panes
    if "confusion" in panes:
        return panes - {"rule"}
    if "error" in panes and scene.playhead > scene.pacing.slow_until:
        return panes - {"rule"}
    return panes - CHARTS


@lru_cache(maxsize=16)
def _layout(
    size: tuple[int, int],
    density: float,
    panes: frozenset[str],
    side: int | None,
    contents: Contents,
    words: _Words,
) -> Layout:
    px = _stage_scale(size)
    body = Rect((0, 0), size)
    layout = Layout(window_scale(size, density), px, body=body)

    # This row is kept even without a timeline, so that the presenter's buttons cover nothing.
    row = cut(body, "bottom", px(_TIMELINE_HEIGHT)).inflate(-2 * px(_MARGIN), 0)
    layout.buttons = cut(row.copy(), "left", min(px(_BUTTONS_WIDTH), 0.7 * row.width))
    if words.is_slide:
        layout.title = body
        return layout
    if "timeline" in panes:
        layout.timeline = row
    has_words = "caption" in panes
    if has_words and (side is None or words.texts):
        height = min(_words_height(px, words.texts, row.width), body.height / 2)
        layout.caption = cut(body, "bottom", height).inflate(-2 * px(_MARGIN), 0)

    if side is not None:
        if words.texts:  # the corners of the two input spaces have the runs' names
            layout.title = cut(body, "top", px(42))
        _place_side(layout, side, has_caption=has_words and not words.texts)
    elif px.unit < _SMALLEST_FOR_ALL and panes.issuperset({"space", "network"}):
        layout.space = body.copy()
    else:
        _place_panes(layout, panes, contents)
    return layout


def _words_height(px: Scale, texts: tuple[str, ...], room: int) -> float:
    """Enough for the chapter's longest text, so that nothing moves from step to step."""
    font = px.font(LEAST_WORDS, "bold")
    if texts:
        lines = max(count_lines(text, font, room) for text in texts)
    else:  # most captions take one line of a wide frame, and a few take two
        lines = 2 if room > px(1000) else 3
    return max(px(70), lines * LINE_HEIGHT * font.pixels + px(3))


def _place_panes(layout: Layout, panes: frozenset[str], contents: Contents) -> None:
    px, rest = layout.pane_scale, layout.body.copy()
    names = panes_beside_space(panes)
    if not names:
        layout.space = rest
        return
    is_wide = rest.width >= 1.3 * rest.height
    if "space" in panes and is_wide:
        width = min(max(px(_COLUMN_WIDTH), 0.3 * rest.width), 0.42 * rest.width)
        layout.space = cut(rest, "left", rest.width - width)
    elif "space" in panes:
        layout.space = cut(rest, "top", rest.height * (0.56 if len(names) > 1 else 0.62))
    cut(rest, "right", px(8))

    is_row = rest.width > 1.7 * rest.height
    for place, name in enumerate(reversed(names[1:])):
        left = len(names) - place  # how many panes share what is left
        if is_row:
            rect = cut(rest, "right", rest.width / left)
        elif name == "rule":
            rect = cut(rest, "bottom", min(_rule_height(px, contents), 0.5 * rest.height))
        else:
            rect = cut(rest, "bottom", rest.height * (0.56 if contents.matrix_rows > 5 else 0.46))
        setattr(layout, name, rect)
    if names == ["chart"] and layout.space and not contents.matrix_rows:
        rest.inflate_ip(0, min(0, rest.width - rest.height))  # curves do not gain by more height
    setattr(layout, names[0], rest)


def _rule_height(px: Scale, contents: Contents) -> int:
    lines = min(max(contents.rule_lines, 7), _MOST_RULE_LINES)
    return px.header + lines * px(_RULE_PITCH) + px(10)


def _place_side(layout: Layout, side: int, has_caption: bool) -> None:
    """Place one side of a comparison."""
    px, half = layout.pane_scale, halves(layout.body)[side]
    margin = -2 * px(_MARGIN)
    if has_caption:
        layout.caption = cut(half, "bottom", px(64)).inflate(margin, 0)
    elif not side:  # a tour's words are drawn once, with the other side
        layout.caption = Rect()
    layout.score = cut(half, "bottom", px(62)).inflate(margin, 0)
    layout.space = half
