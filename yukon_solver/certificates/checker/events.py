"""The events of a win, statements about their order, and what follows from such statements.

Each card has two events: it leaves its starting place, and it is promoted. A set of facts is one
integer, read as a square of bits: bit `first * EVENTS + second` says that `first` is `second` or
comes before it. Beyond the square, two bits for each pair of twins say which way it freezes.
"""

from functools import cache
from typing import NamedTuple

from .board import KING, is_red, rank, read_card, twin
from .refusals import Refusal, quoted

EVENTS = 104
NOTHING_KNOWN = sum(1 << event * EVENTS + event for event in range(EVENTS))

_SQUARE = EVENTS * EVENTS
_FIRST_ROW = (1 << EVENTS) - 1
_FIRST_COLUMN = sum(1 << event * EVENTS for event in range(EVENTS))


class Literal(NamedTuple):
    """A statement and its denial, as the numbers of their bits. Exactly one holds in a win."""

    true: int
    false: int


def leaving(card: int) -> int:
    return card


def promotion(card: int) -> int:
    return 52 + card


def before(first: int, second: int) -> Literal:
    """The events must differ."""
    return Literal(first * EVENTS + second, second * EVENTS + first)


def freezes_on(card: int, parent: int) -> Literal:
    """While `card` and its twin are both placed, it lies on `parent` and the twin on the other."""
    if rank(card) == KING or rank(parent) != rank(card) + 1 or is_red(card) == is_red(parent):
        raise Refusal("a frozen card is not on one of its parents")
    is_crossed = (card < twin(card)) != (parent < twin(parent))
    bit = _SQUARE + 2 * min(card, twin(card)) + is_crossed
    return Literal(bit, bit ^ 1)


def holds(facts: int, bit: int) -> int:
    return facts >> bit & 1


def assume(facts: int, bit: int) -> int:
    """The facts with one more, and with all that then follows by transitivity."""
    if bit >= _SQUARE:
        return facts | 1 << bit
    first, second = divmod(bit, EVENTS)
    rows_up_to_first = facts >> first & _FIRST_COLUMN
    from_second_on = facts >> second * EVENTS & _FIRST_ROW
    return facts | rows_up_to_first * from_second_on  # a copy of one row in each of those rows


@cache
def read_literal(word: str) -> Literal:
    """`L7H<P8S`: 7H leaves before 8S is promoted. `7H/8S`: 7H freezes on 8S."""
    if len(word) == 5 and word[2] == "/":
        return freezes_on(read_card(word[:2]), read_card(word[3:]))
    if len(word) == 7 and word[3] == "<" and word[:3] != word[4:]:
        return before(_read_event(word[:3]), _read_event(word[4:]))
    raise Refusal(f"{quoted(word)} is not a literal")


def _read_event(word: str) -> int:
    if word[0] not in "LP":
        raise Refusal(f"{quoted(word)} is not an event")
    return (leaving if word[0] == "L" else promotion)(read_card(word[1:]))
