"""Opens `.rce` files. Their events are folded as stored; nothing is trained, and no code runs."""

import codecs
import json
from array import array
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from rce_sim.data.dataset import Dataset, Label, TestSamples, check_limit
from rce_sim.data.generated import checked_draw
from rce_sim.data.scaling import Scaling
from rce_sim.errors import InputError
from rce_sim.files import read_bytes
from rce_sim.language import gettext
from rce_sim.log.family import EventReader, Setup
from rce_sim.log.folders import without_folders
from rce_sim.log.parameters import DISTANCE, Value
from rce_sim.log.records import (
    MOST_LINES,
    MOST_PASSES,
    EventError,
    Record,
    is_number,
    numbers,
    whole,
)
from rce_sim.log.rule import Fault, Rule, RuleLine
from rce_sim.log.run import Run
from rce_sim.log.saving import FORMAT, SUFFIX, VERSION
from rce_sim.study.registry import FAMILIES

_decode_json = json.JSONDecoder().decode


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


def read_run(path: Path) -> Run:
    content = read_bytes(path).removeprefix(codecs.BOM_UTF8).splitlines()
    lines = ((number, line) for number, line in enumerate(content, 1) if line.strip())
    reader: _Reader | None = None
    number = 0
    for number, line in lines:
        try:
            record = _parse(line)
            if reader is None:
                reader = _Reader(record)
            elif "end" not in record:
                reader.add(record)
            elif next(lines, None):
                raise InputError("more lines follow the end line")
            else:
                return reader.finish(record)
        except InputError as error:
            if reader and isinstance(error, EventError):
                filled = [n for n, text in enumerate(content, 1) if text.strip()]
                lines_before_events = 1 + len(reader.samples) + len(reader.tests)
                number = filled[lines_before_events + error.event]
            fault = str(error).removesuffix(".")
            raise InputError(
                gettext("Cannot open the run {path}, line {number}: {fault}.").format(
                    path=path, number=number, fault=fault
                )
            ) from error
    raise InputError(
        gettext(
            "Cannot open the run {path}: it is cut off after line {number}, with no end line."
        ).format(path=path, number=number)
    )


def _parse(line: bytes) -> Record:
    try:
        record = _decode_json(line.decode())
    except UnicodeDecodeError as error:
        raise InputError(
            "it is not UTF-8 text, so the file is damaged, cut off or not a run"
        ) from error
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("it is not a JSON object, so the file is damaged, cut off or not a run")
    return record


class _Samples:
    """The lines of the training samples, or of the test samples, as they are read."""

    def __init__(self, blank: Dataset) -> None:
        self._blank = blank
        self._label_of: dict[object, int] = {name: n for n, name in enumerate(blank.classes)}
        # Flat, or the garbage collector would visit a list for each sample, again and again.
        self._points, self._values, self._labels = array("d"), array("d"), array("i")

    def __len__(self) -> int:
        return len(self._labels)

    def add(self, record: Record) -> None:
        label, blank = record.get("class"), self._blank
        self._points.extend(numbers(record.get("x"), "x", len(blank.features)))
        check_limit("samples", len(self._labels) + 1)
        if not blank.has_classes:
            self._values.extend(numbers(record.get("y"), "y", len(blank.targets)))
        elif isinstance(label, list | dict) or label not in self._label_of:
            raise InputError(f"the class {label!r} is not in the header")
        self._labels.append(self._label_of[label] if blank.has_classes else 0)

    def dataset(self) -> Dataset:
        if not self._labels:
            return self._blank
        return replace(
            self._blank,
            measured=np.reshape(self._points, (len(self), -1)),
            labels=np.array(self._labels),
            values=np.reshape(self._values, (len(self), -1)) if self._values else None,
        )


