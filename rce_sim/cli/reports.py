"""A run as text: the summary, the JSON and the predictions."""

from typing import Any, TextIO

import numpy as np

from rce_sim.arrays import Bools, Floats, complete_rows
from rce_sim.cli.score_report import score_json, score_lines
from rce_sim.data.classes import labels_among
from rce_sim.data.dataset import Dataset
from rce_sim.data.matching import match_columns
from rce_sim.data.table import Table, write_csv
from rce_sim.log.parameters import for_sharing
from rce_sim.log.run import Run
from rce_sim.log.saving import columns_of
from rce_sim.log.score import Counts
from rce_sim.log.scores import Scores
from rce_sim.numerals import counted, listed


def summary(run: Run, scores: Scores) -> str:
    data = run.data
    counts = np.bincount(run.events.kind, minlength=len(run.events.kinds))
    by_kind = zip(run.events.kinds, counts.tolist(), strict=True)
    kinds = ", ".join(f"{count:,} {kind.name}" for kind, count in by_kind if count)
    numbers = "a number" if len(data.targets) == 1 else "numbers"
    kind = counted(len(data.present_labels), "class") if data.has_classes else numbers
    rows = {
        "Data": f"{data.name}, {counted(len(data), 'sample')}".removeprefix(", "),
        "Features": listed(data.features),
        "Target": f"{listed(data.targets)}, {kind}",
        "Algorithm": ", ".join(run.settings().values()),
        "Training": f"{counted(run.passes, 'pass')}, {counted(len(run.events), 'event')}: {kinds}",
    } | run.family.report(run).summary()
    lines = [f"{name:<11}{text}" for name, text in rows.items()]
    return "\n".join([*lines, "", *score_lines(scores)])


def as_json(run: Run, scores: Scores) -> dict[str, Any]:
    data = run.data
    columns = columns_of(data)
    if data.has_classes:
        columns["classes"] = [data.classes[label] for label in data.present_labels]
    return {
        "algorithm": run.algorithm,
        "parameters": for_sharing(run.parameters),
        "samples": len(data),
        **columns,
        "passes": run.passes,
        "events": len(run.events),
        "stop": run.stop,
        "score": score_json(scores),
    } | run.family.report(run).as_json()


def write_predictions(file: TextIO, run: Run, table: Table, guess: bool) -> list[str]:
    """Write one row for each row of the table. Returns the notices, the score among them."""
    if table.is_sparse:
        table = table.with_zero_columns(run.data.features)
    features, targets = match_columns(table, run.data)
    points = table.matrix(features)
    readable = complete_rows(points)
    predicted, answers = run.family.report(run).predict(points[readable], guess)

    columns = [table.plain_cells(column) for column in features]
    for texts in predicted.values():
        cells = np.full(len(points), "", object)
        cells[readable] = texts
        columns.append(cells.tolist())
    gaps = np.searchsorted(table.lines, table.blank_lines)
    if len(gaps):
        columns = [np.insert(np.array(each, object), gaps, "").tolist() for each in columns]
    write_csv(file, [*run.data.features, *predicted], columns)

    notices = list(table.notices)
    if not readable.all():
        places = table.name_lines(~readable)
        notices.append(f"No prediction where a cell is missing or unreadable: {places}.")
    if targets:
        score = _class_score if run.data.has_classes else _error
        notices += filter(None, [score(run.data, answers, table, targets, readable)])
    return notices


def _class_score(
    data: Dataset, answers: Floats, table: Table, targets: list[int], rows: Bools
) -> str:
    truth = np.array(labels_among(data.classes, table.columns[targets[0]]), object)[rows]
    known = np.array([label is not None for label in truth], bool)
    if not known.any():
        return ""
    labels = truth[known].astype(np.intp)
    score = Counts.of(answers[known].astype(np.intp), labels)
    share = score.correct / len(labels)
    return f"Score on {counted(len(labels), 'point')}: {score} ({share:.1%} correct)."


def _error(data: Dataset, answers: Floats, table: Table, targets: list[int], rows: Bools) -> str:
    errors = answers - np.column_stack([table.numbers(column) for column in targets])[rows]
    errors = errors[complete_rows(errors)]
    if not len(errors):
        return ""
    mse = float(np.square(errors).mean())
    return f"Score on {counted(len(errors), 'point')}: MSE {mse:.6g}, RMS {mse**0.5:.6g}."
