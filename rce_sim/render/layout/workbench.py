"""The workbench's layout: every pane in a box of its own, with room for the controls."""

from functools import lru_cache

from pygame import Rect

from rce_sim.render.layout.parts import (
    Contents,
    Layout,
    Scale,
    cut,
    halves,
    panes_beside_space,
    window_scale,
)
from rce_sim.view.scene import CHARTS, Chrome

_BUTTONS_WIDTH = 416
_TOOLS_WIDTH = 108
_SIDEBAR_WIDTH = 304
_COLUMN_WIDTH = 440  # of the panes beside the input space, if their share is less
_RULE_LINES = 8  # that there is room for, unless the rule shares a column with two more panes
_FEWEST_RULE_LINES = 6  # of room; a neuron's life is shown in the rule's place
_LEAST_CHART = 200  # a height at which it is still legible
_LEAST_OVER_RULE = 380  # for the network and the chart together, in one column with the rule
_SMALLEST_FOR_ALL = 0.42  # of a pixel a unit; below it, only the input space can be made out


@lru_cache(maxsize=16)
def workbench_layout(
    size: tuple[int, int],
    chrome: Chrome,
    density: float,
    panes: frozenset[str],
    side: int | None,
    contents: Contents,
) -> Layout:
    px = window_scale(size, density)
    if px.unit < _SMALLEST_FOR_ALL and panes.issuperset({"space", "network", "rule"}):
        panes -= {"network", "rule", *CHARTS}
    body = Rect((0, 0), size).inflate(-2 * px.gap, -2 * px.gap)
    layout = Layout(px, px, body=body)
    if chrome is Chrome.SIDEBAR:
        layout.sidebar = cut(body, "left", min(px(_SIDEBAR_WIDTH), body.width // 2), px.gap)
        layout.panels.append(layout.sidebar)
    _place_footer(layout, chrome, "caption" in panes and side is None, "timeline" in panes)
    if side is None:
        _place_panes(layout, panes, contents)
    else:
        _place_side(layout, side, "caption" in panes)
    return layout


def _place_footer(layout: Layout, chrome: Chrome, caption: bool, timeline: bool) -> None:
    px, body = layout.scale, layout.body
    if not caption and not timeline:
        return
    tools_width = px(_TOOLS_WIDTH) if chrome is Chrome.BUTTONS else 0  # else the sidebar has them
    two_rows = body.width - tools_width < px(_BUTTONS_WIDTH + 440)
    caption_height = px(76 if body.width < px(1250) else 58)
    height = px(12)
    if caption:
        height += caption_height
    if timeline:
        height += px(74)
    if two_rows:
        height += px(64)
    layout.panels.append(cut(body, "bottom", height, px.gap))
    inside = layout.panels[-1].inflate(-2 * px(24), -2 * px(6))
    if caption:
        layout.caption = cut(inside, "top", caption_height)
    if timeline:
        layout.timeline = cut(inside, "top", px(70), px(4))
    row = inside if two_rows else layout.timeline
    top = row.top + (0 if two_rows else px(14))
    if tools_width:
        layout.tools = cut(row, "right", tools_width, px.gap)
    layout.buttons = cut(row, "left", min(px(_BUTTONS_WIDTH), row.width), px.gap)
    for rect in filter(None, (layout.tools, layout.buttons)):
        rect.top, rect.height = top, px(56)


def _place_panes(layout: Layout, panes: frozenset[str], contents: Contents) -> None:
    names = panes_beside_space(panes)
    if not names:
        layout.space = layout.body.copy()
    elif len(names) < 3:
        _place_one_or_two(layout, names, "space" in panes, contents)
    elif "space" in panes:
        _place_all(layout, contents)
    else:
        _place_network_over_pair(layout, layout.body.copy(), contents)


def _place_one_or_two(
    layout: Layout, names: list[str], has_space: bool, contents: Contents
) -> None:
    """Place the named panes beside the input space, or under it."""
    px, rest = layout.scale, layout.body.copy()
    rule_height = px.header + _RULE_LINES * px(28) + px(10)
    rule_height = max(rule_height, _least_rule_height(px, contents))
    shape = rest.width / rest.height
    if has_space and shape >= 1.25:
        layout.space = rest
        rest = _cut_column(layout.space, px, contents)
    elif has_space:
        below = max(min(rule_height, rest.height / 2), rest.height * 0.36)
        if len(names) == 2 and shape < 0.72:
            below = rest.height / 2
        layout.space = cut(rest, "top", rest.height - below - px.gap, px.gap)

    if len(names) == 1:
        rects = [rest]
    elif rest.width > 1.7 * rest.height:
        rects = [cut(rest, "left", rest.width * 0.52, px.gap), rest]
    elif "rule" in names:
        most = rest.height * (0.55 if contents.is_source else 0.42)
        rects = [rest, cut(rest, "bottom", min(rule_height, most), px.gap)]
    else:
        rects = [rest, cut(rest, "bottom", rest.height / 2, px.gap)]
    for name, rect in zip(names, rects, strict=True):
        setattr(layout, name, rect)


def _place_all(layout: Layout, contents: Contents) -> None:
    """Place the input space, the network, the chart and the rule, as the window's shape allows."""
    px, rest = layout.scale, layout.body.copy()
    shape = rest.width / rest.height
    rule_height = _least_rule_height(px, contents)
    column_height = px(_LEAST_OVER_RULE) + rule_height + 2 * px.gap
    if shape < 0.9:
        layout.space = cut(rest, "top", rest.height * 0.52, px.gap)
        _place_network_over_pair(layout, rest, contents)
    elif rest.height >= column_height:
        layout.space = rest
        _place_column(layout, _cut_column(layout.space, px, contents), contents)
    elif shape > 2.1:
        layout.space = cut(rest, "left", rest.width * 0.44, px.gap)
        _place_network_over_pair(layout, rest, contents)
    else:  # too low for a column of three, and too narrow for a pair
        column = _cut_column(rest, px, contents)
        chart_height = min(_least_chart_height(px, contents), rest.height * 0.46)
        layout.chart = cut(rest, "bottom", chart_height, px.gap)
        layout.space = rest
        layout.rule = cut(column, "bottom", min(rule_height, column.height * 0.6), px.gap)
        layout.network = column


def _cut_column(area: Rect, px: Scale, contents: Contents) -> Rect:
    """It is as wide for any number of panes, so that a quiz leaves the samples where they are."""
    share = 0.405 if contents.is_source else 0.3  # a program has long lines
    width = max(px(_COLUMN_WIDTH), area.width * share)
    return cut(area, "right", min(width, area.width / 2), px.gap)


def _place_column(layout: Layout, area: Rect, contents: Contents) -> None:
    px = layout.scale
    layout.rule = cut(area, "bottom", _least_rule_height(px, contents), px.gap)
    layout.network = cut(area, "top", area.height * 0.51, px.gap)
    layout.chart = area
    if contents.matrix_rows and area.height < _matrix_height(px, contents):
        layout.chart.union_ip(layout.rule)  # it grows downward, so that its tabs stay put
        layout.rule = Rect()


def _place_network_over_pair(layout: Layout, area: Rect, contents: Contents) -> None:
    """The chart and the rule go side by side, under the network."""
    px = layout.scale
    needed = max(_least_rule_height(px, contents), _least_chart_height(px, contents))
    height = min(max(needed, area.height * 0.46), area.height * 0.6)
    pair = cut(area, "bottom", height, px.gap)
    layout.network = area
    layout.chart = cut(pair, "left", (pair.width - px.gap) / 2, px.gap)
    layout.rule = pair


def _least_rule_height(px: Scale, contents: Contents) -> int:
    lines = max(contents.rule_lines, _FEWEST_RULE_LINES)
    return px.header + lines * px(24) + px(10)


def _least_chart_height(px: Scale, contents: Contents) -> int:
    return max(px(_LEAST_CHART), _matrix_height(px, contents))


def _matrix_height(px: Scale, contents: Contents) -> int:
    """With its column heads and the line under it."""
    return px.header + contents.matrix_rows * px(22) + px(60)


def _place_side(layout: Layout, side: int, caption: bool) -> None:
    """Place one side of a comparison."""
    px = layout.scale
    footer_height = px(96) + px(76) if caption else px(56)
    for index, half in enumerate(halves(layout.body, px.gap)):
        layout.panels.append(cut(half, "bottom", footer_height, px.gap // 2))
        inside = layout.panels[-1].inflate(-2 * px.padding, -2 * px(6))
        if index == side:
            layout.space = half
            layout.score = cut(inside, "top", px(84))
            layout.caption = inside if caption else Rect()
