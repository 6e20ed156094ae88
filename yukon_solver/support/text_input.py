"""The one place where bytes become text, and files are read within limits.

Text is UTF-8, or UTF-16 by its byte-order mark, or what the user names. Nothing is detected:
a guess garbles ids. A byte that does not decode is marked, and refused only where it matters.
"""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain
from typing import BinaryIO

import webencodings

from yukon_solver.errors import InputError, printable, quote
from yukon_solver.support.storage import read_errors, to_path

MAX_LINE = 100_000
"""Characters in one line."""
STANDARD_INPUT = "-"
UNDECODED = "\udfff"
"""Stands for bytes that do not decode. It is half a surrogate pair, which no true text has."""
UNDECODED_ADVICE = (
    "a byte does not decode: save the file as UTF-8, "
    "or name its encoding, like --encoding cp1252 (encoding= in Python)"
)

FilePath = str | os.PathLike[str]

_MARK_ERRORS = "yukon_solver.mark"
_HEAD_SIZE = 4
_BLOCK_SIZE = 1 << 16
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

codecs.register_error(_MARK_ERRORS, lambda error: (UNDECODED, error.end))


class TextFileError(InputError):
    """A file that cannot be read as text, or not within the limits."""


def decode(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of a stream of bytes, piece by piece, with `UNDECODED` for what does not decode."""
    pieces, used = webencodings.iter_decode(blocks, find_encoding(encoding), _MARK_ERRORS)
    for piece in pieces:
        # Stored pools have U+FFFD in their ids for the five bytes that Windows-1252 leaves out.
        yield piece.replace(UNDECODED, "\ufffd") if used.name == "windows-1252" else piece


def find_encoding(name: str | None) -> webencodings.Encoding:
    """The encoding that the web or Python has under this name."""
    if name is None:
        return webencodings.UTF8
    try:
        found = webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))
        # Python's codecs include ciphers, and its UTF-16 and UTF-32 insist on a mark.
        if found.codec_info.incrementaldecoder(_MARK_ERRORS).decode(b"\0" * 4, True).strip("\0"):
            raise LookupError
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError):
        raise TextFileError(
            f"{quote(name)} is not an encoding that can be read: try cp1252, cp1251 or shift_jis"
        ) from None
    return found


def cause_of(error: InputError) -> str:
    """The error's message, or the cure if what it quotes has a byte that did not decode."""
    return UNDECODED_ADVICE if printable(UNDECODED) in printable(str(error)) else str(error)


class TextFile:
    """An open file, which may be a pipe. It is read once, by one of the methods but `peek`.

    One that `is_live` has a request on each line, whose writer waits for the answer. So nothing
    is read ahead, no first bytes say what the rest is, and only a line feed ends a line.
    """

    def __init__(self, name: str, stream: BinaryIO, encoding: str | None, is_live: bool) -> None:
        self.name = name
        self._is_live = is_live
        self._head = b"" if is_live else stream.read(_HEAD_SIZE)
        self._stream = stream
        self._pieces = self._decoded(encoding)
        self._ahead = ""

    @property
    def is_pickle(self) -> bool:
        return self._head.startswith(_PICKLE_STARTS)

    def peek(self, size: int) -> str:
        """The start of the text: `size` characters if it has them, and any more that have come."""
        while len(self._ahead) < size and (piece := next(self._pieces, None)) is not None:
            self._ahead += piece
        return self._ahead

    def read(self, limit: int) -> str:
        """The whole text."""
        pieces, size = [self._ahead], len(self._ahead)
        while size <= limit and (piece := next(self._pieces, None)) is not None:
            pieces.append(piece)
            size += len(piece)
        self._check_size(size, limit)
        return "".join(pieces)

    def read_bytes(self, limit: int) -> bytes:
        content = self._head + self._stream.read(limit)
        self._check_size(len(content), limit)
        return content

    def lines(self, limit: int = MAX_LINE) -> Iterator[tuple[int, str]]:
        """Each line with its ending, numbered from 1, as soon as it has come."""
        for number, line in enumerate(self.cut_lines(limit), 1):
            if len(line) > limit and len(line.rstrip("\r\n")) > limit:
                raise self.too_long(number, limit)
            yield number, line

    def too_long(self, number: int, limit: int = MAX_LINE) -> TextFileError:
        return TextFileError(
            f"{self.name}: line {number} is longer than the limit of {limit:,} characters"
        )

    def cut_lines(self, limit: int = MAX_LINE) -> Iterator[str]:
        """Each line, or of one that is past the limit only enough to show that."""
        rest, is_cut = "", False
        for piece in chain([self._ahead], self._pieces):
            rest += piece
            if "\n" in rest or "\r" in rest:
                lines = io.StringIO(rest, newline="\n" if self._is_live else "").readlines()
                rest = "" if rest.endswith("\n") else lines.pop()
                yield from lines[is_cut:]
                is_cut = is_cut and not lines
            if len(rest) > limit + 1:
                if not is_cut:
                    yield rest
                rest, is_cut = rest[-1], True
        if rest and not is_cut:
            yield rest

    def _decoded(self, encoding: str | None) -> Iterator[str]:
        for signature, kind in _OTHER_FILE_TYPES.items():
            if self._head.startswith(signature):
                raise TextFileError(f"{self.name} is {kind}, and only plain text can be read")
        read = partial(getattr(self._stream, "read1", self._stream.read), _BLOCK_SIZE)
        if self._is_live:
            decoder = find_encoding(encoding).codec_info.incrementaldecoder(_MARK_ERRORS)
            for block in iter(read, b""):
                yield decoder.decode(block).replace("\ufeff", "")
            yield decoder.decode(b"", True)
            return
        for index, piece in enumerate(decode(chain([self._head], iter(read, b"")), encoding)):
            if index == 0 and "\0" in piece[:_HEAD_SIZE]:
                raise TextFileError(
                    f"{self.name} starts with a zero byte, so it is not UTF-8 text: "
                    "save it as UTF-8, or name its encoding, like --encoding utf-16le"
                )
            # Files that were joined have a byte-order mark at each seam.
            yield piece.replace("\ufeff", "")

    def _check_size(self, size: int, limit: int) -> None:
        if size > limit:
            raise TextFileError(f"{self.name} is larger than the limit of {limit:,} characters")


def is_stream(path: FilePath) -> bool:
    """Whether it can be read only once, like standard input or a pipe."""
    return os.fspath(path) == STANDARD_INPUT or not os.path.isfile(path)


@contextmanager
def open_text(
    path: FilePath, encoding: str | None = None, *, is_live: bool = False
) -> Iterator[TextFile]:
    """Open a user's file. ``-`` is standard input."""
    to_path(path, TextFileError)
    is_stdin = os.fspath(path) == STANDARD_INPUT
    name = "standard input" if is_stdin else printable(os.fspath(path))
    if is_stdin and sys.stdin is None:
        raise TextFileError("cannot read standard input: it is closed")
    with (
        read_errors(name, TextFileError),
        nullcontext(sys.stdin.buffer) if is_stdin else open(path, "rb") as stream,
    ):
        yield TextFile(name, stream, encoding, is_live)
