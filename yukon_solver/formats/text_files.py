"""Text files as editors, spreadsheets and Windows save them, read within fixed limits."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO, TextIO

from yukon_solver.errors import InputError, printable
from yukon_solver.support.storage import read_errors, to_path

MAX_LINE = 100_000
"""Characters in one line."""
STANDARD_INPUT = "-"

FilePath = str | os.PathLike[str]

_HEAD_SIZE = 4
_START_SIZE = 256
_BYTE_ORDER_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PICKLE_STARTS = tuple(bytes([0x80, protocol]) for protocol in range(2, 6))
_OTHER_FILE_TYPES = {
    **dict.fromkeys(_PICKLE_STARTS, "a saved game or another pickle"),
    b"PK\x03\x04": "a zip archive, spreadsheet or word processor's file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or word processor's file",
    b"{\\rt": "rich text",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
}
# Bytes that are not UTF-8 are most often Windows-1252, in a title or as a no-break space.
_AS_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


class TextFileError(InputError):
    """A file that cannot be read as text, or not within the limits."""


class _Rewound(io.RawIOBase):
    """A stream with the bytes already taken from it put back: a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = head
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head[: len(buffer)] or self._read(len(buffer))
        self._head = self._head[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def display_name(path: FilePath) -> str:
    """What to call the file in a message. Raises if `path` is no file name."""
    to_path(path, TextFileError)
    return "standard input" if os.fspath(path) == STANDARD_INPUT else printable(os.fspath(path))


def read_lines(
    path: FilePath, *, max_line: int = MAX_LINE, keep_ends: bool = False
) -> Iterator[tuple[int, str]]:
    """Stream a file's lines, numbered from 1. ``-`` is standard input."""
    name = display_name(path)
    with _open(path) as (head, raw):
        stream = _text(head, raw, name, newline="")
        for number, line in enumerate(iter(lambda: stream.readline(max_line + 2), ""), 1):
            text = line.rstrip("\r\n")
            if len(text) > max_line:
                raise TextFileError(
                    f"{name}: line {number} is longer than the limit of {max_line:,} characters"
                )
            yield number, _repaired(line if keep_ends else text)


def read_whole(path: FilePath, *, size_limit: Callable[[str], int]) -> str | bytes:
    """A small file's text, with ``\\n`` for every line ending; or its bytes if it is a pickle.

    The start of the text sets its limit.
    """
    name = display_name(path)
    with _open(path) as (head, raw):
        is_pickle = head.startswith(_PICKLE_STARTS)
        stream = (
            io.TextIOWrapper(raw, "latin-1", newline="") if is_pickle else _text(head, raw, name)
        )
        text = stream.read(_START_SIZE)
        max_size = size_limit(text)
        text += stream.read(max_size + 1 - len(text))
    if len(text) > max_size:
        raise TextFileError(f"{name} is larger than the limit of {max_size:,} characters")
    return text.encode("latin-1") if is_pickle else _repaired(text)


@contextmanager
def _open(path: FilePath) -> Iterator[tuple[bytes, BinaryIO]]:
    """The file's first bytes, and a stream of all of them."""
    is_stdin = os.fspath(path) == STANDARD_INPUT
    if is_stdin and sys.stdin is None:
        raise TextFileError("cannot read standard input: it is closed")
    with (
        read_errors(display_name(path), TextFileError),
        nullcontext(sys.stdin.buffer) if is_stdin else open(path, "rb") as raw,
    ):
        head = raw.read(_HEAD_SIZE)
        yield head, io.BufferedReader(_Rewound(head, raw))


def _text(head: bytes, raw: BinaryIO, name: str, newline: str | None = None) -> TextIO:
    encoding = _encoding_of(head, name)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return io.TextIOWrapper(raw, encoding, errors, newline)


def _encoding_of(head: bytes, name: str) -> str:
    for signature, kind in _OTHER_FILE_TYPES.items():
        if head.startswith(signature):
            raise TextFileError(f"{name} is {kind}, and only plain text can be read")
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    zeros = [index for index, byte in enumerate(head) if byte == 0]
    if zeros in ([1], [3], [1, 3]):
        return "utf-16-le"
    if zeros in ([0], [2], [0, 2]):
        return "utf-16-be"
    return "utf-8"


def _repaired(text: str) -> str:
    """Files that were joined have a byte-order mark at each seam, not only at the start."""
    return text if text.isascii() else text.translate(_AS_WINDOWS_1252).replace("\ufeff", "")
