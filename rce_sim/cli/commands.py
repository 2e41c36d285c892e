"""What each command does. Results go to stdout; notices and progress go to stderr."""

import json
import math
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from rce_sim.catalogs import find_language
from rce_sim.cli.output import (
    check_output,
    notify,
    report_faults,
    report_notice,
    report_saved,
    report_scales,
)
from rce_sim.cli.progress import frame_progress, sweep_progress, training_progress
from rce_sim.cli.training import SlowRule, as_asked, parameters_of, request_of, run_of, scene_of
from rce_sim.data.builtin import BUILT_IN
from rce_sim.data.readers import read_table
from rce_sim.data.table import UnclearTableError
from rce_sim.errors import InputError
from rce_sim.files import csv_file, text_file
from rce_sim.language import ENGLISH, Language, gettext, ngettext, speaking
from rce_sim.lesson.tour import Tour
from rce_sim.log.run import Run
from rce_sim.numerals import listed
from rce_sim.preferences import language_for_files, language_for_window
from rce_sim.rce.own.algorithm import OwnAlgorithm
from rce_sim.study.diff import differences
from rce_sim.study.run_files import read_run
from rce_sim.study.scoring import scored, scores_of
from rce_sim.study.sources import open_source
from rce_sim.study.training import untrained
from rce_sim.view.scene import Scene

if TYPE_CHECKING:
    from rce_sim.app.window import Showing
    from rce_sim.export.recording import Recording

_TEXT_SUFFIXES = (".md", ".txt")
_PICTURE_SUFFIXES = (".mp4", ".webm", ".gif", ".html", ".png", ".pdf", ".svg")
_NOT_RUN_SUFFIXES = (".csv", *_TEXT_SUFFIXES, *_PICTURE_SUFFIXES)
_PATIENCE = 1.5  # seconds that the window waits for the user's own rule before it opens


def language_of(arguments: Namespace) -> Language:
    """Summaries, JSON and CSV are the same in every language."""
    command = arguments.command
    if command in (sweep, predict) or (command is train and not arguments.steps):
        if arguments.language:
            find_language(arguments.language)  # a wrong one is refused all the same
        return ENGLISH
    has_window = command is play or (command is demo and not arguments.output)
    choose = language_for_window if has_window else language_for_files
    language = choose(arguments.language)
    if language.notice:
        notify(language.notice)
    return language


def play(arguments: Namespace) -> None:
    """Open the window."""
    with _showing(arguments, arguments.fullscreen) as showing:
        from rce_sim.app.window import show_question, show_run

        notices: list[str] = []
        path = None if arguments.source in BUILT_IN else Path(arguments.source)
        try:
            scene = scene_of(arguments, notices, _patience(arguments))
        except SlowRule:
            notices.clear()
            run = open_source(
                arguments.source, request_of(arguments), notices.append, train=untrained
            )
            show_run(as_asked(Scene.of(run), arguments), showing, path, notices)
        except UnclearTableError as doubt:
            if arguments.versus:
                raise
            notify(str(doubt))
            show_question(Path(arguments.source), request_of(arguments), showing)
        else:
            show_run(scene, showing, path, notices)


def demo(arguments: Namespace) -> None:
    """Play a self-running tour in full screen, or record it with -o."""
    from rce_sim.lesson.tour_file import read_tour

    def tour() -> Tour:
        with training_progress() as progress:
            return read_tour(arguments.tour, notify, progress)

    for_videos = (arguments.fps, arguments.duration, arguments.panes, arguments.subtitles)
    if arguments.output:
        recording = _recording(arguments)
        if arguments.output.suffix.lower() in (".pdf", ".svg"):
            raise InputError(
                "A tour is no still figure. Record it as .mp4, .webm, .gif, .html or .png."
            )
        whole = tour()
        with frame_progress() as progress:
            paths = recording.write_tour(whole, progress, partial(check_output, arguments))
        _report_recorded(recording, paths)
    elif any(for_videos) or not arguments.captions:
        raise InputError("--fps, --duration, --panes, --no-captions and --subtitles need -o FILE.")
    else:
        with _showing(arguments, arguments.fullscreen or arguments.size is None) as showing:
            from rce_sim.app.window import show_tour

            show_tour(tour(), showing, arguments.tour)


def train(arguments: Namespace) -> int:
    """Train, and print what was learned."""
    from rce_sim.cli import reports

    suffix = arguments.output.suffix.lower() if arguments.output else ""
    writes_steps = arguments.steps and suffix in _TEXT_SUFFIXES
    if arguments.output:
        check_output(arguments, arguments.output)
    if suffix in _NOT_RUN_SUFFIXES and not writes_steps:
        raise InputError("`train -o` saves a run. End its name with .rce, or with .md for --steps.")
    run = run_of(arguments, [])
    if arguments.output:
        check_output(arguments, arguments.output)  # again: training can take long
        if writes_steps:
            with text_file(arguments.output) as file:
                _write_steps(run, file)
        else:
            run.save(arguments.output)
        report_saved([arguments.output])
    if arguments.steps:
        if not writes_steps:
            _write_steps(run, sys.stdout)
    else:
        with training_progress() as progress:
            scores = scores_of(run, progress)
        if arguments.json:
            print(json.dumps(reports.as_json(run, scores)))
        else:
            print(reports.summary(run, scores))
    return report_faults([run])


