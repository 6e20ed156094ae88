"""A game's odds as its player could know them, and what lowered them: a move, or its cards."""

import math
import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from yukon_solver.analysis.arrangements import Arrangements
from yukon_solver.analysis.chances.plot import draw_review
from yukon_solver.analysis.chances.reviews import Kind, Review, ReviewedMove, Setback
from yukon_solver.analysis.chances.sampling import (
    DEFAULT_NODES,
    DEFAULT_SAMPLES,
    Clock,
    Effort,
    Line,
    Progress,
    Survey,
    survey,
)
from yukon_solver.analysis.chances.shares import Share, proved_lost
from yukon_solver.analysis.chances.undoing import is_waiting_move, ways_forward
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, Limit, Limits, Verdict
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import CARDS, Card
from yukon_solver.model.moves import Move
from yukon_solver.model.reveals import turned_up
from yukon_solver.model.sight import follow_game

# As on the play page.
LEAST_DROP: dict[Kind, float] = {"mistake": 0.05, "bad luck": 0.10}
_CURVES_PART_OF_TIME = 0.7


def review(
    board: Board | PartialBoard,
    played: Iterable[Move | str] | str,
    *,
    plot: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    samples: int = DEFAULT_SAMPLES,
    sample_seed: int = 0,
    max_nodes: int = DEFAULT_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Review:
    """The odds after each move `played` from `board`, and the mistakes and bad luck among them.

    No position is judged by cards that turned up later. `plot` names a picture of the curve to
    write, which replaces a file other than an earlier plot only with `overwrite`. The other
    options are those of `odds`.
    """
    effort = Effort(samples, sample_seed, Limits(max_nodes, max_seconds, max_memory_mb), jobs)
    moves, positions = follow_game(board, played)
    if plot is None:
        return _Reviewer(moves, positions, effort).review(progress)
    from yukon_solver.support.plotting import plot_output, save_plot

    output = plot_output(plot, overwrite)
    found = _Reviewer(moves, positions, effort).review(progress)
    save_plot(lambda: draw_review(found, board.rules.title), output)
    return found


class _Reviewer:
    def __init__(
        self, moves: Sequence[Move], positions: Sequence[Board | PartialBoard], effort: Effort
    ) -> None:
        self._moves, self._positions, self._effort = moves, positions, effort
        self._boards = list(map(Arrangements, positions))
        self._clock = Clock(effort.limits)
        self._limit: Limit | None = None

    def review(self, progress: Progress | None) -> Review:
        def report(done: int) -> None:
            if progress:  # The search for better moves is one last step.
                progress(done, len(self._boards) + 1)

        start, moves = self._follow_the_odds(report)
        befores = [start, *(move.after for move in moves)]
        suspects = [
            move
            for before, move in zip(befores, moves, strict=False)
            if _is_enough(before.winnable + before.unknown - move.chosen.winnable, "mistake")
        ]
        setbacks = [
            self._setback("bad luck", move, move.chosen, move.after)
            for move in moves
            if move.turned_up and _has_fallen(move.chosen, move.after, "bad luck")
        ]
        report(len(self._boards))
        for done, move in enumerate(suspects):
            setbacks += self._mistake(move, part_of_time=1 / (len(suspects) - done))
        report(len(self._boards) + 1)
        return Review(
            start=start,
            moves=tuple(moves),
            setbacks=tuple(sorted(setbacks, key=lambda one: (-one.cost, one.number))),
            won=self._boards[-1].board.is_won,
            limit=self._limit,
        )

    def _follow_the_odds(self, report: Callable[[int], None]) -> tuple[Share, list[ReviewedMove]]:
        shown = list(map(self._first_seen, range(len(self._moves))))
        curve: list[Share] = []
        chosen: dict[int, Share] = {}
        for count in range(len(self._boards)):
            report(count)
            lines = [(self._moves[count],)] if count < len(shown) and shown[count] else []
            if count and not lines and self._only_waited(count - 1):
                curve.append(curve[-1])
                continue
            part = _CURVES_PART_OF_TIME / (len(self._boards) - count)
            found = self._survey(count, lines, part)
            curve.append(found.position)
            chosen |= zip([count], found.after, strict=False)
        first_lost = self._first_proved_lost(curve)
        curve[first_lost:] = map(proved_lost, curve[first_lost:])
        chosen = {count: share for count, share in chosen.items() if count < first_lost}
        return curve[0], [
            ReviewedMove(
                number=count + 1,
                move=move,
                turned_up=shown[count],
                chosen=chosen.get(count, curve[count + 1]),
                after=curve[count + 1],
            )
            for count, move in enumerate(self._moves)
        ]

    def _first_seen(self, count: int) -> tuple[Card, ...]:
        """What the move after `count` moves turned up."""
        before, after = self._boards[count : count + 2]
        news = Counter(before.unseen) - Counter(after.unseen)
        drawn, first_seen = _drawn(before.board, after.board), []
        for card in [*drawn, *turned_up(before.board, after.board)[len(drawn) :]]:
            if news[card]:
                news[card] -= 1
                first_seen.append(card)
        return tuple(first_seen)

    def _only_waited(self, count: int) -> bool:
        boards = self._boards[count]
        return is_waiting_move(boards.board, self._moves[count], boards.unseen)

    def _first_proved_lost(self, curve: Sequence[Share]) -> int:
        """Past the end if there is none. All after a stuck position are stuck, so this bisects."""

        def is_lost(count: int) -> bool:
            if curve[count].winnable or curve[count].verdict is Verdict.UNWINNABLE:
                return not curve[count].winnable
            return not self._clock.has_run_out and self._boards[count].is_stuck((), limits)

        limits = self._effort.limits
        return bisect_left(range(len(curve)), True, key=is_lost)

    def _mistake(self, played: ReviewedMove, part_of_time: float) -> Iterator[Setback]:
        """A move that only waits keeps all the odds, so it is not held up as a better one."""
        boards = self._boards[played.number - 1]
        others = [way for way in ways_forward(boards.board, boards.unseen) if way != (played.move,)]
        chosen, *shares = self._survey(
            played.number - 1, [(played.move,), *others], part_of_time
        ).after
        if others:
            better, share = max(zip(others, shares, strict=True), key=lambda one: one[1].winnable)
            if _has_fallen(share, chosen, "mistake"):
                yield self._setback("mistake", played, share, chosen, better)

    def _survey(self, count: int, lines: Sequence[Line], part_of_time: float) -> Survey:
        effort = replace(self._effort, limits=self._clock.limits(part_of_time))
        found = survey(self._boards[count], lines, effort)
        self._limit = self._limit or found.limit
        return found

    def _setback(
        self, kind: Kind, played: ReviewedMove, before: Share, after: Share, better: Line = ()
    ) -> Setback:
        return Setback(
            kind=kind,
            number=played.number,
            move=played.move,
            turned_up=played.turned_up,
            before=before.winnable,
            after=after.winnable,
            better=better,
            board=self._positions[played.number - 1],
        )


def _drawn(before: Board, after: Board) -> Sequence[Card]:
    """The cards that a move drew, read where they fell, since the stock holds only stand-ins."""
    count = max(0, len(before.stock) - len(after.stock))
    if before.rules.stock != "rows":
        return after.waste[len(before.waste) :][:count]
    # Only an ace can have left at once, with its suit.
    columns = zip(before.columns[:count], after.columns, strict=False)
    return [new[len(old)] if len(new) > len(old) else CARDS[old[-1] - 1] for old, new in columns]


def _has_fallen(before: Share, after: Share, kind: Kind) -> bool:
    """By enough, even if all that is undecided after can be won, and by more than sampling errs."""
    drop = before.winnable - after.winnable - after.unknown
    below = before.winnable - before.interval[0]
    above = after.interval[1] - after.winnable - after.unknown
    return _is_enough(drop, kind) and drop > math.hypot(below, above)


def _is_enough(drop: float, kind: Kind) -> bool:
    return round(drop, 9) >= LEAST_DROP[kind]
