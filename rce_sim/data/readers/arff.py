"""ARFF, and its dialect KEEL: attributes are declared, and the samples follow `@data`."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from rce_sim.data.readers.limits import MOST_ROWS, check_size
from rce_sim.data.table import Declared, Table
from rce_sim.errors import InputError
from rce_sim.language import gettext, gettext_noop

_START = re.compile(r"(\s++|[%#].*+)*+@(relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_KEYWORD = re.compile(r"@(\w+)\s*(.*)")
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_BEFORE_COMMENT = re.compile(rf"""(?:{_QUOTED}|['"].*|[^%])*+""")
_VALUE = re.compile(rf"\s*+((?:\d+\s+)?(?:{_QUOTED})\s*+|[^,]*+),")
_WORD = re.compile(rf"{_QUOTED}|\S+")
_WEIGHT = re.compile(r",\s*+\{[\d.\s]++\}$")
_SPARSE_ENTRY = re.compile(r"([0-9]{1,9})\s+(.+)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Lines = Iterator[tuple[int, str]]


@dataclass
class _Declarations:
    names: list[str] = field(default_factory=list)
    omitted: list[str] = field(default_factory=list)  # what a sparse row means by no value
    nominal: set[int] = field(default_factory=set)
    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)


def is_arff(text: str) -> bool:
    return _START.match(text) is not None


def read(text: str, source: str) -> Table:
    lines = _lines(text)
    declared = _read_declarations(lines, source)
    body = list(islice(lines, MOST_ROWS + 1))
    if not body or not declared.names:
        raise InputError(
            gettext("{source} holds no samples. Expected @attribute lines, @data and rows.").format(
                source=source
            )
        )
    width = len(declared.names)
    check_size(source, len(body), width)
    unreadable = ["?"] * width
    rows = (_row(line, declared.omitted) for _, line in body)
    columns = list(zip(*(row if len(row) == width else unreadable for row in rows), strict=True))
    # An attribute that KEEL lists as neither input nor output is not to be used.
    unused = set(range(width)).difference(declared.inputs, declared.outputs)
    if not declared.inputs:
        unused = set()
    elif not declared.outputs:
        declared.outputs, unused = sorted(unused), set()
    why = gettext_noop("is not among the @inputs")
    is_weighted = any(line.endswith("}") and _WEIGHT.search(line) for _, line in body)
    return Table(
        source=source,
        names=tuple(declared.names),
        columns=columns,
        lines=[number for number, _ in body],
        declared=Declared(targets=tuple(declared.outputs), left_out=dict.fromkeys(unused, why)),
        nominal=frozenset(declared.nominal),
        notices=(gettext("Left out the weights of the samples."),) if is_weighted else (),
    )


def _lines(text: str) -> Lines:
    for number, line in enumerate(io.StringIO(text), 1):
        if "%" in line and (kept := _BEFORE_COMMENT.match(line)):
            line = kept[0]
        if line := line.strip():
            yield number, line


def _read_declarations(lines: Lines, source: str) -> _Declarations:
    """Takes the lines up to and including `@data`."""
    declared = _Declarations()
    roles: dict[str, tuple[str, str]] = {}
    for number, line in lines:
        place = f"{source}, line {number}"
        if line.startswith("#"):
            continue
        if not (match := _KEYWORD.fullmatch(line)):
            raise InputError(
                gettext(
                    "{place}: expected @attribute or @data. Put @data above the samples."
                ).format(place=place)
            )
        keyword, rest = match[1].lower(), match[2]
        if keyword == "data":
            break
        if keyword == "attribute":
            _declare(declared, rest, place)
            check_size(source, 0, len(declared.names))
        else:
            roles[keyword.removesuffix("s")] = rest, place
    input_names, place = roles.get("input", ("", source))
    declared.inputs = _find_all(declared.names, input_names, place)
    output_names, place = roles.get("output", ("", source))
    declared.outputs = _find_all(declared.names, output_names, place)
    return declared


def _declare(declared: _Declarations, text: str, place: str) -> None:
    if not (match := _ATTRIBUTE.fullmatch(text)):
        raise InputError(
            gettext(
                "{place}: the attribute has no name. Write it as: @attribute width real"
            ).format(place=place)
        )
    name, kind = match.groups()
    if kind.lower() == "relational":
        raise InputError(
            gettext(
                "{place}: a relational attribute is a table in a cell. Flatten it first."
            ).format(place=place)
        )
    if kind.startswith("{") or kind.lower().startswith(("string", "date")):
        declared.nominal.add(len(declared.names))
        listed = _values(kind.strip("{}")) if kind.startswith("{") else []
        declared.omitted.append(next(iter(listed), "?"))
    else:
        declared.omitted.append("0")
    declared.names.append(_unquote(name))


def _find_all(names: list[str], text: str, place: str) -> list[int]:
    numbers = {name.casefold(): number for number, name in enumerate(names)}
    numbers |= {name: number for number, name in enumerate(names)}
    found = []
    for name in filter(None, _values(text)):
        if (number := numbers.get(name, numbers.get(name.casefold()))) is None:
            raise InputError(
                gettext("{place}: no attribute is named {name}. Check its spelling.").format(
                    place=place, name=name
                )
            )
        found.append(number)
    return found


def _row(line: str, omitted: list[str]) -> list[str]:
    """A row's values, of which there are too few or too many if it is damaged."""
    if line.endswith("}"):
        line = _WEIGHT.sub("", line)
    if not line.startswith("{"):
        return _values(line)
    row = omitted.copy()
    for entry in filter(None, _cut(line[1:-1])):
        match = _SPARSE_ENTRY.fullmatch(entry)
        if not match or int(match[1]) >= len(row):
            return []
        row[int(match[1])] = _unquote(match[2])
    return row if line.endswith("}") else []


def _values(text: str) -> list[str]:
    values = _cut(text)
    if len(values) == 1:
        values = _WORD.findall(text)  # spaces and tabs separate as well
    return list(map(_unquote, values)) if "'" in text or '"' in text else values


def _cut(text: str) -> list[str]:
    """At the commas outside quotes."""
    quoted = "'" in text or '"' in text
    return list(map(str.strip, _VALUE.findall(text + ",") if quoted else text.split(",")))


def _unquote(value: str) -> str:
    if len(value) < 2 or value[0] != value[-1] or value[0] not in "'\"":
        return value
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), value[1:-1]).strip()
