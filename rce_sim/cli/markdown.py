"""Markdown tables, in which users' names stay text."""

import re


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def escaped(name: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(str(name).split()))
