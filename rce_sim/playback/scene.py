"""Everything that a frame depends on. Equal scenes give equal pixels."""

from dataclasses import dataclass
from enum import Enum, auto

from rce_sim.playback.camera import Camera
from rce_sim.playback.pacing import Pacing


class Chrome(Enum):
    """What the layout leaves room for."""

    NONE = auto()  # recordings: larger text, no buttons
    BUTTONS = auto()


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
