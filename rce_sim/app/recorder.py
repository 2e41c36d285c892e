"""Recording from the window: the current run, a screenshot, or what the user does, live."""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from rce_sim.app.document.recovery import RecoveryFiles, last_changed
from rce_sim.app.document.saver import Saver
from rce_sim.app.jobs import Job
from rce_sim.app.messages import Answer, Messages
from rce_sim.errors import InputError
from rce_sim.export.formats import CAPTURE_SUFFIX, FORMATS, LONGEST_SECONDS, check_length
from rce_sim.export.slides import slides_of
from rce_sim.files import remove, unused_name
from rce_sim.language import gettext
from rce_sim.lesson.tour import Tour
from rce_sim.log.algorithm import Progress
from rce_sim.study.scoring import scored
from rce_sim.view.film import Film, playthrough
from rce_sim.view.scene import Chrome, Scene

if TYPE_CHECKING:  # what writes the files is imported on first use, for a quick start
    from rce_sim.export.live import LiveRecorder

_KINDS = {suffix: kind.name for suffix, kind in FORMATS.items()}
_LIVE_KINDS = {suffix: _KINDS[suffix] for suffix in (".mp4", ".webm", ".gif")}
_CLEANUP_SECONDS = 3  # for a cancelled job to take its scratch file away


def user_folder(kind: Literal["pictures", "videos"]) -> Path:
    import platformdirs

    if kind == "pictures":
        return platformdirs.user_pictures_path()
    return platformdirs.user_videos_path()


def _with_scores(film: Film, progress: Progress) -> Film:
    """The window may not have had its run's scores yet. A tour has those that it shows."""
    scene = film.shots[0].first
    if scene.heading or all(side.scores for side in scene.sides()):
        return film
    scene = scored(scene, progress)
    return film.restyled(scores=scene.scores, versus_scores=scene.versus_scores)


class LiveRecording(NamedTuple):
    """A live recording that is under way."""

    path: Path  # that it will be saved to
    recorder: "LiveRecorder"
    capturing: Job[None]


