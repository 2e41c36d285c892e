"""Array types, and the few array idioms that several layers share."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

ArrayT = TypeVar("ArrayT", bound=NDArray[Any])

_LIMIT_LOCK = threading.Lock()
_limits: list[Any] = []  # on numpy's threads; one for each block that is under way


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


@contextmanager
def one_thread() -> Iterator[None]:
    """Keeps numpy to one thread within a block, for short matrix products.

    On a busy computer, threads that wait for one another take ten times as long as one. The limit
    holds for the whole process, so of blocks that overlap, only the last to end may lift it.
    """
    with _LIMIT_LOCK:
        _limits.append(_thread_pools().limit(limits=1))
    try:
        yield
    finally:
        with _LIMIT_LOCK:
            _limits.pop().restore_original_limits()  # the newest, whichever block has set it


@lru_cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
