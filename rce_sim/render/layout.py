"""Where the panes go. Lengths are in units: one unit is a pixel at 1080p."""

import math
from dataclasses import dataclass
from functools import lru_cache

from pygame import Rect

from rce_sim.errors import InputError
from rce_sim.playback.camera import View
from rce_sim.playback.scene import Chrome, Scene
from rce_sim.render.text import Font

SMALLEST_SIDE, LARGEST_SIDE = 240, 7680
BUTTONS_WIDTH = 570
TOOLS_WIDTH = 160
SIDEBAR_WIDTH = 316
RULE_LINES = 8


@dataclass(frozen=True)
class Scale:
    unit: float
    large_text: bool

    def __call__(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def font(self, units: float, face: str = "sans") -> Font:
        return Font(face, max(6, self(units)))

    @property
    def label(self) -> Font:
        return self.font(22 if self.large_text else 18)

    @property
    def small(self) -> Font:
        return self.font(18 if self.large_text else 16)

    @property
    def caption(self) -> Font:
        return self.font(32 if self.large_text else 28)

    @property
    def header(self) -> int:
        return self(56)

    @property
    def padding(self) -> int:
        return self(20)


@dataclass(frozen=True, eq=False)
class Layout:
    scale: Scale
    space: Rect
    network: Rect
    rule: Rect
    footer: Rect
    sidebar: Rect  # empty when it is hidden
    # These lie inside the footer, and the last two can be empty too.
    caption: Rect
    timeline: Rect
    buttons: Rect
    tools: Rect


def check_size(size: tuple[int, int]) -> None:
    if len(size) != 2 or not all(side in range(SMALLEST_SIDE, LARGEST_SIDE + 1) for side in size):
        raise InputError(
            f"The size {'x'.join(map(str, size))} is out of range. "
            f"Each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels."
        )


def layout_of(scene: Scene) -> Layout:
    return _layout(scene.size, scene.chrome, scene.density)


def view_of(scene: Scene) -> View:
    """From the input space to the pixels of its pane, clear of the header and the axes."""
    layout = layout_of(scene)
    px, (width, height) = layout.scale, layout.space.size
    left, top = px(52), px.header
    return View.of(
        scene.camera, left, top, max(1, width - left - px(24)), max(1, height - top - px(40))
    )


@lru_cache(maxsize=8)
def _layout(size: tuple[int, int], chrome: Chrome, density: float) -> Layout:
    width, height = size[0] / density, size[1] / density
    share = min(math.sqrt(width * height / (1920 * 1080)), min(width, height) / 900)
    # Small windows shrink their text more slowly than their panes, to keep it legible.
    px = Scale(density * (share if share > 1 else share**0.62), chrome is Chrome.NONE)
    gap = px(16)
    stage = Rect(gap, gap, size[0] - 2 * gap, size[1] - 2 * gap)

    sidebar = buttons = tools = Rect()
    if chrome is Chrome.SIDEBAR:
        sidebar = Rect(stage.topleft, (min(px(SIDEBAR_WIDTH), stage.width // 2), stage.height))
        stage.left, stage.width = sidebar.right + gap, stage.width - sidebar.width - gap

    tools_width = px(TOOLS_WIDTH) if chrome is Chrome.BUTTONS else 0  # else the sidebar has them
    two_rows = chrome is not Chrome.NONE and stage.width - tools_width < px(BUTTONS_WIDTH + 520)
    caption_height = px(80 if stage.width < px(1250) else 60)
    footer = Rect(stage.left, 0, stage.width, caption_height + px(96) + two_rows * px(64))
    footer.bottom = stage.bottom
    stage.height -= footer.height + gap
    inside = footer.inflate(-2 * px(24), 0)
    caption = Rect(inside.left, footer.top + px(6), inside.width, caption_height)
    timeline = Rect(inside.left, caption.bottom, inside.width, px(78))
    if chrome is not Chrome.NONE:
        top = timeline.bottom + px(4) if two_rows else timeline.top + px(21)
        buttons = Rect(inside.left, top, min(px(BUTTONS_WIDTH), inside.width - tools_width), px(56))
        tools = Rect(inside.right - tools_width, top, tools_width, px(56))
        if not two_rows:
            timeline.left = buttons.right + gap
            timeline.width = tools.left - gap * bool(tools) - timeline.left

    rule_height = px.header + RULE_LINES * px(31 if px.large_text else 28) + px(10)
    space, network, rule = stage.copy(), stage.copy(), stage.copy()
    if stage.width >= 1.25 * stage.height:
        space.width = round(stage.width * 0.595)
        network.left = rule.left = space.right + gap
        network.width = rule.width = stage.right - network.left
        rule.height = min(rule_height, round(stage.height * 0.42))
        network.height = stage.height - rule.height - gap
    elif stage.width >= 0.72 * stage.height:
        network.height = rule.height = max(
            min(rule_height, stage.height // 2), round(stage.height * 0.36)
        )
        space.height = stage.height - network.height - gap
        network.top = space.bottom + gap
        network.width = round(stage.width * 0.52)
        rule.left, rule.width = network.right + gap, stage.width - network.width - gap
    else:
        rule.height = min(rule_height, stage.height // 5)
        space.height = round(stage.height * 0.5)
        network.top = space.bottom + gap
        network.height = stage.height - space.height - rule.height - 2 * gap
    rule.bottom = stage.bottom
    return Layout(px, space, network, rule, footer, sidebar, caption, timeline, buttons, tools)
