"""The lines of pool and rate files: one JSON object each."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from yukon_solver.errors import InputError, quote

Record = Mapping[str, Any]

to_json = json.JSONEncoder(separators=(",", ":")).encode


class JsonText(NamedTuple):
    """A value that is JSON already."""

    text: str


def record_to_json(record: Record) -> str:
    """`to_json` for a record with no record in it, but perhaps a `JsonText`."""
    ready = {name: value.text for name, value in record.items() if type(value) is JsonText}
    text = to_json({**record, **dict.fromkeys(ready)})
    for name, value in ready.items():
        # Inside a string these quotation marks would be escaped, so only the field matches.
        text = text.replace(f'"{name}":null', f'"{name}":{value}', 1)
    return text


def encode(record: Record) -> bytes:
    return to_json(record).encode() + b"\n"


def decode(line: bytes, loads: Callable[[str], Any] = json.loads) -> Record:
    """The JSON object on one line of the file."""
    try:
        record = loads(line.decode())
    except UnicodeDecodeError:
        raise InputError("the line is not UTF-8 text") from None
    except (ValueError, RecursionError):
        raise InputError(_why_not_json(line)) from None
    if not isinstance(record, dict):
        raise InputError(f"{quote(line.decode().strip())} is not a JSON object")
    return record


def read_json(path: Path, max_bytes: int) -> Any:
    """A whole file's value. Raises `ValueError` if it is not JSON, or is past the limit."""
    if path.stat().st_size > max_bytes or not path.is_file():
        raise ValueError(f"{path} is not a file of at most {max_bytes:,} bytes")
    try:
        return json.loads(path.read_bytes())
    except RecursionError:
        raise ValueError(f"{path} is nested too deeply") from None


def _why_not_json(line: bytes) -> str:
    text = line.decode().strip()
    if text.startswith(('"{', '{""')) or text.endswith(("},", "};")):
        return "the line has quotes or separators around its JSON, as a spreadsheet adds them"
    if text.startswith("{") and not text.endswith("}"):
        return "the line is cut off, or its record is spread over several lines"
    return f"{quote(text)} is not valid JSON"


def whole_number(record: Record, name: str) -> int:
    value = record.get(name)
    if type(value) is int and value >= 0:
        return value
    value = required(record, name)
    if isinstance(value, float) and value.is_integer():  # In JSON, 7.0 is the number 7.
        value = int(value)
    if type(value) is not int or value < 0:
        raise InputError(f"{quote(name)} must be a whole number, not {quote(value)}")
    return value


def required(record: Record, name: str) -> Any:
    if name not in record:
        raise InputError(f"{quote(name)} is missing")
    return record[name]
