"""What users should know about their samples before they trust a result."""

from typing import NamedTuple

import numpy as np

from rce_sim.data.dataset import Dataset
from rce_sim.data.scaling import deviations_of
from rce_sim.language import gettext
from rce_sim.numerals import listed, point_text, round_number

_UNEVEN_RATIO = 20  # times another feature's deviation


def contradiction_notice(data: Dataset) -> str:
    samples = data.contradictions
    if not len(samples):
        return ""
    return gettext(
        "Samples {names} share their point with another class, so they cannot all "
        "be right. The first is at {point}."
    ).format(
        names=listed((samples + 1).tolist(), most=30), point=point_text(data.measured[samples[0]])
    )


class Imbalance(NamedTuple):
    """One feature whose range leaves another no say in any distance."""

    wide: str
    narrow: str
    ratio: float


def imbalance(data: Dataset) -> Imbalance | None:
    if data.scaling or len(data) < 2:
        return None
    deviations = deviations_of(data.points)
    varying = np.flatnonzero(deviations)
    if len(varying) < 2:
        return None
    # Not the very narrowest of many, such as a pixel at the edge of an image.
    by_width = varying[deviations[varying].argsort()]
    narrow = by_width[(len(by_width) - 1) // 4]
    wide = by_width[-1]
    ratio = deviations[wide] / deviations[narrow]
    if ratio < _UNEVEN_RATIO or data.picture:  # pixels share one unit, however dark the margins
        return None
    return Imbalance(data.features[wide], data.features[narrow], round_number(ratio))


def _about_imbalance(data: Dataset, template: str) -> str:
    found = imbalance(data)
    return template.format_map(found._asdict()) if found else ""


def uneven_scales(data: Dataset) -> str:
    """For samples that stay as they are. It is empty if their scales are even."""
    text = gettext(
        "{wide} varies about {ratio:,.12g} times as much as {narrow}, "
        "which has almost no say in any distance."
    )
    return _about_imbalance(data, text)


def standardized_notice(data: Dataset) -> str:
    """For samples that are about to be standardized without being asked."""
    text = gettext(
        "The features are standardized, since {wide} varies about {ratio:,.12g} times as much as "
        "{narrow}, which would have almost no say in any distance."
    )
    return _about_imbalance(data, text)


def scale_notice(data: Dataset) -> str:
    """`uneven_scales`, with the remedy for the command line."""
    fact = uneven_scales(data)
    if not fact:
        return ""
    return gettext("{fact} Standardizing (--standardize) makes them count alike.").format(fact=fact)
