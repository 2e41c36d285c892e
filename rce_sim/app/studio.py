"""Recording from the window: the current run, a screenshot, or a live take."""

import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

from rce_sim.app.filing import Filing
from rce_sim.app.jobs import Job
from rce_sim.app.messages import Messages
from rce_sim.errors import InputError
from rce_sim.export.background import write_in_background
from rce_sim.export.formats import FORMATS
from rce_sim.export.recording import LONGEST_SECONDS
from rce_sim.playback.film import Film, Shot, playthrough
from rce_sim.playback.scene import Chrome, Scene

_KINDS = {suffix: kind.name for suffix, kind in FORMATS.items()}
_MOVING_KINDS = {suffix: name for suffix, name in _KINDS.items() if suffix != ".png"}


def pictures_folder() -> Path:
    from platformdirs import user_pictures_path

    return user_pictures_path()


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

    def record(self, scene: Scene, suffix: str) -> None:
        """The run as it is framed now, or its marked range; as a still, this very moment."""

        def write(path: Path) -> None:
            still = replace(
                scene, overlays=scene.overlays._replace(span=None, loop=None), heading=None
            )
            is_still = path.suffix.lower() == ".png"
            self._start(
                path,
                Film([Shot.hold(1, still)])
                if is_still
                else playthrough(still, scene.overlays.loop),
            )

        self._filing.ask_where("Record", _KINDS, suffix, write)

    def screenshot(self, scene: Scene) -> None:
        folder, stem = pictures_folder(), time.strftime("rce-sim-%Y-%m-%d-%H%M%S")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot keep a screenshot in {folder}: {error.strerror}.") from error
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.png" for n in count(1))
        path = next(path for path in names if not path.exists() and path not in self.jobs)
        self._start(path, Film([Shot.hold(1, scene)]), scene.size)

    def toggle_live(self) -> None:
        """The file is chosen first, so that stopping or quitting cannot lose a take."""
        if self.take is None:
            self._filing.ask_where("Record live", _MOVING_KINDS, ".mp4", self._begin_take)
            return
        take, self.take = self.take, None
        if take.shots:
            take.wait(0.5)  # so that what was done last can be seen
            self._start(take.path, Film(take.shots))

    def _begin_take(self, path: Path) -> None:
        self.take = self.take or Take(path)

    def _start(self, path: Path, film: Film, size: tuple[int, int] | None = None) -> None:
        if path in self.jobs:  # the newer one is wanted
            self.jobs[path].cancel()
        size = size or FORMATS[path.suffix.lower()].size
        film = film.restyled(size=size, chrome=Chrome.NONE, density=1)
        self.jobs[path] = Job(
            lambda report: write_in_background(
                path, film, lambda done, total: report(0, done, total)
            )
        )

    def update(self, elapsed: float) -> bool:
        """Returns whether anything is being recorded."""
        busy = bool(self.jobs or self.take)
        if self.take:
            self.take.wait(elapsed)
            if self.take.seconds >= LONGEST_SECONDS:
                self.toggle_live()
        for path in [path for path, job in self.jobs.items() if job.future.done()]:
            job = self.jobs.pop(path)
            error = job.future.exception()
            if error is None:
                self._messages.tell(f"Saved {path}", briefly=True)
            elif not job.cancelled:
                self._messages.tell(str(error))
        return busy

    def close(self) -> None:
        """What was asked for is finished, even though the window is gone."""
        if self.take:
            self.toggle_live()
        for path, job in self.jobs.items():
            if not job.finishes_within(1):
                print(f"Finishing {path}…", file=sys.stderr)
            if (error := job.future.exception()) and not job.cancelled:
                print(error, file=sys.stderr)
        self.jobs = {}
