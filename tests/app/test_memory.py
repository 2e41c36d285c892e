import gc
import threading

import pytest

import rce_sim
from rce_sim.app.jobs import Job


@pytest.fixture
def collect():
    """Returns our objects that only a collection frees. None runs by itself meanwhile."""

    def in_cycles():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        gc.set_debug(0)
        names = {type(each).__qualname__ for each in gc.garbage if _is_ours(each)}
        gc.garbage.clear()
        return names

    gc.disable()
    yield in_cycles
    gc.enable()


def _is_ours(thing):
    return str(type(thing).__module__).startswith("rce_sim")


@pytest.mark.parametrize("source", ["digits", "moons", "links", "wave", "surface"])
def test_an_edit_leaves_nothing_that_waits_for_the_garbage_collector(start, collect, source):
    app = start(source, (800, 500))
    app.awaits_scores = False
    app.press("End")
    app.settle()
    gc.collect()
    app.press("S")
    app.settle()
    assert collect() == set()


def test_nor_does_a_cancelled_job(collect):
    def endless(progress):
        samples = rce_sim.train("intro").data
        while True:
            progress(1, 0, len(samples))

    gc.collect()
    threads = set(threading.enumerate())
    job = Job(endless)
    started = set(threading.enumerate()) - threads
    job.cancel()
    for thread in started:
        thread.join()
    del job
    assert collect() == set()
