"""Certificates on disk."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from yukon_solver.certificates.checker import envelope
from yukon_solver.certificates.checker.refusals import NotACertificate, Refusal
from yukon_solver.errors import InputError
from yukon_solver.support.storage import StorageError, read_errors, replace_text, to_path

_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"%b"' % envelope.FORMAT.encode())
_GLANCE = 1 << 16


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
    name = "that" if isinstance(certificate, Mapping) else to_path(certificate)
    try:
        with read_errors(name, InputError):
            if isinstance(certificate, Mapping):
                record = envelope.require_format(dict(certificate))
            else:
                record = envelope.load(name)
        envelope.check(record)
    except NotACertificate as error:
        raise InputError(f"{name} cannot be read as a certificate: {error}") from None
    except Refusal as refusal:
        return Verification(None, str(refusal))
    return Verification(record["board"], None)


def is_certificate(path: str | os.PathLike[str]) -> bool:
    """Whether a file says, near one of its ends, that it is a certificate."""
    if not os.path.isfile(path):
        return False
    with read_errors(to_path(path), InputError), open(path, "rb") as file:
        head = file.read(_GLANCE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _GLANCE))
        return bool(_FORMAT_FIELD.search(head) or _FORMAT_FIELD.search(file.read()))


def save(certificate: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    """Write a certificate. It replaces only an empty file or another certificate."""
    target = to_path(path)
    if target.is_file() and target.stat().st_size and not is_certificate(target):
        raise StorageError(f"{target} holds something other than a certificate, so it is kept")
    replace_text(target, json.dumps(certificate, separators=(",", ":")) + "\n")
