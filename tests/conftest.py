import time
import warnings

import numpy as np
import pytest

import rce_sim
from rce_sim.app import studio
from rce_sim.app.document import dialogs
from rce_sim.cli import main
from tests.driver import Driver

RBF_ALGORITHMS = ["newrb", "newrbe", "kmeans", "pnn", "grnn"]


def train_quietly(*arguments, **options):
    """For data that contradicts itself on purpose."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        return rce_sim.train(*arguments, **options)


def awkward_samples(seed, most=60):
    """Small grids make ties, duplicates and contradictions; some are sorted or oddly scaled."""
    random = np.random.RandomState(seed)
    count, features = random.randint(1, most), random.choice([1, 2, 2, 3, 9, 20])
    if random.rand() < 0.5:
        points = random.randint(0, random.choice([2, 5, 12]), (count, features)) * 0.1
    else:
        points = random.uniform(0, 1, (count, features))
    labels = random.randint(0, random.randint(1, 5), count)
    if random.rand() < 0.2:
        labels.sort()
    scale = random.choice([1, 1, 1, 1e-170, 1e-5, 1e99])
    settings = {
        "radius": scale * random.choice([0.1, 0.3, 0.5, 3.0]),
        "alpha": random.choice([0, 0.3, 0.5, 0.9, 1]),
    }
    return points * scale, labels, settings


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and returns its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts applications that share one folder of drafts, and closes them afterwards."""
    started = []
    monkeypatch.setattr(studio, "user_folder", lambda kind: tmp_path / kind)

    def start_one(source="intro", *arguments, **options):
        run = train_quietly(source) if isinstance(source, str) else source
        started.append(Driver(run, tmp_path / "drafts", *arguments, **options))
        return started[-1]

    yield start_one
    for app in started:
        app.bench.close()


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def choose(monkeypatch):
    """Answers the file dialog that the given clicks open."""

    def with_path(app, path, *clicks, settle=True):
        monkeypatch.setattr(
            dialogs, "_SCRIPT", f"import json; print(json.dumps([{str(path)!r}, False]))"
        )
        for name in clicks:
            app.press(name) if "+" in name else app.click(name)
        while app.bench.filing._dialog:
            time.sleep(0.005)
            app.frame(0)
        if settle:
            app.settle()

    return with_path
