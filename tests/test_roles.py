import csv
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rce_sim

ROWS = range(40)
COLUMNS = {
    "a": [n * 0.37 % 5 for n in ROWS],
    "b": [100 + n * 1.7 % 9 for n in ROWS],
    "y": [n * 0.11 for n in ROWS],
    "digit": [n % 3 for n in ROWS],
    "class_id": [n % 3 for n in ROWS],
    "target": [n % 2 for n in ROWS],
    "species": ["oak", "elm"] * 20,
    "sex": ["f", "f", "m", "m"] * 10,
    "port": ["S", "C", "Q", "S"] * 10,
    "pixel": [n * 7 % 17 for n in ROWS],
    "unit": ["mm"] * 40,
    "note": ["late"] * 2 + [""] * 38,
    "Notes": ["ok", "wet", "ok", "dry"] * 10,
    "half": ["ok", "wet", "ok", "", ""] * 8,
    "name": [f"car {chr(65 + n)}" for n in ROWS],
    "date": [f"2026-01-{1 + n // 4:02}" for n in ROWS],
    "gappy": [1.5] * 3 + [""] * 37,
    "ticket": [n if n % 4 else f"PC {n}x" for n in ROWS],
    **{name: list(ROWS) for name in ("rowid", "No", "index", "n")},
}


def write(names, path="t.csv", header=True):
    pd.DataFrame({name: COLUMNS[name] for name in names.split()}).to_csv(
        path, index=False, header=header
    )


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ("a b y", "y"),
        ("a b y note", "y"),
        ("a b y Notes", "y"),
        ("a b y half", "y"),
        ("n a b species", "species"),
        ("a b digit name", "digit"),
        ("a b class_id", "class_id"),
        ("date a b y", "y"),
        ("sex a b", "sex"),
        ("a b target species", "species"),
        ("rowid a b species", "species"),
        ("No a gappy b ticket species", "species"),
        ("index a b y", "y"),
    ],
)
def test_only_measurements_become_features(cli, columns, target):
    write(columns)
    seen = json.loads(cli("train", "t.csv", "--json")[1])
    assert (seen["features"], seen.get("target") or seen["targets"][0]) == (["a", "b"], target)


@pytest.mark.parametrize(
    ("columns", "candidates"),
    [
        ("digit a y", "digit or y"),
        ("digit a pixel", "digit or pixel"),
        ("a sex y", "sex or y"),
        ("a sex b port", "sex or port"),
        ("a y unit", "y or unit"),
    ],
)
def test_an_ambiguous_target_is_asked_for(cli, columns, candidates):
    write(columns)
    status, _, err = cli("train", "t.csv")
    assert (status, err.endswith(f"--target: {candidates}.\n")) == (2, True)


@pytest.mark.parametrize("layout", ["digit a b", "a b digit", "a b"])
def test_points_without_a_header_are_matched_wherever_their_class_is(cli, layout):
    write("a b digit")
    write(layout, "p.csv", header=False)
    cli("train", "t.csv", "-o", "t.rce")
    rows = list(csv.DictReader(io.StringIO(cli("predict", "t.rce", "p.csv")[1])))
    assert [int(row["prediction"]) for row in rows] == COLUMNS["digit"]


@pytest.mark.parametrize("header", ["a,,k", "x,X,k", "v,v,k"])
def test_a_run_predicts_the_file_that_it_was_trained_on(cli, header):
    Path("t.csv").write_text(f"{header}\n1,2,oak\n7,9,elm\n1.5,2,oak\n")
    cli("train", "t.csv", "-o", "t.rce")
    assert "3 correct" in cli("predict", "t.rce", "t.csv")[2]


@pytest.mark.parametrize(
    ("source", "points"), [("intro", "x,y\n1,2\n,\n\n3,4\n,\n"), ("lab", "P\n1\n\n2\n")]
)
def test_an_empty_row_among_the_points_keeps_its_place(cli, source, points):
    cli("train", source, "-o", "t.rce")
    Path("p.csv").write_text(points)
    rows = list(csv.reader(io.StringIO(cli("predict", "t.rce", "p.csv")[1])))
    assert [bool(row[0]) for row in rows] == [True, True, False, True]


def test_a_frame_with_gaps_and_text_is_read_as_a_file_is():
    frame = pd.DataFrame({name: COLUMNS[name] for name in ("a", "sex", "b")})
    frame.loc[3, "a"], truth = np.nan, np.array(COLUMNS["digit"]) == 1
    with pytest.warns(UserWarning, match="Left out") as notices:
        run = rce_sim.train(frame, truth)
    assert (len(notices), len(run.data), run.data.features) == (2, 39, ("a", "b"))
    for point in (frame.loc[1, ["b", "a"]], [{"B": frame.b[1], "A": frame.a[1]}]):
        assert run.network.predict(point).tolist() == [True]
    assert rce_sim.train(
        frame.dropna().drop(columns="sex").assign(k=np.delete(truth, 3))
    ).network.classes in ((False, True), (True, False))


@pytest.mark.parametrize("spelling", ["{:.1f} kg", "${:.2f}", "{:.0f}%"])
def test_a_target_with_units_in_its_cells_is_not_taken_for_classes(cli, spelling):
    Path("t.csv").write_text(
        "x,y\n" + "".join(f"{n / 2},{spelling.format(3.3 * n)}\n" for n in range(9))
    )
    status, _, err = cli("train", "t.csv")
    assert (status, "holds numbers with units" in err) == (2, True)
