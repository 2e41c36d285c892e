"""Where a table of new points keeps the features and targets that a run was trained on."""

import numpy as np

from rce_sim.data.dataset import Dataset, are_unnamed
from rce_sim.data.ids import id_columns
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.numerals import counted, listed


def match_columns(table: Table, trained: Dataset) -> tuple[list[int], list[int]]:
    """The features' columns, and the targets' if the table has them all."""
    ids = id_columns(table)
    free = [column for column in range(len(table.names)) if column not in ids]
    named = [_named(table, feature) for feature in trained.features]
    features = [column for column in named if column is not None]
    by_name = len(set(features)) == len(named)
    if not table.has_header or (are_unnamed(trained.features) and not features):
        features = _by_position(table, trained, free, features if by_name else None)
    elif not by_name:
        raise InputError(
            gettext("{source} needs one column each named {names}, but has {other_names}.").format(
                source=table.source, names=listed(trained.features), other_names=listed(table.names)
            )
        )
    rest = [column for column in free if column not in features]
    spellings = [trained.targets]
    if trained.has_classes:
        spellings.append(("class",))
    for spelling in spellings:
        targets = [column for name in spelling if (column := _named(table, name)) in rest]
        if spelling and len(targets) == len(spelling):
            return features, [column for column in targets if column is not None]
    return features, rest if len(rest) == len(trained.targets) and not table.has_header else []


def _named(table: Table, name: str) -> int | None:
    for spell in (str, str.casefold):
        found = [i for i, own in enumerate(table.unique_names) if spell(own) == spell(name)]
        if len(found) == 1:
            return found[0]
    return None


def _by_position(
    table: Table, trained: Dataset, free: list[int], as_trained: list[int] | None
) -> list[int]:
    """The features' columns, where names do not tell.

    The target may come first or last. The values decide, since features keep to their ranges.
    """
    wanted = len(trained.features)
    layouts = [as_trained] if as_trained else []
    for columns in (list(range(len(table.names))), free):  # points on a line may look like an id
        if len(columns) in (wanted, wanted + len(trained.targets)):
            layouts += [columns[:wanted], columns[-wanted:]]
    if not layouts:
        raise InputError(
            gettext(
                "The run has {wanted} ({names}), but {source} has {count}. Give both "
                "files the same header."
            ).format(
                wanted=counted(wanted, "feature"),
                names=listed(trained.features),
                source=table.source,
                count=counted(len(free), "column"),
            )
        )
    if not len(trained):
        return layouts[0]
    low, high = trained.measured.min(axis=0), trained.measured.max(axis=0)

    def likeness(layout: list[int]) -> float:
        points = table.matrix(layout)
        inside = np.abs(points - (low + high) / 2) <= 0.75 * (high - low)
        return float(inside.mean() - np.isnan(points).mean())

    scores = [likeness(layout) for layout in layouts]
    return next(
        each for each, score in zip(layouts, scores, strict=True) if score > max(scores) - 0.2
    )
