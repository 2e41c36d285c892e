"""Which files a command may write, and what it says about its work on stderr."""

import sys
from argparse import Namespace
from pathlib import Path

from rce_sim.data.dataset import Dataset
from rce_sim.data.notices import scale_notice
from rce_sim.errors import InputError
from rce_sim.files import check_writable, is_same_file
from rce_sim.language import gettext
from rce_sim.log.run import Run
from rce_sim.numerals import listed
from rce_sim.rce.own.algorithm import OwnAlgorithm
from rce_sim.study.sources import StandardizedNotice


def check_output(arguments: Namespace, output: Path) -> None:
    inputs = [
        vars(arguments).get(name) for name in ("source", "tour", "versus", "test", "run", "points")
    ]
    algorithm = vars(arguments).get("algorithm")
    if isinstance(algorithm, OwnAlgorithm) and algorithm.file:
        inputs.append(algorithm.file.path)
    check_writable(output)
    if any(is_same_file(output, Path(name)) for name in inputs if name):
        raise InputError(f"{output} is the input. Choose another name for the output.")
    if output.exists() and not arguments.force:
        raise InputError(f"{output} exists. Add --force to replace it, or choose another name.")


def notify(text: str) -> None:
    print(text, file=sys.stderr)


def report_notice(notice: str) -> None:
    if isinstance(notice, StandardizedNotice):
        notice = gettext("{notice} --no-standardize undoes it.").format(notice=notice)
    notify(notice)


def report_scales(arguments: Namespace, data: Dataset) -> None:
    if arguments.standardize is None and (notice := scale_notice(data)):
        notify(notice)


def report_faults(runs: list[Run]) -> int:
    """Returns the command's status."""
    faults = [run.fault for run in runs if run.fault]
    for fault in faults:
        notify(f"rce-sim: {fault.full_text}. The log up to there is kept.")
    return 2 if faults else 0


def report_saved(paths: list[Path]) -> None:
    if len(paths) > 2:
        notify(gettext("Saved {path} to {last}").format(path=paths[0], last=paths[-1]))
    else:
        notify(gettext("Saved {path}").format(path=listed(paths)))
    if paths[0].suffix.lower() == ".html":
        notify(gettext("The page holds the samples: whoever has it can download the run."))
