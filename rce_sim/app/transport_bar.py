"""The footer's buttons, and scrubbing on its timeline."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pygame import Rect

from rce_sim.app.commands import COMMANDS
from rce_sim.app.widgets import Button, Gesture, Widget
from rce_sim.app.workbench import Workbench
from rce_sim.playback.transport import SPEEDS
from rce_sim.render.canvas import Position
from rce_sim.render.layout import Layout
from rce_sim.render.timeline import Track


def command_button(bench: Workbench, name: str, rect: Rect, **look: Any) -> Button:
    command = COMMANDS[name]
    return Button(name, rect, lambda: command.run(bench), tip=command.tip, **look)


def transport_bar(bench: Workbench, layout: Layout) -> list[Widget]:
    transport = bench.transport
    backward = transport.direction < 0
    looks: dict[str, dict[str, Any]] = {
        "play": {
            "look": "round",
            "icon": "pause" if transport.playing else "rewind" if backward else "play",
        },
        "reverse": {"selected": backward},
        "less": {"enabled": transport.speed > SPEEDS[0]},
        "more": {"enabled": transport.speed < SPEEDS[-1]},
    }
    # Names and widths; an empty name is a gap.
    row = [
        ("start", 40), ("pass-back", 40), ("step-back", 40), ("", 4), ("play", 56), ("", 4),
        ("step-forward", 40), ("pass-forward", 40), ("end", 40), ("", 12), ("reverse", 40),
        ("replay", 40), ("", 12), ("less", 32), ("speed", 58), ("more", 32),
    ]  # fmt: skip
    tools = [("theme", 40), ("fullscreen", 40), ("help", 40)]
    widgets: list[Widget] = [Scrubber("timeline", layout.timeline, bench)]
    for area, cells in ((layout.buttons, row), (layout.tools, tools)):
        x, stretch = float(area.left), area.width / sum(width for _, width in cells)
        for name, width in cells:
            height = round((56 if name == "play" else 40) * stretch)
            rect = Rect(round(x), area.centery - height // 2, round(width * stretch), height)
            x += width * stretch
            if name == "speed":
                text = f"{Fraction(transport.speed)}×"
                normal = lambda: setattr(transport, "speed", 1.0)  # noqa: E731
                widgets.append(Button(name, rect, normal, text, tip="Back to normal speed"))
            elif name:
                look = {"icon": name, "look": "bare"} | looks.get(name, {})
                widgets.append(command_button(bench, name, rect, **look))
    return widgets


@dataclass(frozen=True)
class Scrubber(Widget):
    bench: Workbench = field(compare=False)

    def press(self, at: Position, button: int) -> Gesture | None:
        if button != 1:
            return None
        transport, track = self.bench.transport, Track.of(self.bench.scene())
        was_playing, transport.playing = transport.playing, False

        def move(at: Position) -> None:
            transport.seek(track.playhead(at[0] - self.rect.left))

        def release(_at: Position) -> None:
            transport.playing = was_playing

        move(at)
        return Gesture(move, release)
