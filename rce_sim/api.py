"""The Python interface. pygame, matplotlib and the encoder are imported only by calls that draw."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from rce_sim.data.given import chosen_like, samples_in_table, samples_of
from rce_sim.data.matlab import as_matlab_gives
from rce_sim.data.notices import scale_notice
from rce_sim.data.roles import Column, column_list
from rce_sim.data.table import Decimal, TargetKind
from rce_sim.errors import InputError
from rce_sim.export.notebook import Recorded
from rce_sim.files import PathLike
from rce_sim.language import Language, speaking
from rce_sim.log.algorithm import Algorithm
from rce_sim.log.run import Run
from rce_sim.preferences import language_for_files, language_for_window
from rce_sim.rbf.run import RbfRun
from rce_sim.rce.own.algorithm import OwnAlgorithm, from_function
from rce_sim.rce.own.program import Function
from rce_sim.render.figure import need_matplotlib
from rce_sim.study.diff import with_difference
from rce_sim.study.registry import algorithm_or_program
from rce_sim.study.run_files import read_run
from rce_sim.study.scoring import scored
from rce_sim.study.sources import Request, Source, StandardizedNotice, open_source
from rce_sim.study.testing import TestChoice
from rce_sim.view.comparison import tested_like
from rce_sim.view.scene import Scene
from rce_sim.view.stills import after_events, with_overlays

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def train(
    X: ArrayLike | PathLike | Mapping[str, Any] | Sequence[Mapping[str, Any]],
    y: ArrayLike | None = None,
    algorithm: str | PathLike | Function | None = None,
    *,
    features: Sequence[Column] | None = None,
    target: Column | Sequence[Column] | None = None,
    target_kind: TargetKind | None = None,
    shuffle: int | None = None,
    standardize: bool | None = None,
    encoding: str | None = None,
    decimal: Decimal | None = None,
    test: TestChoice | None = None,
    samples: int | None = None,
    noise: float | None = None,
    seed: int | None = None,
    **parameters: float | str | None,
) -> Run:
    """Train on the rows of `X` and their targets `y`, or on a built-in set or a file named by `X`.

    Without `y`, `X` can also be a table with its target in it: a data frame, or a list of records.
    `algorithm` is a name, or your own rule as a function or a .py file.
    `parameters` are the algorithm's own, such as `radius` or `spread`. Rows that were left out,
    and whatever else the command would point out, are reported as warnings.
    """
    given = {name: value for name, value in parameters.items() if value is not None}
    request = Request(
        algorithm=_algorithm(algorithm),
        parameters=given,
        features=column_list(features),
        targets=column_list(target),
        target_kind=target_kind,
        shuffle=shuffle,
        standardize=standardize,
        encoding=encoding,
        decimal=decimal,
        test=test,
        samples=samples,
        noise=noise,
        seed=seed,
    )
    notices: list[str] = []
    source: Source
    if isinstance(X, str | os.PathLike):
        if y is not None:
            raise InputError("A file or built-in set has its own targets. Leave out y.")
        source = X
    else:
        if y is None:
            source, notices = samples_in_table(
                X, request.features, request.targets, request.kind, decimal
            )
        elif target is None:
            source, notices = samples_of(X, y, request.features, request.kind, decimal)
        else:
            raise InputError("Give y, or name the target among the columns of X, but not both.")
        if features is not None and isinstance(test, tuple) and len(test) == 2:
            points, targets = test
            request = replace(request, test=(chosen_like(source, X, points), targets))
        request = replace(request, features=None, targets=None)
    run = open_source(source, request, notices.append)
    if run.fault:
        notices.append(f"The rule stops at {run.fault.full_text}. The log up to there is kept.")
    if standardize is None:
        notices.append(scale_notice(run.data))
    for notice in filter(None, notices):
        if isinstance(notice, StandardizedNotice):
            notice = f"{notice} standardize=False undoes it."
        warnings.warn(notice, stacklevel=2)
    return run


def _algorithm(given: str | PathLike | Function | None) -> Algorithm | None:
    if given is None:
        return None
    return from_function(given) if callable(given) else algorithm_or_program(str(given))


def newrb(
    P: ArrayLike, T: ArrayLike, goal: float = 0, spread: float = 1, max_neurons: int | None = None
) -> RbfRun:
    """MATLAB's `newrb`, with its defaults. Rows are samples, but a vector or a 1×Q row is Q."""
    most = None if max_neurons == np.inf else max_neurons
    settings: dict[str, Any] = {"goal": goal, "spread": spread, "max_neurons": most}
    return _as_in_matlab("newrb", P, T, settings)


def newrbe(P: ArrayLike, T: ArrayLike, spread: float = 1) -> RbfRun:
    """MATLAB's `newrbe`, with its default. Rows are samples, but a vector or a 1×Q row is Q."""
    return _as_in_matlab("newrbe", P, T, {"spread": spread})