class _Reader:
    """Checks each line against those before it, so that whatever opens also plays."""

    def __init__(self, header: Record) -> None:
        if header.get("format") != FORMAT:
            raise InputError(f'it lacks "format": "{FORMAT}", so this is not a run')
        if whole(header, "version", 10**9) > VERSION:
            raise InputError("it was saved by a newer RCE Sim; upgrade to open it")
        if str(header.get("family")) not in FAMILIES:
            raise InputError(f"the family {header.get('family')!r} is not known to this version")
        self.header: dict[str, Any] = {"parameters": {}, "name": "", "target": "class", **header}
        for key, kind in (("algorithm", str), ("parameters", dict), ("name", str), ("target", str)):
            if not isinstance(self.header.get(key), kind):
                raise InputError(f'"{key}" must be {"text" if kind is str else "an object"}')
        for key, value in self.header["parameters"].items():
            if not isinstance(value, str) and not is_number(value):
                raise InputError(f"the parameter {key!r} must be text or a number")
        self.header["parameters"] = _with_known_distance(self.header["parameters"])
        self.blank = _blank_data(self.header)
        self.samples = _Samples(self.blank)
        self.tests = _Samples(self.blank)
        self.test_name, self.test_rows = _test(header.get("test", {}))
        if not _is_texts(header.get("derived", [])):
            raise InputError('"derived" must list names of parameters')
        self.events = 0
        self.family = FAMILIES[self.header["family"]]
        self.rule = _rule(header["rule"]) if "rule" in header else None
        self.family.reader(header, self.blank)  # a fault of the header is named at its own line

    def add(self, record: Record) -> None:
        if "event" in record:
            self._event_reader.read(record)
            self.events += 1
            return
        if not self.events and record.get("test") == len(self.tests) + 1:
            self.tests.add(record)
        elif not self.events and record.get("sample") == len(self.samples) + 1:
            self.samples.add(record)
        else:
            raise InputError(f"expected an event{'' if self.events else ' or the next sample'}")

    @cached_property
    def _data(self) -> Dataset:
        """It is first asked for when the samples have ended."""
        data = self.samples.dataset()
        if "test" not in self.header and not len(self.tests):
            return data
        if self.test_rows and len(self.test_rows) != len(self.tests):
            raise InputError('"rows" in the header must have one entry for each test sample')
        tests = replace(self.tests.dataset(), name=self.test_name, scaling=Scaling(), draw=None)
        return replace(data, test=TestSamples(tests, self.test_rows))

    @cached_property
    def _event_reader(self) -> EventReader[Run]:
        return self.family.reader(self.header, self._data)

    def _setup(self) -> Setup:
        name, parameters = self.header["algorithm"], self.header["parameters"]
        learner = next((known for known in self.family.algorithms if known.name == name), None)
        rule = self.rule
        if rule is None:
            rule = learner.rule_for(self._data, parameters) if learner else self.family.any_rule
        # We have written the rule since version 3, so this program has only borrowed the name.
        if self.rule is None and self.header["version"] >= 3:
            learner = None
        return Setup(name, parameters, rule, self._data, learner)

    def finish(self, end: Record) -> Run:
        if end.get("events") != self.events:
            raise InputError(
                f"the end line counts {end.get('events')} events, but there are {self.events}"
            )
        passes = whole(end, "passes", MOST_PASSES)
        run = self._event_reader.finish(self._setup(), passes, str(end["end"]))
        if passes < run.events.pass_number.max(initial=0):
            raise InputError('"passes" is lower than the pass of the last event')
        fault = _fault(end["fault"]) if "fault" in end else None
        derived = self.header.get("derived")
        return replace(run, fault=fault, derived=None if derived is None else tuple(derived))


def _with_known_distance(parameters: dict[str, Value]) -> dict[str, Value]:
    """With the distance spelled our way. Another program may call it "metric", or use capitals."""
    texts = {key.lower(): key for key, value in parameters.items() if isinstance(value, str)}
    key = texts.get(DISTANCE.name) or texts.get("metric")
    if key is None:
        return parameters
    name = str(parameters[key]).lower()
    if name not in DISTANCE.options:
        raise InputError(
            f"the {key} {parameters[key]!r} is not one of {', '.join(DISTANCE.options)}, "
            "so what its neurons answer cannot be worked out"
        )
    spelled_ours = parameters | {DISTANCE.name: name}
    if key != DISTANCE.name:
        del spelled_ours[key]
    return spelled_ours


