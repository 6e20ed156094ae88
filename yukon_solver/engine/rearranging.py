"""One board with its unseen cards in many orders, kept as bytes, since a `Board` costs a solve."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS
from yukon_solver.engine.results import LIMITS, REPORT, VERDICTS, Limit, Verdict
from yukon_solver.model.board import Board
from yukon_solver.model.cards import CARDS, MAX_CARDS, STANDARD_DECK, Card
from yukon_solver.model.encoding import MOVE_SIZE, encode_board, encode_line, encode_rules
from yukon_solver.model.moves import Move


class Finding(NamedTuple):
    verdict: Verdict
    limit: Limit | None = None
    line: bytes = b""


def shuffled_orders(cards: Sequence[Card], seeds: Iterable[int]) -> list[bytes]:
    """The order that these cards have in each of the default dealer's decks.

    If some are copies, the dealer shuffles just these.
    """
    deck = STANDARD_DECK if len(set(cards)) == len(cards) else bytes(cards)
    decks = _core.default_decks(array("Q", seeds).tobytes(), deck)
    kept, size = decks.translate(None, bytes(set(CARDS).difference(cards))), len(cards)
    return [kept[start : start + size] for start in range(0, len(kept), size)]


class Rearranged:
    """The boards in which the cards of an order take some places of `board`, after `moves`.

    A place is an index among the cards of the columns, the stock and the waste, in that order. The
    moves must be legal in all of the boards.
    """

    def __init__(self, board: Board, places: Sequence[int], moves: Sequence[Move] = ()) -> None:
        self._rules = encode_rules(board.game)
        self._line = encode_line(moves)
        whole = encode_board(board)
        self._counts, cards = whole[:-MAX_CARDS], bytearray(whole[-MAX_CARDS:])
        self._marks = bytes(range(len(CARDS), len(CARDS) + len(places)))
        for place, mark in zip(places, self._marks, strict=True):
            cards[place] = mark
        self._cards = bytes(cards)

    def solve(self, orders: Iterable[bytes], limits: Limits) -> list[Finding]:
        positions = b"".join(map(self._encoded, orders))
        allowance = allowance_for(limits)
        reports, lines = _core.solve_positions(self._rules, positions, allowance, ALL_METHODS)
        findings, end = [], 0
        for _, _, moves, _, outcome, halt in REPORT.iter_unpack(reports):
            start, end = end, end + moves * MOVE_SIZE
            findings.append(Finding(VERDICTS[outcome], LIMITS[halt], lines[start:end]))
        return findings

    def is_won_by(self, order: bytes, earlier_line: bytes) -> bool:
        """Whether a line from before the `moves` still wins, once they are struck out of it."""
        line = array("I", earlier_line)
        for move in array("I", self._line):
            if move in line:
                line.remove(move)
        return _core.check_line(self._rules, self._encoded(order), line.tobytes())

    def quick_wins(self, orders: Iterable[bytes]) -> int:
        """How many of them the quick player wins, in one game each."""
        return sum(_core.quick_wins(self._rules, self._encoded(one), 1) for one in orders)

    def _encoded(self, order: bytes) -> bytes:
        start = self._counts + self._cards.translate(bytes.maketrans(self._marks, order))
        return _core.position_after(self._rules, start, self._line) if self._line else start
