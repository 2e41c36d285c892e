"""The numbers in a long run of cells, read all at once.

A plain number is one such as 7, -0.25, 1,5 or 3e-7. It gets the value that `float` would give it,
with a comma read as a point. Any other cell gets NaN.
"""

import io
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rce_sim.arrays import Bools, Floats, Ints

Bytes = NDArray[np.uint8]

_MOST_DIGITS = 9  # of a whole number that fits 32 bits


class Scan(NamedTuple):
    ends: Ints  # where each cell ends in the text
    values: Floats
    mark: str  # the decimal mark of the plain numbers
    marked: Ints  # the plain numbers that have it


def scan(text: str, delimiter: str, comma: str) -> Scan:
    """Reads cells that each end with the delimiter. A comma within one is written as `comma`."""
    content = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # a byte for a character
    is_delimiter = content == ord(delimiter)
    ends = np.flatnonzero(is_delimiter)
    lengths = _steps(ends) - 1
    is_whole = (lengths > 0) & (lengths <= _MOST_DIGITS)
    is_digit = _is_digit(content)
    if is_whole.all() and (is_digit | is_delimiter).all():
        values = _whole_numbers(content, ends, lengths, is_whole)
        return Scan(ends, values, mark=".", marked=np.empty(0, np.intp))

    symbols, owners = _find_symbols(is_digit, is_delimiter)
    is_whole[owners] = False
    values = _whole_numbers(content, ends, lengths, is_whole)

    # The commoner mark becomes a point, and a cell with the other one is not plain.
    has_commas = np.count_nonzero(content == ord(comma)) > np.count_nonzero(content == ord("."))
    if has_commas:
        swap = bytes.maketrans(f"{comma}.".encode(), f".{comma}".encode())
        content = np.frombuffer(content.tobytes().translate(swap), np.uint8)
    is_decimal = (lengths > 0) & ~is_whole
    is_decimal[owners[~_fit_a_number(content, symbols, owners, delimiter)]] = False
    if is_decimal.any():
        values[is_decimal] = _decimals(content, ends, lengths, is_decimal)
    marked = owners.compress((content.take(symbols) == ord(".")) & is_decimal.take(owners))
    return Scan(ends, values, "," if has_commas else ".", marked)


def _find_symbols(is_digit: Bools, is_delimiter: Bools) -> tuple[Ints, Ints]:
    """The places of the cells' characters that are no digits, and the cell that owns each."""
    others = np.flatnonzero(~is_digit)
    others_before = np.flatnonzero(~is_delimiter.take(others))
    symbols_before = np.arange(len(others_before))
    # A cell's index is the count of the delimiters before it.
    return others.take(others_before), others_before - symbols_before


def _fit_a_number(content: Bytes, symbols: Ints, owners: Ints, delimiter: str) -> Bools:
    """Which symbols stand where a plain number may have them."""
    # What comes before the very first character is the last, a delimiter.
    before, own, after = content.take(symbols - 1), content.take(symbols), content.take(symbols + 1)
    is_minus = _is_in(own, "-") & _is_in(before, delimiter)
    is_minus &= _is_digit(after) | _is_in(after, ".")
    is_point = _is_in(own, ".") & (_is_digit(before) | _is_digit(after))
    is_e = _is_in(own, "eE") & (_is_digit(before) | _is_in(before, "."))
    is_e &= _is_digit(after) | _is_in(after, "-+")
    is_exponent_sign = _is_in(own, "-+") & _is_in(before, "eE") & _is_digit(after)

    # A number has these in this order, and each at most once. `roll` gives the previous symbol's.
    is_first = _steps(owners) > 0
    may_be_point = is_first | np.roll(is_minus, 1)
    may_be_e = may_be_point | np.roll(is_point, 1)
    return is_minus | (is_point & may_be_point) | (is_e & may_be_e) | is_exponent_sign


def _whole_numbers(content: Bytes, ends: Ints, lengths: Ints, is_whole: Bools) -> Floats:
    """The values of the cells that are a few digits, and NaN for the others."""
    counts = np.where(is_whole, lengths.astype(np.uint8), 0)
    most = int(counts.max())
    numbers = np.zeros(len(ends), np.min_scalar_type(10**most))
    for place in range(most, 0, -1):  # counted from the end of a cell
        digits = np.roll(content, place).take(ends) - ord("0")
        numbers *= 10
        numbers += digits * (counts >= place)  # a shorter number has 0 in this place
    values = numbers.astype(np.float64)
    values[~is_whole] = np.nan
    return values


def _decimals(content: Bytes, ends: Ints, lengths: Ints, is_wanted: Bools) -> Floats:
    """The values of some plain numbers.

    On a line each, they are a Matrix Market file but for its header. scipy reads those five times
    as fast as numpy reads text, and as exactly. It does not check them: it would take 1-2 for 1.
    """
    lines = content.copy()
    lines[ends] = ord("\n")
    lines = lines[is_wanted.repeat(lengths + 1)]
    with _reading_threads().limit(limits=1):  # more would take longer to start than to read this
        values = _read_matrix(lines.tobytes(), int(np.count_nonzero(is_wanted)))
    is_negative = _is_in(content.take(ends - lengths), "-")[is_wanted]
    values[is_negative & (values == 0)] = -0.0  # scipy drops the sign
    return values


def _read_matrix(lines: bytes, count: int) -> Floats:
    from scipy.io import mmread

    header = f"%%MatrixMarket matrix array real general\n{count} 1\n"
    file: Any = io.BytesIO(header.encode() + lines)  # scipy takes an open file, unlike its stubs
    return np.asarray(mmread(file)).ravel()


@cache
def _reading_threads() -> Any:
    from threadpoolctl import ThreadpoolController

    _read_matrix(b"0\n", 1)  # which loads the library that has them
    return ThreadpoolController().select(user_api="scipy")


def _steps(rising: Ints) -> Ints:
    """How much each is above the one before it, and the first above −1."""
    return np.diff(rising, prepend=-1)


def _is_digit(characters: Bytes) -> Bools:
    return (characters >= ord("0")) & (characters <= ord("9"))


def _is_in(characters: Bytes, wanted: str) -> Bools:
    found: Bools = reduce(np.logical_or, [characters == ord(each) for each in wanted])
    return found
