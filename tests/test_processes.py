import re
import subprocess
import sys
from functools import partial

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from rce_sim.arrays import one_thread
from rce_sim.errors import InputError
from rce_sim.export.worker import Worker
from rce_sim.files import read_bytes

# Presses Ctrl+C in its own terminal while a helper waits, and then asks the helper to answer.
_INTERRUPTED = """
import os, signal, sys, time
from rce_sim.processes import start_python

if sys.platform == "win32":
    import ctypes
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # the tests may be ignoring Ctrl+C
signal.signal(signal.SIGINT, signal.default_int_handler)
helper = start_python(["-u", "-c", "print('ready'); print(input())"])
helper.stdout.readline()
try:
    os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
    for _ in range(200):
        time.sleep(0.1)
except KeyboardInterrupt:
    time.sleep(0.3)
    print(helper.communicate(b"alive")[0].decode())
"""


def test_ctrl_c_does_not_reach_a_helper():
    done = subprocess.run(
        [sys.executable, "-c", _INTERRUPTED],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        start_new_session=True,  # a terminal of its own, here and in the next line
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert (done.stdout.strip(), done.stderr) == (b"alive", b"")


def test_a_helper_reports_in_any_alphabet(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    task = partial(read_bytes, tmp_path / "дуб ř.csv")
    with pytest.raises(InputError, match="дуб ř"), Worker.running(task):
        pass


def test_redirected_output_is_utf_8(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "rce_sim", "train", tmp_path / "дуб ř.csv"]
    assert "дуб ř" in subprocess.run(command, capture_output=True).stderr.decode("utf-8")


@pytest.mark.parametrize("arguments", ["train intro", "train spirals --steps"])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    command = [sys.executable, "-m", "rce_sim", *arguments.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        complaint = process.stderr.read()
    assert process.returncode == 141
    assert not re.search(b"Error|Cannot", complaint)  # a slow computer shows its progress there


def test_trainings_that_overlap_give_numpy_its_threads_back():
    first, second = one_thread(), one_thread()
    with threadpool_limits(3):
        before = threadpool_info()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert min(pool["num_threads"] for pool in threadpool_info()) == 1
        second.__exit__(None, None, None)
        assert threadpool_info() == before
