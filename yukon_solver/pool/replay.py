"""Judging a pool's deals under the plain Python rules, which share nothing with the engine."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.errors import InputError, MoveError, counted
from yukon_solver.model.board import replay
from yukon_solver.model.cards import decks_to_codes
from yukon_solver.model.judge import Piles
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import get_game
from yukon_solver.pool.records import PoolDeal


class Fault(NamedTuple):
    """Something wrong in a pool file."""

    line: int
    """The line of the file, counted from 1."""
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Cases(NamedTuple):
    game: str
    dealer: str | None
    deals: list[tuple[int, PoolDeal]]
    """Each with its line of the file."""


def find_faults(cases: Cases) -> list[Fault]:
    dealer = None if _are_dealt_rightly(cases) else cases.dealer
    return [Fault(number, fault) for number, deal in cases.deals for fault in judge(deal, dealer)]


def judge(deal: PoolDeal, dealer: str | None) -> list[str]:
    """What is wrong with the deal's code and line; nothing, if the line wins the seed's deal."""
    return [fault for fault in (code_fault(deal, dealer), _line_fault(deal)) if fault]


def _are_dealt_rightly(cases: Cases) -> bool:
    """A dealer is many times faster with many seeds at once."""
    seeds = [deal.seed for _, deal in cases.deals if deal.seed is not None]
    with suppress(InputError):
        decks = (
            get_dealer(cases.dealer, cases.game).decks(seeds, cases.game) if cases.dealer else b""
        )
        codes = decks_to_codes(decks, get_game(cases.game).deck)
        return codes == [deal.code for _, deal in cases.deals]
    return False


def code_fault(deal: PoolDeal, dealer: str | None) -> str | None:
    if dealer is None or deal.seed is None:
        return None
    try:
        deck = get_dealer(dealer, deal.game).deck(deal.seed, deal.game)
    except InputError as error:
        return str(error)
    if deck != deal.deck:
        return f"the code is not the deal that the {dealer} dealer gives for seed {deal.seed}"
    return None


def _line_fault(deal: PoolDeal) -> str | None:
    piles = Piles.dealt(get_game(deal.game), deal.deck)
    with suppress(InputError):
        for move in map(_standard_move, deal.line_text.split(" ")):
            piles.play(move)
        if sum(piles.foundations) == len(piles.game.deck):
            return None
    return _why_not_sound(deal)


def _why_not_sound(deal: PoolDeal) -> str:
    try:
        end = replay(deal.board, deal.line)
    except InputError as error:
        return f"the line does not win: {error}"
    if not end.is_won:
        left = counted(len(deal.code) - sum(end.foundations), "card")
        return f"the line does not win: it ends with {left} still to go to the foundations"
    # A game's own loader will be less forgiving than our parser.
    return "the line is not spelled as the format requires: moves like 7H-3, one space apart"


@cache
def _standard_move(text: str) -> Move:
    if str(move := Move.parse(text)) != text:
        raise MoveError(f"{move} is spelled in another way")
    return move
