"""A large table's cells are kept packed, and must read as they would one by one."""

import itertools
import re

import numpy as np
import pytest

from rce_sim import InputError
from rce_sim.data import packed
from rce_sim.data.columns import select_columns
from rce_sim.data.plain_numbers import scan
from rce_sim.data.readers import delimited, read_table

ODD_CELLS = [
    *("", "?", "NA", "nan", "inf", "-", ".", "-.", "1-2", "--1", "1.2.3", "1_0", "(5.5)", "5-"),
    *("-0", "007", "5.", "-.5", "+3", "1e3", "−1", "5²", " 4", "4\u00a0", "a b", '"7"', '"1,5"'),
    *("1234567890123456789", "0.1234567890123456789", '"two\nlines"', "# 3", "1.200", "\x1f"),
    *("1,200", "1,5", "1,2-3", "1e200", "1,5e999", "1e", '""', '" 7 "', '"a""b"', 'a"b"', '"a"b'),
    *('"', '"a; b, c"', "  8", "Total", "🌳", "1.234,5", "1,234.5"),
]
STYLES = ["{:.0f}", "{:.0f}", "{:.2f}", "{:.3f}", "{:.12f}", "{:.3e}", "{}"]


def messy_table(seed):
    random = np.random.RandomState(seed)
    delimiter, width = random.choice(list(",,;\t| ")), random.randint(3, 9)
    styles = random.choice(random.choice(STYLES, 3), width)
    numbers = random.normal(20, 40, (random.randint(15, 30), width))
    if random.rand() < 0.1:
        numbers[-1] = numbers[:-1].sum(axis=0)
    rows = [list(map(str.format, styles, row)) for row in numbers.tolist()]
    if random.rand() < (0.8 if delimiter == ";" else 0.2):
        quote = '"' if delimiter == "," else ""
        rows = [[quote + cell.replace(".", ",") + quote for cell in row] for row in rows]
    names = random.choice(["oak", "bříza", '"elm"', "St.John"], 2)
    rows = [[*row, random.choice(names)] for row in rows]
    header = [f"c{number}" for number in range(width)] + ["class"]
    for _ in range(random.randint(5)):
        rows[random.randint(len(rows))][random.randint(width + 1)] = random.choice(ODD_CELLS)
    odd_rows = [header, [], [""] * width, ["# a remark"], rows[0][:-2], [*rows[0], "9", ""]]
    for _ in range(random.randint(3)):
        rows.insert(random.randint(len(rows)), odd_rows[random.randint(len(odd_rows))])
    order = random.choice([1, -1])  # the class comes last or first
    between = delimiter + random.choice(["", "", "", " ", "  "])
    lines = [between.join(row[::order]) for row in [header, *rows]]
    return random.choice(["\n", "\r\n", " \n"]).join(lines) + "\n" * random.randint(2)


def all_that_is_read(path, decimal):
    try:
        table = read_table(path, decimal=decimal)
        data, notices = select_columns(table)
    except InputError as error:
        return str(error)
    cells = [[column[row] for row in range(len(column))] for column in table.columns]
    assert cells == [list(column) for column in table.columns]
    numbers = [table.numbers(column).tobytes() for column in range(len(cells))]
    return table.names, cells, numbers, table.lines, table.blank_lines, data, notices


def test_packing_changes_nothing_that_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "TOP_ROWS", 3)
    monkeypatch.setattr(delimited, "_LARGE", 0)
    monkeypatch.setattr(packed, "_CELLS_AT_ONCE", 60)
    path = tmp_path / "table.csv"
    for seed in range(200):
        path.write_bytes(messy_table(seed).encode())
        decimal = {0: "point", 1: "comma"}.get(seed % 10)
        monkeypatch.setattr(delimited, "_WIDE", 1000)
        one_by_one = all_that_is_read(path, decimal)
        monkeypatch.setattr(delimited, "_WIDE", 0)
        assert all_that_is_read(path, decimal) == one_by_one, seed


@pytest.mark.parametrize("style", ["%d", "%.3f", "%.17g", "%.18e"])
def test_a_large_table_gives_the_numbers_that_python_reads(style, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_LARGE", 0)
    numbers = np.random.RandomState(0).normal(0, 50, (260, 30))
    np.savetxt(tmp_path / "wide.csv", numbers, style, ",")
    table = read_table(tmp_path / "wide.csv")
    data, notices = select_columns(table)
    expected = [[float(style % value) for value in row] for row in numbers]
    assert np.column_stack([data.measured, data.desired]).tolist() == expected
    assert not notices
    assert not any(column.odd_cells for column in table.columns)


def test_exactly_the_plain_numbers_are_read_at_once_and_to_the_last_bit():
    cells = [
        "".join(each) for size in range(7) for each in itertools.product("07-+.e", repeat=size)
    ]
    cells += ["1E5", "1e999", "-1e-999", "4.9e-324", "9007199254740993", "9" * 9, "9" * 400, "1x"]
    plain = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
    expected = np.array([float(cell) if plain.fullmatch(cell) else np.nan for cell in cells])
    text = ";".join([*cells, ""])
    for mark in ".,":
        found = scan(text.replace(".", mark), ";", comma=",")
        assert found.mark == mark
        assert list(map(repr, found.values.tolist())) == list(map(repr, expected.tolist()))
