"""From what a user names (a built-in set, a table or a saved run) to a run."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rce_sim.data.builtin import BUILT_IN, OPENING_FEATURES, OPENING_SETTINGS
from rce_sim.data.columns import select_columns
from rce_sim.data.dataset import Dataset
from rce_sim.data.generated import GENERATED, generate
from rce_sim.data.kinds import kind_of_samples
from rce_sim.data.notices import contradiction_notice, standardized_notice
from rce_sim.data.readers import read_table
from rce_sim.data.readers.decimals import MARKS
from rce_sim.data.roles import Column
from rce_sim.data.splits import without_test
from rce_sim.data.table import Decimal, Declared, Table, TargetKind
from rce_sim.errors import InputError
from rce_sim.files import PathLike
from rce_sim.language import gettext
from rce_sim.log.algorithm import Algorithm, Progress
from rce_sim.log.run import Run
from rce_sim.numerals import listed
from rce_sim.rce.own.algorithm import OwnAlgorithm, is_rule_file
from rce_sim.study.registry import algorithms, default_algorithm, find_algorithm
from rce_sim.study.run_files import is_run_file, read_run
from rce_sim.study.testing import TestChoice, share_in, with_test
from rce_sim.study.training import given_parameters, learn, without_lengths

Source = PathLike | Dataset
Notify = Callable[[str], None]


class StandardizedNotice(str):
    """A notice of its own kind, since each interface has its own way to undo it."""


@dataclass(frozen=True)
class Request:
    """What the user asked for. None and a missing parameter mean the default."""

    algorithm: Algorithm | None = None
    parameters: Mapping[str, object] = field(default_factory=dict)
    features: Sequence[Column] | None = None
    targets: Sequence[Column] | None = None
    target_kind: TargetKind | None = None
    shuffle: int | None = None
    standardize: bool | None = None
    encoding: str | None = None
    decimal: Decimal | None = None
    test: TestChoice | None = None
    samples: int | None = None  # these three are for a generated set
    noise: float | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.target_kind not in (None, "class", "number"):
            raise InputError(f"The target kind is class or number, not {self.target_kind}.")
        if self.decimal is not None and self.decimal not in MARKS:
            raise InputError(f"The decimal mark is point or comma, not {self.decimal}.")
        if self.algorithm is not None:
            self.algorithm.check(self.parameters)  # before a long read

    @property
    def draws(self) -> bool:
        return (self.samples, self.noise, self.seed) != (None, None, None)

    @property
    def sets_a_length(self) -> bool:
        """Whether the user has chosen a size in the samples' units. An own rule always has."""
        is_own = isinstance(self.algorithm, OwnAlgorithm)
        return is_own or len(without_lengths(self.parameters)) < len(self.parameters)

    @property
    def kind(self) -> TargetKind | None:
        """Of the target, as far as the request settles it."""
        fitting = [
            algorithm
            for algorithm in ([self.algorithm] if self.algorithm else algorithms().values())
            if self.parameters.keys() <= {parameter.name for parameter in algorithm.parameters}
        ]
        needs_classes = fitting and all(algorithm.needs_classes for algorithm in fitting)
        return self.target_kind or ("class" if needs_classes else None)


def open_source(
    source: Source,
    request: Request,
    notify: Notify,
    progress: Progress | None = None,
    train: Callable[[Dataset, Algorithm, Mapping[str, object], Progress | None], Run] = learn,
) -> Run:
    """Train on a source. A saved run is trained again only if the request changes something."""
    if request.draws and not (isinstance(source, str) and source in GENERATED):
        raise InputError(f"samples, noise and seed are for the sets {listed(list(GENERATED), 20)}.")
    if isinstance(source, Dataset):
        data = _narrow(source, request)
    elif isinstance(source, str) and source in BUILT_IN:
        data, request = built_in(source, request), _as_it_opens(source, request)
    elif is_run_file(Path(source)):
        saved = read_run(Path(source))
        if not _asks_to_retrain(request, saved):
            return replace(saved, data=_tested(saved.data, request, notify))
        data, request = _reopened(saved, request, notify)
    else:
        table = _read(Path(source), request)
        data, notices = select_columns(table, request.features, request.targets, request.kind)
        del table  # which is larger than its samples, and would stay while they are learned
        for notice in notices:
            notify(notice)
    if not len(data):
        raise InputError(gettext("There are no samples to learn from."))
    data = _ordered_and_scaled(_tested(data, request, notify), request)
    if request.standardize is None and not request.sets_a_length:
        data = standardized_if_uneven(data, notify)
    run = train(data, request.algorithm or default_algorithm(data), request.parameters, progress)
    if notice := contradiction_notice(run.data):
        notify(notice)
    return run


def standardized_if_uneven(data: Dataset, notify: Notify) -> Dataset:
    if notice := standardized_notice(data):
        notify(StandardizedNotice(notice))
        return data.standardized()
    return data


def _asks_to_retrain(request: Request, saved: Run) -> bool:
    was_held_out = saved.data.test is not None and len(saved.data.test.rows) > 0
    if request.test is not None and (was_held_out or share_in(request.test) is not None):
        return True
    return replace(request, encoding=None, decimal=None, test=None) != Request()


