"""The worked solution as a Markdown table, for checking an exercise done on paper."""

import re
from collections.abc import Iterator
from itertools import groupby

from rce_sim.log.events import Event
from rce_sim.log.run import Run
from rce_sim.numerals import point_text

_COLUMNS = (
    "Pass",
    "Sample",
    "Point",
    "Class",
    "Distance",
    "Action",
    "Radius before",
    "Radius after",
)


def worked_solution(run: Run) -> Iterator[str]:
    yield _row(*_COLUMNS)
    yield "|--:|--:|---|---|--:|---|--:|--:|"
    passes = groupby(run.events, lambda event: event.pass_number)
    upcoming = next(passes, None)
    for pass_number in range(1, run.passes + 1):
        told = 0  # samples of this pass that have a row
        if upcoming and upcoming[0] == pass_number:
            for event in upcoming[1]:
                yield from _quiet_rows(run, pass_number, range(told, event.sample))
                yield _event_row(run, event)
                told = event.sample + 1
            upcoming = next(passes, None)
        yield from _quiet_rows(run, pass_number, range(told, len(run.data)))


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _sample_cells(run: Run, sample: int) -> tuple[object, ...]:
    name = " ".join(str(run.data.classes[run.data.labels[sample]]).split())
    as_text = re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", name)
    return sample + 1, point_text(run.data.points[sample]), as_text


def _quiet_rows(run: Run, pass_number: int, samples: range) -> Iterator[str]:
    if samples:
        several = (f"{samples.start + 1}–{samples.stop}", "", "")
        cells = several if len(samples) > 1 else _sample_cells(run, samples.start)
        yield _row(pass_number, *cells, "", "no change", "", "")


def _event_row(run: Run, event: Event) -> str:
    action = f"{event.kind} neuron {event.neuron + 1}"
    if event.rival is not None:
        action += f" (overlaps neuron {event.rival + 1})"
    if event.nearest is not None:
        action += f" (nearest is sample {event.nearest + 1})"
    lengths = (event.distance, event.old_radius, None if event.kind == "connect" else event.radius)
    distance, before, after = ("" if length is None else f"{length:.6g}" for length in lengths)
    return _row(
        event.pass_number, *_sample_cells(run, event.sample), distance, action, before, after
    )
