"""Runs, pictures and pages are shared, so the user's folders are left out of their words."""

import re
from contextlib import suppress
from pathlib import Path

# A path up to the name of its file. Python's messages double each backslash.
_FOLDERS = r"""
    (?<![\w)\]}./\\])                                   # no division, URL or relative path
    (?: [A-Za-z]:[\\/]+ FOLDER                          # C:\Users\a.csv
      | (?:file://)?/ [\w.-]+/                          # /home/a.csv
      | (?:\\{2,4}|(?<!:)//) [\w.-]+[\\/]+ FOLDER       # \\server\share\a.csv
      | ~\w*/ FOLDER                                    # ~/thesis/a.csv
    )
    (?:FOLDER)*
"""
# A name may have spaces, apostrophes and colons, but does not end in one.
_FOLDER = r"""(?![\s'])[^\\/"{\n]+(?<![\s':])[\\/]+"""


def without_folders(text: str) -> str:
    """With each absolute path cut down to its last name, as in "…/points.csv"."""
    return _pattern().sub("…/", text) if "/" in text or "\\" in text else text


def _pattern() -> re.Pattern[str]:
    pattern = _FOLDERS.replace("FOLDER", _FOLDER)
    # Where a path ends at the home folder, its last name is the user's own.
    with suppress(RuntimeError):  # there is no home
        pattern += rf"(?:{re.escape(Path.home().name)}(?![\w.-]*\w))?"
    return re.compile(pattern, re.VERBOSE)
