"""A wide table's cells are kept packed, and must read as they would one by one."""

import numpy as np
import pytest

from rce_sim import InputError
from rce_sim.data import packed
from rce_sim.data.columns import select_columns
from rce_sim.data.readers import delimited, read_table

ODD_CELLS = [
    *("", "?", "NA", "nan", "inf", "-", ".", "-.", "1-2", "--1", "1.2.3", "1_0", "(5.5)", "5-"),
    *("-0", "007", "5.", "-.5", "+3", "1e3", "−1", "5²", " 4", "4\u00a0", "a b", '"7"', '"1,5"'),
    *("1234567890123456789", "0.1234567890123456789", '"two\nlines"', "# 3", "1.200", "\x1f"),
]


def messy_table(seed):
    random = np.random.RandomState(seed)
    delimiter, width = random.choice(list(",,;\t| ")), random.randint(3, 9)
    decimals = random.choice([0, 0, 2, 6, 12], width)
    header = [f"c{number}" for number in range(width)] + ["class"]
    rows = []
    for _ in range(random.randint(30, 60)):
        numbers = zip(random.normal(20, 40, width), decimals, strict=True)
        rows.append([f"{value:.{places}f}" for value, places in numbers])
        rows[-1].append(random.choice(["oak", "bříza"]))
    if delimiter == ";":
        rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    for _ in range(random.randint(5)):
        rows[random.randint(len(rows))][random.randint(width + 1)] = random.choice(ODD_CELLS)
    odd_rows = [header, [], [""] * width, ["# a remark"], rows[0][:-2], [*rows[0], "9", ""]]
    for _ in range(random.randint(3)):
        rows.insert(random.randint(len(rows)), odd_rows[random.randint(len(odd_rows))])
    return "\n".join(delimiter.join(row) for row in [header, *rows]) + "\n" * random.randint(2)


def all_that_is_read(path):
    try:
        table = read_table(path)
        data, notices = select_columns(table)
    except InputError as error:
        return str(error)
    cells = [[column[row] for row in range(len(column))] for column in table.columns]
    assert cells == [list(column) for column in table.columns]
    numbers = [table.numbers(column).tobytes() for column in range(len(cells))]
    return table.names, cells, numbers, table.lines, table.blank_lines, data, notices


def test_packing_changes_nothing_that_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "TOP_ROWS", 5)
    monkeypatch.setattr(packed, "_CELLS_AT_ONCE", 100)
    
    path = tmp_path / "table.csv"
    for seed in range(150):
        path.write_text(messy_table(seed), encoding="utf-8")
        monkeypatch.setattr(delimited, "_WIDE", 1000)
        one_by_one = all_that_is_read(path)
        monkeypatch.setattr(delimited, "_WIDE", 0)
        assert all_that_is_read(path) == one_by_one, seed


@pytest.mark.parametrize("style", ["%d", "%.3f", "%.12f", "%.17g"])
def test_a_wide_table_gives_the_numbers_that_python_reads(style, tmp_path):
    numbers = np.random.RandomState(0).normal(0, 50, (260, 30))
    np.savetxt(tmp_path / "wide.csv", numbers, style, ",")
    data, notices = select_columns(read_table(tmp_path / "wide.csv"))
    expected = [[float(style % value) for value in row] for row in numbers]
    assert np.column_stack([data.measured, data.desired]).tolist() == expected
    assert not notices
