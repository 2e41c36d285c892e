"""What the window shows, and what commands act on."""

from rce_sim.log.run import Run
from rce_sim.playback.camera import fit
from rce_sim.playback.pacing import Pacing
from rce_sim.playback.scene import Chrome, Scene
from rce_sim.playback.transport import Transport


class Workbench:
    def __init__(self, run: Run, theme: str = "dark", playing: bool = False) -> None:
        self.transport = Transport(Pacing(run), playing)
        self.camera = fit(run)
        self.theme = theme
        self.size, self.density = (1920, 1080), 1.0
        self.fullscreen = False
        self.showing_help = False
        self.showing_stats = False
        self.closing = False

    @property
    def run(self) -> Run:
        return self.transport.pacing.run

    @property
    def title(self) -> str:
        name = "".join(filter(str.isprintable, self.run.data.name))
        return f"{name} – RCE Sim" if name else "RCE Sim"

    def scene(self) -> Scene:
        transport = self.transport
        return Scene(
            transport.pacing,
            transport.playhead,
            self.camera,
            self.size,
            self.theme,
            speed=transport.speed if transport.playing else 0,
            chrome=Chrome.BUTTONS,
            density=self.density,
        )

    def switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"

    def escape(self) -> None:
        """Back out of one thing. It never quits."""
        if self.showing_help:
            self.showing_help = False
        else:
            self.fullscreen = False
