"""What is saved or exported of the user's own rule names none of the user's folders."""

import base64
import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import rce_sim
from rce_sim.export import sweep_figure
from rce_sim.log.folders import without_folders
from rce_sim.rce.own.algorithm import from_function
from rce_sim.render.paint.canvas import Board
from rce_sim.study.sources import Request
from rce_sim.study.sweeps import sweep
from rce_sim.view.scene import Scene
from tests.support.own_rules import TEXTBOOK, function_of, written
from tests.support.pixels import picture
from tests.support.samples import train_quietly

READS_A_FILE = """\
def learn(net, table="/home/{user}/thesis/radii.csv"):  # or C:\\Users\\{user}\\radii.csv
    net.create(net.samples[0], 1)
    open(table)
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No such file: '/home/anna/My Thesis/a.csv'", "No such file: '…/a.csv'"),
        (r"denied: 'C:\\Users\\Seán O'Neil\\a b.csv'", "denied: '…/a b.csv'"),
        (r'open(r"d:\My Work (old)\a.csv")', 'open(r"…/a.csv")'),
        ("C:/Users/anna/a.csv not found.", "…/a.csv not found."),
        (r"'\\\\school\\anna\\a.csv', \\school\anna\b.csv", "'…/a.csv', …/b.csv"),
        ("//school/anna/a.csv or file:///Users/anna/b.csv", "…/a.csv or …/b.csv"),
        ("'/tmp/anna/a' -> '/tmp/anna/b'", "'…/a' -> '…/b'"),
        ("cannot import x (/opt/anna/10:30/x.py)", "cannot import x (…/x.py)"),
        ("~/thesis/a.csv", "…/a.csv"),
        ("Is a directory: '/home/anna.novak'", "Is a directory: '…/'"),
    ],
)
def test_a_path_keeps_only_its_last_name(monkeypatch, text, expected):
    monkeypatch.setattr(Path, "home", lambda: Path("/home/anna.novak"))
    assert without_folders(text) == expected == without_folders(expected)


@pytest.mark.parametrize(
    "text",
    [
        "r = d / 2 / n + (a + b)/2/n + x[0]/a/b + 1./a/b + a // b / c + d /r + x/2",
        "unsupported operand type(s) for /: 'str' and/or 'int'",
        "# see https://example.org/rce/notes.html and data/iris/a.csv",
        r'print(f"d:\t{d}\n", "r:\t", r, "\n")',
    ],
)
def test_what_is_no_absolute_path_stays(text):
    assert without_folders(text) == text


def test_only_the_terminal_gets_the_folders(cli, tmp_path):
    written(tmp_path, READS_A_FILE.format(user="anna"))
    status, report, error = cli("train", "intro", "--algorithm", "mine.py", "--json", "-o", "a.rce")
    assert json.loads(report)["parameters"]["table"] == "…/radii.csv"
    assert (status, "/home/anna/thesis/radii.csv" in error) == (2, True)
    options = ("--size", "320x240", "--duration", 1, "--fps", 2, "--subtitles", "a.vtt")
    cli("record", "intro", "--algorithm", "mine.py", "-o", "a.html", *options)
    page = Path("a.html").read_text("utf-8")
    lesson = json.loads(re.search('id="lesson"[^>]*>([^<]*)<', page)[1])
    download = gzip.decompress(base64.b64decode(lesson.pop("runs")[0])).decode()
    files = [Path(name).read_text("utf-8") for name in ("a.rce", "a.vtt")]
    for text in [*files, download, str(lesson)]:
        assert "No such file or directory: '…/radii.csv'" in text
        assert not re.search("anna|thesis", text)


def test_two_users_get_the_same_picture_but_the_window_tells_each_the_folder(start, tmp_path):
    pictures = []
    for user in ("anna", "boris"):
        run = train_quietly("intro", algorithm=written(tmp_path, READS_A_FILE.format(user=user)))
        scene = Scene.of(run)
        pictures.append(picture(replace(scene, playhead=scene.pacing.duration)))
    assert np.array_equal(*pictures)
    assert "/home/boris/thesis" in start(run).text("message")


def test_a_file_that_holds_folders_opens_and_does_not_pass_them_on(tmp_path):
    path = tmp_path / "a.rce"
    train_quietly("intro", algorithm=written(tmp_path, READS_A_FILE.format(user="a"))).save(path)
    clean = path.read_text("utf-8")
    path.write_text(clean.replace("…/", "/home/anna/"), "utf-8")
    rce_sim.load(path).save(path)
    assert path.read_text("utf-8") == clean


def test_a_sweeps_figure_names_no_folder(monkeypatch):
    head = 'learn(net, radius=2.0, alpha=0.5, log=""):\n    assert len(net.samples) == 150, log'
    rule = function_of(TEXTBOOK.replace("learn(net, radius=2.0, alpha=0.5):", head))
    lists = {"log": "/home/anna/a.txt,/home/anna/b.txt"}
    found = sweep("iris", Request(from_function(rule)), lists, print, lambda *_: None)
    texts = []
    monkeypatch.setattr(Board, "text", lambda _board, text, *_: texts.append(text) or 0)
    sweep_figure.draw(found, (1600, 900), "dark")
    words = " ".join(texts)
    assert ("AssertionError: …/a.txt" in words, "…/b.txt" in words) == (True, True)
    assert "anna" not in words
