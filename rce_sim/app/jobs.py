"""A task on a second thread that never gets in the way of a frame."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from rce_sim.errors import InputError
from rce_sim.log.algorithm import Progress
from rce_sim.memory import reporting_low_memory

T = TypeVar("T")


class _CancelledError(Exception):
    pass


class Job(Generic[T]):
    def __init__(self, task: Callable[[Progress], T]) -> None:
        from concurrent.futures import Future  # it brings logging along, which slows the start

        self.future: Future[T] = Future()
        self.progress: tuple[int, int, int] | None = None
        self.cancelled = False
        self.may_run = threading.Event()
        self.may_run.set()
        # A daemon, so that closing the window does not wait for a long read.
        thread = threading.Thread(target=self._run, args=(task,), daemon=True)
        try:
            with reporting_low_memory():
                thread.start()
        except InputError as error:
            self.future.set_exception(error)

    def _run(self, task: Callable[[Progress], T]) -> None:
        try:
            with reporting_low_memory():
                result = task(self._report)
            self.future.set_result(result)
        except _CancelledError:  # its traceback would keep all that the task was working on
            self.future.set_exception(_CancelledError())
        except Exception as error:  # raised again in the thread that asks for the result
            self.future.set_exception(error)

    def _report(self, pass_number: int, sample: int, neurons: int) -> None:
        self.progress = (pass_number, sample, neurons)
        if not self.may_run.is_set():
            self.may_run.wait()
        if self.cancelled:
            raise _CancelledError

    def cancel(self) -> None:
        self.cancelled = True
        self.may_run.set()  # so that it can end

    def finishes_within(self, seconds: float | None) -> bool:
        from concurrent.futures import wait

        return bool(wait([self.future], seconds).done)


@contextmanager
def paused(*jobs: Job[Any] | None) -> Iterator[None]:
    """Pause some jobs. Each numpy call of a frame would otherwise queue for the interpreter."""
    gates = [job.may_run for job in jobs if job]
    for gate in gates:
        gate.clear()
    try:
        yield
    finally:
        for gate in gates:
            gate.set()
