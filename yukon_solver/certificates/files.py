"""Certificates on disk."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from yukon_solver.certificates.checker import envelope
from yukon_solver.certificates.checker.refusals import NotACertificate, Refusal
from yukon_solver.errors import InputError
from yukon_solver.support.json_lines import to_json
from yukon_solver.support.storage import Output, ends_of, read_errors, to_path

_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"%b"' % envelope.FORMAT.encode())
_OPENING = ("format", "version", "board")


@dataclass(frozen=True, slots=True)
class Verification:
    """What the checker made of a certificate."""

    board: str | None
    """The text of the board that is proved lost, if one is."""
    fault: str | None

    @property
    def ok(self) -> bool:
        return self.fault is None


def verify(certificate: Mapping[str, Any] | str | os.PathLike[str]) -> Verification:
    """Check a certificate, or the file of one. Anything else raises `InputError`."""
    if isinstance(certificate, Mapping):
        return _verify("that", lambda: envelope.require_format(dict(certificate)))
    path = to_path(certificate)
    return _verify(path, lambda: envelope.load(path))


def verify_open(path: Path, file: BinaryIO) -> Verification:
    file.seek(0)
    return _verify(path, lambda: envelope.read(file))


def is_certificate(file: BinaryIO) -> bool:
    """Whether a file says, near one of its ends, that it is a certificate."""
    return any(map(_FORMAT_FIELD.search, ends_of(file)))


def save(
    certificate: Mapping[str, Any], path: str | os.PathLike[str], *, overwrite: bool = False
) -> None:
    """Write a certificate. Unasked, it replaces only an empty file or one for the same board."""
    text = to_json(certificate)
    opening = to_json({name: certificate[name] for name in _OPENING}).encode().removesuffix(b"}")
    output = Output(to_path(path), overwrite, lambda head, _: not head or head.startswith(opening))
    with output.writing() as scratch:
        scratch.write_bytes(text.encode() + b"\n")


def _verify(name: Path | str, read: Callable[[], dict[str, Any]]) -> Verification:
    try:
        with read_errors(name, InputError):
            record = read()
        envelope.check(record)
    except NotACertificate as error:
        raise InputError(f"{name} cannot be read as a certificate: {error}") from None
    except Refusal as refusal:
        return Verification(None, str(refusal))
    return Verification(record["board"], None)
