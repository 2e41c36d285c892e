"""Progress bars on stderr. Quick work shows none."""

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

            return stack.enter_context(tqdm(leave=False, mininterval=0.25, **options))

        yield opened


@contextmanager
def training_progress() -> Iterator[Progress]:
    due = time.monotonic() + 1
    with _bar(bar_format="Training: {desc} [{elapsed}]") as bar:

        def report(pass_number: int, sample: int, neurons: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + 0.25
                state = f"pass {pass_number}, sample {sample + 1:,}, {neurons:,} neurons"
                bar().set_description_str(state)

        yield report


@contextmanager
def frame_progress() -> Iterator[Callable[[int, int], None]]:
    with _bar(desc="Recording", unit=" frames") as bar:

        def report(done: int, total: int) -> None:
            bar().total = total
            bar().update(done - bar().n)

        yield report