class Recorder:
    def __init__(self, saver: Saver, messages: Messages, recovery_folder: Path) -> None:
        self._saver = saver
        self._messages = messages
        self.jobs: dict[Path, Job[None]] = {}
        self._slides: dict[Path, list[Path]] = {}  # the numbered files of a job that has several
        self.live: LiveRecording | None = None
        # A live recording cannot be made again, so its capture stays until saved or discarded.
        self._captures = RecoveryFiles(recovery_folder, CAPTURE_SUFFIX)
        self._saving: dict[Path, Path] = {}  # for each file being written, its capture
        self._unsaved: list[Path] = []  # captures that could not be saved where they should
        for capture in reversed(self._captures.left_over()):
            self._offer_left_over(capture)

    def record(self, scene: Scene, suffix: str) -> None:
        """Record the run as it is framed now, or its marked range. A still is of this moment."""
        if not len(scene.pacing.run.data):
            raise InputError(gettext("There are no samples to record yet."))

        def write(path: Path) -> None:
            film = Film.still(replace(scene, turn=0))
            if path.suffix.lower() != ".png":  # a probe would take over the captions
                plain = scene.overlays._replace(probe=None, pinned=None, span=None, loop=None)
                film = playthrough(replace(scene, overlays=plain, quiz=None), scene.overlays.loop)
            self._start(path, film)

        self._saver.ask_where(gettext("Record"), _KINDS, suffix, write)

    def record_tour(self, tour: Tour, theme: str, suffix: str) -> None:
        """Record it as a video or, given a name that ends in .png, as one still a step."""
        if suffix != ".png":
            check_length(tour.film)

        def write(path: Path) -> None:
            if path.suffix.lower() == ".png":
                self._ask_to_write_slides(path, slides_of(tour, path), theme)
            else:
                check_length(tour.film)
                self._start(path, tour.film.restyled(theme=theme))

        self._saver.ask_where(gettext("Record the tour"), _KINDS, suffix, write, "tour")

    def _ask_to_write_slides(self, path: Path, slides: dict[Path, Scene], theme: str) -> None:
        from rce_sim.export.background import write_stills_in_background

        def write() -> None:
            self._check_free(path)
            size = FORMATS[".png"].size
            scenes = [replace(scene, theme=theme, size=size) for scene in slides.values()]
            task = partial(write_stills_in_background, list(slides), scenes)
            self.jobs[path] = Job(lambda report: task(partial(report, 0)))
            self._slides[path] = list(slides)

        self._saver.write_if_allowed(list(slides), write)

    def screenshot(self, scene: Scene) -> None:
        self._start(self._fresh_path("pictures", ".png"), Film.still(scene), scene.size)

    def _fresh_path(self, kind: Literal["pictures", "videos"], suffix: str) -> Path:
        folder = user_folder(kind)
        stem = time.strftime("rce-sim-%Y-%m-%d-%H%M%S")
        with suppress(OSError):  # writing will say what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        return unused_name(folder / f"{stem}{suffix}", taken=self.jobs)

    def _start(self, path: Path, film: Film, size: tuple[int, int] | None = None) -> None:
        styled = film.restyled(
            size=size or FORMATS[path.suffix.lower()].size,
            chrome=Chrome.NONE,
            density=1,
            shows_buttons=False,
        )
        self._start_writing(path, styled)

    def _check_free(self, path: Path) -> None:
        if path in self.jobs:
            raise InputError(
                gettext("{file} is still being written. Choose another name.").format(
                    file=path.name
                )
            )

    def _start_writing(
        self, path: Path, source: Film | Path, after: Job[None] | None = None
    ) -> None:
        from rce_sim.export.background import write_in_background

        self._check_free(path)

        def write(report: Progress) -> None:
            if after:
                after.finishes_within(None)
            ready = source
            if isinstance(source, Film):
                ready = _with_scores(source, lambda *_: report(0, 0, 1))
            write_in_background(path, ready, partial(report, 0))

        self.jobs[path] = Job(write)
        if isinstance(source, Path):
            self._saving[path] = source

    def toggle_live(self) -> None:
        """The file is chosen first, so that stopping or quitting cannot lose it."""
        if self.live is None:
            self._saver.ask_where(
                gettext("Record live"), _LIVE_KINDS, ".mp4", self.start_live, "live"
            )
            return
        path, recorder, capturing = self.live
        self.live = None
        recorder.stop()
        if recorder.seconds:
            path = self._fresh_path("videos", ".mp4") if path in self.jobs else path
            self._start_writing(path, recorder.capture, after=capturing)

    def start_live(self, path: Path) -> None:
        if self.live:
            return
        try:
            self._captures.claim()
        except OSError as error:
            raise InputError(
                gettext(
                    "A live recording is kept in {folder} until it is saved, and that "
                    "cannot be written: {strerror}."
                ).format(folder=self._captures.folder, strerror=error.strerror)
            ) from error
        from rce_sim.export.live import LiveRecorder

        recorder = LiveRecorder(self._captures.new_path())
        self.live = LiveRecording(path, recorder, Job(lambda _: recorder.run()))

    def update(self, elapsed: float) -> bool:
        """Returns whether anything is being recorded."""
        busy = bool(self.jobs or self.live)
        if live := self.live:
            live.recorder.wait(elapsed)
            if live.capturing.future.done():  # what it has captured so far is still saved
                error = live.capturing.future.exception()
                text = gettext("The live recording has stopped. {reason}")
                self._messages.warn(text.format(reason=error))
                self.toggle_live()
            elif live.recorder.seconds >= LONGEST_SECONDS:
                self.toggle_live()
        for path in [path for path, job in self.jobs.items() if job.future.done()]:
            self._collect(path)
        return busy

    def _collect(self, path: Path) -> None:
        job = self.jobs.pop(path)
        capture = self._saving.pop(path, None)
        error = job.future.exception()
        files = self._slides.pop(path, [path])
        if error is None and path.suffix.lower() == ".html":
            text = gettext(
                "Saved {path}. It holds the samples: whoever has it can download the run."
            )
            self._messages.notify(text.format(path=path))
        elif error is None:
            text = gettext("Saved {path} to {last}") if len(files) > 1 else gettext("Saved {path}")
            self._messages.notify(text.format(path=files[0], last=files[-1].name), briefly=True)
            if capture:
                remove(capture)
        elif capture and capture.exists():
            self._unsaved.append(capture)
            if job.cancelled:
                text = gettext("The live recording is not saved yet.")
            else:
                text = gettext("{reason} The live recording is not saved yet.").format(reason=error)
            self._messages.ask(text, self._answers_about(capture))
        elif not job.cancelled:
            self._messages.notify(str(error))

    def _offer_left_over(self, capture: Path) -> None:
        try:
            when = last_changed(capture)
        except OSError:  # another window has just taken it
            return
        text = gettext("There is an unsaved live recording from {when}.").format(when=when)
        again = partial(self._offer_left_over, capture)
        self._messages.ask(text, self._answers_about(capture), can_wait=True, again=again)

    def _answers_about(self, capture: Path) -> list[Answer]:
        def save() -> None:
            write = partial(self._start_writing, source=capture)
            title = gettext("Save the live recording")
            self._saver.ask_where(title, _LIVE_KINDS, ".mp4", write, "live")

        return [
            Answer("save", gettext("Save it…"), save),
            Answer("discard", gettext("Discard"), partial(remove, capture)),
        ]

    def close(self) -> None:
        """Finish what was asked for, even though the window is gone."""
        try:
            if self.live:
                self.toggle_live()
            self._finish_jobs()
            for capture in filter(Path.exists, set(self._unsaved)):
                self._start_writing(self._fresh_path("videos", ".mp4"), capture)
            self._finish_jobs()
        finally:  # a second Ctrl+C comes here at once
            for job in self.jobs.values():
                job.cancel()
            if any(map(Path.exists, [*self._unsaved, *self._saving.values()])):
                _print_to_terminal("The live recording is kept. The next start offers it.")
            for job in self.jobs.values():
                job.finishes_within(_CLEANUP_SECONDS)
            self._unsaved.clear()
            self._captures.release()

    def _finish_jobs(self) -> None:
        for path, job in list(self.jobs.items()):
            if not job.cancelled:
                _print_to_terminal(f"Finishing {path}")
            if (error := job.future.exception()) and not job.cancelled:
                _print_to_terminal(str(error))
            self._collect(path)


def _print_to_terminal(text: str) -> None:
    with suppress(OSError):  # the terminal may be what was closed
        print(text, file=sys.stderr)
