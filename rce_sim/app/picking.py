"""A choice of columns while it is being made."""

from dataclasses import dataclass

from rce_sim.app.work import Work
from rce_sim.data.columns import select_columns
from rce_sim.data.dataset import Dataset
from rce_sim.data.roles import TargetKind, holds_numbers, kind_of
from rce_sim.data.table import Table


@dataclass
class Picking:
    table: Table
    features: list[int]
    targets: list[int]
    kind: TargetKind
    numeric: list[bool]
    first_row: int = 0

    @classmethod
    def of(cls, table: Table, work: Work) -> "Picking":
        data, free = work.data, dict(enumerate(table.names))

        def take(name: str) -> list[int]:
            found = [column for column, own in free.items() if own == name][:1]
            return [column for column in found if free.pop(column) is not None]

        features, targets = (
            [c for n in ns for c in take(n)] for ns in (data.features, data.targets)
        )
        numeric = [holds_numbers(table, column) for column in range(len(table.names))]
        return cls(table, features, targets, "class" if data.has_classes else "number", numeric)

    @property
    def is_complete(self) -> bool:
        return bool(self.features and self.targets)

    def switch_feature(self, column: int) -> None:
        self.features = sorted(set(self.features) ^ {column})
        self.targets = [target for target in self.targets if target != column]

    def switch_target(self, column: int) -> None:
        """Numeric targets add up, and a class takes the place of whatever was there."""
        self.features = [feature for feature in self.features if feature != column]
        kind = kind_of(self.table, column)
        if column in self.targets or (self.targets and kind == self.kind == "number"):
            self.targets = sorted(set(self.targets) ^ {column})
        else:
            self.targets, self.kind = [column], kind

    def allows(self, kind: TargetKind) -> bool:
        return (
            len(self.targets) == 1
            if kind == "class"
            else all(self.numeric[c] for c in self.targets)
        )

    def samples(self) -> tuple[Dataset, list[str]]:
        features, targets = (
            [column + 1 for column in each] for each in (self.features, self.targets)
        )
        return select_columns(self.table, features, targets, self.kind)
