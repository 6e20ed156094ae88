"""The engine's side of certificates and explanations."""

from typing import NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS
from yukon_solver.engine.results import LIMITS, VERDICTS, Limit, Verdict
from yukon_solver.model.board import Board
from yukon_solver.model.cards import CARDS, Card
from yukon_solver.model.encoding import encode_board, encode_rules
from yukon_solver.model.rules import Rules


class Finding(NamedTuple):
    verdict: Verdict
    limit: Limit | None
    text: str
    cards: tuple[Card, ...]


def has_proofs(game: str | Rules) -> bool:
    return _core.can_prove(encode_rules(game))


def find_proof(board: Board, limits: Limits) -> Finding:
    """The text is a JSON object with the proof and its kind, or is empty."""
    return _examine(board, limits, wants_proof=True)


def find_deadlock(board: Board, limits: Limits) -> Finding:
    return _examine(board, limits, wants_proof=False)


def _examine(board: Board, limits: Limits, *, wants_proof: bool) -> Finding:
    rules, position = encode_rules(board.game), encode_board(board)
    outcome, halt, text, bits = _core.examine_loss(
        rules, position, allowance_for(limits), ALL_METHODS, wants_proof
    )
    cards = [card for card in CARDS if bits >> card & 1]
    return Finding(
        VERDICTS[outcome], LIMITS[halt], text, tuple(sorted(cards, key=lambda card: card.rank))
    )
