"""A run as text: the summary, the JSON and the predictions."""

from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Ints
from rce_sim.data import cells
from rce_sim.data.columns import class_names, match_columns
from rce_sim.data.table import Table, write_csv
from rce_sim.learn import effective_settings
from rce_sim.log.events import Kind
from rce_sim.log.network import UNKNOWN, Score, status_names
from rce_sim.log.run import Run
from rce_sim.numerals import at_lines, counted, exact, listed


def summary(run: Run) -> str:
    data, network = run.data, run.network
    kinds = np.bincount(run.events.kind, minlength=len(Kind))
    sizes = np.bincount(network.labels, minlength=len(data.classes))
    rows = {
        "Data": f"{data.name}, {counted(len(data), 'sample')}".removeprefix(", "),
        "Features": listed(data.features),
        "Target": f"{data.target}, {counted(len(data.present_labels), 'class')}",
        "Algorithm": ", ".join(effective_settings(run).values()),
        "Training": f"{counted(run.passes, 'pass')}, {counted(len(run.events), 'event')}: "
        + ", ".join(f"{kinds[kind]:,} {kind.name.lower()}" for kind in Kind),
        "Network": f"{counted(len(network), 'hidden neuron')}: "
        + listed([f"{sizes[label]:,} for {data.classes[label]}" for label in data.present_labels]),
        "Samples": str(run.score),
    }
    return "\n".join(f"{name:<11}{text}" for name, text in rows.items())


def as_json(run: Run) -> dict[str, Any]:
    data, network = run.data, run.network
    neurons = zip(network.centers.tolist(), network.radii.tolist(), network.labels, strict=True)
    return {
        "algorithm": run.algorithm,
        "parameters": dict(run.parameters),
        "samples": len(data),
        "features": data.features,
        "target": data.target,
        "classes": [data.classes[label] for label in data.present_labels],
        "passes": run.passes,
        "events": len(run.events),
        "stop": run.stop,
        "contradictions": (data.contradictions + 1).tolist(),
        "neurons": [
            {"center": center, "radius": radius, "class": data.classes[label]}
            for center, radius, label in neurons
        ],
    }


def write_predictions(file: TextIO, run: Run, table: Table) -> list[str]:
    """Write one row for each row of the table. Returns the notices, the score among them."""
    features, target = match_columns(table, run.data)
    values = [cells.numbers(table.columns[column], table.decimal) for column in features]
    points = np.column_stack(values)
    readable = ~np.isnan(points).any(axis=1)
    answers = np.full(len(points), UNKNOWN)
    answers[readable] = run.network.answers(points[readable])

    names = [str(name) for name in run.data.classes]
    columns = [
        [cell if value != value else exact(value) for cell, value in zip(*pair, strict=True)]
        for pair in ((table.columns[c], v.tolist()) for c, v in zip(features, values, strict=True))
    ]
    columns.append([names[answer] if answer >= 0 else "" for answer in answers.tolist()])
    columns.append(np.where(readable, status_names(answers), "").tolist())
    write_csv(file, [*run.data.features, "prediction", "status"], columns)

    notices = []
    if lines := [table.lines[row] for row in np.flatnonzero(~readable).tolist()]:
        notices.append(f"No prediction where a cell is missing or unreadable: {at_lines(lines)}.")
    if target is not None:
        notices += _score_notice(
            run, answers[readable], np.array(class_names(table, target))[readable]
        )
    return notices


def _score_notice(run: Run, answers: Ints, truth: NDArray[Any]) -> list[str]:
    index = {
        exact(n) if isinstance(n, float) else str(n): i for i, n in enumerate(run.data.classes)
    }
    known = np.array([name is not None for name in truth], bool)
    if not known.any():
        return []
    labels = np.array([index.get(name, len(index)) for name in truth[known]])
    score = Score.of(answers[known], labels)
    share = score.correct / len(labels)
    return [f"Score on {counted(len(labels), 'point')}: {score} ({share:.1%} correct)."]
