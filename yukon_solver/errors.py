"""The errors that bad input raises, and helpers for wording them."""

from collections.abc import Sequence

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """Input that cannot be used. The message is one sentence that names the cause."""


class BoardError(InputError):
    """A board, deck or card that is malformed, ambiguous or impossible."""


class MoveError(InputError):
    """Something that is not a move in any position."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules forbid in this position."""

    number: int | None = None
    """The move's place in its line, from 1. None for a move that was played alone."""

    def at_move(self, number: int) -> "IllegalMoveError":
        error = IllegalMoveError(f"at move {number}, {self}")
        error.number = number
        return error


def quote(value: object) -> str:
    """A user's value, made short and free of control characters for use in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of more than 38 digits"
    if isinstance(value, str):
        return repr(value[:_LONGEST_QUOTE] + "..." if len(value) > _LONGEST_QUOTE else value)
    text = repr(value)
    return text[:_LONGEST_QUOTE] + "..." if len(text) > _LONGEST_QUOTE else text


def printable(text: str) -> str:
    """The text with an escape in place of each character that a terminal would act on or hide."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def join_words(items: Sequence[object], conjunction: str = "and", most: int = 8) -> str:
    """``a, b and c``; what comes after the first `most` items is only counted."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, noun: str) -> str:
    """``1 card``, ``2 cards``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
