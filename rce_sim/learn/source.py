"""From what a user names (a built-in set, a table or a saved run) to a run."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rce_sim.data.builtin import BUILT_IN, OPENING_FEATURES
from rce_sim.data.columns import Column, select_columns
from rce_sim.data.dataset import Dataset
from rce_sim.data.readers import read_table
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.learn import ALGORITHMS, DEFAULT_ALGORITHM, find_algorithm, learn
from rce_sim.learn.algorithm import Progress
from rce_sim.log.run import Run
from rce_sim.log.runfile import is_run_file
from rce_sim.numerals import listed, point_text


@dataclass(frozen=True)
class Request:
    """What the user asked for. None and a missing parameter mean the default."""

    algorithm: str | None = None
    parameters: Mapping[str, object] = field(default_factory=dict)
    features: Sequence[Column] | None = None
    target: Column | None = None
    shuffle: int | None = None


def open_source(
    source: PathLike | Dataset,
    request: Request,
    notify: Callable[[str], None],
    progress: Progress | None = None,
) -> Run:
    """Train on a source. A saved run is trained again only if the request changes something."""
    if request.algorithm is not None:
        find_algorithm(request.algorithm).check(request.parameters)  # before a long read
    if isinstance(source, Dataset):
        data = _narrow(source, request)
    elif isinstance(source, str) and source in BUILT_IN:
        data = built_in(source, request)
    elif is_run_file(Path(source)):
        saved = Run.load(source)
        if request == Request():
            return saved
        data, request = _narrow(saved.data, request), _inherit(request, saved)
    else:
        data, notices = select_columns(_read(Path(source)), request.features, request.target)
        for notice in notices:
            notify(notice)
    if request.shuffle is not None:
        data = data.shuffled(request.shuffle)
    if not len(data):
        raise InputError("There are no samples to learn from.")
    run = learn(data, request.algorithm or DEFAULT_ALGORITHM, request.parameters, progress)
    if len(data.contradictions):
        notify(_contradiction_notice(data))
    return run


def vary(run: Run, changes: str, progress: Progress | None = None) -> Run:
    """A second run on the same samples, which differs as in "alpha=0.9 shuffle=1"."""
    pairs = [word.partition("=")[::2] for word in re.sub(r"\s*=\s*", "=", changes).split()]
    given = {name.lstrip("-"): value.rstrip(",;") for name, value in pairs}
    if not given or not all(given.values()) or not given.get("shuffle", "0").isdecimal():
        raise InputError(f'Write what differs as in "alpha=0.9 shuffle=1", not "{changes}".')
    seed = given.pop("shuffle", None)
    request = _inherit(Request(given.pop("algorithm", None), given), run)
    data = run.data if seed is None else run.data.shuffled(int(seed))
    return learn(data, request.algorithm or DEFAULT_ALGORITHM, request.parameters, progress)


def built_in(name: str, request: Request | None = None) -> Dataset:
    request = request or Request()
    features = request.features or OPENING_FEATURES.get(name)
    return _narrow(replace(BUILT_IN[name](), name=name), replace(request, features=features))


def _read(path: Path) -> Table:
    if not path.suffix and len(path.parts) == 1 and not path.exists():
        raise InputError(f"There is no file or built-in set {path}. Try {', '.join(BUILT_IN)}.")
    return read_table(path)


def _narrow(data: Dataset, request: Request) -> Dataset:
    """Apply a choice of columns to samples that came from no table."""
    if request.features is None and request.target is None:
        return data
    table = Table.of(data)
    chosen, _ = select_columns(table, request.features, request.target or len(table.names))
    if chosen.target == data.target and len(chosen) == len(data):
        return replace(data, points=chosen.points, features=chosen.features)
    return chosen


def _inherit(request: Request, saved: Run) -> Request:
    """Keep those of a saved run's settings that still apply."""
    name = request.algorithm or (saved.algorithm if saved.algorithm in ALGORITHMS else None)
    used = {parameter.name for parameter in find_algorithm(name or DEFAULT_ALGORITHM).parameters}
    kept = {key: value for key, value in saved.parameters.items() if key in used}
    return replace(request, algorithm=name, parameters={**kept, **request.parameters})


def _contradiction_notice(data: Dataset) -> str:
    samples = data.contradictions
    return (
        f"Samples {listed((samples + 1).tolist(), most=30)} share their point with another class, "
        f"so they stay ambiguous. The first is at {point_text(data.points[samples[0]])}."
    )
