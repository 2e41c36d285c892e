"""What each command does. Results go to stdout; notices and progress go to stderr."""

import json
import sys
import time
from argparse import Namespace
from pathlib import Path

from rce_sim.cli import reports
from rce_sim.cli.progress import frame_progress, training_progress
from rce_sim.cli.steps import worked_solution
from rce_sim.data.table import read_table
from rce_sim.errors import InputError
from rce_sim.files import check_writable
from rce_sim.learn import PARAMETERS
from rce_sim.learn.source import Request, open_source
from rce_sim.log.run import Run


def play(arguments: Namespace) -> None:
    """Open the window."""
    started = time.perf_counter()
    from rce_sim.app.stats import FrameStats
    from rce_sim.app.window import open_window

    notices: list[str] = []
    run, stats = _run(arguments, notices), FrameStats(started)
    try:
        look = (arguments.size, arguments.theme, arguments.fullscreen, arguments.paused)
        open_window(run, *look, stats, Path(arguments.source), notices)
    finally:  # Ctrl+C is an exit too
        if arguments.stats and stats.frames:
            print(json.dumps(stats.summary()))


def train(arguments: Namespace) -> None:
    """Train, and print what was learned."""
    if arguments.output:
        _check_output(arguments)
    run = _run(arguments, [])
    if arguments.output:
        _check_output(arguments)  # again: training can take long
        run.save(arguments.output)
        _notify(f"Saved {arguments.output}")
    if arguments.steps:
        sys.stdout.writelines(f"{line}\n" for line in worked_solution(run))
    else:
        print(json.dumps(reports.as_json(run)) if arguments.json else reports.summary(run))


def predict(arguments: Namespace) -> None:
    """Classify the points in a CSV file with a saved run."""
    run = Run.load(arguments.run)
    for notice in reports.write_predictions(sys.stdout, run, read_table(arguments.points)):
        _notify(notice)


def record(arguments: Namespace) -> None:
    """Write an .mp4 video or a .png still. Needs no display."""
    from rce_sim.export.recording import Recording

    options = (arguments.size, arguments.theme, arguments.fps, arguments.duration, arguments.at)
    recording = Recording(arguments.output, *options)
    _check_output(arguments)
    run = _run(arguments, [])
    with frame_progress() as progress:
        recording.write(run, progress)
    _notify(f"Saved {arguments.output}")


def _notify(text: str) -> None:
    print(text, file=sys.stderr)


def _run(arguments: Namespace, notices: list[str]) -> Run:
    """The notices are printed, and also left in `notices`."""
    options = vars(arguments)
    parameters = {name: options[name] for name in PARAMETERS if options[name] is not None}
    request = Request(
        arguments.algorithm, parameters, arguments.features, arguments.target, arguments.shuffle
    )
    with training_progress() as progress:
        run = open_source(arguments.source, request, notices.append, progress)
    for notice in notices:
        _notify(notice)
    return run


def _check_output(arguments: Namespace) -> None:
    output, source = arguments.output, Path(arguments.source)
    check_writable(output)
    if output.exists() and source.exists() and output.samefile(source):
        raise InputError(f"{output} is the input. Choose another name for the output.")
    if output.exists() and not arguments.force:
        raise InputError(f"{output} exists. Add --force to replace it, or choose another name.")
