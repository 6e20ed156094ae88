"""What every certificate has, whatever its kind of proof."""

import json
from collections.abc import Callable
from os import PathLike
from typing import Any, BinaryIO

from . import closed_sets, dead_ends, orders
from .board import Board, read_board
from .refusals import NotACertificate, Refusal, quoted

FORMAT = "yukon-solver-certificate"
VERSION = 1
LARGEST_FILE = 16 << 20

KINDS: dict[str, Callable[[Board, dict[str, Any]], None]] = {
    "order": orders.check,
    "dead-end": dead_ends.check,
    "closed-set": closed_sets.check,
}
"""Each raises `Refusal` unless the proof shows that the board is lost under the board's rules."""


def check(certificate: dict[str, Any]) -> Board:
    """The board, which is certainly lost. Anything short of that raises `Refusal`."""
    board = read_board(certificate.get("board"))
    kind, proof = certificate.get("kind"), certificate.get("proof")
    if not isinstance(kind, str) or kind not in KINDS:
        raise Refusal(f"the kind of proof is unknown: {quoted(kind)}")
    if not isinstance(proof, dict):
        raise Refusal("the proof is not a JSON object")
    KINDS[kind](board, proof)
    return board


def load(path: str | PathLike[str]) -> dict[str, Any]:
    with open(path, "rb") as file:
        return read(file)


def read(file: BinaryIO) -> dict[str, Any]:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise NotACertificate(f"a certificate has at most {LARGEST_FILE >> 20} MiB")
    try:
        certificate = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise NotACertificate("it is not one JSON object, or is nested too deeply") from None
    return require_format(certificate)


def require_format(certificate: object) -> dict[str, Any]:
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise NotACertificate(f'it does not have "format": "{FORMAT}"')
    version = certificate.get("version")
    if type(version) is not int or version != VERSION:
        raise NotACertificate(f"this checker reads only version {VERSION} of the format")
    return certificate


def _without_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    # With two boards in a file, a person might read one while the other is checked.
    record = dict(fields)
    if len(record) < len(fields):
        raise NotACertificate("a JSON object in it has the same field twice")
    return record
