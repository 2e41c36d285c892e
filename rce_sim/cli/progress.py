"""Progress on stderr. Quick training shows none."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from rce_sim.log.algorithm import Progress, progress_text

Count = Callable[[int, int], None]  # called with how many are done, and of how many

_QUIET_SECONDS = 1


def _interval() -> float:
    return 0.25 if sys.stderr.isatty() else 5  # a log file keeps every update


def _open_bar(stack: ExitStack, **options: Any) -> Any:
    from tqdm import tqdm  # slow to import, and most commands never get here

    return stack.enter_context(tqdm(leave=False, mininterval=_interval(), **options))


@contextmanager
def training_progress() -> Iterator[Progress]:
    due = time.monotonic() + _QUIET_SECONDS
    bar = None

    def report(pass_number: int, sample: int, neurons: int) -> None:
        nonlocal due, bar
        if time.monotonic() >= due:
            due = time.monotonic() + _interval()
            text = progress_text(pass_number, sample, neurons)
            if bar is None:
                bar = _open_bar(stack, desc=text, bar_format="{desc}")
            else:
                bar.set_description_str(text)

    with ExitStack() as stack:
        yield report


@contextmanager
def _counting(title: str, unit: str, quiet_seconds: float) -> Iterator[Count]:
    due = time.monotonic() + quiet_seconds
    bar = None

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() >= due:
            bar = _open_bar(stack, desc=title, unit=f" {unit}", total=total, initial=done)
        if bar is not None:
            bar.update(done - bar.n)

    with ExitStack() as stack:
        yield report


def frame_progress() -> AbstractContextManager[Count]:
    return _counting("Recording", "frames", quiet_seconds=0)


def sweep_progress() -> AbstractContextManager[Count]:
    return _counting("Sweeping", "settings", _QUIET_SECONDS)
