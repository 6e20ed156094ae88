"""Judging a pool's deals under the plain Python rules, which share nothing with the engine."""

from yukon_solver.board import replay
from yukon_solver.cards import DECK_SIZE, deck_to_code
from yukon_solver.dealers import get_dealer
from yukon_solver.errors import InputError, counted
from yukon_solver.moves import format_line
from yukon_solver.pool.records import PoolDeal


def judge(deal: PoolDeal, dealer: str | None) -> list[str]:
    """What is wrong with the deal's code and line; nothing, if the line wins the seed's deal."""
    return [fault for fault in (_code_fault(deal, dealer), _line_fault(deal)) if fault]


def _code_fault(deal: PoolDeal, dealer: str | None) -> str | None:
    if dealer is None or deal.seed is None:
        return None
    try:
        deck = get_dealer(dealer, deal.game).deck(deal.seed, deal.game)
    except InputError as error:
        return str(error)
    if deck_to_code(deck) != deal.code:
        return f"the code is not the deal that the {dealer} dealer gives for seed {deal.seed}"
    return None


def _line_fault(deal: PoolDeal) -> str | None:
    try:
        moves = deal.line
        end = replay(deal.board, moves)
    except InputError as error:
        return f"the line does not win: {error}"
    if not end.is_won:
        left = counted(DECK_SIZE - sum(end.foundations), "card")
        return f"the line does not win: it ends with {left} still to go to the foundations"
    if format_line(moves) != deal.line_text:
        # A game's own loader will be less forgiving than our parser.
        return "the line is not spelled as the format requires: moves like 7H-3, one space apart"
    return None
