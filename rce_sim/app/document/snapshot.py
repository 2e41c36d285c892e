"""The samples and settings at one step of the undo history. Every edit makes a new snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary, ref

import numpy as np

from rce_sim.app.document.settings import Settings
from rce_sim.arrays import Floats, Ints
from rce_sim.data.builtin import BUILT_IN
from rce_sim.data.dataset import CLASS_NAMES, DRAWING, Dataset, Draw, Label
from rce_sim.data.generated import draw_of, generate
from rce_sim.data.names import Names, differ_only_in_names
from rce_sim.data.splits import holding_out, without_test
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.files import is_same_file
from rce_sim.language import gettext
from rce_sim.log.algorithm import Algorithm, Progress
from rce_sim.log.parameters import Value
from rce_sim.log.run import Run
from rce_sim.render.theme import THEMES, class_looks
from rce_sim.study.registry import algorithms, default_algorithm
from rce_sim.study.training import given_parameters, learn, without_lengths
from rce_sim.view.scene import Scene


@dataclass(eq=False)
class Source:
    """Where a set of samples came from, and where it is saved. All edits of the set share it."""

    original: Dataset | None  # as it was opened; None if no file or built-in set holds it
    path: Path | None = None
    table: Table | None = None  # with the columns that are not in use too, once it is needed
    cleared_from: "ref[Source] | None" = None  # the drawing whose view this blank one takes over
    # The files that hold each snapshot. None stands for a built-in set, or the calling program.
    saved_in: WeakKeyDictionary["Snapshot", set[Path | None]] = field(
        default_factory=WeakKeyDictionary
    )

    def note_replaced(self, path: Path) -> None:
        """Forget that this file held anything, since it has been overwritten."""
        if self.path and is_same_file(self.path, path):
            self.original = None
        for files in self.saved_in.values():
            files -= {file for file in files if file and is_same_file(file, path)}


@dataclass(frozen=True, eq=False)
class Snapshot:
    data: Dataset
    settings: Settings
    source: Source
    stored: Run | None = None  # an opened run plays as stored until it is edited
    versus: Run | None = None  # the pinned run that it is compared with
    edited: bool = False  # its samples are no longer the source's

    @classmethod
    def of_data(
        cls,
        data: Dataset,
        algorithm: Algorithm | None,
        given: Mapping[str, Value],
        path: Path | None = None,
    ) -> "Snapshot":
        """An algorithm that cannot learn from these samples gives way to one that can."""
        candidates = (algorithm, default_algorithm(data), *algorithms().values())
        able = next(each for each in candidates if each and not each.objection(data))
        return cls(data, Settings.of(data, able, given), Source(data, path))

    @classmethod
    def of_run(cls, run: Run, path: Path | None = None, versus: Run | None = None) -> "Snapshot":
        snapshot = cls.of_data(run.data, run.learner, run.parameters, path)
        derived = frozenset(run.parameters.keys() - given_parameters(run).keys())
        settings = replace(snapshot.settings, derived=derived)
        return replace(snapshot, settings=settings, stored=run, versus=versus).mark_saved()

    @classmethod
    def of_scene(cls, scene: Scene, path: Path | None = None) -> "Snapshot":
        return cls.of_run(scene.pacing.run, path, scene.versus.run if scene.versus else None)

    def mark_saved(self, path: Path | None = None) -> "Snapshot":
        """Note that `path`, or else the source itself, holds this snapshot. Returns it."""
        self.source.saved_in.setdefault(self, set()).add(path or self.source.path)
        return self

    @property
    def is_saved(self) -> bool:
        return bool(self.source.saved_in.get(self))

    @property
    def algorithm(self) -> Algorithm:
        """The algorithm that an edit trains with."""
        return self.settings.algorithm

    @property
    def is_foreign(self) -> bool:
        """Whether another program wrote its run."""
        return self.stored is not None and self.stored.learner is None

    @property
    def is_users_table(self) -> bool:
        """Whether its samples are neither a built-in set nor a drawing."""
        return self.data.name != DRAWING and self.data.name not in BUILT_IN

    def retrains(self, before: "Snapshot") -> bool:
        """Returns whether it trains anew on the samples of `before`, edited or not."""
        other_columns = self.source.table is not None and self.source.path == before.source.path
        return self.stored is None and (self.source is before.source or other_columns)

    @property
    def _data_for_defaults(self) -> Dataset:
        """The samples that defaults are worked out from. A drawing's suit its empty canvas."""
        original = self.source.original
        if original is not None and not len(original) and not self.data.scaling:
            return original
        return self.data

    def train(self, progress: Progress) -> Run:
        if self.stored is not None:
            return self.stored
        # Defaults stay put while samples are edited, so they are then as good as given.
        derived = () if self.edited else self.settings.derived
        return learn(self.data, self.algorithm, self.settings.in_use, progress, derived)

    @cached_property
    def palette(self) -> tuple[Label, ...]:
        """The classes on offer: the data's own, and colors that look like none of them."""
        classes = self.data.classes
        used = {look.color for theme in THEMES for look in class_looks(classes, theme)}
        spare = [
            name
            for name in CLASS_NAMES
            if not any(class_looks((name,), theme)[0].color in used for theme in THEMES)
        ]
        return (*classes, *spare)[: max(len(classes), len(CLASS_NAMES))]

    def with_data(self, data: Dataset) -> "Snapshot":
        """Returns it with edited samples, which ends a comparison."""
        if objection := self.algorithm.objection(data):
            raise InputError(objection)
        return Snapshot(data, self.settings, self.source, edited=True)

    def followed_by(self, data: Dataset, path: Path | None = None) -> "Snapshot":
        """Returns a snapshot of other samples, with the settings that make sense for them."""
        algorithm = self.algorithm if data.has_classes == self.data.has_classes else None
        return Snapshot.of_data(data, algorithm, self.settings.unitless, path)

    def shuffled(self, seed: int) -> "Snapshot":
        return replace(self, data=self.data.shuffled(seed), stored=None)

    def renamed(self, names: Names) -> "Snapshot":
        if names == Names.of(self.data):
            return self
        stored = renamed_run(self.stored, names) if self.stored else None
        versus = renamed_run(self.versus, names) if self.versus else None
        return replace(self, data=names.given_to(self.data), stored=stored, versus=versus)

    def only_renames(self, other: "Snapshot") -> bool:
        """Whether training would give the other's run again, under these names."""
        same_settings = self.settings is other.settings and self.source is other.source
        are_trained = self.stored is None and other.stored is None
        return same_settings and are_trained and differ_only_in_names(self.data, other.data)

    def standardized(self, wanted: bool) -> "Snapshot":
        """Lengths start afresh, since their unit changes."""
        if wanted == bool(self.data.scaling):
            return self
        if self.versus:
            raise InputError(gettext("Compared runs share one picture. End the comparison first."))
        data = self.data.standardized(wanted)
        settings = Settings.of(data, self.algorithm, without_lengths(self.settings.chosen))
        return Snapshot(data, settings, self.source, edited=self.edited)

    def tested(self, data: Dataset) -> "Snapshot":
        """Returns it with the same samples under another choice of test samples."""
        if self.versus:
            raise InputError(
                gettext("Compared runs keep their test samples. End the comparison first.")
            )
        if len(data) == len(self.data) and np.array_equal(data.measured, self.data.measured):
            stored = replace(self.stored, data=data) if self.stored else None
            return replace(self, data=data, stored=stored)
        settings = self.settings
        if not self.edited:  # no default may owe anything to the samples that are held out
            settings = Settings.of(data, self.algorithm, settings.chosen)
        return replace(self, data=data, settings=settings, stored=None)

    @cached_property
    def draw(self) -> Draw | None:
        """How its samples were generated, if they were and have not been edited."""
        return None if self.edited else draw_of(without_test(self.data))

    def redrawn(self, draw: Draw) -> "Snapshot":
        """Returns another draw of the same generated set, with the same settings and view."""
        data = generate(self.data.name, draw.samples, draw.noise, draw.seed)
        data = Names.of(self.data).given_to(data)
        if objection := self.algorithm.objection(data):
            raise InputError(objection)
        data = data.standardized(bool(self.data.scaling))
        test = self.data.test
        if test and test.rows:
            data = holding_out(data, len(test.rows) / (len(test.rows) + len(self.data)))
        else:
            data = replace(data, test=test)
        settings = Settings.of(data, self.algorithm, self.settings.chosen)
        redrawn = Snapshot(data, settings, self.source)
        return redrawn if self.source.path else redrawn.mark_saved()  # its seed brings it back

    def with_versus(self, versus: Run | None) -> "Snapshot":
        snapshot = replace(self, versus=versus)
        # A file holds no comparison, so the two are saved, and saved over, together.
        self.source.saved_in[snapshot] = self.source.saved_in.setdefault(self, set())
        return snapshot

    def with_algorithm(self, algorithm: Algorithm) -> "Snapshot":
        if objection := algorithm.objection(self.data):
            raise InputError(objection)
        if algorithm is self.algorithm and not self.is_foreign:
            return self
        settings = self.settings.for_algorithm(self._data_for_defaults, algorithm)
        return replace(self, settings=settings, stored=None)

    def with_rule(self, algorithm: Algorithm, reset: list[str]) -> "Snapshot":
        """Returns it with a newly loaded rule, and the parameters in `reset` at their defaults."""
        if objection := algorithm.objection(self.data):
            raise InputError(objection)
        kept = {name: value for name, value in self.settings.in_use.items() if name not in reset}
        return replace(self, settings=Settings.of(self.data, algorithm, kept), stored=None)

    def with_value(self, name: str, given: object) -> "Snapshot":
        settings = self.settings.with_value(self._data_for_defaults, name, given)
        return self if settings == self.settings else replace(self, settings=settings, stored=None)

    def with_samples(
        self, measured: Floats, label: int, values: Floats | None = None
    ) -> "Snapshot":
        """Returns it with more samples: of one class, or with a row of numeric targets each."""
        data = self.data
        new_labels = [label if data.has_classes else 0] * len(measured)
        all_values = None
        if data.values is not None and values is not None:
            all_values = np.vstack([data.values, values])
        grown = replace(
            data,
            measured=np.vstack([data.measured, measured]),
            labels=np.append(data.labels, new_labels),
            classes=self.palette if data.has_classes else (),
            values=all_values,
        )
        return self.with_data(grown)

    def with_sample_at(
        self, sample: int, point: Floats, targets: Floats | None = None
    ) -> "Snapshot":
        data = self.data
        measured = data.measured.copy()
        measured[sample] = point
        if data.values is not None and targets is not None:
            values = data.values.copy()
            values[sample] = targets
            data = replace(data, values=values)
        data = replace(data, measured=measured)
        return self if data == self.data else self.with_data(data)

    def without_samples(self, samples: Ints) -> "Snapshot":
        if not len(samples):
            return self
        return self.with_data(self.data.subset(np.delete(np.arange(len(self.data)), samples)))

    def cleared(self) -> "Snapshot":
        """Returns a blank canvas with a source of its own, so that the old draft stays."""
        blank = blank_canvas(graph=not self.data.has_classes and len(self.data.features) == 1)
        if self.data == blank:
            return self
        if self.data.features != blank.features or self.data.scaling or not self.data.has_classes:
            return Snapshot.of_data(blank, self.algorithm, self.settings.unitless)
        # A drawing's view and lengths carry over.
        return Snapshot(blank, self.settings, Source(blank, cleared_from=ref(self.source)))


def renamed_run(run: Run, names: Names) -> Run:
    return replace(run, data=names.given_to(run.data))


def blank_canvas(graph: bool = False) -> Dataset:
    """Returns an empty set, for drawing classes in a plane or the samples of a curve."""
    if graph:
        blank = Dataset.of_numbers(np.empty((0, 1)), np.empty((0, 1)), ("x",), ("y",))
    else:
        blank = Dataset(np.empty((0, 2)), np.empty(0, np.intp), CLASS_NAMES, ("x", "y"))
    return replace(blank, name=DRAWING)
