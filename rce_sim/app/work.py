"""The document being edited: samples and settings. Every edit makes a new one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.builtin import CLASS_NAMES
from rce_sim.data.dataset import Dataset, Label
from rce_sim.errors import InputError
from rce_sim.learn import ALGORITHMS, DEFAULT_ALGORITHM, PARAMETERS, learn
from rce_sim.learn.algorithm import Number, Progress
from rce_sim.log.run import Run, Value
from rce_sim.playback.camera import Camera
from rce_sim.playback.scene import Scene
from rce_sim.render.theme import THEMES, class_looks


@dataclass(eq=False)
class Sheet:
    """What stays while one set of samples is edited. Opening another starts a new sheet."""

    origin: Dataset | None  # as it was opened; None if it is safe nowhere
    defaults: Mapping[str, Value]  # for the samples as opened, so that sliders do not drift
    path: Path | None = None
    camera: Camera | None = None
    safe: list["Work"] = field(default_factory=list)  # those that a file or a built-in set holds


@dataclass(frozen=True, eq=False)
class Work:
    data: Dataset
    algorithm: str
    values: Mapping[str, Value]  # of every parameter, so that each algorithm keeps its own
    sheet: Sheet
    stored: Run | None = None  # an opened run plays as stored until it is edited
    versus: Run | None = None  # the pinned run that it is compared with

    @classmethod
    def of_data(
        cls, data: Dataset, algorithm: str, given: Mapping[str, Value], path: Path | None = None
    ) -> "Work":
        defaults = {name: parameter.default(data) for name, parameter in PARAMETERS.items()}
        values = dict(defaults)
        for name in given.keys() & values.keys():
            with suppress(InputError):  # another program's log may mean something else by it
                values[name] = PARAMETERS[name].checked(given[name])
        return cls(data, algorithm, values, Sheet(data, defaults, path))

    @classmethod
    def of_run(cls, run: Run, path: Path | None = None, versus: Run | None = None) -> "Work":
        work = cls.of_data(run.data, run.algorithm, run.parameters, path)
        return replace(work, stored=run, versus=versus).marked_safe()

    @classmethod
    def of_scene(cls, scene: Scene, path: Path | None = None) -> "Work":
        return cls.of_run(scene.pacing.run, path, scene.versus.run if scene.versus else None)

    def marked_safe(self) -> "Work":
        self.sheet.safe.append(self)
        return self

    @property
    def is_safe(self) -> bool:
        return self in self.sheet.safe

    @property
    def trainable(self) -> str:
        """The algorithm that an edit trains with."""
        return self.algorithm if self.algorithm in ALGORITHMS else DEFAULT_ALGORITHM

    def trained(self, progress: Progress) -> Run:
        if self.stored is not None:
            return self.stored
        names = [parameter.name for parameter in ALGORITHMS[self.algorithm].parameters]
        return learn(self.data, self.algorithm, {n: self.values[n] for n in names}, progress)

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

    def with_data(self, data: Dataset) -> "Work":
        """Other samples end a comparison."""
        return Work(data, self.trainable, self.values, self.sheet)

    def shuffled(self, seed: int) -> "Work":
        return replace(self.with_data(self.data.shuffled(seed)), versus=self.versus)

    def with_versus(self, versus: Run | None) -> "Work":
        work = replace(self, versus=versus)
        return work.marked_safe() if self.is_safe else work

    def with_algorithm(self, name: str) -> "Work":
        return self if name == self.algorithm else replace(self, algorithm=name, stored=None)

    def with_value(self, name: str, given: object) -> "Work":
        values = {**self.values, name: PARAMETERS[name].checked(given)}
        if values == self.values:
            return self
        return replace(self, algorithm=self.trainable, values=values, stored=None)

    def with_samples(self, points: Floats, label: int) -> "Work":
        data = self.data
        labels = np.append(data.labels, [label] * len(points))
        points = np.vstack([data.points, points])
        return self.with_data(replace(data, points=points, labels=labels, classes=self.palette))

    def with_sample_at(self, sample: int, place: Floats) -> "Work":
        points = self.data.points.copy()
        points[sample, : len(place)] = place
        if np.array_equal(points[sample], self.data.points[sample]):
            return self
        return self.with_data(replace(self.data, points=points))

    def without_samples(self, samples: Ints) -> "Work":
        if not len(samples):
            return self
        return self.with_data(self.data.subset(np.delete(np.arange(len(self.data)), samples)))

    def cleared(self) -> "Work":
        """A new sheet, so that the old draft stays. A drawing's view and radius carry over."""
        blank = Dataset(
            np.empty((0, 2)), np.empty(0, np.intp), CLASS_NAMES, ("x", "y"), name="drawing"
        )
        if self.data == blank:
            return self
        if self.data.features != blank.features:
            return Work.of_data(blank, self.trainable, self.unitless_values)
        sheet = Sheet(blank, self.sheet.defaults, camera=self.sheet.camera)
        return Work(blank, self.trainable, self.values, sheet)

    @property
    def unitless_values(self) -> dict[str, Value]:
        """The settings that carry over to other samples. Lengths follow the new ones."""
        lengths = [name for name, p in PARAMETERS.items() if isinstance(p, Number) and p.is_length]
        return {name: value for name, value in self.values.items() if name not in lengths}
