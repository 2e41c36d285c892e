import json
import re

import pytest

import rce_sim
from rce_sim.data.readers import read_table

ROWS = [("1.5", "2.25", "dub"), ("3.5", "-1.75", "dub"), ("1200.5", "3", "bříza")]
POINTS = [[1.5, 2.25], [3.5, -1.75], [1200.5, 3]]


def table(header="w,h,kind", row="{},{},{}", end="\n"):
    return end.join([header] * bool(header) + [row.format(*cells) for cells in ROWS]) + end


def read(tmp_path, content, **options):
    path = tmp_path / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return rce_sim.train(path, **options).data


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table(header=""),
        table(end="\r\n"),
        table(end="\r"),
        table().encode("utf-8-sig"),
        table().encode("utf-16"),
        table("šířka;výška;dřevina", "{};{};{}").replace(".", ",").encode("cp1250"),
        table("w\th\tkind", "{}\t{}\t{}"),
        table("  w    h  kind", "  {}   {}  {}"),
        table('"w","h","kind"', '"{}", "{}", " {} "'),
        table(row="{},{},{},,"),
        "Trees, 2026\n\n" + table() + ",,\n",
        "# measured twice\n" + table() + "# the end\n",
        table("# w,h,kind"),
        table("0,1,2"),
        table('"w" "h" "kind"', '"%d" {} {} "{}"') % (1, 2, 5),
        table("w,h,"),
        table("Size,,Tree\nw,h,kind\n(cm),(m),(name)"),
        table().replace("dub\n", "dub\0\n", 1),
        table().replace("1200.5", "1\xa0200.5\xa0"),
        table().replace("-1.75", "\uff0d\uff11\uff0e\uff17\uff15"),
        table("", "{} {} {}").replace(".", ","),
        table("User ID,w,h,kind", "7,{},{},{}"),
        table("400,500,class"),
        table("Id,w,h,kind", "7,{},{},{}"),
        table(",w,h,kind", "7,{},{},{}"),
        table("", "{2},{0},{1}").replace(",3\n", ",3.0e0\n"),
        table().replace("1200.5", '"1,200.5"').replace("-", "−"),
        table().replace("ř", "r\u030c"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    data = read(tmp_path, content)
    assert data.points.tolist() == POINTS
    assert [data.classes[label] for label in data.labels] == ["dub", "dub", "bříza"]


@pytest.mark.parametrize("name", ["贡鲤澳矿", "👨‍🎨 ✅", "é", "#ff0000"])
def test_class_names_arrive_as_typed(tmp_path, name):
    assert read(tmp_path, f"{name},1.5,2.5\n{name},2.5,3.5\n").classes == (name,)


@pytest.mark.parametrize(
    "cell", ["", "?", "NaN", "inf", "#DIV/0!", "about 2", "1_0", "1e200", "(5.5)", "5.5-", "5²"]
)
@pytest.mark.parametrize("header", ["", "w,h,kind"])
def test_an_unreadable_row_is_left_out_and_its_line_named(tmp_path, header, cell):
    with pytest.warns(UserWarning, match="Left out|not read as a number") as notices:
        data = read(tmp_path, table(header).replace("1.5", cell))
    assert any(re.search(f"1 row .* line {1 + bool(header)}", str(n.message)) for n in notices)
    assert data.points.tolist() == POINTS[1:]


def test_numbers_as_classes_are_one_class_however_spelled(tmp_path):
    data = read(tmp_path, "0.5,1\n1.5,1.0\n2.5,+1\n3.5,-1\n")
    assert (data.classes, data.labels.tolist()) == (("-1", "1"), [1, 1, 1, 0])


def test_near_twin_class_names_are_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="Oak, oak and oak. look like one name"):
        read(tmp_path, "1,Oak\n2,oak\n3,oak.\n")


