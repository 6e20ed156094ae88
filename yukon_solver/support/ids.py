"""Ids: the owner's own names for deals, which are text and stay exactly as they were given."""

import re
from numbers import Integral

from yukon_solver.errors import BoardError, quote
from yukon_solver.support.text_input import UNDECODED, UNDECODED_ADVICE

_NOT_TEXT = "[\0\ud800-\udfff]"


def to_id(value: object) -> str | None:
    """A caller's id as text that any file can hold."""
    if type(value) is str and value.isprintable():
        return value or None
    if isinstance(value, Integral) and not isinstance(value, bool) and abs(int(value)) < 10**100:
        return str(value)
    if not isinstance(value, str | None):
        raise BoardError(f"an id is text or a whole number, not {quote(value)}")
    if value and UNDECODED in value:
        raise BoardError(f"in the id, {UNDECODED_ADVICE}")
    if value and not value.isprintable() and re.search(_NOT_TEXT, value):
        raise BoardError(f"the id {quote(value)} has a character that is not text")
    return str(value) if value else None


def split_id(item: object) -> tuple[str | None, object]:
    """The id and the deal of an item that may be a pair of them."""
    if isinstance(item, (tuple, list)) and len(item) == 2:
        return to_id(item[0]), item[1]
    return None, item
