"""What the networks of both families have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rce_sim.arrays import Bools, Floats
from rce_sim.data.dataset import Dataset, are_unnamed, as_points
from rce_sim.errors import InputError
from rce_sim.numerals import counted, listed


@dataclass(frozen=True, eq=False)
class Network(ABC):
    """Hidden neurons in creation order."""

    data: Dataset = field(repr=False)  # that it learns from
    centers: Floats  # in the user's units
    radii: Floats  # a Gaussian's is its spread; in standard deviations if the run is standardized
    connected: Bools

    def __len__(self) -> int:
        return len(self.radii)

    @cached_property
    def places(self) -> Floats:
        """The centers where distances are measured: among `Dataset.points`."""
        return self.data.scaling.apply(self.centers)

    @abstractmethod
    def predict(self, points: ArrayLike) -> NDArray[Any]: ...

    def _inputs(self, points: ArrayLike) -> Floats:
        """From the user's rows to the network's own. A data frame's columns count by name."""
        features, names = self.data.features, [str(name) for name in getattr(points, "columns", ())]
        if names and not are_unnamed(features) and names != list(map(str, range(len(names)))):
            if not all(names.count(feature) == 1 for feature in features):
                raise InputError(
                    f"The points need one column each named {listed(features)}, "
                    f"but have {listed(names)}."
                )
            points = np.asarray(points, dtype=object)[:, list(map(names.index, features))]
        rows, wanted = as_points(points), len(features)
        if np.ndim(points) == 1 and len(rows) in (0, wanted):
            rows = rows.reshape(-1, wanted)
        if rows.shape[1] != wanted:
            raise InputError(
                f"The network takes rows of {counted(wanted, 'feature')}, "
                f"but the points have shape {np.shape(points)}."
            )
        return self.data.scaling.apply(rows)