def _reopened(saved: Run, request: Request, notify: Notify) -> tuple[Dataset, Request]:
    """A saved run's samples, and the request with those of the run's settings that still apply."""
    data = _ordered_and_scaled(_narrow(saved.data, request), replace(request, shuffle=None))
    if saved.data.test and not data.test and request.test is None:
        notify(gettext("With other columns, the run's own choice of test samples no longer holds."))
    if saved.learner is None and request.algorithm is None:
        instead = default_algorithm(data).name
        notify(
            gettext("{algorithm} is not in the file, so {instead} trains in its place.").format(
                algorithm=saved.algorithm, instead=instead
            )
        )
    return data, replace(_inherit(request, saved, data), standardize=bool(data.scaling))


def _tested(data: Dataset, request: Request, notify: Notify) -> Dataset:
    if request.test is None:
        return data
    return with_test(data, request.test, notify, request.encoding, request.decimal)


def vary(
    run: Run,
    changes: str,
    progress: Progress | None = None,
    find: Callable[[str], Algorithm] = find_algorithm,
) -> Run:
    """A second run on the same samples, which differs as in "alpha=0.9 shuffle=1"."""
    given = {}
    for word in re.sub(r"\s*=\s*", "=", changes).split():
        name, _, value = word.partition("=")
        given[name.lstrip("-").replace("-", "_")] = value.rstrip(",;")
    if not given or not all(given.values()) or not given.get("shuffle", "0").isdecimal():
        raise InputError(f'Write what differs as in "alpha=0.9 shuffle=1", not "{changes}".')
    if "standardize" in given:
        raise InputError("Compared runs share one picture, so both are standardized or neither is.")
    seed, algorithm = given.pop("shuffle", None), given.pop("algorithm", None)
    request = Request(
        find(algorithm) if algorithm else None,
        given,
        shuffle=None if seed is None else int(seed),
    )
    data = _ordered_and_scaled(run.data, request)
    request = _inherit(request, run, data)
    return learn(data, request.algorithm or default_algorithm(data), request.parameters, progress)


def built_in(name: str, request: Request | None = None) -> Dataset:
    request = request or Request()
    features = request.features or OPENING_FEATURES.get(name)
    if name in GENERATED:
        data = generate(name, request.samples, request.noise, request.seed)
    else:
        data = replace(BUILT_IN[name](), name=name)
    return _narrow(data, replace(request, features=features))


def _as_it_opens(name: str, request: Request) -> Request:
    if name not in OPENING_SETTINGS:
        return request
    algorithm_name, parameters = OPENING_SETTINGS[name]
    algorithm = find_algorithm(algorithm_name)
    if request.algorithm not in (None, algorithm) or request.standardize:
        return request
    return replace(request, algorithm=algorithm, parameters={**parameters, **request.parameters})


def _ordered_and_scaled(data: Dataset, request: Request) -> Dataset:
    if request.standardize is not None and request.standardize != bool(data.scaling):
        data = data.standardized(request.standardize)
    return data if request.shuffle is None else data.shuffled(request.shuffle)


def _read(path: Path, request: Request) -> Table:
    if not path.suffix and len(path.parts) == 1 and not path.exists():
        raise InputError(f"There is no file or built-in set {path}. Try {', '.join(BUILT_IN)}.")
    if is_rule_file(path.name):
        raise InputError(f"{path} is a program. To train with it: spirals --algorithm {path}")
    return read_table(path, request.encoding, request.decimal)


def _narrow(data: Dataset, request: Request) -> Dataset:
    """Apply a choice of columns to samples that came from no table."""
    own = kind_of_samples(data)
    if request.features is None and request.targets is None and request.target_kind in (None, own):
        return data
    data = without_test(data)
    table = Table.of(data)
    targets = request.targets or range(len(data.features) + 1, len(table.names) + 1)
    kind = request.kind if request.targets else request.target_kind or own
    # These samples were chosen once, so none of their features is guessed to be an id now.
    table = replace(table, declared=Declared(features=tuple(range(len(data.features)))))
    chosen, _ = select_columns(table, request.features, targets, kind)
    if chosen.has_classes == data.has_classes and chosen.targets == data.targets:
        # Its classes may be numbers or in an order of their own, which a table does not keep.
        same = replace(data, measured=chosen.measured, features=chosen.features)
        chosen = same if len(chosen) == len(data) else chosen
    return chosen.standardized(bool(data.scaling))


def _inherit(request: Request, saved: Run, data: Dataset) -> Request:
    """Keep those of a run's settings that still apply to the algorithm and to the samples."""
    before = saved.learner
    algorithm = request.algorithm or default_algorithm(data)
    if before and not request.algorithm and (data.has_classes or not before.needs_classes):
        algorithm = before
    rescaled = bool(data.scaling) != bool(saved.data.scaling)
    given = given_parameters(saved)  # the others are worked out afresh
    values = without_lengths(given) if rescaled else given
    kept = {
        p.name: values[p.name]
        for p in algorithm.parameters
        if p.name in values
        if before is None or p.meaning in [theirs.meaning for theirs in before.parameters]
    }
    return replace(request, algorithm=algorithm, parameters={**kept, **request.parameters})
