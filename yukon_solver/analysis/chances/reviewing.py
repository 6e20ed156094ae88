"""A game's odds as its player could know them, and what lowered them: a move, or its cards."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from yukon_solver.analysis.chances.plot import draw_review
from yukon_solver.analysis.chances.reviews import Review, ReviewedMove, Setback
from yukon_solver.analysis.chances.shares import Share, share_fields
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB
from yukon_solver.engine.studies import Effort, Progress, study_game
from yukon_solver.model.board import Board, PartialBoard, in_hindsight
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move, parse_line
from yukon_solver.model.reveals import split_moves
from yukon_solver.model.sight import follow_game


def review(
    board: Board | PartialBoard,
    played: Iterable[Move | str] | str,
    *,
    plot: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    samples: int | None = None,
    sample_seed: int = 0,
    max_nodes: int | None = None,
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
    effort = Effort(samples, sample_seed, None, max_nodes, max_seconds, max_memory_mb, jobs)
    given = list(split_moves(played))
    moves, positions = follow_game(board, given)
    truth, known = (board, []) if isinstance(board, Board) else (_truth(board, given), positions)

    def work() -> Review:
        return _review_of(study_game(truth, moves, known, effort, progress), moves, positions)

    if plot is None:
        return work()
    from yukon_solver.support.plotting import plot_output, save_plot

    output = plot_output(plot, overwrite)
    found = work()
    save_plot(lambda: draw_review(found, board.rules.title), output)
    return found


def _truth(start: PartialBoard, played: Sequence[Move | str]) -> Board | None:
    """How its cards lay, if the game showed them all."""
    board = in_hindsight(start, played)[0]
    return board if isinstance(board, Board) else None


def _review_of(
    found: dict[str, Any], moves: Sequence[Move], positions: Sequence[Board | PartialBoard]
) -> Review:
    def what_happened(record: dict[str, Any]) -> dict[str, Any]:
        number, cards = record["number"], tuple(map(Card.parse, record["turned_up"]))
        return {"number": number, "move": moves[number - 1], "turned_up": cards}

    return Review(
        start=Share(**share_fields(found["start"])),
        moves=tuple(
            ReviewedMove(
                **what_happened(move),
                chosen=Share(**share_fields(move["chosen"])),
                after=Share(**share_fields(move["after"])),
            )
            for move in found["moves"]
        ),
        setbacks=tuple(
            Setback(
                **what_happened(setback),
                kind=setback["kind"],
                before=setback["before"],
                after=setback["after"],
                better=parse_line(setback["better"] or ""),
                board=positions[setback["number"] - 1],
            )
            for setback in found["setbacks"]
        ),
        won=found["won"],
        losing_move=found["losing_move"],
        lost_from=found["lost_from"],
        limit=found["limit"],
    )
