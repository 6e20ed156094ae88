"""The odds of one position, and after each of its moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from yukon_solver.analysis.chances.shares import Share, share_fields
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, Limit
from yukon_solver.engine.studies import Effort, Progress, study_odds
from yukon_solver.model.board import Board, PartialBoard, steps
from yukon_solver.model.moves import Move


@dataclass(frozen=True, slots=True, kw_only=True)
class NoPeekChance:
    """The share of the arrangements that a player who does not peek really wins."""

    player: Literal["hints", "quick"]
    """The one who follows the no-peek hints, or the weaker one who never looks ahead."""
    games: int
    exact: bool
    """Whether every arrangement was played."""
    won: float
    interval: tuple[float, float]

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "games": self.games,
            "exact": self.exact,
            "won": self.won,
            "interval": list(self.interval),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds(Share):
    """A position's share is a ceiling, since each arrangement is solved with every card in view."""

    unseen: int
    """How many cards were arranged."""
    after: dict[Move, Share]
    """For each legal move, on the same arrangements."""
    hint: Move | None
    """The move that the no-peek hint would play, which need not have the highest ceiling."""
    no_peek: NoPeekChance | None
    """None if no game was played."""
    limit: Limit | None
    """One that left an arrangement undecided or untried."""

    @property
    def moves(self) -> dict[Move, float]:
        """The share that can be won after each legal move."""
        return {move: share.winnable for move, share in self.after.items()}

    def to_json(self) -> dict[str, Any]:
        """The object that `odds --json` prints."""
        return Share.to_json(self) | {
            "unseen": self.unseen,
            "moves": {str(move): share for move, share in self.moves.items()},
            "after": {str(move): share.to_json() for move, share in self.after.items()},
            "hint": None if self.hint is None else str(self.hint),
            "no_peek": self.no_peek and self.no_peek.to_json(),
            "limit": self.limit,
        }


def odds(
    board: Board | PartialBoard,
    played: Iterable[Move | str] | str = (),
    *,
    samples: int | None = None,
    games: int | None = None,
    sample_seed: int = 0,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Odds:
    """The share of the ways in which the unseen cards can lie that can be won, after `played`.

    Unseen are a partial board's ``??``, or all that a full board hides from its player. The no-peek
    hints play `games` of the arrangements; unless those are cheap, the default is the quick player.
    Left out, `samples` is 1,100, or fewer where solves are dear. `max_seconds` is for the whole
    call, and the other limits are for each solve.
    """
    effort = Effort(samples, sample_seed, games, max_nodes, max_seconds, max_memory_mb, jobs)
    position = [board, *(after for _, after in steps(board, played))][-1]
    found = study_odds(position, effort, progress, hides=isinstance(board, Board))
    chance = found["no_peek"]
    return Odds(
        **share_fields(found),
        unseen=found["unseen"],
        after={
            Move.parse(move): Share(**share_fields(one)) for move, one in found["after"].items()
        },
        hint=found["hint"] and Move.parse(found["hint"]),
        no_peek=chance and NoPeekChance(**chance | {"interval": tuple(chance["interval"])}),
        limit=found["limit"],
    )
