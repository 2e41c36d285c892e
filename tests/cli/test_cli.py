import csv
import io
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import rce_sim
from rce_sim.cli import progress
from rce_sim.rce import file_lines as lines
from tests.support.desktop import running

TREES = "w,h,kind\n0,0,oak\n0.5,0,oak\n4,0,birch\n"


@pytest.fixture
def trees(cli):
    Path("trees.csv").write_text(TREES)
    assert cli("train", "trees.csv", "--radius", "2,5", "-o", "trees.rce")[0] == 0


def test_train_prints_a_summary(cli):
    status, out, err = cli("train", "intro")
    assert (status, err) == (0, "")
    assert "3 passes, 20 events: 8 create, 4 shrink, 8 connect" in out
    assert "Correct     12   100%" in out


def test_json_describes_the_saved_run_without_retraining(cli, trees):
    seen = json.loads(cli("train", "trees.rce", "--json")[1])
    assert seen["parameters"] == {
        "radius": 2.5,
        "alpha": 0.5,
        "overlap": "allow",
        "distance": "euclidean",
    }
    assert (seen["samples"], seen["features"], seen["passes"]) == (3, ["w", "h"], 2)
    assert seen["neurons"] == [
        {"center": [0, 0], "radius": 2.5, "class": "oak"},
        {"center": [4, 0], "radius": 2.5, "class": "birch"},
    ]


def test_an_option_retrains_a_saved_run_and_keeps_its_other_settings(cli, trees):
    seen = json.loads(cli("train", "trees.rce", "--algorithm", "input-compare", "--json")[1])
    assert seen["parameters"] == {"radius": 2.5, "alpha": 0.5, "distance": "euclidean"}
    assert [neuron["radius"] for neuron in seen["neurons"]] == [2, 1.75, 1.75]


def test_predict_gives_one_row_for_each_row_and_scores_them(cli, trees):
    Path("p.csv").write_text("kind,h,w\noak,0,-1\noak,0,2\nbirch,9,9\noak,0,?\noak,0,5\n")
    status, out, err = cli("predict", "trees.rce", "p.csv")
    assert status == 0
    assert out.splitlines() == [
        "w,h,prediction,status",
        "-1,0,oak,identified",
        "2,0,,ambiguous",
        "9,9,,unknown",
        "?,0,,",
        "5,0,birch,identified",
    ]
    assert "line 5" in err
    assert "1 correct, 1 wrong, 1 ambiguous, 1 unknown" in err


def test_predict_takes_bare_points_in_order(cli, trees):
    Path("p.csv").write_text("4,1\n")
    assert cli("predict", "trees.rce", "p.csv") == (
        0,
        "w,h,prediction,status\n4,1,birch,identified\n",
        "",
    )


