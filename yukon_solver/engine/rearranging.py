"""One board with its unseen cards in many orders, kept as bytes, since a `Board` costs a solve."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS
from yukon_solver.engine.results import LIMITS, REPORT, VERDICTS, Limit, Verdict
from yukon_solver.model.board import Board, replay
from yukon_solver.model.cards import CARDS, MAX_CARDS, STANDARD_DECK, Card
from yukon_solver.model.encoding import MOVE_SIZE, encode_board, encode_line, encode_rules
from yukon_solver.model.moves import Move


class Finding(NamedTuple):
    verdict: Verdict
    limit: Limit | None = None
    line: bytes = b""


def shuffled_orders(cards: Sequence[Card], seeds: Iterable[int]) -> list[bytes]:
    """The order that these cards have in each of the default dealer's decks."""
    decks = _core.default_decks(array("Q", seeds).tobytes(), STANDARD_DECK)
    kept, size = decks.translate(None, bytes(set(CARDS).difference(cards))), len(cards)
    return [kept[start : start + size] for start in range(0, len(kept), size)]


class Rearranged:
    """The boards in which the cards of an order take the places of the `stand_ins`, after `moves`.

    The moves must be legal in all of them, and no stand-in may have a copy or be dealt in a row.
    """

    def __init__(self, board: Board, stand_ins: Sequence[Card], moves: Sequence[Move] = ()) -> None:
        board = replay(board, moves)
        self._rules = encode_rules(board.game)
        self._stand_ins = bytes(stand_ins)
        self._moves = array("I", encode_line(moves))
        whole = encode_board(board)
        start = len(whole) - MAX_CARDS
        end = start + len(board.rules.deck) - sum(board.foundations)
        self._counts, self._cards, self._padding = whole[:start], whole[start:end], whole[end:]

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
        for move in self._moves:
            if move in line:
                line.remove(move)
        return _core.check_line(self._rules, self._encoded(order), line.tobytes())

    def quick_wins(self, orders: Iterable[bytes]) -> int:
        """How many of them the quick player wins, in one game each."""
        return sum(_core.quick_wins(self._rules, self._encoded(one), 1, False) for one in orders)

    def _encoded(self, order: bytes) -> bytes:
        cards = self._cards.translate(bytes.maketrans(self._stand_ins, order))
        return self._counts + cards + self._padding
