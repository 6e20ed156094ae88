"""Difficulty scores in bulk, and the cut-offs between tiers. See docs/internals/players.md."""

from array import array
from bisect import bisect_right
from functools import cache
from typing import Literal, NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.model.encoding import encode_rules
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game

Tier = Literal["easy", "medium", "hard"]

DIFFICULTY_VERSION = 2
"""Goes up whenever a release changes any winnable deal's score or tier."""
TIERS: tuple[Tier, ...] = ("easy", "medium", "hard")
TOP_SCORE = 1_000_000
"""The engine counts in these parts, as `players/tally.pxd` says."""


class CutOffs(NamedTuple):
    """The scores at which the two harder tiers begin."""

    medium: float
    hard: float

    def tier_of(self, score: float) -> Tier:
        return TIERS[bisect_right(self, score)]


def tier_cut_offs(game: str | Rules = DEFAULT_GAME) -> CutOffs:
    """The scores that split a game's winnable deals into thirds."""
    return _cut_offs_of(encode_rules(get_game(game).name))


@cache
def _cut_offs_of(rules: bytes) -> CutOffs:
    medium, hard = _core.find_cut_offs(rules, allowance_for(Limits()))
    return CutOffs(medium / TOP_SCORE, hard / TOP_SCORE)


def score_positions(
    game: str, positions: bytes, reports: bytes | None = None, *, hurries: bool = True
) -> "array[float]":
    """The score of each position, which is 1 where its report is of a loss.

    Tests switch off `hurries`, to compare a game's own playouts with the shared ones.
    """
    allowance = allowance_for(Limits())
    scores = _core.score_positions(encode_rules(game), positions, reports, allowance, hurries)
    return array("d", [score / TOP_SCORE for score in memoryview(scores).cast("I")])


def score_decks(game: str, decks: bytes) -> "array[float]":
    """The scores of fresh deals that are known to be winnable."""
    return score_positions(game, _core.deal_positions(encode_rules(game), decks))
