"""The two scores, and what is mistaken for what, as `train` prints them."""

from collections.abc import Iterator, Sequence

import numpy as np

from rce_sim.arrays import Ints
from rce_sim.log.score import Score
from rce_sim.log.scores import Scores, Scoring
from rce_sim.numerals import percent
from rce_sim.view.scores import COUNTED, method_text
from rce_sim.view.story import story_of

_MOST_CLASSES = 20  # in a confusion matrix; of more, the commonest mistakes are listed
_MOST_MISTAKES = 10
_BANDS = 5


def score_json(scores: Scores) -> dict[str, object]:
    training, new = figures_json(scores.training.score), None
    if scores.new:
        new = figures_json(scores.new.score) | {"method": scores.new.method}
        if scores.new.run.data.has_classes:
            new["nearest_neighbor"] = scores.new.yardstick.correct
            new["confusion"] = _confusion(scores.new).tolist()
        else:
            new["mse_of_mean"] = scores.new.yardstick.mse
    return {"training": training, "new": new}


def figures_json(score: Score) -> dict[str, object]:
    names = ("mse", "r2") if score.correct is None else COUNTED
    return {name: getattr(score, name) for name in ("samples", *names)}


def score_lines(scores: Scores) -> Iterator[str]:
    training, new = scores.training, scores.new
    scorings = [training, new] if new else [training]
    table = [["Score", "training", "new"][: 1 + len(scorings)]]
    table.append(["Samples", *(f"{each.score.samples:,}" for each in scorings)])
    for name, row in story_of(training.run).score_rows().items():
        table.append([row.title, *(_cell(each.score.figures(), name) for each in scorings)])
    if new and new.run.data.has_classes:
        table.append(["Nearest neighbor", "", _cell(new.yardstick.figures(), "correct")])
    elif new:
        table.append(["MSE of the mean", "", _cell(new.yardstick.figures(), "mse")])
    yield from aligned(table)
    yield f"New: {method_text(new)}" if new else f"No score on new samples. {scores.why_none}"

    shown = new or training
    which = "new" if new else "training"
    yield ""
    if shown.run.data.has_classes:
        yield from _mistakes(shown, which)
    else:
        yield from _predicted_against_actual(shown, which)


def _cell(figures: dict[str, float], name: str) -> str:
    if name not in figures:
        return "–"
    if name in COUNTED:
        return f"{figures[name]:,} {percent(figures[name], figures['samples']):>6}"
    return f"{figures[name]:.6g}"


def _confusion(scoring: Scoring) -> Ints:
    """Of the classes that the run has samples of. The last two columns are kept as they are."""
    labels = scoring.run.data.present_labels
    return scoring.confusion(scoring.answers)[np.ix_(labels, [*labels, -2, -1])]


def _mistakes(scoring: Scoring, which: str) -> Iterator[str]:
    data = scoring.run.data
    classes = [" ".join(str(data.classes[label]).split())[:20] for label in data.present_labels]
    answers = [*classes, "ambiguous", "unknown"]
    matrix = _confusion(scoring)
    if len(classes) <= _MOST_CLASSES:
        yield f"Answers to the {which} samples, a row for each true class"
        rows = zip(classes, matrix.tolist(), strict=True)
        yield from aligned([["", *answers], *([name, *map(str, row)] for name, row in rows)])
        return
    np.fill_diagonal(matrix, 0)
    yield f"The commonest mistakes on the {which} samples"
    table = [["true class", "answer", "samples"]]
    for place in (-matrix).argsort(axis=None, kind="stable")[:_MOST_MISTAKES].tolist():
        row, column = divmod(place, len(answers))
        if matrix[row, column]:
            table.append([classes[row], answers[column], f"{matrix[row, column]:,}"])
    yield from aligned(table)


def _predicted_against_actual(scoring: Scoring, which: str) -> Iterator[str]:
    samples = scoring.samples
    yield f"Predicted against actual: means of the {which} samples, from the lowest to the highest"
    table = []
    for target, name in enumerate(samples.targets):
        actual, predicted = samples.desired[:, target], scoring.answers.values[:, target]
        bands = np.array_split(actual.argsort(kind="stable"), min(_BANDS, len(actual)))
        table.append([f"{name}, actual", *(f"{actual[band].mean():.4g}" for band in bands)])
        table.append([f"{name}, predicted", *(f"{predicted[band].mean():.4g}" for band in bands)])
    yield from aligned(table)


def aligned(table: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *others in table:
        cells = (cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True))
        yield "  ".join([first.ljust(widths[0]), *cells]).rstrip()
