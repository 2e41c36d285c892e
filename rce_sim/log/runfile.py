"""The `.rce` file: a header, the samples, the events and an end line, each one JSON object.

Samples and neurons are numbered from 1, as on screen. docs/formats.md is the reference.
"""

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from rce_sim.data.dataset import LARGEST_VALUE, Dataset, Label, check_limit
from rce_sim.errors import InputError
from rce_sim.files import atomic_write, read_bytes
from rce_sim.log.events import Entry, Event, EventLog, Kind

SUFFIX = ".rce"
FORMAT = "rce-sim"
VERSION = 1
FAMILY = "rce"

Record = dict[str, Any]
Parameters = Mapping[str, float | str]
RunParts = tuple[str, Parameters, Dataset, EventLog, int, str]

_KINDS = {kind.name.lower(): kind for kind in Kind}


def is_run_file(path: Path) -> bool:
    """By its name or, since `-o` takes any name, by its first line."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():  # a peek would eat the start of a pipe
            return False
        with path.open("rb") as file:
            return f'{{"format": "{FORMAT}"'.encode() in file.read(32)
    except OSError:
        return False  # the table reader will say why


def write_run(
    path: Path,
    algorithm: str,
    parameters: Parameters,
    data: Dataset,
    events: EventLog,
    passes: int,
    stop: str,
) -> None:
    def records() -> Iterator[Record]:
        yield {
            "format": FORMAT,
            "version": VERSION,
            "family": FAMILY,
            "algorithm": algorithm,
            "parameters": dict(parameters),
            "name": data.name,
            "features": data.features,
            "target": data.target,
            "classes": data.classes,
        }
        for index, label in enumerate(data.labels.tolist()):
            yield {
                "sample": index + 1,
                "x": data.points[index].tolist(),
                "class": data.classes[label],
            }
        yield from map(_event_record, events)
        yield {"end": stop, "passes": passes, "events": len(events)}

    encode = json.JSONEncoder(ensure_ascii=False).encode
    # A file's name can hold bytes that are no text; backslashreplace makes JSON escapes of them.
    with (
        atomic_write(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        file.writelines(encode(record) + "\n" for record in records())


def _event_record(event: Event) -> Record:
    record: Record = {
        "event": event.kind,
        "pass": event.pass_number,
        "sample": event.sample + 1,
        "neuron": event.neuron + 1,
        "rival": None if event.rival is None else event.rival + 1,
        "nearest": None if event.nearest is None else event.nearest + 1,
        "distance": event.distance,
        "old_radius": event.old_radius,
        "radius": None if event.kind == "connect" else event.radius,
    }
    return {key: value for key, value in record.items() if value is not None}


def read_run(path: Path) -> RunParts:
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is damaged, or not a run: it is not UTF-8 text.") from error
    lines = [
        (number, line) for number, line in enumerate(io.StringIO(text, None), 1) if line.strip()
    ]
    reader: _Reader | None = None
    for number, line in lines:
        try:
            record = _parse(line)
            if reader is None:
                reader = _Reader(record)
            elif "end" not in record:
                reader.add(record)
            elif number != lines[-1][0]:
                raise InputError("more lines follow the end line")
            else:
                return reader.finish(record)
        except InputError as error:
            fault = str(error).removesuffix(".")
            raise InputError(f"Cannot open the run {path}, line {number}: {fault}.") from error
    raise InputError(f"Cannot open the run {path}: it is cut off before its end line.")


def _parse(line: str) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("it is not a JSON object, so the file is damaged, cut off or not a run")
    return record


class _Reader:
    """Checks each line against the network so far, so that whatever opens also plays."""

    def __init__(self, header: Record) -> None:
        if header.get("format") != FORMAT:
            raise InputError(f'it lacks "format": "{FORMAT}", so this is not a run')
        if _whole(header, "version", 10**9) > VERSION:
            raise InputError("it was saved by a newer RCE Sim; upgrade to open it")
        if header.get("family") != FAMILY:
            raise InputError(f"the family {header.get('family')!r} is not known to this version")
        self.header: Record = {"parameters": {}, "name": "", "target": "class"} | header
        self.features = tuple(_names(header, "features", (str,), distinct=False))
        self.classes: tuple[Label, ...] = tuple(_names(header, "classes", (str, int, float)))
        self.label_of = {name: index for index, name in enumerate(self.classes)}
        for key, kind in (("algorithm", str), ("parameters", dict), ("name", str), ("target", str)):
            if not isinstance(self.header.get(key), kind):
                raise InputError(f'"{key}" must be {"text" if kind is str else "an object"}')
        for key, value in self.header["parameters"].items():
            if not isinstance(value, str) and not _is_number(value):
                raise InputError(f"the parameter {key!r} must be text or a number")
        self.points: list[list[float]] = []
        self.labels: list[int] = []
        self.entries: list[Entry] = []
        self.radii: list[float] = []
        self.unconnected: set[int] = set()

    def add(self, record: Record) -> None:
        if "event" in record:
            self.entries.append(self._entry(record))
            return
        point, label = record.get("x"), record.get("class")
        if self.entries or record.get("sample") != len(self.points) + 1:
            raise InputError(f"expected an event{'' if self.entries else ' or the next sample'}")
        if not isinstance(point, list) or len(point) != len(self.features):
            raise InputError(f'"x" must list {len(self.features)} numbers')
        if not all(_is_number(value, LARGEST_VALUE) for value in point):
            raise InputError(f'"x" must hold numbers of at most {LARGEST_VALUE:g} in size')
        if isinstance(label, list | dict) or label not in self.label_of:
            raise InputError(f"the class {label!r} is not in the header")
        self.points.append(point)
        self.labels.append(self.label_of[label])
        check_limit("samples", len(self.points))

    def _entry(self, record: Record) -> Entry:
        kind = _KINDS.get(str(record["event"]))
        if kind is None:
            raise InputError(f"the event {record['event']!r} is not create, shrink or connect")
        when = (_whole(record, "pass", 10**6), _whole(record, "sample", len(self.points)) - 1)
        if self.entries and when < self.entries[-1][1:3]:
            raise InputError("events must be in the order of their pass and sample")
        neuron = _whole(record, "neuron", len(self.radii) + (kind is Kind.CREATE)) - 1
        if kind is Kind.CONNECT:
            if neuron not in self.unconnected:
                raise InputError(f"neuron {neuron + 1} is connected already")
            self.unconnected.remove(neuron)
            return Entry(kind, *when, neuron, self.radii[neuron])
        radius = _length(record, "radius")
        distance = _length(record, "distance") if "distance" in record else np.nan
        if kind is Kind.CREATE:
            if neuron != len(self.radii):
                raise InputError(f"neuron {neuron + 1} exists already")
            self.radii.append(radius)
            self.unconnected.add(neuron)
            nearest = _whole(record, "nearest", len(self.points)) if "nearest" in record else 0
            return Entry(kind, *when, neuron, radius, np.nan, distance, nearest=nearest - 1)
        old, self.radii[neuron] = self.radii[neuron], radius
        if record.get("old_radius", old) != old or radius > old:
            raise InputError(
                f"neuron {neuron + 1} has radius {old}, which this shrink does not fit"
            )
        rival = _whole(record, "rival", len(self.radii)) if "rival" in record else 0
        return Entry(kind, *when, neuron, radius, old, distance, rival - 1)

    def finish(self, end: Record) -> RunParts:
        if end.get("events") != len(self.entries):
            raise InputError(
                f"the end line counts {end.get('events')} events, but there are {len(self.entries)}"
            )
        passes = _whole(end, "passes", 10**6)
        if self.entries and passes < self.entries[-1].pass_number:
            raise InputError('"passes" is lower than the pass of the last event')
        points = np.array(self.points, np.float64).reshape(-1, len(self.features))
        about = (self.classes, self.features, self.header["target"], self.header["name"])
        data = Dataset(points, np.array(self.labels), *about)
        settings = (self.header["algorithm"], self.header["parameters"])
        return *settings, data, EventLog.of(self.entries), passes, str(end["end"])


def _is_number(value: object, largest: float = 1e300) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= largest


def _whole(record: Record, key: str, most: int) -> int:
    value = record.get(key)
    if type(value) is not int or not 1 <= value <= most:
        raise InputError(f'"{key}" must be a whole number from 1 to {most}, not {value!r}')
    return value


def _length(record: Record, key: str) -> float:
    # Two samples at opposite limits of 1,000 features lie some 60 times the limit apart.
    if not _is_number(record.get(key), 1000 * LARGEST_VALUE) or record[key] < 0:
        raise InputError(f'"{key}" must be a number, 0 or more, not {record.get(key)!r}')
    return float(record[key])


def _names(record: Record, key: str, kinds: tuple[type, ...], distinct: bool = True) -> list[Any]:
    names = record.get(key)
    if not isinstance(names, list) or not names or not all(isinstance(n, kinds) for n in names):
        raise InputError(f'"{key}" must be a list of names')
    if distinct and len(set(names)) < len(names):
        raise InputError(f'"{key}" lists a name twice')
    check_limit(key, len(names))
    return names
