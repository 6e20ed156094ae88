"""Rows as CSV or JSON Lines, in which a user's text stays text."""

import codecs
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from typing import TextIO

from yukon_solver.errors import printable
from yukon_solver.support.json_lines import JsonText, record_to_json

Row = Sequence[object]

SPREADSHEET_DIGITS = 15

_LONGEST_FORMULA_TEXT = 255
_PLAIN = (string.ascii_letters + string.digits + " -.:_").encode()
# Apostrophes before a formula get one more too, so that a reader can undo the guard exactly.
# Some spreadsheets trim a cell first, and some take the full-width signs for the usual ones.
_FORMULA = re.compile(r"['\s]*[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]")
_ODD_START = re.compile(r",[- ]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_SMALL_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_NOT_LEFT_ALONE = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


class Formula(str):
    """A cell that is meant to be a formula."""

    __slots__ = ()


def for_spreadsheet(text: str) -> str:
    """`text`, or a formula for it if a spreadsheet would make it a number, a date or a formula."""
    fits_a_formula = len(text.encode("utf-16-le")) // 2 <= _LONGEST_FORMULA_TEXT
    return Formula(f"={_quoted(text)}") if fits_a_formula and _NOT_LEFT_ALONE.match(text) else text


def survives_a_spreadsheet(text: str) -> bool:
    """Whether `text` looks the same after a spreadsheet has read it from a plain cell."""
    return bool(_SMALL_NUMBER.fullmatch(text)) or not _NOT_LEFT_ALONE.match(text)


def without_guard(cell: str) -> str:
    """The text that `csv_cell` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


@contextmanager
def as_utf8(file: TextIO) -> Iterator[TextIO]:
    """For a while, have a stream that could not hold every id write UTF-8."""
    if not isinstance(file, TextIOWrapper) or file.isatty() or _codec_of(file).startswith("utf"):
        yield file
        return
    encoding, errors = file.encoding, file.errors
    file.reconfigure(encoding="utf-8")
    try:
        yield file
    finally:
        file.reconfigure(encoding=encoding, errors=errors)


def write_byte_order_mark(file: TextIO) -> None:
    """Without one, Excel reads UTF-8 as the machine's own code page. Text in memory has none."""
    if getattr(file, "encoding", None) and _codec_of(file) == "utf-8" and not _is_terminal(file):
        file.write("\ufeff")


def cell_writer(file: TextIO) -> Callable[[object], str]:
    """`csv_cell`; for a terminal, with control characters escaped."""
    if _is_terminal(file):
        return lambda value: printable(csv_cell(value))
    return csv_cell


def csv_cell(value: object) -> str:
    """A number, None, text or JSON as a cell. Text that starts like a formula is disarmed.

    The `csv` module is not used: before Python 3.13 it leaves a carriage return unquoted when rows
    end in line feeds, and it takes longer over a line of moves than replaying it does.
    """
    if value is None:
        return ""
    if not isinstance(value, str):
        return _quoted(value.text) if isinstance(value, JsonText) else str(value)
    text = value
    if _FORMULA.match(text) and not (isinstance(text, Formula) or _NEGATIVE_NUMBER.fullmatch(text)):
        text = f"'{text}"
    # Some spreadsheets split rows at semicolons or tabs.
    is_plain = text.isprintable() and "," not in text and '"' not in text and ";" not in text
    return text if is_plain else _quoted(text)


def write_csv(file: TextIO, names: Sequence[str], rows: Iterable[Row]) -> None:
    to_cell, commas = cell_writer(file), b"," * (len(names) - 1)
    file.write(",".join(names) + "\n")
    for row in rows:
        file.write(f"{_plain_row(row, commas) or ','.join(map(to_cell, row))}\n")


def _plain_row(row: Row, commas: bytes) -> str | None:
    """Most rows need no care, and one look at the whole row shows it."""
    if JsonText in map(type, row):
        return None
    text = ",".join(["" if cell is None else f"{cell}" for cell in row])
    is_plain = text.encode().translate(None, _PLAIN) == commas and not _starts_oddly(text)
    return text if is_plain else None


def _starts_oddly(row: str) -> bool:
    """Whether a cell of plain characters might still be taken for a formula."""
    return row.startswith(("-", " ")) or _ODD_START.search(row) is not None


def write_json_lines(file: TextIO, names: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        file.write(record_to_json(dict(zip(names, row, strict=True))) + "\n")


def _codec_of(file: TextIO) -> str:
    return codecs.lookup(file.encoding).name


def _is_terminal(file: TextIO) -> bool:
    return hasattr(file, "isatty") and file.isatty()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