def _as_in_matlab(algorithm: str, P: ArrayLike, T: ArrayLike, settings: dict[str, Any]) -> RbfRun:
    X, y = as_matlab_gives(P, T)
    named = any(isinstance(value, str) for value in np.asarray(y, dtype=object).flat)
    run = train(X, y, algorithm, target_kind="class" if named else "number", **settings)
    return cast(RbfRun, run)


def load(path: PathLike) -> Run:
    """Open a run that `Run.save` or `rce-sim train -o` wrote."""
    return read_run(Path(path))


def show(
    run: Run,
    *,
    versus: Run | None = None,
    size: tuple[int, int] | None = None,
    theme: str = "dark",
    fullscreen: bool = False,
    paused: bool = False,
    view: Sequence[Column] | None = None,
    slice: bool | None = None,
    follow: bool = False,
    language: PathLike | None = None,
) -> None:
    """Play a run in a window, beside `versus` if given. Returns when the window is closed."""
    from rce_sim.app.window import Showing, show_run

    run, versus = _stoppable(run), versus and _stoppable(versus)
    with _speaking(language_for_window(language)):
        scene = with_difference(_scene(run, versus)).seen(column_list(view), slice)
        show_run(scene.following(follow), Showing(size, theme, fullscreen, paused))


def _speaking(language: Language) -> AbstractContextManager[None]:
    if language.notice:
        warnings.warn(language.notice, stacklevel=3)
    return speaking(language)


def _stoppable(run: Run) -> Run:
    if isinstance(run, Run) and isinstance(run.learner, OwnAlgorithm):
        return replace(run, learner=run.learner.in_own_process())
    return run


def record(
    run: Run,
    path: PathLike,
    *,
    versus: Run | None = None,
    size: tuple[int, int] | None = None,
    theme: str | None = None,
    fps: int | None = None,
    duration: float | None = None,
    at: int | Literal["end"] | None = None,
    each: bool = False,
    events: tuple[int, int] | None = None,
    panes: Sequence[str] | None = None,
    captions: bool = True,
    subtitles: PathLike | None = None,
    rewind: bool = False,
    view: Sequence[Column] | None = None,
    slice: bool | None = None,
    turn: float = 0,
    numbers: bool = False,
    marks: bool = False,
    probe: Sequence[float] | None = None,
    follow: bool = False,
    language: PathLike | None = None,
) -> Recorded:
    """Write a run as .mp4, .webm, .gif, .html, .png, .pdf or .svg. Needs no display.

    The options are those of `rce-sim record`. `events` is the first and the last, from 1.
    The result plays inline in a notebook. An .html page holds the run, with its samples.
    """
    from rce_sim.export.recording import Recording

    recording = Recording(
        Path(path),
        size=size,
        theme=theme,
        fps=fps,
        duration=duration,
        at=at,
        each=each,
        events=events,
        panes=panes,
        captions=captions,
        subtitles=None if subtitles is None else Path(subtitles),
        rewind=rewind,
        numbers=numbers,
        marks=marks,
        probe=probe,
    )
    scene = _scene(run, versus).seen(column_list(view), slice, turn).following(follow)
    with _speaking(language_for_files(language)):
        paths = recording.write(scored(scene))
        if notice := recording.lacking_notice():
            warnings.warn(notice, stacklevel=2)
    return Recorded(paths)


def plot(
    run: Run,
    at: int | Literal["end"] | None = None,
    ax: "Axes | Sequence[Axes] | None" = None,
    *,
    versus: Run | None = None,
    numbers: bool = False,
    marks: bool = False,
    probe: Sequence[float] | None = None,
    captions: bool = True,
    theme: str = "light",
    view: Sequence[Column] | None = None,
    slice: bool | None = None,
    language: PathLike | None = None,
) -> "Axes | list[Axes]":
    """Draw the input space after `at` events with matplotlib, in the samples' own units.

    It draws into `ax`, or else into a new pyplot figure, and returns the axes. A comparison takes
    and returns two, of which the first shows `run`. The other options are those of `record`.
    """
    need_matplotlib()
    from rce_sim.render.page import draw_into

    scene = replace(_scene(run, versus), theme=theme).seen(column_list(view), slice)
    scene = after_events(with_overlays(scene, numbers, marks, probe), at)
    with _speaking(language_for_files(language)):
        axes = draw_into(ax, scene, captions)
    return axes if versus else axes[0]


def _scene(run: Run, versus: Run | None) -> Scene:
    if not isinstance(run, Run) or not isinstance(versus, Run | None):
        raise InputError("Give a run, as `rce_sim.train` or `rce_sim.load` returns it.")
    return Scene.of(run) if versus is None else Scene.of(tested_like(versus, run), versus=run)
