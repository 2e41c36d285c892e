"""Which samples are truly inside a neuron, by their distance over all features."""

from functools import lru_cache, partial

import numpy as np

from rce_sim.arrays import Bools, Floats
from rce_sim.data.distances import distances_from, within
from rce_sim.data.firing import firing_blocks
from rce_sim.log.run import Run
from rce_sim.render.pane import Context, Kept
from rce_sim.view.story import story_of

_KEPT_CENTERS = 32  # more than change at once at speed


def _measure(run: Run, center: bytes) -> Floats:
    """No method, or its cache would be a cycle that keeps the samples until the next collection."""
    return distances_from(np.frombuffer(center), run.data.points, run.metric)


class Holdings:
    """The samples inside the neurons of one run, with their radii as they are drawn."""

    def __init__(self, run: Run) -> None:
        self._points = run.data.points
        self._metric = run.metric
        self._tolerance = story_of(run).tolerance
        # A radius changes with every frame, and a center seldom.
        self._distances = lru_cache(maxsize=_KEPT_CENTERS)(partial(_measure, run))
        self._of_group = Kept[Bools]()

    def of(self, context: Context, neuron: int) -> Bools:
        now = context.animation
        distances = self._distances(now.centers[neuron].tobytes())
        return within(distances, now.radii.item(neuron), self._tolerance)

    def of_any(self, context: Context, neurons: list[int]) -> Bools:
        centers, radii = context.animation.centers[neurons], context.animation.radii[neurons]

        def search() -> Bools:
            held = np.zeros(len(self._points), bool)
            found = firing_blocks(self._points, centers, radii, self._tolerance, self._metric)
            for samples, _, fires in found:
                held[samples] = fires.any(axis=1)
            return held

        return self._of_group.get((centers.tobytes(), radii.tobytes()), search)
