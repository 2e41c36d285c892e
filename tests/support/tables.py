"""The same few samples in every format that is read."""

import io
import json
import re
import zipfile

import numpy as np
import pandas as pd
import xlsxwriter
from scipy.io import savemat
from scipy.sparse import csc_array

NAMES = ["w", "h", "kind"]
ROWS = [[1.234, 1 / 3, "dub"], [3.5, -1.75, "dub"], [1200.5, 3, "bříza"]]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
COLUMNS = {name: [record[name] for record in RECORDS] for name in NAMES}
FRAME = pd.DataFrame(RECORDS)
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
TABBED = "".join(f"{w}\t{h}\t{kind}\n" for w, h, kind in ROWS)
RECORD = [("w", float), ("h", float), ("kind", "U9")]
ARFF = """% Trees
@RELATION 'city trees'
@attribute w real
@ATTRIBUTE "h"\tNUMERIC % in meters
@attribute 'kind' {dub, 'bříza'}

@DATA
1.234,0.3333333333333333,dub
% measured twice
3.5, -1.75, 'dub'
1200.5,3,"bříza"
"""


def workbook(*sheets, corner=(0, 0), hidden=()):
    file = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options) as book:
        for number, rows in enumerate(sheets):
            sheet = book.add_worksheet()
            sheet.hide() if number in hidden else sheet.activate()
            for index, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(corner[0] + index, corner[1], row)
    return file.getvalue()


def saved_by(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


def edited(book, old, new):
    """The workbook with a change to the markup of its parts."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, re.sub(old, new, source.read(name)))
    return file.getvalue()


def with_cell(value):
    return [NAMES, ROWS[0], [value, 7, "dub"], *ROWS[1:]]


def samples(data):
    return [[*p, data.classes[c]] for p, c in zip(data.measured.tolist(), data.labels, strict=True)]


CLEAN = {
    "sheet": workbook([NAMES, *ROWS]),
    "sheet below a title": workbook([["Trees", 2026], [], NAMES, *ROWS], corner=(2, 3)),
    "sheet after others": workbook([], [["Notes"], ["Version", 2]], [NAMES, *ROWS]),
    "sheet after a hidden one": workbook([[1, 2, "a"]] * 9, [NAMES, *ROWS], hidden=[0]),
    "sheet with a note": workbook([NAMES, ROWS[0], [*ROWS[1], None, "check"], ROWS[2]]),
    "sheet with typed commas": workbook([NAMES, ROWS[0], ["3,5", "-1,75", "dub"], ROWS[2]]),
    "sheet with a formula": edited(
        workbook([NAMES, ROWS[0], ["=7/2", *ROWS[1][1:]], ROWS[2]]), b"</f><v>0", b"</f><v>3.5"
    ),
    "records": json.dumps(RECORDS, indent=2),
    "records with a mark": json.dumps(RECORDS, ensure_ascii=False).encode("utf-8-sig"),
    "records in UTF-16": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "records in any order": json.dumps([*RECORDS[:2], dict(reversed(RECORDS[2].items()))]),
    "records with loose accents": json.dumps(RECORDS).replace(r"\u0159", r"r\u030c"),
    "wrapped records": json.dumps({"name": "trees", "tags": ["a"], "samples": RECORDS}),
    "lists": json.dumps([NAMES, *ROWS]),
    "columns": json.dumps(COLUMNS),
    "lines": LINES.replace("\n", "\r\n\r\n"),
    "numbered columns": json.dumps(FRAME.to_dict()),
    "numbered rows": json.dumps(FRAME.to_dict("index")),
    "split": json.dumps(FRAME.to_dict("split")),
    "arff": ARFF,
    "arff with tabs": ARFF.replace("1200.5,3,", "1200.5\t3\t"),
    "arff with a weight": ARFF.replace("'dub'", "'dub', {2}"),
    "orange": "kind\tw\th\nd\tc\tc\nclass\t\t\n" + "".join(f"{k}\t{w}\t{h}\n" for w, h, k in ROWS),
    "orange without flags": "w\th\tkind\nc\tc\tdub bříza\n\n" + TABBED,
    "orange with prefixes": "C#w\th\tcD#kind\n" + TABBED,
    "structured npy": saved_by(np.save, np.array(list(map(tuple, ROWS)), RECORD)),
    "sparse arff": ARFF.replace("3.5, -1.75, 'dub'", "{0 3.5, 1 -1.75}"),
}


X = np.array([[1, 0, 2.5], [2, 0.25, 0], [3, 0, 0], [4, -1, 7]])
Y = np.array([1, -1, -1, 1])
MATRICES = {
    "libsvm": "+1 1:1 3:2.5 # first\n-1 1:2 2:.25\n\n-1 1:3\n+1 qid:2 1:4 2:-1 3:7 \n",
    "npy": saved_by(np.save, np.column_stack([X, Y])),
    "npz of one": saved_by(np.savez, np.column_stack([X, Y])),
    "npz": saved_by(np.savez_compressed, y=Y, X=X),
    "npz without names": saved_by(np.savez, X, Y),
    "npz of pictures": saved_by(np.savez, x_train=X.reshape(4, 3, 1), y_train=Y),
    "mat of one": saved_by(savemat, {"data": np.column_stack([X, Y])}),
    "mat": saved_by(savemat, {"X": X, "y": Y}),
    "sparse mat": saved_by(savemat, {"X": csc_array(X), "y": Y[:, None]}, do_compression=True),
    "P and T": saved_by(savemat, {"P": X.T, "T": Y}),
}
