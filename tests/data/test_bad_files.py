"""Files of any format that cannot be read, or are damaged."""

import json
import random

import numpy as np
import pytest
from scipy.io import savemat

import rce_sim
from tests.support.samples import train_quietly
from tests.support.tables import (
    ARFF,
    CLEAN,
    MATRICES,
    RECORDS,
    ROWS,
    X,
    Y,
    edited,
    saved_by,
    with_cell,
    workbook,
)


def inflated(book):
    """Its directory says that the first part unpacks to 2 GB."""
    at = book.index(b"PK\x01\x02") + 24
    return book[:at] + (2 * 10**9).to_bytes(4, "little") + book[at + 4 :]


REFUSED = {
    "no table of numbers": workbook([], [["only", "words"]]),
    "never calculated": workbook(with_cell("=1+1")),
    "formulas that were never": edited(workbook(with_cell("=1+1")), b"</f><v>0</v>", b"</f>"),
    "reaches row 1,000,001 and column CM": workbook({0: [1], 10**6: [None] * 90 + [2]}),
    "protected by a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "unpacks to more than": inflated(CLEAN["sheet"]),
    "cannot be read as a workbook": CLEAN["sheet"][:900],
    "row 3: the comma in 1,200": workbook(with_cell("1,200")),
    "line 2, column 9: not valid JSON": '[{"w": 1},\n{"w": 2 "h": 3}]',
    "nested too deeply": "[" * 200_000,
    "several tables: train and test": json.dumps({"train": RECORDS, "test": RECORDS}),
    "differ in length: w has 2 and h has 1": '{"w": [1, 2], "h": [3]}',
    "holds no samples": "[[]]",
    "cannot be read: Object arrays": saved_by(np.save, np.array([[1, "a"]], object)),
    "holds a .4, 3. and b .4, 3., so its samples cannot": saved_by(np.savez, a=X, b=X),
    "X has shape .4, 3. and y .2,.": saved_by(np.savez, X=X, y=Y[:2]),
    "more columns than rows": saved_by(savemat, {"A": X.T}),
    "the flag -v7": b"MATLAB 7.3 MAT-file" + bytes(500),
    "has 900,000,001 columns": "1 1:1 900000000:1\n",
    "limit of 200,000": "[" + "[1]," * 200_300 + "[1]]",
    "line 7: expected @attribute or @data": ARFF.replace("@DATA\n", ""),
    "line 7: no attribute is named age": ARFF.replace("@DATA", "@outputs age\n@DATA"),
    "line 3: a relational attribute": ARFF.replace("w real", "w relational"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(saved, cause):
    with pytest.raises(rce_sim.InputError, match=cause):
        rce_sim.train(saved(REFUSED[cause]))


PIECES = [
    *(bytes([byte]) for byte in b"\"',;\t\n\r #%@{}[]:\\.-0\x00\xff"),
    *(b"null", b"1e999", b"9" * 5000, b"\\ud800", b"\n@data\n", b"[[]]", b"1,234", b"\xef\xbb\xbf"),
]


def damaged(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        piece = chance.choice(
            [b"", chance.choice(PIECES), content[chance.randint(0, start) : start]]
        )
        content = content[:start] + piece + content[start + chance.choice([0, 1, 2, 20]) :]
    return content


def random_value(chance, depth=0):
    size = range(chance.randrange(4))
    match chance.randrange(3) if depth < 3 else 0:
        case 1:
            return [random_value(chance, depth + 1) for _ in size]
        case 2:
            keys = ["w", "data", "columns", "0", "1", ""]
            return {chance.choice(keys): random_value(chance, depth + 1) for _ in size}
    return chance.choice([None, True, 1, 2.5, 10**400, "dub", "1,5", "1.234", "", "\ud800"])


def fuzzed(seed):
    chance = random.Random(seed)
    text = "Trees\n# a note\nw,h,kind\n" + "".join("{},{},{}\n".format(*row) for row in ROWS * 2)
    forms = [text.replace(",", mark) for mark in ",; "] + [CLEAN[chance.choice(list(CLEAN))]] * 3
    match seed % 8:
        case 0:
            return json.dumps([random_value(chance, 1), random_value(chance)][seed % 16 // 8 :])
        case 1:
            return edited(CLEAN["sheet"], b"<sheetData>.*", lambda m: damaged(m[0], chance))
    form = chance.choice([*forms, MATRICES[chance.choice(["libsvm", "npy", "npz"])]])
    return damaged(form if isinstance(form, bytes) else form.encode(), chance)


def test_a_damaged_file_ends_in_a_result_or_in_our_own_short_error(saved):
    results, messages = [], []
    for seed in range(500):
        try:
            results.append(train_quietly(saved(fuzzed(seed))).data)
        except rce_sim.InputError as error:
            messages.append(str(error))
    assert min(len(results), len(messages)) > 50
    assert all(np.isfinite(data.measured).all() for data in results)
    assert all(len(message.splitlines()) <= 2 for message in messages)
