"""The files of numpy and MATLAB: one matrix, or one of features and one of targets."""

import io
import math
import textwrap
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rce_sim.data.dataset import unnamed
from rce_sim.data.readers.limits import check_size, check_unpacked
from rce_sim.data.readers.objects import table_from
from rce_sim.data.readers.values import cell_text
from rce_sim.data.table import Declared, NumberColumn, Table
from rce_sim.errors import InputError
from rce_sim.language import gettext, gettext_noop
from rce_sim.numerals import listed

Array = NDArray[Any]

_NPY, _MAT, _ZIP = b"\x93NUMPY", b"MATLAB ", b"PK\x03\x04"
# The names of features and targets. MATLAB's networks, with T, take a sample a column.
_PAIRS = (("x", "y"), ("p", "t"), ("x", "t"), ("x_train", "y_train"), ("data", "target"))
_REMEDY = gettext_noop("Save one matrix whose last column is the target, or X and y, or P and T.")


def is_matrix_file(content: bytes) -> bool:
    if content.startswith(_ZIP):  # the name of its first part follows 30 bytes of header
        length = int.from_bytes(content[26:28], "little")
        return content[30 : 30 + length].endswith(b".npy")
    return content.startswith(_NPY) or (content.startswith(_MAT) and b"MAT-file" in content[:20])


def read(content: bytes, source: str) -> Table:
    try:
        load = _load_matlab if content.startswith(_MAT) else _load_numpy
        arrays = load(content, source)
    except InputError:
        raise
    except Exception as error:  # damage surfaces as any error of numpy, scipy, zipfile or zlib
        reason = textwrap.shorten(str(error), 80, placeholder="…")
        raise InputError(
            gettext("{source} cannot be read: {reason}. {remedy}").format(
                source=source, reason=reason, remedy=gettext(_REMEDY)
            )
        ) from error

    chosen = _choose(arrays, source)
    if len(chosen) == 2:
        table = _from_pair(arrays, chosen[0], chosen[1], source)
    else:
        table = _from_one(arrays[chosen[0]], source, is_matlab=content.startswith(_MAT))
    if unused := [name for name in arrays if name not in chosen]:
        notice = gettext("Read {chosen}, not {unused}.").format(
            chosen=listed(chosen), unused=listed(unused)
        )
        return replace(table, notices=(notice,))
    return table


def _load_numpy(content: bytes, source: str) -> dict[str, Array]:
    """Never with pickles, which would run code."""
    if content.startswith(_NPY):
        return {"the array": np.load(io.BytesIO(content), allow_pickle=False)}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(source, sum(part.file_size for part in archive.infolist()))
    with np.load(io.BytesIO(content), allow_pickle=False) as parts:
        return {name: np.asarray(parts[name]) for name in parts}


def _load_matlab(content: bytes, source: str) -> dict[str, Array]:
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB 7.3"):
        raise InputError(
            gettext("{source} is in MATLAB's format 7.3. Save it again with the flag -v7.").format(
                source=source
            )
        )
    file: Any = io.BytesIO(content)  # scipy takes an open file too, although its stubs do not
    shapes = [shape for _, shape, _ in whosmat(file)]
    check_unpacked(source, sum(8 * math.prod(shape) for shape in shapes))
    arrays = {}
    for name, value in loadmat(file).items():
        if not name.startswith("__"):
            dense = value.toarray() if hasattr(value, "toarray") else value
            arrays[name] = np.asarray(dense)
    return arrays


def _choose(arrays: dict[str, Array], source: str) -> list[str]:
    """The name of the one matrix, or those of the features and the targets."""
    by_name = {name.lower(): name for name in arrays}
    for pair in _PAIRS:
        if all(name in by_name for name in pair):
            return [by_name[name] for name in pair]
    filled = sorted(
        (name for name in arrays if arrays[name].size > 1), key=lambda n: -arrays[n].size
    )
    # Of two with other names, the smaller holds the targets if it is a vector.
    if len(filled) == 2:
        larger, smaller = arrays[filled[0]], arrays[filled[1]]
        is_vector = smaller.size == max(smaller.shape)
        if is_vector and smaller.size < larger.size and smaller.size in larger.shape:
            return filled
    if len(filled) != 1:
        found = listed([f"{name} {array.shape}" for name, array in arrays.items()]) or "nothing"
        raise InputError(
            gettext("{source} holds {found}, so its samples cannot be told. {remedy}").format(
                source=source, found=found, remedy=gettext(_REMEDY)
            )
        )
    return filled


def _from_one(matrix: Array, source: str, is_matlab: bool) -> Table:
    if matrix.dtype.names and not is_matlab:
        return table_from(matrix, source)
    if matrix.ndim > 2 or matrix.dtype.names:
        raise InputError(
            gettext("{source} holds no matrix of rows and columns. {remedy}").format(
                source=source, remedy=gettext(_REMEDY)
            )
        )
    if is_matlab and matrix.shape[0] < matrix.shape[-1]:
        raise InputError(
            gettext(
                "The matrix in {source} has more columns than rows, so its samples may "
                "be either. Save X and y with a sample a row, or P and T with a sample "
                "a column."
            ).format(source=source)
        )
    columns = _columns(matrix, source)
    rows = range(1, len(matrix) + 1)
    return Table(source, unnamed(len(columns)), columns, rows, has_header=False, line_noun="row")


def _from_pair(arrays: dict[str, Array], inputs: str, outputs: str, source: str) -> Table:
    features, targets = np.atleast_1d(arrays[inputs]), np.atleast_1d(arrays[outputs])
    layouts = [(features, targets), (features.T, targets.T)]
    if outputs.lower() == "t":
        layouts.reverse()
    layouts += [(features, targets.T), (features.T, targets)]
    # One sample is what a row of each looks like from the wrong side.
    fitting = [(x, y) for x, y in layouts if len(x) == len(y) and len(x) > 1]
    if not fitting:
        raise InputError(
            gettext(
                "In {source}, {inputs} has shape {shape} and {outputs} {other_shape}. "
                "Give one target for each sample."
            ).format(
                source=source,
                inputs=inputs,
                shape=features.shape,
                outputs=outputs,
                other_shape=targets.shape,
            )
        )
    samples, answers = fitting[0]
    left, right = _columns(samples, source), _columns(answers, source)
    numbered = [f"{outputs}{number}" for number in range(1, len(right) + 1)]
    places = tuple(range(len(left) + len(right)))
    return Table(
        source=source,
        names=(*unnamed(len(left)), *(numbered if len(right) > 1 else [outputs])),
        columns=left + right,
        lines=range(1, len(samples) + 1),
        declared=Declared(features=places[: len(left)], targets=places[len(left) :]),
        line_noun="sample",
    )


def _columns(array: Array, source: str) -> list[Sequence[str]]:
    """A picture's pixels are its features."""
    matrix = array.reshape(len(array), -1)
    rows, columns = matrix.shape
    check_size(source, rows, columns)
    if matrix.dtype.kind in "iuf":
        return [NumberColumn(column) for column in matrix.T]
    # A cell array of MATLAB wraps each name in an array of its own.
    return [[cell_text(_unwrapped(value)) for value in column] for column in matrix.T.tolist()]


def _unwrapped(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.item() if value.size == 1 else None
    return value
