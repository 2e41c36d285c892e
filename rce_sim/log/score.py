"""How well answers agree with classes."""

from typing import NamedTuple, Self

from rce_sim.arrays import Ints

# Answers that are not the index of a class.
UNKNOWN = -1
AMBIGUOUS = -2


class Score(NamedTuple):
    correct: int
    wrong: int
    ambiguous: int
    unknown: int

    @classmethod
    def of(cls, answers: Ints, labels: Ints) -> Self:
        right = answers == labels
        groups = (right, ~right & (answers >= 0), answers == AMBIGUOUS, answers == UNKNOWN)
        return cls(*(int(group.sum()) for group in groups))

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self._asdict().items())
