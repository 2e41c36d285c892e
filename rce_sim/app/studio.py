"""Recording from the window: the current run, a screenshot, or a live take."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from rce_sim.app.document.filing import Filing
from rce_sim.app.jobs import Job
from rce_sim.app.messages import Messages
from rce_sim.errors import InputError
from rce_sim.export.background import write_in_background
from rce_sim.export.formats import FORMATS, LONGEST_SECONDS
from rce_sim.playback.film import Film, Shot, playthrough
from rce_sim.playback.scene import Chrome, Scene

_KINDS = {suffix: kind.name for suffix, kind in FORMATS.items()}
_MOVING_KINDS = {suffix: name for suffix, name in _KINDS.items() if suffix != ".png"}


def user_folder(kind: Literal["pictures", "videos"]) -> Path:
    import platformdirs

    folder: Path = getattr(platformdirs, f"user_{kind}_path")()
    return folder


class Take:
    """What the presenter does: each scene, and how long it stayed."""

    def __init__(self, path: Path) -> None:
        self.path, self.seconds = path, 0.0
        self.shots: list[Shot] = []

    def show(self, scene: Scene) -> None:
        if not self.shots or self.shots[-1].first != scene:
            self.shots.append(Shot.hold(0, scene))

    def wait(self, elapsed: float) -> None:
        if self.shots:
            self.seconds += elapsed
            self.shots[-1] = self.shots[-1]._replace(seconds=self.shots[-1].seconds + elapsed)


class Studio:
    def __init__(self, filing: Filing, messages: Messages) -> None:
        self._filing, self._messages = filing, messages
        self.jobs: dict[Path, Job[None]] = {}
        self.take: Take | None = None
        # A take cannot be made again, so it is kept until it is written or discarded.
        self._unwritten: dict[Film, Job[None]] = {}

    def record(self, scene: Scene, suffix: str) -> None:
        """The run as it is framed now, or its marked range; as a still, this very moment."""

        if not len(scene.pacing.run.data):
            raise InputError("There are no samples to record yet.")

        def write(path: Path) -> None:
            film = Film.still(replace(scene, turn=0))
            if path.suffix.lower() != ".png":  # a probe would take over the captions
                plain = scene.overlays._replace(probe=None, pinned=None, span=None, loop=None)
                film = playthrough(replace(scene, overlays=plain), scene.overlays.loop)
            self._start(path, film)

        self._filing.ask_where("Record", _KINDS, suffix, write)

    def record_film(self, film: Film, title: str) -> None:
        self._filing.ask_where(title, _MOVING_KINDS, ".mp4", lambda path: self._start(path, film))

    def screenshot(self, scene: Scene) -> None:
        self._start(self._fresh_path("pictures", ".png"), Film.still(scene), scene.size)

    def _fresh_path(self, kind: Literal["pictures", "videos"], suffix: str) -> Path:
        folder, stem = user_folder(kind), time.strftime("rce-sim-%Y-%m-%d-%H%M%S")
        with suppress(OSError):  # writing will say what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        return next(path for path in names if not os.path.lexists(path) and path not in self.jobs)

    def toggle_live(self) -> None:
        """The file is chosen first, so that stopping or quitting cannot lose a take."""
        if self.take is None:
            self._filing.ask_where("Record live", _MOVING_KINDS, ".mp4", self._begin_take)
            return
        take, self.take = self.take, None
        if take.shots:
            take.wait(0.5)  # so that what was done last can be seen
            film = Film(take.shots)
            path = self._fresh_path("videos", ".mp4") if take.path in self.jobs else take.path
            self._start(path, film)
            self._unwritten[film] = self.jobs[path]

    def _begin_take(self, path: Path) -> None:
        self.take = self.take or Take(path)

    def _start(self, path: Path, film: Film, size: tuple[int, int] | None = None) -> None:
        if path in self.jobs:
            raise InputError(f"{path.name} is still being written. Choose another name.")
        styled = film.restyled(
            size=size or FORMATS[path.suffix.lower()].size, chrome=Chrome.NONE, density=1
        )
        self.jobs[path] = Job(lambda report: write_in_background(path, styled, partial(report, 0)))
        if film in self._unwritten:
            self._unwritten[film] = self.jobs[path]

    def update(self, elapsed: float) -> bool:
        """Returns whether anything is being recorded."""
        busy = bool(self.jobs or self.take)
        if self.take:
            self.take.wait(elapsed)
            if self.take.seconds >= LONGEST_SECONDS:
                self.toggle_live()
        for path in [path for path, job in self.jobs.items() if job.future.done()]:
            self._collect(path)
        return busy

    def _collect(self, path: Path) -> None:
        job = self.jobs.pop(path)
        error = job.future.exception()
        take = next((film for film, its_job in self._unwritten.items() if its_job is job), None)
        if error is None:
            self._messages.tell(f"Saved {path}", briefly=True)
            self._discard(take)
        elif take:
            answers = {
                "Save it…": partial(self.record_film, take, "Save the live recording"),
                "Discard": partial(self._discard, take),
            }
            reason = "" if job.cancelled else f"{error} "
            self._messages.ask(f"{reason}The live recording is not saved yet.", answers)
        elif not job.cancelled:
            self._messages.tell(str(error))

    def _discard(self, take: Film | None) -> None:
        if take:
            self._unwritten.pop(take, None)

    def close(self) -> None:
        """What was asked for is finished, even though the window is gone."""
        if self.take:
            self.toggle_live()
        self._finish_jobs()
        for take in list(self._unwritten):
            self._start(self._fresh_path("videos", ".mp4"), take)
        self._finish_jobs()
        self._unwritten.clear()

    def _finish_jobs(self) -> None:
        for path, job in list(self.jobs.items()):
            if not job.cancelled:
                _say(f"Finishing {path}")
            if (error := job.future.exception()) and not job.cancelled:
                _say(str(error))
            self._collect(path)


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may be what was closed
        print(text, file=sys.stderr)
