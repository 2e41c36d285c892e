"""Reads a tour from its TOML file. docs/tours.md is the reference."""

import tomllib
from importlib.resources import as_file, files
from pathlib import Path

from rce_sim.data.builtin import BUILT_IN
from rce_sim.errors import InputError
from rce_sim.files import read_bytes, stamp_of
from rce_sim.lesson.chapters import chapter_of
from rce_sim.lesson.fields import CHAPTER_KEYS, NUMBER, Fields, checked, within
from rce_sim.lesson.tour import Tour
from rce_sim.log.algorithm import Progress
from rce_sim.study.registry import parameters
from rce_sim.study.sources import Notify
from rce_sim.study.testing import file_in

_MOST_CHAPTERS = 100


def read_tour(
    path: Path | None, notify: Notify, progress: Progress | None = None, earlier: Tour | None = None
) -> Tour:
    """Read a tour and train its runs. With no path, it is the built-in tour.

    Chapters that have not changed since an `earlier` version are taken from it.
    """
    if path is None:
        with as_file(files("rce_sim.assets") / "data" / "tour.toml") as built_in:
            return _read(built_in, notify, progress, earlier=None, is_ours=True)
    return _read(path, notify, progress, earlier, is_ours=False)


def _read(
    path: Path, notify: Notify, progress: Progress | None, earlier: Tour | None, is_ours: bool
) -> Tour:
    tables = _chapter_tables(path)
    keys = CHAPTER_KEYS | dict.fromkeys(parameters(), (str, *NUMBER))
    unchanged = {chapter.origin: chapter for chapter in earlier.chapters} if earlier else {}
    chapters = []
    for number, table in enumerate(tables, 1):
        with within(f"{path}, chapter {number}"):
            fields = checked(table, keys)
            origin = repr([fields, [stamp_of(file) for file in _files_of(fields, path.parent)]])
            if origin in unchanged:
                chapter = unchanged.pop(origin)
            else:
                chapter = chapter_of(fields, path.parent, notify, progress, is_ours)
            chapters.append(chapter._replace(origin=origin))
    return Tour(chapters)


def files_named_in(path: Path) -> list[Path]:
    """The tables and runs that a tour reads, as far as its file can be understood."""
    try:
        tables = [table for table in _chapter_tables(path) if isinstance(table, dict)]
    except InputError:
        return []
    return [file for table in tables for file in _files_of(table, path.parent)]


def _files_of(chapter: Fields, folder: Path) -> list[Path]:
    source, test = chapter.get("source"), chapter.get("test")
    names = [source] if isinstance(source, str) and source not in BUILT_IN else []
    if file_in(test):
        names.append(str(test))
    return [folder / name for name in names if "\0" not in name]


def _chapter_tables(path: Path) -> list[object]:
    content = read_bytes(path, most_megabytes=1)
    with within(str(path)):
        try:
            document = tomllib.loads(content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise InputError("it is not UTF-8 text. Save it as UTF-8.") from error
        except (ValueError, RecursionError) as error:
            raise InputError(f"it is not valid TOML. {error}.") from error
        tables: list[object] = checked(document, {"chapter": (list,)}).get("chapter", [])
        if not 1 <= len(tables) <= _MOST_CHAPTERS:
            raise InputError(f"a tour needs from 1 to {_MOST_CHAPTERS} [[chapter]] tables.")
    return tables
