import os
import time

import pytest

from rce_sim.app import recorder
from rce_sim.app.document import dialogs
from rce_sim.cli import main
from rce_sim.language import ENGLISH, speaking
from rce_sim.memory import collect_garbage_seldom
from tests.support import literal
from tests.support.driver import Driver
from tests.support.samples import train_quietly


def pytest_xdist_auto_num_workers():
    # One more than there are cores, since the tests of the real window mostly wait.
    return os.cpu_count() + 1


def pytest_configure():
    collect_garbage_seldom()  # as the command does


@pytest.fixture(autouse=True)
def _back_to_english():
    with speaking(ENGLISH):
        yield


@pytest.fixture(params=["manhattan", "chebyshev"])
def distance(request):
    """Each distance but the usual one."""
    return request.param


@pytest.fixture
def measure(distance):
    return literal.DISTANCES[distance]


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
    monkeypatch.setattr(recorder, "user_folder", lambda kind: tmp_path / kind)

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
        while app.bench.document.dialogs.open:
            time.sleep(0.005)
            app.frame(0)
        if settle:
            app.settle()

    return with_path
