"""The folder in which unsaved work outlives a quit, a crash or a kill.

Each file is named OWNER-NUMBER.suffix. Its owner holds a lock on OWNER.lock, which the system lets
go however the window ends, so a file whose lock is free is left over from an earlier start.
"""

import secrets
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from rce_sim.files import locked
from rce_sim.language import gettext
from rce_sim.preferences import data_folder


def recovery_folder() -> Path:
    return data_folder() / "drafts"


class RecoveryFiles:
    """One owner's files of one kind."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder = folder
        self._suffix = suffix
        self._owner = secrets.token_hex(6)
        self._numbers = count()
        self._lock = ExitStack()

    def new_path(self) -> Path:
        return self.folder / f"{self._owner}-{next(self._numbers)}{self._suffix}"

    def claim(self) -> None:
        """Call it before each write: the folder may have been deleted since the last one."""
        lock_file = self.folder / f"{self._owner}.lock"
        if not lock_file.exists():
            self.release()
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.enter_context(locked(lock_file))

    def release(self) -> None:
        self._lock.close()

    def left_over(self) -> list[Path]:
        """The files of windows that are no longer open, the newest first."""
        found = []
        for path in self.folder.glob(f"*-*{self._suffix}"):
            owner = path.name.partition("-")[0]
            # It may be locked by an open window, or have just been taken by another.
            with suppress(OSError), locked(self.folder / f"{owner}.lock"):
                found.append((path.stat().st_mtime, path))
        return [path for _, path in sorted(found, reverse=True)]


def last_changed(path: Path) -> str:
    """Returns when a file was written, such as "4 March, 14:05"."""
    changed = time.localtime(path.stat().st_mtime)
    months = gettext(
        "January February March April May June July August September October November December"
    )
    names = dict(enumerate(months.split(), 1))
    text = gettext("{day} {month}, {time}").format(
        day=changed.tm_mday,
        month=names.get(changed.tm_mon, changed.tm_mon),
        time=time.strftime("%H:%M", changed),
    )
    return text.replace(" ", "\N{NO-BREAK SPACE}")  # a line that ends in "from 4" would mislead
