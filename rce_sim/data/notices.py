"""What users should know about their samples before they trust a result."""

import numpy as np

from rce_sim.data.dataset import Dataset
from rce_sim.numerals import listed, point_text, round_number

_DWARFED = 20  # times another feature's deviation


def contradiction_notice(data: Dataset) -> str:
    samples = data.contradictions
    if not len(samples):
        return ""
    return (
        f"Samples {listed((samples + 1).tolist(), most=30)} share their point with another class, "
        f"so they stay ambiguous. The first is at {point_text(data.measured[samples[0]])}."
    )


def dwarfing(data: Dataset) -> str:
    """Says so if one feature's range leaves the others no say in any distance."""
    if data.scaling or len(data) < 2:
        return ""
    deviations = np.where(np.ptp(data.points, axis=0) > 0, data.points.std(axis=0), 0)
    varying = np.sort(deviations[deviations > 1e-150])
    if len(varying) < 2 or (ratio := varying[-1] / np.median(varying[:-1])) < _DWARFED:
        return ""
    others = "the other feature" if len(varying) == 2 else "most other features"
    return (
        f"{data.features[deviations.argmax()]} varies about {round_number(ratio):,g} times as much "
        f"as {others}, so it all but decides every distance."
    )


def scale_notice(data: Dataset) -> str:
    return (
        fact := dwarfing(data)
    ) and f"{fact} Standardizing (--standardize) gives each feature an equal say."
