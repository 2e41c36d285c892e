"""A run as text, for the commands: what each family adds, and Markdown tables."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rce_sim.arrays import Floats, Ints
from rce_sim.data.dataset import Dataset
from rce_sim.language import gettext
from rce_sim.numerals import counted, listed, point_text


class Predictions(NamedTuple):
    columns: dict[str, list[str]]  # to be written, by their names
    answers: Floats  # for each point its label, or its row of targets


class Report(ABC):
    @abstractmethod
    def summary(self) -> dict[str, str]:
        """The last rows of what `train` prints."""

    @abstractmethod
    def as_json(self) -> dict[str, object]:
        """The learned network."""

    @abstractmethod
    def steps(self) -> Iterator[str]:
        """The worked solution as a Markdown table, for checking an exercise done on paper."""

    @abstractmethod
    def predict(self, points: Floats, guess: bool) -> Predictions: ...


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def escaped(name: object) -> str:
    """A user's name, so that it stays text in a table's cell."""
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(str(name).split()))


def steps_heading(*figures: str) -> Iterator[str]:
    """Of a worked solution that takes the samples in turn, and ends each row with `figures`."""
    sample = (gettext("Sample"), gettext("Point"), gettext("Class"))
    yield row(gettext("Pass"), *sample, gettext("Distance"), gettext("Action"), *figures)
    yield "|--:|--:|---|---|--:|---|" + "--:|" * len(figures)


def class_names(data: Dataset, answers: Ints) -> list[str]:
    """Empty where an answer is no class."""
    return [str(data.classes[answer]) if answer >= 0 else "" for answer in answers.tolist()]


def sample_cells(data: Dataset, sample: int) -> tuple[object, ...]:
    """A sample's number, point and class."""
    name = escaped(data.shown(data.classes[data.labels[sample]]))
    return sample + 1, point_text(data.measured[sample]), name


def neurons_by_class(data: Dataset, labels: Ints) -> str:
    """'5 hidden neurons: 3 for Red and 2 for Blue'."""
    sizes = np.bincount(labels, minlength=len(data.classes))
    shares = [f"{sizes[label]:,} for {data.classes[label]}" for label in data.present_labels]
    return f"{counted(len(labels), 'hidden neuron')}: {listed(shares)}"
