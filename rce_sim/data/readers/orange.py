"""The headers of Orange, which give each column a type and flags.

They are either two more rows, as in "width / c / ignore", or a prefix, as in "iC#width".
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rce_sim.data.readers.header import Cells, Row
from rce_sim.data.table import Declared, TargetKind
from rce_sim.language import gettext_noop

_CONTINUOUS = {"c", "continuous", "numeric", "n"}
_TYPES = _CONTINUOUS | {"d", "discrete", "categorical", "s", "string", "text", "t", "time"}
_FLAG = re.compile(r"class|ignore|meta|weight|[cimw]|\S+=.*")
_PREFIX = re.compile(r"(?=[^#])([cimw]?)([CDST]?)([cimw]?)#(.+)")
_WHY_LEFT_OUT = {
    "i": gettext_noop("is flagged ignore"),
    "m": gettext_noop("is flagged meta"),
    "w": gettext_noop("is flagged weight"),
}


class OrangeHeader(NamedTuple):
    names: Cells
    types: Cells
    flags: Cells  # the first letter of each column's flag, or nothing
    samples: list[Row]

    def roles(self, used: Sequence[int]) -> Declared:
        """For the table that is made of the columns in `used`."""
        columns = list(zip_longest(self.names, self.types, self.flags, fillvalue=""))
        kept = [columns[number] for number in used if number < len(columns)]
        targets = tuple(i for i, (_, _, flag) in enumerate(kept) if flag == "c")
        types = {kept[target][1] for target in targets}
        left_out = {
            i: _WHY_LEFT_OUT[flag] for i, (_, _, flag) in enumerate(kept) if flag in _WHY_LEFT_OUT
        }
        if not targets or "" in types:
            return Declared(targets=targets, left_out=left_out)
        kind: TargetKind = "number" if types <= _CONTINUOUS else "class"
        return Declared(targets=targets, kind=kind, left_out=left_out)


def declarations(rows: list[Row]) -> OrangeHeader | None:
    """What Orange's header rows say about the columns, or None if there are no such rows."""
    if len(rows) < 2:
        return None
    first_line, names = rows[0]
    prefixes = [_PREFIX.fullmatch(name) for name in names]
    if any(prefix and prefix[2] for prefix in prefixes):
        return OrangeHeader(
            tuple(
                prefix[4] if prefix else name for name, prefix in zip(names, prefixes, strict=True)
            ),
            tuple(prefix[2].lower() if prefix else "" for prefix in prefixes),
            tuple((prefix[1] or prefix[3]) if prefix else "" for prefix in prefixes),
            rows[1:],
        )
    # Either of the two rows may be empty, and is then missing from `rows`.
    below = dict(rows[1:3])
    types, flags = below.get(first_line + 1, ()), below.get(first_line + 2, ())
    # A discrete column may list its values, with spaces between them.
    are_types = all(not cell or cell in _TYPES or " " in cell for cell in types)
    are_flags = all(_FLAG.fullmatch(word) for cell in flags for word in _words(cell))
    # "s" and "t" alone could be units, above a blank line.
    is_orange = flags or {*types} & (_TYPES - {"s", "t"})
    if not (are_types and are_flags and is_orange):
        return None
    samples = [row for row in rows if row[0] > first_line + 2]
    return OrangeHeader(names, types, tuple(map(_flag_of, flags)), samples)


def _words(cell: str) -> list[str]:
    return list(filter(None, re.split(r"(?<!\\) ", cell)))


def _flag_of(cell: str) -> str:
    return next((word[0] for word in _words(cell) if "=" not in word), "")