def _test(given: object) -> tuple[str, tuple[int, ...]]:
    """The test samples' name, and the rows that they were held out from."""
    if not isinstance(given, dict) or not isinstance(given.get("name", ""), str):
        raise InputError('"test" must be an object, whose "name" is text')
    rows = given.get("rows", [])
    is_whole = isinstance(rows, list) and all(type(row) is int and 0 < row < 10**9 for row in rows)
    if not is_whole or rows != sorted(set(rows)):
        raise InputError('"rows" must list rising whole numbers, from 1')
    return given.get("name", ""), tuple(row - 1 for row in rows)


def _fault(given: object) -> Fault:
    if not isinstance(given, dict) or not isinstance(given.get("message"), str):
        raise InputError('"fault" must have a "message"')
    return Fault(given["message"], _line_number(given, "line"))


def _line_number(record: Record, key: str) -> int:
    return whole(record, key, MOST_LINES, least=0) if key in record else 0


def _rule(given: object) -> Rule:
    fields = given if isinstance(given, dict) else {}
    lines = fields.get("lines")
    unused = fields.get("unused", [])
    implied = fields.get("implied", [])
    if not isinstance(lines, list) or not lines or not all(_is_texts(line, 2) for line in lines):
        raise InputError('"rule" must have "lines", each a list of its text and its step')
    if not _is_texts(unused) or not _is_texts(implied):
        raise InputError('"unused" and "implied" must list names of parameters')
    rule_lines = tuple(RuleLine(without_folders(text), step) for text, step in lines)
    return Rule(rule_lines, tuple(unused), tuple(implied), _line_number(fields, "first_line"))


def _is_texts(given: object, count: int | None = None) -> bool:
    if not isinstance(given, list) or count not in (None, len(given)):
        return False
    return all(isinstance(item, str) for item in given)


def _blank_data(header: dict[str, Any]) -> Dataset:
    """The header's columns, with no samples yet."""
    features = tuple(_names(header, "features", (str,), distinct=False))
    points = np.empty((0, len(features)))
    if "targets" in header:
        targets = tuple(_names(header, "targets", (str,), distinct=False))
        data = Dataset.of_numbers(points, np.empty((0, len(targets))), features, targets)
    else:
        classes: tuple[Label, ...] = tuple(_names(header, "classes", (str, int, float)))
        data = Dataset(points, np.empty(0, np.intp), classes, features, (header["target"],))
    scaling = header.get("standardize")
    if scaling is not None:
        if not isinstance(scaling, dict):
            raise InputError('"standardize" must be an object with "mean" and "scale"')
        mean, scale = (
            numbers(scaling.get(key), key, len(features), 1e101) for key in Scaling._fields
        )
        if min(scale) < 1e-150:
            raise InputError('every "scale" must be above 0')
        data = replace(data, scaling=Scaling(tuple(map(float, mean)), tuple(map(float, scale))))
    if "draw" in header:
        draw = header["draw"] if isinstance(header["draw"], dict) else {}
        checked = checked_draw(draw.get("samples"), draw.get("noise"), draw.get("seed"))
        data = replace(data, draw=checked)
    return replace(data, name=header["name"])


def _names(record: Record, key: str, kinds: tuple[type, ...], distinct: bool = True) -> list[Any]:
    names = record.get(key)
    if not isinstance(names, list) or not names or not all(isinstance(n, kinds) for n in names):
        raise InputError(f'"{key}" must be a list of names')
    if distinct and len(set(names)) < len(names):
        raise InputError(f'"{key}" lists a name twice')
    check_limit(key, len(names))
    return names
