"""A measure takes a seed and yields rows: the work, the figure, the target, and if it is met."""

import multiprocessing
import secrets
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rce_sim.memory import collect_garbage_seldom
from rce_sim.rce.learners.finders import kept_finder
from tests.support.driver import Driver

_SCRATCH = tempfile.TemporaryDirectory()


def scratch(suffix=""):
    return Path(_SCRATCH.name) / f"{secrets.token_hex(4)}{suffix}"


def open_app(run, size=(1920, 1080)):
    collect_garbage_seldom()  # as the command does
    app = Driver(run, scratch(), size)
    app.awaits_scores = False  # they are worked out meanwhile, as in the real window
    return app


def timed(work, *arguments, **options):
    began = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - began, result


def best_of(times, work, *arguments, **options):
    tries = []
    for _ in range(times):
        kept_finder.cache_clear()  # so that no training gains from the one before
        tries.append(timed(work, *arguments, **options))
    return min(tries, key=lambda each: each[0])


def ratio_row(work, ratio, least, about):
    return work, f"{ratio:.{1 if ratio < 30 else 0}f}× {about}", f"≥ {least:g}×", ratio >= least


def at_most_row(work, ours, theirs, most, baseline):
    measured = f"{ours / theirs:.1f}× {baseline} ({ours:.2f} s)"
    return work, measured, f"≤ {most}×", ours <= most * theirs


def command(*arguments):
    subprocess.run([sys.executable, "-m", "rce_sim", *arguments], check=True, capture_output=True)


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def rows_of(measure, seed):
    warnings.simplefilter("ignore", UserWarning)
    return list(measure(seed))
