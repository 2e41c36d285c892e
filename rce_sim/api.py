"""The Python interface. pygame and the encoder are imported only by the calls that draw."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from rce_sim.data.columns import Column
from rce_sim.data.dataset import Dataset
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.learn.source import Request, open_source
from rce_sim.log.run import Run


def train(
    X: ArrayLike | PathLike,
    y: ArrayLike | None = None,
    algorithm: str | None = None,
    *,
    features: Sequence[Column] | None = None,
    target: Column | None = None,
    shuffle: int | None = None,
    **parameters: float | str | None,
) -> Run:
    """Train on the rows of `X` and their classes `y`, or on a built-in set or a file named by `X`.

    `parameters` are the algorithm's own, such as `radius`, `alpha` and `overlap`. Rows that were
    left out and samples that contradict each other are reported as warnings.
    """
    source: PathLike | Dataset
    if isinstance(X, str | os.PathLike):
        if y is not None:
            raise InputError("A file or built-in set has its own classes. Leave out y.")
        source = X
    elif y is None:
        raise InputError("y is missing. Give the class of each row of X.")
    else:
        source = Dataset.from_arrays(X, y)
    given = {name: value for name, value in parameters.items() if value is not None}
    notices: list[str] = []
    run = open_source(source, Request(algorithm, given, features, target, shuffle), notices.append)
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return run


def load(path: PathLike) -> Run:
    """Open a run that `Run.save` or `rce-sim train -o` wrote."""
    return Run.load(path)


def show(
    run: Run,
    *,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fullscreen: bool = False,
    paused: bool = False,
) -> None:
    """Play a run in a window, and return when it is closed."""
    from rce_sim.app.window import open_window

    open_window(run, size, theme, fullscreen, paused)


def record(
    run: Run,
    path: PathLike,
    *,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fps: int | None = None,
    duration: float | None = None,
    at: int | Literal["end"] | None = None,
) -> None:
    """Write a run as an .mp4 video, or as a .png still after `at` events. Needs no display."""
    from rce_sim.export.recording import Recording

    Recording(Path(path), size, theme, fps, duration, at).write(run)
