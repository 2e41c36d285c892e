"""One reader for each format, and the choice between them. They are imported on first use."""

import unicodedata
from pathlib import Path

from rce_sim.data.readers.limits import MOST_MEGABYTES
from rce_sim.data.table import Table
from rce_sim.errors import InputError
from rce_sim.files import read_bytes


def table_from(value: object, source: str) -> Table:
    """A data frame, an array, a dict of columns, or a list of records or rows."""
    from rce_sim.data.readers import objects

    return objects.table_from(value, source)


def read_table(path: Path) -> Table:
    """The content tells the format, since a name such as .dat or .txt does not."""
    from rce_sim.data.readers import arff, delimited, json_text, workbook

    source, content = str(path), read_bytes(path, MOST_MEGABYTES)
    if workbook.is_workbook(content):
        return workbook.read(content, source)
    text = _decode(content, source)
    if arff.is_arff(text):
        return arff.read(text, source)
    if json_text.is_json(text) or path.suffix.lower() in json_text.SUFFIXES:
        return json_text.read(text, source)
    return delimited.read(text, source)


def _decode(content: bytes, source: str) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise InputError(f"{source} is not a text table or a workbook. Save it as CSV.")
    text = content.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", " ")  # the padding of fixed-width exports
    # macOS keeps accents as characters of their own, which would split a class in two.
    return unicodedata.normalize("NFC", text)
