"""The `hint` command."""

from dataclasses import asdict
from functools import cache
from typing import Annotated

from yukon_solver.analysis import hints, judging_moves
from yukon_solver.cli import output
from yukon_solver.cli.options import JsonOption, KeepGoingOption, PlayedOption, SearchLimits
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import Positions, Source, read_played
from yukon_solver.cli.streams import answer_each
from yukon_solver.engine import Limits, Verdict
from yukon_solver.engine.studies import MOST_UNSEEN, is_certainly_lost
from yukon_solver.errors import InputError
from yukon_solver.model.board import UNSEEN, Board, PartialBoard, replay
from yukon_solver.model.moves import Move

_NoPeekOption = Annotated[
    bool,
    Option("--no-peek", help=f"Use only what a player can see, as on a board with {UNSEEN}."),
]
_EachMoveOption = Annotated[
    bool, Option("--each-move", help="Add the verdict after each legal move.")
]
_LosingMoveOption = Annotated[
    bool, Option("--losing-move", help="Add which of the --played moves lost the game.")
]


def hint(
    positions: Positions,
    limits: SearchLimits,
    no_peek: _NoPeekOption = False,
    played: PlayedOption = None,
    each_move: _EachMoveOption = False,
    losing_move: _LosingMoveOption = False,
    keep_going: KeepGoingOption = False,
    as_json: JsonOption = False,
) -> int:
    """Suggest the next move, and say why."""
    budget = asdict(Limits(*limits))
    judging = "--each-move" if each_move else "--losing-move" if losing_move else None
    if losing_move and played is None and positions.deals is None:
        raise InputError("--losing-move looks through the moves made, so it needs --played")
    given = read_played(played or "", positions.encoding)
    note_once = cache(output.note)

    def answer(source: Source) -> int:
        start, moves = source.position, source.moves(given)
        if judging and no_peek and isinstance(start, Board) and _hides_cards(start):
            raise InputError(f"{judging} uses the hidden cards, so it cannot go with --no-peek")
        position = replay(start, moves) if moves else start
        is_partial = isinstance(position, PartialBoard)
        advice = hints.hint(position, no_peek=no_peek, **budget)
        record = source.to_json() | advice.to_json()
        lines = [source.label + _describe_hint(advice)]
        is_stuck = not (advice.move or advice.verdict) and (is_partial or _hides_cards(position))
        if is_stuck and not as_json and is_certainly_lost(position):
            lines.append("The game is lost however the unseen cards lie.")
        if losing_move:
            blame = judging_moves.losing_move(start, moves, **budget)
            record["losing_move"] = blame.to_json()
            lines.append(f"Moves played: {blame.reason}.")
        if each_move:
            verdicts = judging_moves.move_verdicts(position, **budget)
            record["each_move"] = {str(move): verdict.value for move, verdict in verdicts.items()}
            lines += _describe_verdicts(verdicts)
        if as_json:
            output.say_json(record)
        else:
            output.say("\n".join(lines))
        if judging and isinstance(position, PartialBoard):
            note_once(_describe_unseen(len(position.unseen)))
        elif is_partial and not no_peek:
            note_once(f"The board has {UNSEEN}, so the hint is a guess, as with --no-peek.")
        return 0

    return answer_each(positions, answer, keep_going, as_json)


def _hides_cards(board: Board | PartialBoard) -> bool:
    return any(board.face_down) or bool(board.stock)


def _describe_unseen(count: int) -> str:
    if count > MOST_UNSEEN:
        return (
            f"The hint is a guess. With {count} cards unseen, a verdict is unknown unless "
            "no line can turn one of them up, which loses the game. For chances, use odds."
        )
    return (
        f"The hint is a guess. A verdict holds however the {count} unseen cards lie, "
        "and is unknown where they make the difference. For chances, use odds."
    )


def _describe_hint(advice: hints.Hint) -> str:
    return f"{advice.move or 'No hint'}: {advice.reason}."


def _describe_verdicts(verdicts: dict[Move, Verdict]) -> list[str]:
    rows = [f"  {move!s:<6}  {verdict}" for move, verdict in verdicts.items()]
    return ["After each legal move:", *rows] if rows else ["There is no legal move."]
