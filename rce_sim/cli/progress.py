"""Progress bars on stderr. Quick work shows none."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from rce_sim.learn.algorithm import Progress


@contextmanager
def _bar(**options: Any) -> Iterator[Callable[[], Any]]:
    """Yield a function that opens the bar when first called: tqdm is slow to import."""
    with ExitStack() as stack:

        @cache
        def opened() -> Any:
            from tqdm import tqdm

            interval = 0.25 if sys.stderr.isatty() else 5  # a log file keeps every update
            return stack.enter_context(tqdm(leave=False, mininterval=interval, **options))

        yield opened


@contextmanager
def training_progress() -> Iterator[Progress]:
    due = time.monotonic() + 1
    with _bar(bar_format="Training {desc}") as bar:

        def report(pass_number: int, sample: int, neurons: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + 0.25
                state = f"pass {pass_number}, sample {sample + 1:,}, {neurons:,} neurons"
                bar().set_description_str(state, refresh=False)
                bar().update()

        yield report


@contextmanager
def frame_progress() -> Iterator[Callable[[int, int], None]]:
    with _bar(desc="Recording", unit=" frames") as bar:

        def report(done: int, total: int) -> None:
            bar().total = total
            bar().update(done - bar().n)

        yield report
