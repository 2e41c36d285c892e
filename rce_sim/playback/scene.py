"""Everything that a frame depends on. Equal scenes give equal pixels."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from rce_sim.playback.camera import Camera
from rce_sim.playback.pacing import Pacing


class Chrome(Enum):
    """What the layout leaves room for."""

    NONE = auto()  # recordings: larger text, no buttons
    BUTTONS = auto()
    SIDEBAR = auto()  # and the buttons


class Target(NamedTuple):
    """Something that can be pointed at."""

    kind: Literal["neuron", "sample", "output"]
    number: int  # its index; for an output, its class's


class Overlays(NamedTuple):
    probe: tuple[float, ...] | None = None
    hover: Target | None = None
    pinned: int | None = None  # a neuron
    mark_errors: bool = False  # ambiguous regions, and samples not classified correctly
    numbered: bool = False  # the samples' order
    span: tuple[float, float] | None = None  # the playheads that a zoomed timeline shows
    loop: tuple[float, float] | None = None

    @property
    def inspected(self) -> int | None:
        """The neuron that is hatched."""
        return self.hover.number if self.hover and self.hover.kind == "neuron" else self.pinned


@dataclass(frozen=True)
class Scene:
    pacing: Pacing
    playhead: float
    camera: Camera
    size: tuple[int, int]
    theme: str = "dark"
    speed: float = 0  # how fast the playhead runs, which sets the level of detail; 0 shows all
    chrome: Chrome = Chrome.NONE
    density: float = 1  # pixels for each of the window's points
    overlays: Overlays = Overlays()  # noqa: RUF009  (immutable)
