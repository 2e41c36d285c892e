"""Reading files with clear errors, and writing them whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rce_sim.errors import InputError

PathLike = str | os.PathLike[str]


def read_bytes(path: Path, most_megabytes: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(-1 if most_megabytes is None else most_megabytes * 10**6 + 1)
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise InputError(f"Cannot read {path}: {reason}. Check the file's name.") from error
    if most_megabytes is not None and len(content) > most_megabytes * 10**6:
        raise InputError(f"{path} is over the limit of {most_megabytes} MB. Use part of it.")
    if not content or content.isspace():
        raise InputError(f"{path} is empty.")
    return content


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a scratch file beside `path`, which takes its place only if the block succeeds."""
    with _reporting(path):
        target = Path(os.path.realpath(path))  # write through a link, not over it
        scratch = _create_scratch(target)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fail now, rather than after minutes of training."""
    with _reporting(path):
        _create_scratch(Path(os.path.realpath(path))).unlink()


def is_same_file(one: Path, other: Path) -> bool:
    """Under any name or link. A file that does not exist is the same as none."""
    return one.exists() and other.exists() and one.samefile(other)


def _create_scratch(target: Path) -> Path:
    if target.exists() and not target.is_file():
        raise OSError(0, "it is a folder or a device")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(0, "it is read-only")
    if not target.parent.exists():
        raise OSError(0, "its folder does not exist")
    scratch = target.with_name(f".rce-sim-{secrets.token_hex(6)}.part")
    scratch.touch(exist_ok=False)
    return scratch


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"Cannot write {path}: {reason}. Choose another place.") from error