def sweep(arguments: Namespace) -> None:
    """Score several values of one or two parameters on new samples."""
    from rce_sim.cli.sweep_report import sweep_json, sweep_lines
    from rce_sim.study import sweeps

    if arguments.output:
        from rce_sim.export import sweep_figure

        sweep_figure.check(arguments.output, arguments.size)
        check_output(arguments, arguments.output)
    elif arguments.size:
        raise InputError("--size needs -o FIGURE.png.")
    request, lists = request_of(arguments, with_parameters=False), parameters_of(arguments)
    with sweep_progress() as progress:
        found = sweeps.sweep(arguments.source, request, lists, report_notice, progress)
    report_scales(arguments, found.data)
    print(json.dumps(sweep_json(found)) if arguments.json else "\n".join(sweep_lines(found)))
    if arguments.output:
        check_output(arguments, arguments.output)  # again: a sweep can take long
        with speaking(language_for_files(arguments.language)):
            sweep_figure.save(found, arguments.output, arguments.size, arguments.theme)
        report_saved([arguments.output])


def diff(arguments: Namespace) -> int:
    """Say where two saved runs first part."""
    one, other = arguments.runs
    run = read_run(one)
    lines = differences(str(one), run, str(other), read_run(other))
    count = len(run.events)
    same = ngettext(
        "The runs have the same {count:,} event.", "The runs have the same {count:,} events.", count
    )
    print("\n".join(lines) or same.format(count=count))
    return 1 if lines else 0


def predict(arguments: Namespace) -> None:
    """Answer for the points in a table with a saved run."""
    from rce_sim.cli import reports

    if arguments.output:
        check_output(arguments, arguments.output)
    run = read_run(arguments.run)
    table = read_table(arguments.points, arguments.encoding, arguments.decimal)
    with csv_file(arguments.output) if arguments.output else nullcontext(sys.stdout) as file:
        notices = reports.write_predictions(file, run, table, arguments.guess)
    for notice in notices:
        notify(notice)
    if arguments.output:
        report_saved([arguments.output])


def record(arguments: Namespace) -> int:
    """Write an .mp4, .webm or .gif video, an .html page, .png stills, or .pdf or .svg figures."""
    recording = _recording(arguments)
    scene = scene_of(arguments, [])
    with training_progress() as training:
        scene = scored(scene, training)
    with frame_progress() as progress:
        paths = recording.write(scene, progress, partial(check_output, arguments))
    _report_recorded(recording, paths)
    return report_faults(scene.runs)


def exercise(arguments: Namespace) -> None:
    """Write an exercise for pencil and paper, and its worked solution."""
    from rce_sim.lesson.exercise import exercise_of
    from rce_sim.lesson.handout import write_handout

    guard = partial(check_output, arguments)
    paths = write_handout(exercise_of(arguments.seed), arguments.output, guard)
    names = listed([path.name for path in paths])
    notify(gettext("Saved {files} in {folder}").format(files=names, folder=arguments.output))


@contextmanager
def _showing(arguments: Namespace, fullscreen: bool) -> Iterator["Showing"]:
    started = time.perf_counter()
    from rce_sim.app.stats import FrameStats
    from rce_sim.app.window import Showing

    stats = FrameStats(started)
    try:
        yield Showing(
            arguments.size, arguments.theme, fullscreen, arguments.paused, arguments.display, stats
        )
    finally:  # Ctrl+C is an exit too
        if arguments.stats and stats.frames:
            print(json.dumps(stats.summary()))


def _recording(arguments: Namespace) -> "Recording":
    from rce_sim.export.recording import Recording

    options = {
        name: value
        for name, value in vars(arguments).items()
        if name in Recording.__dataclass_fields__
    }
    recording = Recording(arguments.output, **options)
    is_slides = arguments.command is demo and arguments.output.suffix.lower() == ".png"
    if not recording.each and not is_slides:  # before training; numbered names are not known yet
        check_output(arguments, arguments.output)
    return recording


def _patience(arguments: Namespace) -> float:
    """A rule that may hang trains in the window, where it can be cancelled and mended."""
    is_own = isinstance(arguments.algorithm, OwnAlgorithm)
    return _PATIENCE if is_own and arguments.versus is None else math.inf


def _write_steps(run: Run, file: TextIO) -> None:
    file.writelines(f"{line}\n" for line in run.family.report(run).steps())


def _report_recorded(recording: "Recording", paths: list[Path]) -> None:
    if notice := recording.lacking_notice():
        notify(notice)
    report_saved(paths)
