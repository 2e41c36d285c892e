import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

import rce_sim
from rce_sim.playback.pacing import Pacing
from rce_sim.view.story import animate, story_of
from tests.support.samples import awkward_samples, train_quietly

ROOT = Path(__file__).parents[2]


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
    assert run.counts == (12, 0, 0, 0)


def test_files_saved_as_version_2_open_whole():
    kmeans, grnn, rce = (
        rce_sim.load(ROOT / "tests" / "saved" / f"version-2-{name}.rce")
        for name in ("kmeans", "grnn", "standardized")
    )
    assert (len(kmeans.network), kmeans.fit.wrong, len(grnn.events)) == (3, 0, 40)
    assert grnn.network.predict([1.05]) == pytest.approx(1.34, abs=0.01)
    assert (
        rce.network.predict(rce.data.measured).tolist()
        == kmeans.network.predict(rce.data.measured).tolist()
    )


def test_a_run_that_learned_without_a_tolerance_answers_as_it_did_and_saves_so(path):
    """One rounding keeps the sample at 4.4 out of neuron 1, and that at 11 out of neuron 3."""
    old = rce_sim.load(ROOT / "tests" / "saved" / "version-2-alpha-1.rce")
    old.save(path)
    assert '"version": 3' in path.read_text()
    for run in (old, rce_sim.load(path)):
        assert run == old
        assert run.network.radii.tolist() == [2, 2, 1 - 2**-53, 1 - 2**-53]
        assert run.counts == (4, 0, 0, 0)
        assert run.network.predict([2.4, 4.4, 10, 11, 9]).tolist() == ["a", "b", "a", "b", None]
        pacing = Pacing(run)
        learned = animate(pacing, pacing.duration, 0)
        assert story_of(run).read(learned, (4.4,)).firing == (1,)
        assert run.firing_for(len(run.events), 1) == ([1], [])


@pytest.mark.parametrize("features", [1, 8, 20])
@pytest.mark.parametrize(("version", "answer"), [(1, None), (2, None), (3, "a")])
def test_another_programs_log_takes_a_tie_as_its_version_says(path, features, version, answer):
    rest = [0] * (features - 1)
    rce_sim.train([[2.4, *rest]], ["a"], radius=2).save(path)
    path.write_text(path.read_text().replace('"version": 3', f'"version": {version}'))
    assert rce_sim.load(path).network.predict([[4.4, *rest]]).tolist() == [answer]


def test_a_file_saved_as_version_3_opens_whole():
    run = rce_sim.load(ROOT / "tests" / "saved" / "version-3.rce")
    assert run.network.radii == pytest.approx([2, 2, 1, 1])
    assert run.counts == (4, 0, 0, 0)
    # 0.4 is 2 from the first center, and so just outside a radius that is just under 2.
    assert run.network.predict([2.4, 4.4, 0.4, 0.41]).tolist() == ["a", "b", None, "a"]
    assert run.events[2].kind == "shrink"


def test_version_3_keeps_every_family_and_what_scores_need():
    dda, own, newrb = (
        rce_sim.load(ROOT / "tests" / "saved" / f"version-3-{name}.rce")
        for name in ("dda", "own-rule", "newrb")
    )
    assert (len(dda.events), len(dda.network), dda.parameters["distance"]) == (47, 7, "manhattan")
    assert (len(own.data), len(own.data.test.samples), own.rule.first_line) == (9, 3, 1)
    assert {event.kind for event in own.events} == {"create", "connect", "grow", "move"}
    assert (newrb.data.draw.samples, newrb.parameters["basis"]) == (12, "triangular")
    assert newrb.network.predict([5]) == pytest.approx(0.67823932)


def test_the_documented_rbf_file_opens_and_a_wrong_error_in_it_is_named(path, tmp_path):
    text = re.findall(
        r"```json\n(.*?)```", (ROOT / "docs" / "formats.md").read_text("utf-8"), re.S
    )[1]
    path.write_text(text, "utf-8")
    run = rce_sim.load(path)
    assert run.network.predict([0, 1, 2]) == pytest.approx([3, 2, 1.125])
    assert run.mse < 1e-30
    rce_sim.record(run, tmp_path / "own.mp4", size=(640, 480), duration=3, fps=10)
    path.write_text(text.replace('"bias"', '"mse": 0.5, "bias"'), "utf-8")
    with pytest.raises(rce_sim.InputError, match='line 6: "mse" is 0'):
        rce_sim.load(path)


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
        ('"version": 3', '"version": 4', "line 1: .*newer"),
        ('"version": 3', '"version": 3, "tolerance": 0.1', 'line 1: "tolerance" must be'),
        ('"version": 3', '"version": 3, "tolerance": -1e-12', 'line 1: "tolerance" must be'),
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


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("intro", {"overlap": "none"}),
        ("intro", {"algorithm": "kmeans", "standardize": True}),
        ("intro", {"algorithm": "pnn"}),
        ("lab", {"goal": 0.005}),
    ],
)
def test_any_changed_field_gives_our_error_or_a_run_that_draws(path, tmp_path, source, options):
    rce_sim.train(source, **options).save(path)
    lines, dice = path.read_text().splitlines(), random.Random(0)
    values = [
        None, -1, 0, 1, 3, 2.5, 1e300, 10**400, "", "a", True, [], [1], [1e130, 0], [[0]], 1e103,
        1e-300, {}, {"a": []},
    ]  # fmt: skip
    opened = 0
    for _ in range(80):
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
        rce_sim.record(run, tmp_path / "still.png", size=(640, 400), at=at)
    assert 0 < opened < 80


def with_parameters(path, **parameters):
    header, *rest = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(header) | {"parameters": parameters}), *rest]))
    return path


@pytest.mark.parametrize("key", ["distance", "metric", "Metric"])
def test_a_log_is_scored_by_the_distance_that_it_names(distance, key, tmp_path):
    run, path = rce_sim.train("spirals", distance=distance), tmp_path / "log.rce"
    run.save(path)
    opened = rce_sim.load(with_parameters(path, **{key: distance.upper()}))
    points = np.random.RandomState(0).uniform(-5, 5, (500, 2))
    assert opened.parameters == {"distance": distance}
    assert np.array_equal(opened.network.answers(points), run.network.answers(points))
    plain = rce_sim.load(with_parameters(path, **{key: 2.5}))
    assert not np.array_equal(plain.network.answers(points), run.network.answers(points))
    with pytest.raises(rce_sim.InputError, match=f"line 1: the {key} 'cosine' is not one of"):
        rce_sim.load(with_parameters(path, **{key: "cosine"}))
