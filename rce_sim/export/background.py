"""Writes a film in a process of its own, so that the window keeps its frame rate."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from rce_sim.errors import InputError
from rce_sim.export.formats import FORMATS, FrameProgress, write_film
from rce_sim.files import atomic_write
from rce_sim.playback.film import Film


def write_in_background(path: Path, film: Film, progress: FrameProgress) -> None:
    """Blocks the calling thread. `progress` may raise to cancel."""
    # This side owns the scratch file, so the worker can simply be killed.
    with (
        atomic_write(path) as scratch,
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl+C ends the window, which then waits for this
        ) as worker,
    ):
        assert worker.stdin is not None and worker.stdout is not None  # noqa: PT018
        last_words = ""
        try:
            pickle.dump((scratch, path.suffix.lower(), film), worker.stdin)
            worker.stdin.close()
            for line in worker.stdout:
                done, _, total = line.strip().partition(b"/")
                if done.isdigit() and total.isdigit():
                    progress(int(done), int(total))
                else:
                    last_words = line.decode(errors="replace").strip()
            if worker.wait():
                raise InputError(f"{path.name} could not be recorded. {last_words}")
        finally:
            worker.kill()


def _work() -> None:
    if sys.platform != "win32":
        os.nice(10)
    path, suffix, film = pickle.load(sys.stdin.buffer)  # from our own window, through a pipe
    try:
        write_film(
            path,
            suffix,
            film,
            FORMATS[suffix].fps,
            lambda *counts: print(*counts, sep="/", flush=True),
        )
    except (InputError, OSError) as error:
        path.unlink(missing_ok=True)  # the window may be gone
        sys.exit(str(error))


if __name__ == "__main__":
    _work()
