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
from rce_sim.notebook import Recorded
from rce_sim.playback.scene import Scene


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
    if isinstance(features, str):
        features = features.split(",")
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
    versus: Run | None = None,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fullscreen: bool = False,
    paused: bool = False,
) -> None:
    """Play a run in a window, beside `versus` if given. Returns when the window is closed."""
    from rce_sim.app.window import Showing, show_run

    show_run(_scene(run, versus), Showing(size, theme, fullscreen, paused))


def record(
    run: Run,
    path: PathLike,
    *,
    versus: Run | None = None,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fps: int | None = None,
    duration: float | None = None,
    at: int | Literal["end"] | None = None,
    each: bool = False,
    events: tuple[int, int] | None = None,
    panes: Sequence[str] | None = None,
    captions: bool = True,
    subtitles: PathLike | None = None,
    rewind: bool = False,
) -> Recorded:
    """Write a run as .mp4, .webm, .gif or .png. Needs no display, and plays inline in a notebook.

    The options are those of `rce-sim record`. `events` is the first and the last, from 1.
    """
    from rce_sim.export.recording import Recording

    cues = None if subtitles is None else Path(subtitles)
    options = (size, theme, fps, duration, at, each, events, panes, captions, cues, rewind)
    return Recorded(Recording(Path(path), *options).write(_scene(run, versus)))


def _scene(run: Run, versus: Run | None) -> Scene:
    if not isinstance(run, Run) or not isinstance(versus, Run | None):
        raise InputError("Give a run, as `rce_sim.train` or `rce_sim.load` returns it.")
    return Scene.of(run) if versus is None else Scene.of(versus, versus=run)
