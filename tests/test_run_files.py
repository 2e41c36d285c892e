import json
import random
import re
from pathlib import Path

import pytest

import rce_sim
from tests.conftest import awkward_samples, train_quietly

ROOT = Path(__file__).parent.parent


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.rce"


def test_save_then_open_is_the_same_run(path):
    ways = [{"overlap": "allow"}, {"overlap": "none"}, {"algorithm": "input-compare"}]
    for seed in range(60):
        points, labels, settings = awkward_samples(seed)
        names = labels if seed % 2 else [["a\u2028", 'ř"', "=1", ""][label] for label in labels]
        run = train_quietly(points, names, **settings, **ways[seed % 3])
        run.save(path)
        first = path.read_bytes()
        opened = rce_sim.load(path)
        assert opened == run, seed
        assert list(opened.events) == list(run.events)
        opened.save(path)
        assert path.read_bytes() == first


def test_a_file_saved_by_the_first_release_opens_whole():
    run = rce_sim.load(ROOT / "tests" / "saved" / "version-1.rce")
    assert (len(run.data), len(run.events), run.passes) == (12, 22, 3)
    assert run.parameters == {"radius": 2, "alpha": 0.5, "overlap": "same-class"}
    assert run.score == (12, 0, 0, 0)


def test_the_documented_minimal_file_opens_without_training_and_plays(path, tmp_path):
    text = (ROOT / "docs" / "formats.md").read_text("utf-8")
    path.write_text(re.search(r"```json\n(.*?)```", text, re.S)[1], "utf-8")
    run = rce_sim.load(path)
    assert run.network.radii.tolist() == [1.25, 0.75]
    assert run.network.predict([[0, 1], [2, 0], [9, 9]]).tolist() == ["oak", "birch", None]
    rce_sim.record(run, tmp_path / "own.mp4", size=(320, 240), duration=3, fps=10)


def test_a_file_cut_off_anywhere_is_detected(path):
    rce_sim.train("intro").save(path)
    whole = path.read_bytes()
    for length in [*range(1, len(whole) - 1, 23), whole.rindex(b"{")]:
        path.write_bytes(whole[:length])
        with pytest.raises(rce_sim.InputError, match="cut off"):
            rce_sim.load(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "line 1: .*newer"),
        ('"x": [2.0, 4.0]', '"x": [2.0]', 'line 2: "x" must list 2'),
        ('"x": [2.0, 4.0]', '"x": [2.0, NaN]', 'line 2: "x" must hold numbers'),
        ('"class": "Blue"', '"class": "Teal"', "line 2: the class 'Teal'"),
        ('"neuron": 1, "radius": 2.0', '"neuron": 2, "radius": 2.0', 'line 14: "neuron"'),
        ('"old_radius": 2.0', '"old_radius": 3.0', "line 16: neuron 1 has radius 2.0"),
        ('"events": 20', '"events": 21', "counts 21 events"),
    ],
)
def test_damage_is_named_with_its_line(path, old, new, message):
    rce_sim.train("intro").save(path)
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(rce_sim.InputError, match=message):
        rce_sim.load(path)


def test_any_changed_field_gives_our_error_or_a_run_that_draws(path, tmp_path):
    rce_sim.train("intro", overlap="none").save(path)
    lines, dice = path.read_text().splitlines(), random.Random(0)
    values = [None, -1, 0, 1, 3, 2.5, 1e300, 10**400, "", "a", True, [], [1], {}, {"a": []}]
    opened = 0
    for _ in range(400):
        number = dice.choice(
            [0, len(lines) - 1, dice.randrange(len(lines)), dice.randrange(len(lines))]
        )
        record = json.loads(lines[number])
        key = dice.choice(sorted(record))
        record[key] = dice.choice(values)
        if record[key] is None:
            del record[key]
        path.write_text("\n".join([*lines[:number], json.dumps(record), *lines[number + 1 :]]))
        try:
            run = rce_sim.load(path)
        except rce_sim.InputError:
            continue
        opened += 1
        at = min(max(number - 12, 0), len(run.events))
        rce_sim.record(run, tmp_path / "still.png", size=(320, 240), at=at)
    assert 0 < opened < 400
