"""One reader for each format, and the choice between them. They are imported on first use."""

import io
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from rce_sim.data.readers.limits import MOST_MEGABYTES
from rce_sim.data.table import Decimal, Table
from rce_sim.errors import InputError
from rce_sim.files import read_bytes
from rce_sim.language import gettext, gettext_noop

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel writes. East Asia's code pages are no candidates: in them, °C is a letter too.
_CODE_PAGES = tuple(f"cp{number}" for number in range(1250, 1259))
_PLAIN_ASCII = bytes(range(ord(" "), ord("~") + 1)) + b"\t\r\n"
_UNREAD_FORMATS = {
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": gettext_noop(
        "{source} is a compressed file. Unpack it first."
    ),
    rb"PAR1\x15": gettext_noop("{source} is a Parquet file. Save it as CSV."),
    rb"\x89HDF": gettext_noop("{source} is an HDF5 file. Save it as CSV."),
    rb"\x80[\x02-\x05]": gettext_noop(
        "{source} is a pickle, which can run code when it is read. Save it as CSV."
    ),
    rb"%PDF-": gettext_noop("{source} is a PDF document. Copy its table into a spreadsheet."),
    rb"(?i)\s*<(!doctype|html|\?xml)": gettext_noop(
        "{source} is a web page or XML. Download the raw file, or save as CSV."
    ),
    rb"SNNS pattern": gettext_noop(
        "{source} is an SNNS pattern file, whose inputs and outputs are on separate rows. "
        "Write one sample a line."
    ),
}


def table_from(value: object, source: str, decimal: Decimal | None = None) -> Table:
    """A data frame, an array, a dict of columns, or a list of records or rows."""
    from rce_sim.data.readers import objects

    return objects.table_from(value, source, decimal)


def read_table(path: Path, encoding: str | None = None, decimal: Decimal | None = None) -> Table:
    """The content tells the format, since a name such as .dat or .txt does not."""
    from rce_sim.data.readers import matrices, workbook

    source, content = str(path), read_bytes(path, MOST_MEGABYTES)
    for start, refusal in _UNREAD_FORMATS.items():
        if re.match(start, content):
            raise InputError(gettext(refusal).format(source=source))
    if matrices.is_matrix_file(content):
        return matrices.read(content, source)
    if workbook.is_workbook(content):
        return workbook.read(content, source, decimal)

    taken = encoding or _guess_encoding(content, source)
    table = _read_text(_decode(content, taken, source), path, decimal)
    if encoding or taken in _UNICODE:
        return table
    notice = gettext(
        "Read the text as {taken}. If names look wrong, give another with --encoding."
    ).format(taken=taken)
    return replace(table, notices=(notice, *table.notices))


def _read_text(text: str, path: Path, decimal: Decimal | None) -> Table:
    from rce_sim.data.readers import arff, delimited, json_text, libsvm

    if arff.is_arff(text):
        return arff.read(text, str(path))
    if json_text.is_json(text) or path.suffix.lower() in json_text.SUFFIXES:
        return json_text.read(text, str(path), decimal)
    if libsvm.is_libsvm(text):
        return libsvm.read(text, str(path))
    return delimited.read(text, str(path), decimal)


def _guess_encoding(content: bytes, source: str) -> str:
    if not content.translate(None, _PLAIN_ASCII):  # twenty times as quick as a guess
        return "ascii"
    import chardet

    guess = chardet.detect(
        content,
        max_bytes=len(content),
        include_encodings=_UNICODE + _CODE_PAGES,
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise InputError(
            gettext("{source} is not text, a workbook or a matrix file. Save it as CSV.").format(
                source=source
            )
        )
    return guess["encoding"]


def _decode(content: bytes, encoding: str, source: str) -> str:
    try:
        text = content.decode(encoding)
    except LookupError as error:
        raise InputError(f"There is no encoding {encoding}. Try utf-8 or cp1252.") from error
    except ValueError as error:
        raise InputError(
            gettext("{source} is not {encoding} text. Name it with --encoding.").format(
                source=source, encoding=encoding
            )
        ) from error
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    text = text.replace("\0", " ")  # the padding of fixed-width exports
    # macOS keeps accents as characters of their own, which would split a class in two.
    return unicodedata.normalize("NFC", text)
