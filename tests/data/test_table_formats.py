"""Workbooks, JSON, ARFF, KEEL and Orange. Delimited text is in test_tables.py."""

import json
from datetime import date

import pytest
from scipy.io import savemat

import rce_sim
from rce_sim.catalogs import find_language
from rce_sim.data.columns import select_columns
from rce_sim.data.readers import read_table
from rce_sim.language import speaking
from tests.support.tables import (
    ARFF,
    CLEAN,
    COLUMNS,
    LINES,
    RECORDS,
    ROWS,
    X,
    Y,
    edited,
    samples,
    saved_by,
    with_cell,
    workbook,
)


@pytest.mark.filterwarnings("ignore:Read sheet|Left out (row 3. a title|the cells|the weights)")
@pytest.mark.parametrize("form", CLEAN)
def test_every_format_gives_the_same_samples_exactly(saved, form):
    data = rce_sim.train(saved(CLEAN[form])).data
    assert (data.features, samples(data)) == (("w", "h"), ROWS)


@pytest.mark.parametrize(
    ("value", "features"),
    [
        ([{"at": row[:2], "class": row[2]} for row in ROWS], ("at1", "at2")),
        ([{"at": {"w": w, "h": h}, "class": kind} for w, h, kind in ROWS], ("at.w", "at.h")),
        ({"X": [row[:2] for row in ROWS], "y": COLUMNS["kind"]}, ("X1", "X2")),
        ([[row[:2], row[2]] for row in ROWS], ("x1", "x2")),
        ({"rows": ROWS}, ("x1", "x2")),
    ],
)
def test_coordinates_may_be_one_list(saved, value, features):
    data = rce_sim.train(saved(json.dumps(value))).data
    assert (data.features, samples(data)) == (features, ROWS)


@pytest.mark.parametrize(
    ("content", "place"),
    [
        *[(workbook(with_cell(v), corner=(4, 1)), 7) for v in (None, True, date(2026, 3, 1), "?")],
        (edited(workbook(with_cell(99)), b"><v>99<", b' t="e"><v>#DIV/0!<'), 3),
        *[
            (json.dumps([RECORDS[0], odd, *RECORDS[1:]]), 2)
            for odd in (None, {"w": 1, "kind": "dub"}, {"w": [1], "h": None, "kind": "dub"})
        ],
        (json.dumps([ROWS[0], [1, 2, 3, "dub"], *ROWS[1:]]), 2),
        (LINES + '\n{"w": 1, "h"', 5),
        *[(ARFF + row, 12) for row in ("?,1,dub", "1,2,<null>", "1,dub", "{7 1}", "{0 1")],
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_row_is_left_out_and_its_place_named(saved, content, place):
    with pytest.warns(UserWarning, match=rf"Left out 1 row .* {place}\."):
        assert samples(rce_sim.train(saved(content)).data) == ROWS


def test_places_are_named_in_the_words_of_the_format(saved):
    nouns = [read_table(saved(CLEAN[form])).line_noun for form in ("sheet", "records", "lines")]
    assert nouns == ["row", "record", "line"]


def test_of_several_tables_the_first_is_read_and_the_others_are_named(saved):
    table = read_table(saved(workbook([], ROWS * 2, ROWS * 3)))
    assert len(table.lines) == 6
    assert "Read sheet Sheet2, not Sheet3" in table.notices[0]


def test_keel_declares_its_inputs_its_output_and_its_names(saved):
    table = read_table(
        saved(
            "@relation r\n@attribute Grade{1, 2}\n@attribute Row integer[1,9]\n"
            "@attribute 'leaf size' real [0.5, 2.5]\n@attribute Note {'it\\'s, 5%', dark red}\n"
            "@inputs 'leaf size', note\n@outputs Grade\n@data\n"
            "2, 1, 0.5, 'it\\'s, 5%'\n1, 2, 2.5, dark red\n"
        )
    )
    data, notices = select_columns(table)
    assert (data.features, data.targets, data.classes) == (("leaf size",), ("Grade",), (1, 2))
    assert notices[0] == "Left out column Row: it is not among the @inputs."
    assert table.columns[3] == ("it's, 5%", "dark red")


def test_orange_declares_its_class_and_what_to_ignore(cli, saved):
    rows = "".join(f"{n % 2}\t{n * 7 % 5}\t{n / 2}\t{n * n}\t{n % 3}\n" for n in range(8))
    text = "y\tcode\ta\tweight\tb\n{}\tc\tc\tc\td\nclass\ti\t\tmeta\t\n" + rows
    for kind, key, target in (("d", "target", "y"), ("continuous", "targets", ["y"])):
        _, out, err = cli("train", saved(text.format(kind)), "--json")
        assert (json.loads(out)["features"], json.loads(out)[key]) == (["a", "b"], target)
        assert "column code: it is flagged ignore" in err


def test_a_command_predicts_from_a_workbook(cli, saved):
    cli("train", saved(CLEAN["records"], "t.json"), "-o", "t.rce")
    answer = cli("predict", "t.rce", saved(workbook([["h", "w"], [3, 1200.5]]), "new.xlsx"))[1]
    assert answer.splitlines()[1] == "1200.5,3,bříza,identified"


@pytest.mark.parametrize(
    ("content", "english"),
    [
        (saved_by(savemat, {"X": X, "y": Y, "goal": 0.1}), "Read"),
        ("iC#w\th\tcD#kind\n1\t2\tdub\n", "flagged"),
        (ARFF.replace("@DATA", "@inputs w\n@outputs kind\n@DATA"), "among"),
    ],
    ids=["mat", "orange", "keel"],
)
def test_what_a_format_leaves_out_is_said_in_the_language_of_the_window(saved, content, english):
    assert english in select_columns(read_table(saved(content)))[1][0]
    with speaking(find_language("cs")):
        assert english not in select_columns(read_table(saved(content)))[1][0]
