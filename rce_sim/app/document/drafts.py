"""Keeps unsaved work in the user's data folder, so that it outlives a quit, a crash or a kill.

A draft is a run file with no events, named WINDOW-SHEET.rce. Each window holds a lock on
WINDOW.lock, which the system lets go however the window ends; a draft whose lock is free is left
over from an earlier start.
"""

import secrets
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rce_sim.app.document.work import Sheet, Work
from rce_sim.errors import InputError
from rce_sim.learn import unlearned
from rce_sim.log.run import Run
from rce_sim.numerals import counted

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PAUSE_SECONDS = 0.25  # between two writes, during a drag


def user_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("rce-sim", appauthor=False) / "drafts"


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder, self._window = folder, secrets.token_hex(6)
        self._paths: dict[Sheet, Path] = {}
        self._pending: dict[Path, Work | None] = {}  # None deletes
        self._last: tuple[Work, bool] | None = None
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._pause: float | None = None
        self._held = ExitStack()
        self._locked = False

    def follow(self, work: Work) -> None:
        """Note the current work."""
        if self._last == (work, work.is_safe):
            return
        left = self._last[0] if self._last else work
        self._last = (work, work.is_safe)
        # Edited samples stay kept when another set is opened over them; a mere setting does not.
        if left.sheet is not work.sheet and left.data is left.sheet.origin:
            self._drop(left.sheet)
        if work.is_safe:
            self._drop(work.sheet)
        elif len(work.data):
            self._pending[self._path(work.sheet)] = work

    def _path(self, sheet: Sheet) -> Path:
        return self._paths.setdefault(
            sheet, self._folder / f"{self._window}-{len(self._paths)}.rce"
        )

    def _drop(self, sheet: Sheet) -> None:
        if sheet in self._paths:
            self._pending[self._paths[sheet]] = None

    def update(self, elapsed: float) -> None:
        """Start the next write if it is due. Raises if the last one failed."""
        if self._pause is None:  # early, or the first edit would wait for this
            self._pause = 0
            self._writer.submit(import_module, "filelock")
        self._pause -= elapsed
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            written.result()
        if self._pending and not self._writing and self._pause <= 0:
            self._pause = _PAUSE_SECONDS
            self._writing = self._writer.submit(self._write, self._pending)
            self._pending = {}

    def close(self) -> None:
        self._writer.shutdown()
        with self._held:
            self._write(self._pending)

    def _write(self, pending: dict[Path, Work | None]) -> None:
        try:
            for path, work in pending.items():
                if work is None:
                    path.unlink(missing_ok=True)
                else:
                    self._hold_lock()
                    unlearned(work.data, work.algorithm, work.settings.values, "draft").save(path)
        except (OSError, InputError) as error:
            raise InputError(
                f"Unsaved work cannot be kept in {self._folder}. Save it yourself."
            ) from error

    def _lock(self, window: str) -> "BaseFileLock":
        from filelock import FileLock  # too slow to import before the first frame

        return FileLock(self._folder / f"{window}.lock", timeout=0, thread_local=False)

    def _hold_lock(self) -> None:
        if not self._locked:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = self._lock(self._window)
            self._held.callback(_remove, Path(lock.lock_file))
            self._held.enter_context(lock)
            self._locked = True

    def left_over(self) -> list[Path]:
        """The drafts of windows that are no longer open, the newest first."""
        found = []
        for path in self._folder.glob("*-*.rce"):
            with suppress(OSError):  # locked by an open window, or just taken by another
                lock = self._lock(path.name.partition("-")[0])
                with lock:
                    found.append((path.stat().st_mtime, path))
                _remove(Path(lock.lock_file))
        return [path for _, path in sorted(found, reverse=True)]

    def adopt(self, path: Path, sheet: Sheet) -> None:
        """Make a left-over draft this window's own, so that it is never without a copy."""
        with suppress(OSError):
            self._hold_lock()
            path.replace(self._path(sheet))

    def discard(self, paths: list[Path]) -> None:
        for path in paths:
            _remove(path)


def describe_draft(path: Path) -> str:
    """From its lines alone, since reading a large one would hold up the start."""
    samples = max(0, path.read_bytes().count(b"\n") - 2)
    when = time.strftime("%d %B, %H:%M", time.localtime(path.stat().st_mtime)).lstrip("0")
    return f"{counted(samples, 'sample')} from {when}"


def read_draft(path: Path) -> Work:
    run = Run.load(path)
    work = Work.of_data(run.data, run.algorithm, run.parameters)
    work.sheet.origin = None
    return replace(work, edited=True)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
