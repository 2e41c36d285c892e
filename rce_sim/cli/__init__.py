"""The `rce-sim` command."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

from rce_sim.cli.arguments import parse
from rce_sim.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Unwind on a kill as on Ctrl+C, so that no scratch file is left behind.
    for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
        if signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))
    # Imports and large tables make many objects and no garbage, and each sweep visits them all.
    gc.set_threshold(50_000)
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        arguments.command(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"rce-sim: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `rce-sim predict … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