def test_names_that_a_spreadsheet_would_run_stay_text(cli):
    Path("t.csv").write_text("@w,kind\n-1.5,=1+1\n5.5,-1\n")
    cli("train", "t.csv", "-o", "t.rce")
    rows = list(csv.reader(io.StringIO(cli("predict", "t.rce", "t.csv")[1])))
    assert [row[:2] for row in rows] == [["'@w", "prediction"], ["-1.5", "'=1+1"], ["5.5", "-1"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train missing.csv -o out.rce", "Cannot read missing.csv: No such file"),
        ("train mons", "no file or built-in set mons"),
        ("train empty.csv -o out.rce", "empty.csv is empty"),
        ("train prose.txt -o out.rce", "prose.txt holds no table"),
        ("train binary.csv", "is not text"),
        ("train folder/", "it is a folder"),
        ("train intro --alpha 2 -o out.rce", "alpha must be a number from 0 to 1, not 2"),
        ("train intro --radius nan", "radius must be a number above 0"),
        ("train intro --shuffle -1", "seed must be a whole number"),
        ("train intro --algorithm input-compare --overlap none", "does not use overlap"),
        ("train intro --colour red", "unrecognized arguments"),
        ("record damaged.rce -o out.mp4", "damaged.rce, line 1"),
        ("predict damaged.rce trees.csv", "damaged.rce, line 1"),
        ("predict trees.rce other.csv", "named w and h, but has a and b"),
        ("train intro -o nowhere/out.rce", "its folder does not exist"),
        ("record intro -o trees.csv/out.mp4", "Cannot write trees.csv"),
        ("train intro -o folder --force", "it is a folder"),
        ("train intro -o trees.rce", "exists. Add --force"),
        ("train trees.csv -o ./trees.csv --force", "is the input"),
        ("record intro -o out.avi", "one of .mp4, .webm, .gif, .html, .png"),
        ("record intro -o out.png --at 21", "has 20 events"),
        ("record intro -o out.mp4 --at 2", "`at` is for .png stills"),
        ("record intro -o out.mp4 --fps 0", "fps must be"),
        ("record intro -o out.mp4 --duration -1", "duration must be"),
        ("record intro -o out.mp4 --size 10x10", "out of range"),
        ("trian intro", "Did you mean train?"),
        ("train intro -o out.csv", "End its name with .rce"),
        ("record intro -o out.gif --fps 60", "from 1 to 50"),
        ("record intro -o out.mp4 --events 5-21", "events 1 to 20"),
        ("record intro -o out.mp4 --panes plot", "Choose panes from"),
        ("record intro -o out.mp4 --subtitles trees.csv --force", ".vtt"),
        ("record intro -o out.mp4 --subtitles nowhere/a.vtt", "folder does not exist"),
        ("record intro -o out.png --rewind", "`rewind` is for videos"),
        ("record intro -o out.png --versus alpha", "Write what differs"),
        ("record intro -o out.png --versus spread=1", "does not use spread"),
        ("demo missing.toml", "Cannot read missing.toml"),
        ("demo --fps 30", "need -o"),
        ("record intro -o out.mp4 --size big", "WIDTHxHEIGHT"),
    ],
)
def test_a_mistake_is_one_line_and_changes_no_file(cli, trees, arguments, cause):
    Path("empty.csv").touch()
    Path("folder").mkdir()
    Path("prose.txt").write_text("Dear all,\nthe data follows next week.\n")
    Path("binary.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    Path("other.csv").write_text("a,b\n1,2\n")
    Path("damaged.rce").write_text('{"format": "rce-s')
    before = {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert before == {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}


def test_force_replaces_a_file(cli, trees):
    assert cli("train", "intro", "-o", "trees.rce", "--force")[0] == 0
    assert rce_sim.load("trees.rce") == rce_sim.train("intro")


def test_a_full_disk_keeps_the_old_file_and_leaves_no_part(cli, trees, monkeypatch):
    def full(_event):
        raise OSError(28, "No space left on device")

    old = Path("trees.rce").read_bytes()
    monkeypatch.setattr(lines, "_record", full)
    status, _, err = cli("train", "intro", "-o", "trees.rce", "--force")
    assert (status, Path("trees.rce").read_bytes()) == (2, old)
    assert "No space left" in err
    assert sorted(path.name for path in Path().iterdir()) == ["trees.csv", "trees.rce"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_terminated_recording_leaves_nothing(tmp_path):
    command = [sys.executable, "-m", "rce_sim", "record", "-o", tmp_path / "run.mp4"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        assert b"Recording" in process.stderr.read(12)
        time.sleep(0.2)
        process.terminate()
        process.communicate(timeout=30)
    assert (process.returncode, list(tmp_path.iterdir())) == (143, [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_record():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "rce_sim"],
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "no display" in done.stderr
    assert "rce-sim record" in done.stderr


def test_training_imports_nothing_that_draws_or_encodes():
    code = "import sys, rce_sim.cli as c; c.main(['train', 'intro']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in modules
    assert not {"pygame", "av", "scipy", "tqdm"} & set(modules)


def test_steps_prints_the_worked_solution(cli):
    Path("t.csv").write_text("x,y,kind\n0,0,a|b\n1,0,a|b\n3,4,<c>\n")
    assert cli("train", "t.csv", "--radius", 6, "--steps")[1].splitlines() == [
        "| Pass | Sample | Point | Class | Distance | Action | Radius before | Radius after |",
        "|--:|--:|---|---|--:|---|--:|--:|",
        r"| 1 | 1 | (0, 0) | a\|b |  | create neuron 1 |  | 6 |",
        r"| 1 | 1 | (0, 0) | a\|b |  | connect neuron 1 |  |  |",
        r"| 1 | 2 | (1, 0) | a\|b |  | no change (inside neuron 1) |  |  |",
        r"| 1 | 3 | (3, 4) | \<c\> | 5 | shrink neuron 1 | 6 | 2.5 |",
        r"| 1 | 3 | (3, 4) | \<c\> |  | create neuron 2 |  | 6 |",
        r"| 1 | 3 | (3, 4) | \<c\> |  | connect neuron 2 |  |  |",
        r"| 2 | 1 | (0, 0) | a\|b | 5 | shrink neuron 2 (also inside neuron 1) | 6 | 2.5 |",
        r"| 2 | 2 | (1, 0) | a\|b |  | no change (inside neuron 1) |  |  |",
        r"| 2 | 3 | (3, 4) | \<c\> |  | no change (inside neuron 2) |  |  |",
        r"| 3 | 1 | (0, 0) | a\|b |  | no change (inside neuron 1) |  |  |",
        r"| 3 | 2 | (1, 0) | a\|b |  | no change (inside neuron 1) |  |  |",
        r"| 3 | 3 | (3, 4) | \<c\> |  | no change (inside neuron 2) |  |  |",
    ]


def test_steps_gives_a_long_quiet_stretch_one_row(cli):
    last = cli("train", "moons", "--steps")[1].splitlines()[-1]
    assert last.endswith("| 1–60 |  |  |  | no change |  |  |")


def test_steps_writes_a_file_that_needs_no_redirection(cli):
    Path("t.csv").write_text("x,y,kind\n0,0,bříza\n3,4,дуб\n", "utf-8")
    printed = cli("train", "t.csv", "--steps")[1]
    assert cli("train", "t.csv", "--steps", "-o", "steps.md")[:2] == (0, "")
    assert Path("steps.md").read_text("utf-8") == printed
    assert cli("train", "t.csv", "--steps", "-o", "run.rce")[:2] == (0, printed)
    assert rce_sim.load("run.rce").data.features == ("x", "y")
    assert ".md for --steps" in cli("train", "t.csv", "-o", "other.md")[2]


def test_long_training_reports_its_progress(cli, monkeypatch):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    status, out, err = cli("train", "intro", "--json")
    assert (status, json.loads(out)["passes"]) == (0, 3)
    assert "Training pass 1, sample 1" in err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["train intro", "train spirals --steps", "--help"])
def test_a_full_disk_under_redirected_output_gets_a_message(arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "rce_sim", *arguments.split()]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment)
        if arguments == "train intro":  # and where there is no room for the message either
            assert (
                subprocess.run(command, stdout=full, stderr=full, env=environment).returncode == 2
            )
    assert done.stderr == b"rce-sim: Cannot write the output: No space left on device.\n"
    assert done.returncode == 2


_WITH_LITTLE_MEMORY = """
import resource, sys
from rce_sim.cli import main
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[1]) * 10**6,) * 2)
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize("spare_megabytes", [10, 150])
def test_too_little_memory_gets_a_message(tmp_path, spare_megabytes):
    arguments = ["record", "intro", "--size", "7680x7680", "-o", tmp_path / "large.png"]
    command = [sys.executable, "-c", _WITH_LITTLE_MEMORY, str(spare_megabytes), *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "rce-sim: There is not enough memory." in done.stderr
    assert "Traceback" not in done.stderr
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process")
def test_the_next_run_clears_the_litter_of_a_killed_one_but_not_of_a_running_one(cli, tmp_path):
    command = [sys.executable, "-m", "rce_sim", "record", "spirals", "--each", "-o", "step.png"]
    with running(command, stderr=subprocess.PIPE) as process:
        assert b"Recording" in process.stderr.read(12)
        process.send_signal(signal.SIGSTOP)
        in_use = set(tmp_path.iterdir())
        assert len(in_use) > 20
        assert cli("train", "intro", "-o", "one.rce")[0] == 0
        assert set(tmp_path.iterdir()) == in_use | {tmp_path / "one.rce"}
    assert cli("train", "intro", "-o", "two.rce")[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one.rce", "two.rce"]
