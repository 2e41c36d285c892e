"""Exercises are checked as a student would: from the task sheet alone, in exact arithmetic."""

import math
import re
import sys
from fractions import Fraction

import pytest

import rce_sim
from rce_sim.lesson.exercise import exercise_of
from rce_sim.lesson.handout import solution_sheet, task_sheet
from tests.support.words import svg_texts


def tables_in(sheet):
    """Each table as a list of rows, and each row as its cells by their columns' names."""
    tables = []
    for block in sheet.split("\n\n"):
        if block.startswith("|"):
            names, _, *rows = ([c.strip() for c in r[1:-1].split("|")] for r in block.splitlines())
            tables.append([dict(zip(names, row, strict=True)) for row in rows])
    return tables


def point_in(row, column="Point"):
    x, y = row[column].strip("()").split(",")
    return int(x), int(y)


def square_between(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


class Student:
    """Holds every length as its square, so that nothing is rounded."""

    def __init__(self, task):
        samples, self.probes = tables_in(task)
        self.samples = [(point_in(row), row["Class"]) for row in samples]
        self.radius = int(re.search(r"with r = (\d+)", task)[1])
        self.alpha = Fraction(re.search(r"r = ([\d.]+) × d", task)[1])
        self.neurons = []  # (center, class)
        self.squares = []  # of their radii
        self.steps = []  # (pass, sample, action, neuron, squared radius)
        self.hits = []  # (pass, sample)
        self.closest_call = math.inf
        self.passes = 1
        while self.present_all():
            self.passes += 1

    def firing(self, point):
        fired = []
        for neuron, (center, _) in enumerate(self.neurons):
            square, limit = square_between(center, point), self.squares[neuron]
            self.closest_call = min(self.closest_call, abs(math.sqrt(square) - math.sqrt(limit)))
            if square <= limit:
                fired.append(neuron)
        return fired

    def present_all(self):
        before = len(self.steps)
        for number, (point, name) in enumerate(self.samples, 1):
            is_hit = False
            for neuron in self.firing(point):
                center, its_name = self.neurons[neuron]
                if its_name == name:
                    is_hit = True
                else:
                    self.squares[neuron] = self.alpha**2 * square_between(center, point)
                    self.note(number, "shrink", neuron)
            if is_hit:
                self.hits.append((self.passes, number))
            else:
                self.neurons.append((point, name))
                self.squares.append(Fraction(self.radius**2))
                self.note(number, "create", len(self.neurons) - 1)
        return len(self.steps) > before

    def note(self, sample, action, neuron):
        self.steps.append((self.passes, sample, action, neuron + 1, self.squares[neuron]))

    def answer(self, point):
        names = sorted({self.neurons[neuron][1] for neuron in self.firing(point)})
        if not names:
            return "unknown"
        if len(names) == 1:
            return f"identified as {names[0]}"
        return f"ambiguous between {', '.join(names[:-1])} and {names[-1]}"


@pytest.fixture(scope="module")
def solved():
    exercises = [exercise_of(seed) for seed in range(80)]
    return [(Student(task_sheet(each)), solution_sheet(each)) for each in exercises]


def test_many_seeds_meet_their_conditions(solved):
    for student, _ in solved:
        points = [point for point, _ in student.samples]
        probes = [point_in(row) for row in student.probes]
        assert 6 <= len(points) <= 10
        assert len({*points, *probes}) == len(points) + 4
        assert any(pass_number == 1 for pass_number, _ in student.hits)
        assert any(step[0] == 1 and step[2] == "shrink" for step in student.steps)
        assert student.passes == 3
        outcomes = {student.answer(probe).split()[0] for probe in probes}
        assert outcomes == {"identified", "ambiguous", "unknown"}
        assert student.closest_call >= 0.1
    assert len({tuple(student.samples) for student, _ in solved}) == len(solved)
    assert len({student.answer(point_in(student.probes[0]))[0] for student, _ in solved}) == 3


def test_the_solutions_equal_exact_arithmetic(solved):
    for student, solution in solved:
        distances, steps, neurons, probes = tables_in(solution)
        for row, (point, _) in zip(distances, student.samples, strict=True):
            for number, (other, _) in enumerate(student.samples, 1):
                assert row[str(number)] == f"{math.sqrt(square_between(point, other)):.2f}"

        changes = [row for row in steps if row["Action"].startswith(("create", "shrink"))]
        for row, (*when, action, neuron, square) in zip(changes, student.steps, strict=True):
            assert [int(row["Pass"]), int(row["Sample"])] == when
            assert row["Action"].split()[:3] == [action, "neuron", str(neuron)]
            assert row["Radius after"] == f"{math.sqrt(square):.6g}"
        assert int(steps[-1]["Pass"]) == student.passes

        assert [(point_in(row, "Center"), row["Class"]) for row in neurons] == student.neurons
        assert [row["Radius"] for row in neurons] == [
            f"{math.sqrt(s):.2f}" for s in student.squares
        ]
        for row, asked in zip(probes, student.probes, strict=True):
            assert row["Answer"] == student.answer(point_in(asked))
            bold = [n for n in range(len(neurons)) if row[f"n{n + 1}"].startswith("**")]
            assert bold == student.firing(point_in(asked))


def test_a_seed_gives_the_same_exercise_everywhere():
    exercise = exercise_of(11)
    assert exercise.run.data.measured.tolist() == [
        [4, 6], [7, 9], [3, 4], [6, 9], [9, 1], [9, 4], [3, 5], [6, 2],
    ]  # fmt: skip
    assert exercise.probes == {"P1": (3, 8), "P2": (5, 6), "P3": (10, 8), "P4": (2, 4)}


def test_the_folder_is_whole_and_replays(cli, tmp_path):
    assert cli("exercise", "--seed", 11, "-o", "class/anna")[0] == 0
    folder = tmp_path / "class" / "anna"
    task, solution = ((folder / name).read_text("utf-8") for name in ("task.md", "solution.md"))
    figures = re.findall(r"\]\((.+)\)", task + solution)
    names = {path.name for path in folder.iterdir()}
    assert names == {"task.md", "solution.md", "samples.csv", *figures}

    def neurons_in(figure):
        return sum("(n" in text for text in svg_texts(folder / figure))

    assert [neurons_in(figure) for figure in figures] == [0, 3, 4]
    assert {"P1", "P4"} <= set(svg_texts(folder / "task.svg"))
    assert "stroke-dasharray" not in (folder / "task.svg").read_text("utf-8")  # no outline

    _, samples, *options = solution.splitlines()[-1].split()
    assert cli("train", folder / samples, *options, "-o", "replay.rce")[0] == 0
    assert rce_sim.load("replay.rce").events == exercise_of(11).run.events


def test_nothing_is_replaced_without_force(cli, tmp_path):
    (tmp_path / "solution.md").write_text("mine", "utf-8")
    status, _, error = cli("exercise", "--seed", 1, "-o", ".")
    assert (status, "--force" in error) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["solution.md"]
    assert "it is a file" in cli("exercise", "--seed", 1, "-o", "solution.md")[2]
    assert "from 0 up" in cli("exercise", "--seed", -1, "-o", "other")[2]


def test_without_matplotlib_nothing_is_written(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, error = cli("exercise", "--seed", 1, "-o", "anna")
    assert (status, 'pip install ".[plot]"' in error) == (2, True)
    assert list(tmp_path.iterdir()) == []
