"""Writes the `.rce` file: a header, the samples, the events and an end line, as JSON Lines.

Samples and neurons are numbered from 1, as on screen. docs/formats.md is the reference.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from rce_sim.data.dataset import Dataset
from rce_sim.files import atomic_write
from rce_sim.log.family import Setup
from rce_sim.log.parameters import for_sharing
from rce_sim.log.records import Record

SUFFIX = ".rce"
FORMAT = "rce-sim"
VERSION = 3


def save_run(
    path: Path, family: str, setup: Setup, own_header: Record, events: Iterable[Record], end: Record
) -> None:
    header: Record = {
        "format": FORMAT,
        "version": VERSION,
        "family": family,
        "algorithm": setup.algorithm,
        "parameters": for_sharing(setup.parameters),
        "name": setup.data.name,
        **columns_of(setup.data),
        **_origins(setup.data),
        **own_header,
        "rule": setup.rule._asdict(),
    }
    filled = ({key: value for key, value in event.items() if value is not None} for event in events)
    records = chain([header], _samples(setup.data, "sample"), _tests(setup.data), filled, [end])
    encode = json.JSONEncoder(ensure_ascii=False).encode
    # A file's name can hold bytes that are no text; backslashreplace makes JSON escapes of them.
    with (
        atomic_write(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        file.writelines(encode(record) + "\n" for record in records)


def columns_of(data: Dataset) -> Record:
    columns: Record = {"features": data.features}
    if data.has_classes:
        columns |= {"target": data.targets[0], "classes": data.classes}
    else:
        columns["targets"] = data.targets
    if data.scaling:
        columns["standardize"] = data.scaling._asdict()
    return columns


def _origins(data: Dataset) -> Record:
    origins: Record = {}
    if data.draw:
        origins["draw"] = data.draw._asdict()
    if data.test:
        origins["test"] = {"name": data.test.samples.name, "rows": [r + 1 for r in data.test.rows]}
    return origins


def _tests(data: Dataset) -> Iterable[Record]:
    return _samples(data.test.samples, "test") if data.test else ()


def _samples(data: Dataset, key: str) -> Iterator[Record]:
    for index, label in enumerate(data.labels.tolist()):
        record: Record = {key: index + 1, "x": data.measured[index].tolist()}
        if data.values is None:
            record["class"] = data.classes[label]
        else:
            record["y"] = data.values[index].tolist()
        yield record
