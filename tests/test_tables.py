import json

import pytest

import rce_sim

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
        table('"w" "h" "kind"', '"7" {} {} "{}"'),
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


@pytest.mark.parametrize("cell", ["", "?", "NaN", "inf", "#DIV/0!", "about 2", "1_0", "1e200"])
@pytest.mark.parametrize("header", ["", "w,h,kind"])
def test_an_unreadable_row_is_left_out_and_its_line_named(tmp_path, header, cell):
    with pytest.warns(UserWarning, match=f"1 row .* line {1 + bool(header)}"):
        data = read(tmp_path, table(header).replace("1.5", cell))
    assert data.points.tolist() == POINTS[1:]


def test_numbers_as_classes_are_one_class_however_spelled(tmp_path):
    data = read(tmp_path, "0.5,1\n1.5,1.0\n2.5,+1\n3.5,-1\n")
    assert (data.classes, data.labels.tolist()) == (("-1", "1"), [1, 1, 1, 0])


def test_near_twin_class_names_are_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="Oak, oak and oak. look like one name"):
        read(tmp_path, "1,Oak\n2,oak\n3,oak.\n")


def test_features_and_target_are_chosen_by_name_or_number(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c,d\n1,2,3,4\n5,6,7,8\n")
    seen = json.loads(cli("train", "t.csv", "--features", "D,2", "--target", "a", "--json")[1])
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
    ],
    ids=range(10),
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
