"""The system's file dialogs. Each runs in a process of its own, so the loop never waits."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from rce_sim.errors import InputError
from rce_sim.language import gettext
from rce_sim.processes import start_python

# xdialog takes no suggested name, so that goes to the call that it makes on each system.
_SCRIPT = """
import json, sys, xdialog
from functools import partial
title, kinds, suggestion = json.loads(sys.argv[1])
backend = xdialog.dialogs
system = backend.__name__.rpartition(".")[2].removesuffix("_dialogs")
if system == "mac":
    # A script's dialog opens behind the window, unless the script makes itself active.
    run_script = backend.osascript
    backend.osascript = lambda script: run_script("activate\\n" + script)
    # It has no "All files" to switch to, and it suggests the name of the first kind.
    kinds = [(suggestion.rpartition(".")[0], kinds[0][1])] if suggestion else []
elif suggestion and system == "tk":
    ask = backend.filedialog.asksaveasfilename
    backend.filedialog.asksaveasfilename = partial(ask, initialfile=suggestion)
elif suggestion and system in ("zenity", "yad"):
    setattr(backend, system, partial(getattr(backend, system), filename=suggestion))
show = xdialog.save_file if suggestion else xdialog.open_file
chosen = show(title, [tuple(kind) for kind in kinds]) or ""
asks_before_replacing = system in ("tk", "mac", "windows")
print(json.dumps([chosen, asks_before_replacing]))
"""


class FileDialog:
    """Asks where to save if it has a name to suggest, and otherwise what to open."""

    def __init__(self, title: str, kinds: list[tuple[str, str]], suggestion: str) -> None:
        request = json.dumps([title, kinds, suggestion])
        self._process = start_python(["-c", _SCRIPT, request], stderr=subprocess.DEVNULL)

    @property
    def answered(self) -> bool:
        return self._process.poll() is not None

    def choice(self) -> tuple[Path | None, bool]:
        """Returns the file, unless cancelled, and whether the dialog asks before replacing one."""
        output = self._process.communicate()[0]
        if self._process.returncode:
            raise InputError(
                gettext(
                    "The system has no file dialog. Install zenity or Python's "
                    "tkinter. A file can also be dropped on this window."
                )
            )
        chosen, confirmed = json.loads(output.splitlines()[-1])
        return Path(chosen) if chosen else None, confirmed

    def close(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif not self.answered:
            os.killpg(self._process.pid, signal.SIGKILL)  # with the helper that shows it
        self._process.communicate()


class Dialogs:
    """Shows one file dialog at a time, and remembers what its answer is for."""

    def __init__(self) -> None:
        self.open: FileDialog | None = None

    def show(
        self,
        title: str,
        kinds: list[tuple[str, str]],
        on_choice: Callable[[Path, bool], None],
        save_as: str = "",
    ) -> None:
        """`on_choice` is given the file, and whether the user has agreed to replace it."""
        self.close()  # the last one may be lost behind the window; a new one comes to the front
        self.open = FileDialog(title, kinds, save_as)
        self._on_choice = on_choice

    @property
    def answered(self) -> bool:
        return self.open is not None and self.open.answered

    def use_answer(self) -> None:
        if dialog := self.open:
            self.open = None
            path, confirmed = dialog.choice()
            if path:
                self._on_choice(path, confirmed)

    def close(self) -> None:
        if self.open:
            self.open.close()
            self.open = None
