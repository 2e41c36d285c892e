"""Data frames, arrays, records and other Python objects as tables."""

from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

import rce_sim
from rce_sim.data.columns import select_columns
from rce_sim.data.readers import table_from
from tests.support.tables import COLUMNS, FRAME, NAMES, RECORD, RECORDS, ROWS, samples


@pytest.mark.parametrize(
    "value",
    [
        FRAME,
        FRAME.convert_dtypes().set_axis([7, 5, 3]),
        COLUMNS,
        {name: FRAME[name] for name in NAMES},
        RECORDS,
        [NAMES, *ROWS],
        [namedtuple("Tree", NAMES)(*row) for row in ROWS],
        np.array(list(map(tuple, ROWS)), RECORD),
    ],
)
def test_python_objects_keep_their_names_and_values(value):
    data, notices = select_columns(table_from(value, "X"))
    assert (data.features, samples(data), notices) == (("w", "h"), ROWS, [])


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame, list])
def test_floats_survive_exactly(kind, wrap):
    chance = np.random.RandomState(0)
    points = (chance.normal(size=(50, 3)) * 10.0 ** chance.randint(-30, 30, (50, 3))).astype(kind)
    table = table_from(wrap(points), "X")
    assert (table.names, table.has_header) == (("x1", "x2", "x3"), False)
    assert np.array_equal(np.array(table.columns, float).T, points)


def test_every_kind_of_nothing_is_missing_and_times_are_not_numbers():
    times = np.array(["2026-03-01", "NaT", "NaT", "NaT"], "datetime64[ns]")
    grades = pd.Series([1, 2, 1, None], dtype="category")
    table = table_from({"a": [None, np.nan, pd.NA, pd.NaT], "at": times, "grade": grades}, "X")
    assert (table.columns[0], table.columns[2]) == ([""] * 4, ["1", "2", "1", ""])
    assert table.columns[1][0].startswith("2026-03-01")
    assert table.nominal == {2}


@pytest.mark.parametrize("value", [None, 3, "w,h", [], {}, np.zeros((0, 2)), np.array(1.5)])
def test_an_object_that_is_no_table_is_refused(value):
    with pytest.raises(rce_sim.InputError, match=r"X (is not a table|holds no samples)"):
        table_from(value, "X")