def test_features_and_target_are_chosen_by_name_or_number(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c,d\n1,2,3,4\n5,6,7,8\n")
    seen = json.loads(
        cli(
            "train",
            "t.csv",
            "--features",
            "D,2",
            "--target",
            "a",
            "--target-kind",
            "class",
            "--json",
        )[1]
    )
    assert seen["features"] == ["d", "b"]
    assert [(n["center"], n["class"]) for n in seen["neurons"]] == [([4, 2], "1"), ([8, 6], "5")]


def test_iris_opens_on_its_petals_and_offers_all_four_columns():
    with pytest.warns(UserWarning, match="share their point"):
        assert rce_sim.train("iris").data.features == ("petal length", "petal width")
    sums = rce_sim.train("iris", features=[1, 2, 3, 4]).data.points.sum(axis=0)
    assert sums == pytest.approx([876.5, 458.6, 563.7, 179.9])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("x,y\n1,2\n3,1\n2,3\n6,7\n", {"alpha": 0.5}, "Which column .* --target: x or y"),
        ("1,0.5,2.5\n2,1.5,3.5\n1,2.5,0.5\n", {}, "--target: x1"),
        ('w,kind\n"1,200",a\n"2,300",b\n', {}, "line 2: the comma in 1,200"),
        ("won,age\n" + "".join(f"{n % 2},{20 + n % 30}\n" for n in range(90)), {}, "--target: won"),
        ("sex,age,bought\nf,20,0\nm,31,1\nf,45,1\n", {}, "--target: sex or bought"),
        ('1,2,a\n3,4,"b\n5,6,a\n7,8,b\n', {}, "line 2: a quote"),
        (table(), {"features": ["depth"]}, "no column depth. Choose from w, h and kind"),
        (table(), {"features": ["w", "w"]}, "given twice"),
        (table(), {"features": ["kind"], "target": "w"}, "kind holds text"),
        ("1,a\n" * 200_300, {}, "limit of 200,000"),
        (("1," * 3000 + "a\n") * 700, {}, "3,001 columns, and the limit is 1,000"),
        ('w,kind\n1.234,a\n"1,5",a\n2.345,b\n3.456,b\n4.567,b\n', {}, "line 2: the point in 1.234"),
    ],
    ids=range(12),
)
def test_doubt_is_an_error_that_names_the_cause(tmp_path, content, options, message):
    with pytest.raises(rce_sim.InputError, match=message):
        read(tmp_path, content, **options)


@pytest.mark.parametrize("extra", [["a", "b", "c"], ["", "late", ""]])
def test_a_last_column_of_names_or_notes_is_not_the_class(tmp_path, extra):
    lines = table("w,h,kind,more", "{},{},{},%s") % tuple(extra)
    with pytest.warns(UserWarning, match="Left out column more"):
        assert read(tmp_path, lines).classes == ("dub", "bříza")


def test_years_as_column_names_are_a_header(tmp_path):
    data = read(tmp_path, "2019,2020,grade\n" + "1.5,2,good\n3,1.5,poor\n" * 3)
    assert (data.features, data.classes) == (("2019", "2020"), ("good", "poor"))


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("P,T\n0,1\n0.5,2.5\n", ("P", "T")),
        ("0,1\n0.5,2.5\n", ("x1", "x2")),
        ("P;T\nbar;K\n0;1\n0,5;2,5\n", ("P", "T")),
        ("Lab, 2026\nP,T\n0,1\n0.5,2.5\n", ("P", "T")),
        ("By,me\nRows,2\n\nP,T\n0,1\n0.5,2.5\n", ("P", "T")),
        ("Readings of the gauge\nP T\n0 1\n0.5 2.5\n", ("P", "T")),
        ("# P T\n0 1\n0.5 2.5\n", ("P", "T")),
        ("P (bar)   T (K)\n0   1\n0.5   2.5\n", ("P (bar)", "T (K)")),
        ("0,1,2\n0.0,1.0,2.0\n0.5,2.5,1.0\n", ("0", "1", "2")),
        ("0\n0.5\n", ("x1",)),
        ("Run 3\nwater level\n0\n0.5\n", ("water level",)),
        ("# by me\nP\n0,0\n0,5\n", ("P",)),
    ],
)
def test_a_table_of_numbers_only_gets_its_header_right(tmp_path, content, names):
    (tmp_path / "t.txt").write_text(content)
    found = read_table(tmp_path / "t.txt")
    assert found.names == names
    assert [float(cell.replace(found.decimal, ".")) for cell in found.columns[0]] == [0, 0.5]


@pytest.mark.parametrize("row", ["?,?,dub", "#N/A,#N/A,dub", "about 1,about 2,elm", "(1),2-,elm"])
def test_a_first_row_without_one_readable_number_is_reported_too(tmp_path, row):
    with pytest.warns(UserWarning, match="1 row .* line 2|not read as a number") as notices:
        assert read(tmp_path, table(f"w,h,kind\n{row}")).points.tolist() == POINTS
    assert any("line 2" in str(notice.message) for notice in notices)


def test_a_class_named_like_a_header_keeps_its_first_rows(tmp_path):
    assert len(read(tmp_path, "1,2,target\n3,4,target\n5,6,clutter\n")) == 3


def test_an_empty_column_and_an_accountants_minus_are_pointed_out(tmp_path):
    (tmp_path / "t.csv").write_text("w,depth,kind\n1.5,,a\n(2.5),,b\n")
    assert read_table(tmp_path / "t.csv").notices == (
        "Left out column depth: it is empty.",
        "(2.5) is not read as a number. If it is negative, write -2.5.",
    )
