"""The lines of a run file as a family sees them, and checks of their fields."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rce_sim.arrays import Floats
from rce_sim.data.dataset import LARGEST_VALUE, Dataset
from rce_sim.errors import InputError
from rce_sim.log.run import Run, Value

Record = dict[str, Any]
MOST_PASSES = 10**6


class EventError(InputError):
    """Found at the end, but about an earlier event."""

    def __init__(self, fault: str, event: int) -> None:
        super().__init__(fault)
        self.event = event


class EventLines(ABC):
    """Reads a family's events, each checked against the network so far; and writes them."""

    def __init__(self, header: Record, data: Dataset) -> None:
        self.data = data

    @abstractmethod
    def read(self, record: Record) -> None: ...

    @abstractmethod
    def finish(
        self, algorithm: str, parameters: Mapping[str, Value], passes: int, stop: str
    ) -> Run: ...

    @staticmethod
    @abstractmethod
    def write(run: Any) -> tuple[Record, Iterator[Record]]:
        """What the family adds to the header, and the events. Fields that are None are dropped."""


def is_number(value: object, largest: float = 1e300) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= largest


def whole(record: Record, key: str, most: int, least: int = 1) -> int:
    value = record.get(key)
    if type(value) is not int or not least <= value <= most:
        raise InputError(f'"{key}" must be a whole number from {least} to {most}, not {value!r}')
    return value


def length(record: Record, key: str, largest: float = 1000 * LARGEST_VALUE) -> float:
    # Two samples at opposite limits of 1,000 features lie some 60 times the limit apart.
    if not is_number(record.get(key), largest) or record[key] < 0:
        raise InputError(f'"{key}" must be a number, 0 or more, not {record.get(key)!r}')
    return float(record[key])


def numbers(values: object, key: str, count: int, largest: float = LARGEST_VALUE) -> list[float]:
    if not isinstance(values, list) or len(values) != count:
        raise InputError(f'"{key}" must list {count} numbers')
    if not all(type(value) in (float, int) and abs(value) <= largest for value in values):
        raise InputError(f'"{key}" must hold numbers of at most {largest:g} in size')
    return values


def vector(record: Record, key: str, count: int, largest: float = LARGEST_VALUE) -> Floats:
    return np.array(numbers(record.get(key), key, count, largest), np.float64)


def from_one(index: int | None) -> int | None:
    return None if index is None else index + 1
