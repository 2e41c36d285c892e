import csv
import io
import json
import re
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
    "won": [n % 5 // 4 for n in ROWS],
    "year": [1990 + n for n in ROWS],
    "code": [1_000_000 + n * 7919 % 10_007 for n in ROWS],
    "row.names": [n + n // 3 + 3 for n in ROWS],
    "Id": [n * 0.13 % 2 for n in ROWS],
    "x": list(ROWS),
    "dose": [1, 5, 20, 100, 500] * 8,
    "unit": ["mm"] * 40,
    "note": ["late"] * 2 + [""] * 38,
    "Notes": ["ok", "wet", "ok", "dry"] * 10,
    "half": ["ok", "wet", "ok", "", ""] * 8,
    "name": [f"car {chr(65 + n)}" for n in ROWS],
    "date": [f"2026-01-{1 + n // 4:02}" for n in ROWS],
    "gappy": [1.5] * 3 + [""] * 37,
    "ticket": [n if n % 4 else f"PC {n}x" for n in ROWS],
    **{name: list(ROWS) for name in ("rowid", "No", "index", "n", "t")},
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
        ("t a b y", "y"),
        ("code species a b", "species"),
        ("row.names a b y", "y"),
        ("a b Id", "Id"),
    ],
)
def test_only_measurements_become_features(cli, columns, target):
    write(columns)
    _, out, err = cli("train", "t.csv", "--test", "none", "--json")
    seen = json.loads(out)
    assert (seen["features"], seen.get("target") or seen["targets"][0]) == (["a", "b"], target)
    for name in set(columns.split()) - {"a", "b", target}:
        assert re.search(rf"Left out columns? [^:]*\b{name}\b", err)


@pytest.mark.parametrize(
    "columns", ["t b", "code a", "dose a", "Id a species", "year a y", "x y species"]
)
def test_a_column_that_only_resembles_an_id_is_data(cli, columns):
    write(columns)
    assert (
        json.loads(cli("train", "t.csv", "--test", "none", "--json")[1])["features"]
        == columns.split()[:-1]
    )


@pytest.mark.parametrize("first", ["t", "code"])
def test_an_id_is_known_without_a_header_too(cli, first):
    write(f"{first} a b digit", header=False)
    _, out, err = cli("train", "t.csv", "--test", "none", "--json", "-o", "t.rce")
    assert (json.loads(out)["features"], "column x1: it is an id" in err) == (["x2", "x3"], True)
    assert "40 correct" in cli("predict", "t.rce", "t.csv")[2]


@pytest.mark.parametrize("algorithm", ["neuron-compare", "newrbe", "pnn"])
@pytest.mark.parametrize("classes", [[3, 1], [0.5, 2.5], [True, False], ["1", "2"], ["oak", "elm"]])
def test_predictions_equal_the_labels_that_were_given(tmp_path, algorithm, classes):
    frame = pd.DataFrame({"a": [0.5, 1.5, 8.5, 9.5], "class": np.repeat(classes, 2)})
    frame.to_csv(tmp_path / "t.csv", index=False)
    runs = [
        (rce_sim.train(frame[["a"]], frame["class"], algorithm), frame),
        (rce_sim.train(frame, algorithm=algorithm), frame),
        (rce_sim.train(tmp_path / "t.csv", algorithm=algorithm), pd.read_csv(tmp_path / "t.csv")),
    ]
    for run, truth in runs:
        run.save(tmp_path / "t.rce")
        predicted = rce_sim.load(tmp_path / "t.rce").network.predict(truth)
        assert (predicted == truth["class"]).all()
        if algorithm != "neuron-compare":  # which may have no answer
            assert predicted.dtype == truth["class"].to_numpy().dtype


def test_a_run_that_keeps_numeric_classes_as_text_is_still_scored(cli):
    rce_sim.train([[0.5], [9.5]], ["1", "TRUE"]).save("t.rce")
    Path("p.csv").write_text("x1,class\n0.5,1.0\n9.5,True\n")
    assert "2 correct" in cli("predict", "t.rce", "p.csv")[2]


def test_a_frames_id_is_left_out_with_a_notice_and_a_measured_one_is_not():
    frame = pd.DataFrame({name: COLUMNS[name] for name in ("rowid", "Id", "a")})
    with pytest.warns(UserWarning, match="column rowid: it is an id"):
        assert rce_sim.train(frame, COLUMNS["species"]).data.features == ("Id", "a")


@pytest.mark.parametrize(
    ("columns", "candidates"),
    [
        ("digit a y", "digit or y"),
        ("digit a pixel", "digit or pixel"),
        ("a sex y", "a or sex or y"),
        ("a sex b port", "a or sex or port"),
        ("a y unit", "a or y or unit"),
        ("rowid won digit sex b port", "won or digit or sex or port"),
        ("sex a b pixel", "sex or pixel"),
        ("b a year", "b or year"),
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
    cli("train", "t.csv", "--test", "none", "-o", "t.rce")
    rows = list(csv.DictReader(io.StringIO(cli("predict", "t.rce", "p.csv")[1])))
    assert [int(row["prediction"]) for row in rows] == COLUMNS["digit"]


@pytest.mark.parametrize("header", ["a,,k", "x,X,k", "v,v,k"])
def test_a_run_predicts_the_file_that_it_was_trained_on(cli, header):
    Path("t.csv").write_text(f"{header}\n1,2,oak\n7,9,elm\n1.5,2,oak\n")
    cli("train", "t.csv", "--test", "none", "-o", "t.rce")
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
