"""A choice of columns while it is being made."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rce_sim.app.document.snapshot import Snapshot
from rce_sim.app.messages import Answer
from rce_sim.data import kinds
from rce_sim.data.builtin import BUILT_IN
from rce_sim.data.classes import labels_among
from rce_sim.data.columns import select_columns
from rce_sim.data.dataset import Dataset
from rce_sim.data.kinds import kind_of_samples
from rce_sim.data.names import Names
from rce_sim.data.readers import read_table
from rce_sim.data.readers.decimals import MARKS
from rce_sim.data.roles import objections_to
from rce_sim.data.splits import without_test
from rce_sim.data.table import Table, TargetKind
from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.study.run_files import is_run_file


class Question(NamedTuple):
    """A question about a table that can be read in several ways."""

    text: str
    columns: Sequence[int]  # that it is about
    targets: Mapping[int, Callable[[], None]] = {}  # what a click on a column's name does
    answers: Sequence[Answer] = ()


@dataclass
class ColumnChoice:
    table: Table
    path: Path | None
    samples: Dataset  # in the window when the choice began
    features: list[int]
    targets: list[int]
    kind: TargetKind
    standardize: bool = False
    is_saved: bool = True  # a file or a built-in set holds the table
    in_use: tuple[list[int], list[int], TargetKind] | None = None  # features, targets and kind
    offset: int = 0  # the first column in view
    question: Question | None = None  # it is shown in place of the list of columns
    numeric: list[bool] = field(init=False)  # for each column

    def __post_init__(self) -> None:
        columns = range(len(self.table.names))
        self.numeric = [kinds.holds_numbers(self.table, column) for column in columns]

    @classmethod
    def of(cls, snapshot: Snapshot) -> "ColumnChoice":
        """Returns the choice that gave a snapshot's samples."""
        data = snapshot.data
        table = _table_of(snapshot)
        names = table.unique_names
        features = [names.index(name) for name in data.features if name in names]
        targets = [names.index(name) for name in data.targets if name in names]
        kind = kind_of_samples(data)
        return cls(
            table,
            snapshot.source.path,
            data,
            features,
            targets,
            kind,
            standardize=bool(data.scaling),
            is_saved=not snapshot.edited and snapshot.source.original is not None,
            in_use=(sorted(features), targets, kind),
        )

    @classmethod
    def for_new_table(cls, table: Table, path: Path, current: Snapshot) -> "ColumnChoice":
        choice = cls(table, path, current.data, features=[], targets=[], kind="class")
        choice.toggle_all()
        return choice

    @property
    def keeps_columns(self) -> bool:
        return self.in_use == (sorted(self.features), self.targets, self.kind)

    @property
    def is_complete(self) -> bool:
        return bool(self.features and self.targets)

    def scroll_to(self, offset: int) -> None:
        self.offset = offset

    def drop_question(self) -> None:
        self.question = None
        self.offset = 0

    def choose_kind(self, kind: TargetKind) -> None:
        self.kind = kind

    def toggle_standardize(self) -> None:
        self.standardize = not self.standardize

    def toggle_all(self) -> None:
        """Choose no feature, or every measurement."""
        taken = {*self.targets, *objections_to(self.table)}
        measured = [column for column in range(len(self.table.names)) if column not in taken]
        self.features = [] if self.features else measured

    def toggle_feature(self, column: int) -> None:
        self.features = sorted(set(self.features) ^ {column})
        self.targets = [target for target in self.targets if target != column]

    def toggle_target(self, column: int) -> None:
        """Numeric targets add up, and a class takes the place of whatever was there."""
        self.features = [feature for feature in self.features if feature != column]
        kind = kinds.kind_of(self.table, column)
        if column in self.targets or (self.targets and kind == self.kind == "number"):
            self.targets = sorted(set(self.targets) ^ {column})
        else:
            self.targets = [column]
            self.kind = kind

    def allows(self, kind: TargetKind) -> bool:
        if kind == "class":
            return len(self.targets) == 1
        return all(self.numeric[column] for column in self.targets)

    def applied_to(self, current: Snapshot) -> tuple[Snapshot, list[str]]:
        """Returns the chosen samples with the current settings, and notices about them."""
        features = [column + 1 for column in self.features]  # as users count them
        targets = [column + 1 for column in self.targets]
        data, notices = select_columns(self.table, features, targets, self.kind)
        if self.in_use and current.data.test:
            notices.append(
                gettext("With other columns, the choice of test samples no longer holds.")
            )
        snapshot = current.followed_by(data.standardized(self.standardize), self.path)
        snapshot.source.table = self.table
        if self.is_saved:
            snapshot.mark_saved()
        else:
            snapshot.source.original = None
        return snapshot, notices


def _table_of(snapshot: Snapshot) -> Table:
    """Returns the table that the samples were chosen from. Edited ones have only their own."""
    source, data = snapshot.source, without_test(snapshot.data)
    if snapshot.edited:
        return Table.of(data)
    opened = data if source.original is None else Names.of(source.original).given_to(data)
    if source.table is None:
        if source.path and source.path.is_file() and not is_run_file(source.path):
            source.table = _read_again(source.path, opened)
        elif data.name in BUILT_IN:
            source.table = Table.of(replace(BUILT_IN[data.name](), name=data.name))
    if source.table is None or not _holds(source.table, opened):
        return Table.of(data)
    if Names.of(opened) == Names.of(data):
        return source.table
    return _renamed(source.table, Names.of(opened), Names.of(data))


def _renamed(table: Table, old: Names, new: Names) -> Table:
    """Returns the table with the names that the user has given to its columns and classes."""
    new_names = dict(zip(old.features + old.targets, new.features + new.targets, strict=True))
    names = []
    for number, name in enumerate(table.unique_names, 1):
        is_taken = name in new_names.values()
        names.append(new_names.get(name, f"{name} ({number})" if is_taken else name))
    columns = list(table.columns)
    if old.classes != new.classes:
        target = table.unique_names.index(old.targets[0])
        labels = labels_among(old.classes, columns[target])
        classes = {label: str(name) for label, name in enumerate(new.classes)}
        columns[target] = [
            cell if label is None else classes.get(label, cell)
            for cell, label in zip(columns[target], labels, strict=True)
        ]
    return replace(table, names=tuple(names), columns=columns)


def _read_again(path: Path, data: Dataset) -> Table | None:
    """Returns the file's table, read with whichever decimal mark gives these samples."""
    for decimal in (None, *MARKS):
        with suppress(InputError):
            table = read_table(path, decimal=decimal)
            if _holds(table, data):
                return table
    return None


def _holds(table: Table, data: Dataset) -> bool:
    """A file may have changed since it was opened, and a saved run may share a set's name."""
    try:
        again = select_columns(table, data.features, data.targets, kind_of_samples(data))[0]
    except InputError:
        return False
    return np.array_equal(np.sort(again.measured, axis=0), np.sort(data.measured, axis=0))
