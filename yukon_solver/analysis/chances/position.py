"""The odds of one position, and after each of its moves."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, Literal

from yukon_solver.analysis.arrangements import Arrangements
from yukon_solver.analysis.chances.sampling import (
    DEFAULT_NODES,
    DEFAULT_SAMPLES,
    MOST_SAMPLES,
    Clock,
    Effort,
    Progress,
    count_orders,
    orders_of,
    survey,
)
from yukon_solver.analysis.chances.shares import Share, interval_of, proved_lost
from yukon_solver.analysis.chances.undoing import are_alike, can_be_undone
from yukon_solver.analysis.hints import board_to_guess_on, play_without_peeking
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, Limit, Limits, Verdict, ordered_map
from yukon_solver.model.board import Board, PartialBoard, replay
from yukon_solver.model.moves import Move
from yukon_solver.model.sight import follow_game
from yukon_solver.support.numbers import whole_number

_FEW_GAMES = 30
"""The no-peek hints play this many unasked, if that is all or if no card lies face down."""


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
            "no_peek": self.no_peek and self.no_peek.to_json(),
            "limit": self.limit,
        }


def odds(
    board: Board | PartialBoard,
    played: Iterable[Move | str] | str = (),
    *,
    samples: int = DEFAULT_SAMPLES,
    games: int | None = None,
    sample_seed: int = 0,
    max_nodes: int = DEFAULT_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Odds:
    """The share of the ways in which the unseen cards can lie that can be won, after `played`.

    Unseen are a partial board's ``??``, or all that a full board hides from its player. The no-peek
    hints play `games` of the arrangements; unless those are cheap, the default is the quick player.
    `max_seconds` is for the whole call, and the other limits are for each solve.
    """
    effort = Effort(samples, sample_seed, Limits(max_nodes, max_seconds, max_memory_mb), jobs)
    games = None if games is None else whole_number(games, "games", 0, MOST_SAMPLES)
    position = follow_game(board, played)[1][-1]
    boards, clock = Arrangements(position), Clock(effort.limits)
    are_cheap = count_orders(boards.unseen) <= _FEW_GAMES or not any(position.face_down)
    if games is None and are_cheap:
        games = _FEW_GAMES

    def report(done: int, total: int) -> None:
        if progress:
            progress(done, total + min(games or 0, count_orders(boards.unseen)))

    solving = replace(effort, limits=clock.limits(0.5 if games else 1))
    share, after, limit = _judge_moves(boards, solving, report)
    no_peek: NoPeekChance | None
    if games is None:
        no_peek = _quick_chance(boards, share.arrangements, effort.seed)
    else:
        playing, solved = replace(effort, limits=clock.limits()), share.arrangements
        no_peek = _chance_by_hints(
            position, games, playing, lambda done, _: report(solved + done, solved)
        )
        if no_peek and no_peek.games < games and not no_peek.exact:
            limit = "seconds"
    fields = {name: getattr(share, name) for name in Share.__slots__}
    return Odds(**fields, unseen=len(boards.unseen), after=after, no_peek=no_peek, limit=limit)


def _judge_moves(
    boards: Arrangements, effort: Effort, progress: Progress
) -> tuple[Share, dict[Move, Share], Limit | None]:
    board, clock = boards.board, Clock(effort.limits)
    distinct: list[Move] = []
    twin_of: dict[Move, Move] = {}
    for move in board.legal_moves:
        if not can_be_undone(board, move):
            twin_of[move] = next((one for one in distinct if are_alike(board, one, move)), move)
            distinct += [move] if twin_of[move] == move else []
    share, shares, limit = survey(boards, [(move,) for move in distinct], effort, progress)

    def settled(share: Share, *line: Move) -> Share:
        may_be_lost = not share.winnable and share.verdict is Verdict.UNKNOWN
        is_lost = may_be_lost and not clock.has_run_out and boards.is_stuck(line, effort.limits)
        return proved_lost(share) if is_lost else share

    share = settled(share)
    if share.verdict is Verdict.UNWINNABLE:
        return share, dict.fromkeys(board.legal_moves, share), None
    found = {move: settled(one, move) for move, one in zip(distinct, shares, strict=True)}
    after = {move: found[twin_of[move]] if move in twin_of else share for move in board.legal_moves}
    return share, after, limit


def _quick_chance(boards: Arrangements, games: int, seed: int) -> NoPeekChance:
    orders = orders_of(boards.unseen, games, seed)
    return _chance("quick", boards.after().quick_wins(orders), games, boards)


def _chance_by_hints(
    position: Board | PartialBoard, games: int, effort: Effort, progress: Progress
) -> NoPeekChance | None:
    """A game that has begun is finished, since one that the clock stopped would count as lost."""
    boards, clock = Arrangements(position), Clock(effort.limits)
    limits = Limits(max_memory_mb=effort.limits.max_memory_mb)

    def wins(order: bytes) -> bool:
        board = board_to_guess_on(position, order)
        return replay(board, play_without_peeking(board, limits)).is_won

    won = played = 0
    orders = orders_of(boards.unseen, games, effort.seed)
    with closing(ordered_map(wins, orders, jobs=effort.jobs, window=effort.jobs)) as results:
        for played, has_won in enumerate(results, 1):
            won += has_won
            progress(played, games)
            if clock.has_run_out:
                break
    return _chance("hints", won, played, boards) if played else None


def _chance(
    player: Literal["hints", "quick"], won: int, games: int, boards: Arrangements
) -> NoPeekChance:
    exact = games == count_orders(boards.unseen)
    interval = interval_of(won, 0, games, exact)
    return NoPeekChance(player=player, games=games, exact=exact, won=won / games, interval=interval)
