"""Makes the manual's pictures: `python docs/pictures.py`, from the checkout."""

import tempfile
from pathlib import Path

import rce_sim
from rce_sim.app.application import Application
from rce_sim.app.stats import FrameStats
from rce_sim.app.workbench import Workbench
from rce_sim.playback.scene import Scene

import pygame  # isort: skip

DOCS = Path(__file__).parent

rce_sim.record(rce_sim.train("intro"), DOCS / "intro.gif", events=(1, 14), duration=18)

with tempfile.TemporaryDirectory() as drafts:
    bench = Workbench(Scene.of(rce_sim.train("spirals")), Path(drafts))
    pacing, shrink = bench.transport.pacing, 32
    bench.transport.jump(0.3 * pacing.event_starts[shrink] + 0.7 * pacing.event_ends[shrink])
    surface = pygame.Surface((1600, 900), depth=32)
    Application(bench, FrameStats()).draw(surface)
    pygame.image.save(surface, DOCS / "window.png")
    bench.close()
