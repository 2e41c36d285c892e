"""What to record, checked before any work is done; and the scenes that make it up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from rce_sim.errors import InputError
from rce_sim.files import atomic_write
from rce_sim.log.run import Run
from rce_sim.playback.camera import fit
from rce_sim.playback.pacing import Pacing
from rce_sim.playback.scene import Scene
from rce_sim.render.layout import check_size
from rce_sim.render.renderer import Renderer
from rce_sim.render.theme import find_theme

DEFAULT_SIZE = (1920, 1080)
DEFAULT_FPS = 60
HOLD_SECONDS = 2.0  # on the learned network
MOST_FPS = 240
LONGEST_SECONDS = 3600

FrameProgress = Callable[[int, int], None]  # (frames done, frames in all)


@dataclass(frozen=True)
class Recording:
    path: Path
    size: tuple[int, int] | None = None
    theme: str = "dark"
    fps: int | None = None
    duration: float | None = None
    at: int | str | None = None

    def __post_init__(self) -> None:
        find_theme(self.theme)
        check_size(self.size or DEFAULT_SIZE)
        if self.path.suffix.lower() not in (".mp4", ".png"):
            raise InputError(f"Cannot record to {self.path}. End its name with .mp4 or .png.")
        if self._is_still and (self.fps is not None or self.duration is not None):
            raise InputError("A .png is one picture, so it takes no fps or duration.")
        if not self._is_still and self.at is not None:
            raise InputError("`at` picks a still. End the file's name with .png.")
        if self.fps is not None and self.fps not in range(1, MOST_FPS + 1):
            raise InputError(f"fps must be a whole number from 1 to {MOST_FPS}, not {self.fps}.")
        if self.duration is not None and not 0 < self.duration <= LONGEST_SECONDS:
            raise InputError(
                f"The duration must be above 0 and at most {LONGEST_SECONDS} seconds, "
                f"not {self.duration:g}."
            )

    @property
    def _is_still(self) -> bool:
        return self.path.suffix.lower() == ".png"

    def write(self, run: Run, progress: FrameProgress | None = None) -> None:
        pacing, (width, height) = Pacing(run), self.size or DEFAULT_SIZE
        if not self._is_still:  # 4:2:0 video has one color sample for two by two pixels
            width, height = width + width % 2, height + height % 2
        end = Scene(pacing, pacing.duration, fit(run), (width, height), self.theme)
        with atomic_write(self.path) as scratch:
            if self._is_still:
                _write_png(scratch, replace(end, playhead=self._still_playhead(pacing)))
            else:
                self._write_video(scratch, end, progress)

    def _still_playhead(self, pacing: Pacing) -> float:
        events = len(pacing.run.events)
        if self.at in (None, "end"):
            return pacing.duration
        if self.at not in range(events + 1):
            raise InputError(
                f"The run has {events} events. Choose `at` from 0 to {events}, or end."
            )
        return pacing.after_events(int(self.at))

    def _write_video(self, path: Path, end: Scene, progress: FrameProgress | None) -> None:
        from rce_sim.export.video import write_mp4
        from rce_sim.export.yuv import Picture, YuvConverter

        fps = int(self.fps or DEFAULT_FPS)
        moves = playthrough(end.pacing, fps, self.duration)

        def pictures() -> Iterator[Picture]:
            renderer, converter = Renderer(), YuvConverter(end.size)
            for index, (playhead, speed) in enumerate(moves):
                redrawn = renderer.draw(replace(end, playhead=playhead, speed=speed))
                yield converter.convert(renderer.frame.pixels, redrawn)
                if progress:
                    progress(index + 1, len(moves))

        write_mp4(path, end.size, fps, pictures())


def playthrough(pacing: Pacing, fps: int, duration: float | None) -> Sequence[tuple[float, float]]:
    """Each frame's playhead and speed: the whole run, and then a hold of what it learned."""
    seconds = pacing.duration + HOLD_SECONDS if duration is None else duration
    frames = max(1, round(seconds * fps))
    held = max(1, round(min(HOLD_SECONDS, seconds / 5) * fps))
    step = pacing.duration / max(1, frames - held)
    return [(i * step, step * fps) for i in range(frames - held)] + [(pacing.duration, 0)] * held


def _write_png(path: Path, scene: Scene) -> None:
    renderer = Renderer()
    renderer.draw(scene)
    opaque = pygame.Surface(scene.size, depth=24)
    opaque.blit(renderer.frame.surface, (0, 0))
    with path.open("wb") as file:
        pygame.image.save(opaque, file, "png")
