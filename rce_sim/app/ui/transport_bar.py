"""The rows of icons: the transport under the caption, and the window's own buttons."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from rce_sim.app.commands import COMMANDS
from rce_sim.app.ui.menus import Item, command_button, command_item, menu_button
from rce_sim.app.ui.widgets import Button, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.catalogs import language_codes, own_name
from rce_sim.language import current_language, gettext
from rce_sim.playback.transport import SPEEDS
from rce_sim.render.layout import Layout
from rce_sim.view.scene import Chrome

# Buttons and their widths. An empty name is a gap, and "modes" is the room for those that are on.
_STEPS = (("step-back", 40), ("", 4), ("play", 56), ("", 4), ("step-forward", 40))
_TRANSPORT = (
    ("start", 40), *_STEPS, ("end", 40), ("", 12), ("speed", 84), ("", 6), ("play-menu", 40),
    ("modes", 78),
)  # fmt: skip
_TOOLS = (("window-menu", 40), ("help", 40))
_PRESENTING = (*_TRANSPORT, *_TOOLS, ("present", 40))
_TOUR = (
    ("chapters", 40), ("previous-chapter", 40), ("next-chapter", 40), ("", 16), *_STEPS, ("", 12),
    ("speed", 84), ("", 16), ("what-if", 40), ("", 16), *_TOOLS, ("quit", 40),
)  # fmt: skip
_ICONS = {"quit": "close", "present": "close", "quiz": "unanswered"}  # others have their own


def transport_bar(bench: Workbench, layout: Layout) -> list[Widget]:
    widgets = _icon_row(bench, layout.buttons, _TRANSPORT)
    if layout.tools:  # the sidebar is hidden
        widgets += _icon_row(bench, layout.tools, (("sidebar", 40), *_TOOLS))
    return widgets


def floating_bar(bench: Workbench, layout: Layout) -> list[Widget]:
    """While presenting, the buttons come and go beside the timeline, which makes room."""
    cells = _TOUR if bench.player.tour else _PRESENTING
    area = layout.buttons.copy()
    # No wider than leaves the round play button within the row.
    area.width = min(area.width, sum(width for _, width in cells) * area.height // 56)
    return [Widget("bar", layout.buttons), *_icon_row(bench, area, cells)]


def tool_buttons(bench: Workbench, area: Rect) -> list[Widget]:
    return _icon_row(bench, area, _TOOLS)


def _icon_row(bench: Workbench, area: Rect, cells: Sequence[tuple[str, int]]) -> list[Widget]:
    widgets: list[Widget] = []
    x = float(area.left)
    stretch = area.width / sum(width for _, width in cells)
    for name, width in cells:
        height = round((56 if name == "play" else 40) * stretch)
        rect = Rect(round(x), area.centery - height // 2, int(width * stretch), height)
        x += width * stretch
        if name == "modes":
            widgets += _mode_buttons(bench, rect)
        elif name:
            widgets.append(_button(bench, name, rect))
    return widgets


def _button(bench: Workbench, name: str, rect: Rect) -> Button:
    if name == "play":
        return command_button(bench, name, rect, icon=_play_icon(bench), look="round")
    if name == "speed":
        items = partial(_speed_items, bench)
        text = _speed_text(bench.player.transport.speed)
        return menu_button(bench, name, rect, items, text=text, margin=8, tip=gettext("Speed"))
    if name == "play-menu":
        items = partial(_play_items, bench)
        tip = gettext("Quiz, loop, reverse and larger steps")
        return menu_button(bench, name, rect, items, icon="dots", look="bare", tip=tip)
    if name == "window-menu":
        items = partial(_window_items, bench)
        tip = gettext("Language, theme and full screen")
        return menu_button(bench, name, rect, items, icon="gear", look="bare", tip=tip)
    return command_button(bench, name, rect, icon=_ICONS.get(name, name), look="bare")


def _play_icon(bench: Workbench) -> str:
    if bench.playing:
        return "pause"
    return "rewind" if bench.player.transport.direction < 0 else "play"


def _modes(bench: Workbench) -> dict[str, bool]:
    """The commands that stay switched on, and whether each is."""
    transport = bench.player.transport
    return {
        "quiz": bench.player.quiz.shown is not None,
        "loop": transport.loop is not None,
        "reverse": transport.direction < 0,
    }


def _mode_buttons(bench: Workbench, area: Rect) -> list[Widget]:
    """A lit button for each mode that is on, which switches it off."""
    names = [name for name, is_on in _modes(bench).items() if is_on]
    pitch = area.width // max(2, len(names))
    side = round(0.92 * pitch)
    rect = Rect(0, 0, side, side).move_to(right=area.left + pitch, centery=area.centery)
    widgets: list[Widget] = []
    for name in names:
        button = command_button(bench, name, rect, icon=_ICONS.get(name, name), selected=True)
        widgets.append(replace(button, name=f"{name}-off"))  # its item in the menu has the name
        rect = rect.move(pitch, 0)
    return widgets


def _play_items(bench: Workbench) -> list[Item]:
    modes = _modes(bench)
    return [
        command_item(bench, "quiz", gettext("Quiz"), icon="help", selected=modes["quiz"]),
        command_item(bench, "loop", gettext("Loop this pass"), icon="loop", selected=modes["loop"]),
        command_item(bench, "reverse", icon="reverse", selected=modes["reverse"]),
        command_item(bench, "replay", icon="replay"),
        command_item(bench, "sample-back", starts_group=True),
        command_item(bench, "sample-forward"),
        command_item(bench, "pass-back"),
        command_item(bench, "pass-forward"),
    ]


def _speed_items(bench: Workbench) -> list[Item]:
    """The fastest comes first. The speeds next to the present one show the keys that lead there."""
    now = bench.player.transport.speed
    keys = {now * 2: COMMANDS["faster"].keys[0], now / 2: COMMANDS["slower"].keys[0]}
    return [
        Item(
            f"speed-{speed:g}",
            partial(bench.player.set_speed, speed),
            _speed_text(speed),
            selected=speed == now,
            aside=keys.get(speed, ""),
        )
        for speed in reversed(SPEEDS)
    ]


def _speed_text(speed: float) -> str:
    """Every speed is a power of two."""
    return f"{speed:g}×" if speed >= 1 else f"1/{1 / speed:g}×"


def _window_items(bench: Workbench) -> list[Item]:
    """The languages come first, each under its own name, for those who cannot read the rest."""
    names = {code: own_name(code) for code in language_codes()}
    names.setdefault(bench.first_language.source, Path(bench.first_language.source).name)
    items = [
        Item(
            f"language-{source}",
            partial(bench.choose_language, source),
            name,
            icon="language",
            selected=source == current_language().source,
        )
        for source, name in names.items()
    ]
    items += [
        command_item(bench, "theme", icon="theme", starts_group=True),
        command_item(bench, "fullscreen", icon="fullscreen"),
    ]
    if bench.window.chrome is Chrome.SIDEBAR:
        items.append(command_item(bench, "sidebar", gettext("Hide the sidebar"), icon="sidebar"))
    return items
