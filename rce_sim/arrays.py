"""Array types, and the few array idioms that several layers share."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

ArrayT = TypeVar("ArrayT", bound=NDArray[Any])


def frozen(array: ArrayT) -> ArrayT:
    """A read-only copy, so that nobody can change a log or its samples after the fact."""
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for every pair, joined."""
    ends = lengths.cumsum()
    joined: Ints = (starts - ends + lengths).repeat(lengths)
    joined += np.arange(len(joined))
    return joined


def table_of(rows: Iterable[Sequence[float]], columns: int) -> Floats:
    """As `np.array(rows)`, but quicker, and with that many columns even if there are no rows."""
    return np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, columns)


def complete_rows(table: Floats) -> Bools:
    """Which rows have no missing value."""
    return np.asarray(~np.isnan(table).any(axis=1))


def one_thread() -> AbstractContextManager[object]:
    """Keeps numpy to one thread within a block, for short matrix products.

    On a busy computer, threads that wait for one another take ten times as long as one.
    """
    return cast(AbstractContextManager[object], _thread_pools().limit(limits=1))


@lru_cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
