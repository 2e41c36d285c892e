from dataclasses import replace

import numpy as np
import pytest

import rce_sim
from rce_sim.catalogs import find_language
from rce_sim.language import speaking
from rce_sim.study.diff import differences
from tests.support.own_rules import STOPS_AT_A_HIT, TEXTBOOK, function_of

# Sample 3 lies in neuron 1 of its own class, and then in neuron 2 of the other.
X, y = [[0, 0], [3, 0], [1.4, 0]], ["a", "b", "a"]


@pytest.fixture
def diff(cli, tmp_path):
    def of(mine, right):
        mine.save(tmp_path / "mine.rce")
        right.save(tmp_path / "right.rce")
        return cli("diff", "mine.rce", "right.rce")[:2]

    return of


def test_runs_with_the_same_events_are_equal_whatever_wrote_them(diff):
    mine = rce_sim.train("spirals", algorithm=function_of(TEXTBOOK))
    right = rce_sim.train("spirals", radius=2)
    assert diff(mine, right) == (0, f"The runs have the same {len(right.events)} events.\n")


def test_it_names_the_first_missed_shrink(diff):
    status, words = diff(
        rce_sim.train(X, y, function_of(STOPS_AT_A_HIT)), rce_sim.train(X, y, radius=2)
    )
    assert (status, words.splitlines()) == (
        1,
        [
            "The runs first part in pass 1, at sample 3, a at (1.4, 0), after 4 equal events.",
            "mine.rce: neuron 2 stays as it is, with d = 1.6 and r = 2.",
            "right.rce: shrink neuron 2, with d = 1.6 and r = 2 → 0.8.",
        ],
    )


def test_it_names_other_settings_and_other_samples(diff):
    right = rce_sim.train(X, y, radius=2)
    words = diff(rce_sim.train(X, y, radius=2, alpha=0.9), right)[1]
    assert "r = 2 → 1.44" in words
    assert "alpha 0.9 against alpha 0.5" in words
    assert "Sample 1 is a at (1.4, 0)" in diff(rce_sim.train(X[::-1], y[::-1]), right)[1]
    assert "2 × 2" in diff(rce_sim.train(X[:2], y[:2]), right)[1]
    assert "different kinds" in diff(rce_sim.train(X, y, "pnn"), right)[1]


@pytest.mark.parametrize("algorithm", ["neuron-compare", "input-compare", "newrb", "kmeans", "pnn"])
def test_the_status_says_whether_the_events_differ(diff, algorithm):
    random = np.random.RandomState(1)
    name = "alpha" if "compare" in algorithm else "spread"
    for _ in range(5):
        points, labels = random.rand(14, 2).round(2), random.choice(["a", "b"], 14)
        one, other = (
            rce_sim.train(points, labels, algorithm, **{name: random.choice([0.3, 0.6])})
            for _ in range(2)
        )
        assert diff(one, other)[0] == diff(other, one)[0] == int(one.events != other.events)


def test_the_language_does_not_change_whether_runs_differ():
    ours = rce_sim.train(X, ["Blue", "Orange", "Blue"])
    # In another order the names count as the user's own, and are not translated.
    data = replace(ours.data, classes=("Orange", "Blue"), labels=1 - ours.data.labels)
    theirs = replace(ours, data=data)
    assert differences("ours", ours, "theirs", theirs) == []
    with speaking(find_language("cs")):
        assert differences("ours", ours, "theirs", theirs) == []


def test_a_comparison_calls_a_saved_run_by_its_file(cli, tmp_path):
    rce_sim.train("intro", alpha=0.9).save(tmp_path / "right.rce")
    assert cli("record", "intro", "--versus", tmp_path / "right.rce", "-o", "both.svg")[0] == 0
    assert ">right.rce · alpha 0.9<" in (tmp_path / "both.svg").read_text("utf-8")


def test_equal_events_in_another_distance_are_another_run(cli, tmp_path):
    (tmp_path / "far.csv").write_text("x,y,class\n0,0,a\n9,9,b\n")
    cli("train", "far.csv", "--radius", 1, "-o", "round.rce")
    cli("train", "far.csv", "--radius", 1, "--distance", "chebyshev", "-o", "square.rce")
    status, said, _ = cli("diff", "round.rce", "square.rce")
    assert status == 1
    assert "euclidean against chebyshev" in said
