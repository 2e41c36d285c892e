"""Runs the user's code, and turns whatever goes wrong in it into a file, a line and a message."""

import inspect
import sys
import textwrap
import traceback
from collections.abc import Callable, Mapping
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from rce_sim.data.dataset import Dataset
from rce_sim.data.metric import Metric
from rce_sim.errors import InputError
from rce_sim.files import Stamp, read_bytes, stamp_of
from rce_sim.language import gettext
from rce_sim.log.algorithm import Outcome, Progress
from rce_sim.log.rule import Fault
from rce_sim.rce.own.net import EndlessRule, Net, SourceLines

Function = Callable[..., object]
Default = bool | int | float | str


class Listing(NamedTuple):
    """What is known of a rule before it learns."""

    lines: list[str]  # empty if Python cannot find its source
    first_line: int
    defaults: dict[str, Default]
    helpers: tuple[Path, ...]  # the modules beside its file that it has imported


class RuleFile(NamedTuple):
    """A file as it was when it was read."""

    path: Path
    source: str
    stamp: Stamp


Program = Function | RuleFile


def read_rule_file(path: Path) -> RuleFile:
    stamp = stamp_of(path)
    try:
        source = decode_source(read_bytes(path, most_megabytes=1))
    except (SyntaxError, UnicodeError) as error:
        raise InputError(
            gettext("{file} is not UTF-8 text. Save it as UTF-8.").format(file=path.name)
        ) from error
    return RuleFile(path.absolute(), source, stamp)


def describe(program: Program) -> Listing:
    function = _function_of(program)
    try:
        signature = inspect.signature(function)
        signature.bind("net")
    except (TypeError, ValueError) as error:
        raise InputError(
            gettext(
                "A rule takes the net and then only keywords with defaults, as in def "
                "learn(net, radius=2.0): {error}."
            ).format(error=error)
        ) from error
    keywords = list(signature.parameters.values())[1:]
    defaults = {p.name: p.default for p in keywords if isinstance(p.default, Default)}
    lines, first_line = _source_of(program)
    return Listing(lines, first_line, defaults, _helpers_of(program))


def _helpers_of(program: Program) -> tuple[Path, ...]:
    if not isinstance(program, RuleFile):
        return ()
    files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    paths = [Path(file) for file in files if isinstance(file, str)]
    beside = [path for path in paths if path.parent == program.path.parent]
    return tuple(path for path in beside if path != program.path)


def run(
    program: Program,
    data: Dataset,
    metric: Metric,
    values: Mapping[str, object],
    progress: Progress,
) -> Outcome:
    """A rule that fails or does not end still leaves its log so far."""
    function = _function_of(program)
    lines, first_line = _source_of(program)
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "the rule")
    source = SourceLines(file, range(first_line, first_line + len(lines)))
    net = Net(data, metric, source, progress)
    stop, fault = "done", None
    try:
        if inspect.isgenerator(function(net, **values)):
            raise InputError("A rule is a plain function. Take the `yield` out of it.")
    except EndlessRule as error:
        stop, fault = "limit", _fault(error, file, str(error))
    except (Exception, SystemExit) as error:
        stop, fault = "error", _fault(error, file, _error_text(error))
    events, passes, converged = net.result()
    return Outcome(events, passes, "converged" if converged and not fault else stop, fault)


def _source_of(program: Program) -> tuple[list[str], int]:
    if isinstance(program, RuleFile):
        return program.source.rstrip().split("\n"), 1
    try:
        lines, first_line = inspect.getsourcelines(program)
    except (OSError, TypeError):  # it was typed at a prompt
        return [], 1
    return [line.rstrip("\n") for line in lines], first_line


def _function_of(program: Program) -> Function:
    """A file is run afresh, so that nothing is left over from its last training."""
    if not isinstance(program, RuleFile):
        return program
    file = str(program.path)
    module = ModuleType("own_rule")
    module.__file__ = file
    sys.modules[module.__name__] = module  # where dataclasses look for it
    try:
        exec(compile(program.source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(_fault(error, file, _error_text(error)).full_text) from error

    functions = {
        name: value
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    }
    takes_net = [name for name, f in functions.items() if f.__code__.co_varnames[:1] == ("net",)]
    names = ["learn"] if "learn" in functions else takes_net or list(functions)
    if len(names) != 1:
        raise InputError(
            gettext("{file} needs a function named learn: def learn(net): …").format(
                file=program.path.name
            )
        )
    return functions[names[0]]


def _error_text(error: BaseException) -> str:
    message = str(error.msg if isinstance(error, SyntaxError) else error)
    # It is cut between words, since the stump of a path would end in a folder's name.
    message = textwrap.shorten(message, 300, placeholder=" …", break_on_hyphens=False)
    return f"{type(error).__name__}: {message}".removesuffix(": ")


def _fault(error: BaseException, file: str, what: str) -> Fault:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        lines.append(error.lineno)
    if not lines:
        return Fault(f"{Path(file).name}: {what}")
    return Fault(f"{Path(file).name}, line {lines[-1]}: {what}", lines[-1])
