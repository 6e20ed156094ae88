"""How hard a deal is for a player who neither peeks nor undoes. See docs/hints.md."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from yukon_solver.engine import quick_wins, require_board
from yukon_solver.engine.playing import quick_wins_of_deck
from yukon_solver.errors import InputError
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.rules import Rules, get_game

Tier = Literal["easy", "medium", "hard"]

DIFFICULTY_VERSION = 1
"""Goes up whenever a release changes any deal's score or tier."""
TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
PLAYOUTS = 125


@dataclass(frozen=True, slots=True)
class Difficulty:
    """A model's measure of a deal. It is no verdict: a deal that is lost simply scores 1."""

    score: float
    """The share of its games on this deal that the quick player loses, from 0 to 1."""
    tier: Tier
    version: int = DIFFICULTY_VERSION


def difficulty(board: Board) -> Difficulty:
    """Grade a deal, or any position. The answer is the same on every machine."""
    if isinstance(board, PartialBoard):
        raise InputError("a difficulty needs every card, but this board has ?? for some of them")
    wins = quick_wins(require_board(board), PLAYOUTS)
    return _grade(wins, board.game)


def grade_deck(deck: bytes, game: str | Rules) -> Difficulty:
    """The difficulty of a fresh deal."""
    return _grade(quick_wins_of_deck(deck, game, PLAYOUTS), game)


def _grade(wins: int, game: str | Rules) -> Difficulty:
    score = (PLAYOUTS - wins) / PLAYOUTS
    return Difficulty(score, tier_of(game, score))


def tier_of(game: str | Rules, score: float) -> Tier:
    return TIERS[bisect_right(get_game(game).tier_cut_offs, score)]
