"""The `replay` command."""

from typing import NamedTuple

from yukon_solver.cli import output
from yukon_solver.cli.options import JsonOption, KeepGoingOption, PlayedOption
from yukon_solver.cli.positions import Positions, Source, read_played
from yukon_solver.cli.streams import answer_each
from yukon_solver.errors import IllegalMoveError, counted
from yukon_solver.model import board as boards

EXIT_NOT_WON = 1


class _Outcome(NamedTuple):
    won: bool
    legal: bool
    moves: int
    """How many were played."""
    error: str | None = None
    """Why the next is illegal."""

    def __str__(self) -> str:
        if self.error:
            return f"Illegal: {self.error}."
        return f"{'Won in' if self.won else 'Unfinished after'} {counted(self.moves, 'move')}."


def replay(
    positions: Positions,
    played: PlayedOption = None,
    keep_going: KeepGoingOption = False,
    as_json: JsonOption = False,
) -> int:
    """Check that a game's moves are legal, and that they win."""
    given = read_played(played or "", positions.encoding)
    if played is None and positions.deals is None:
        output.note("There are no moves: give --played, or --deals for rows that have their own.")

    def answer(source: Source) -> int:
        outcome = _outcome_of(source, given)
        if as_json:
            output.say_json(source.to_json() | outcome._asdict())
        else:
            output.say(f"{source.label}{outcome}")
        return 0 if outcome.won else EXIT_NOT_WON

    return answer_each(positions, answer, keep_going, as_json, plays_solutions=True)


def _outcome_of(source: Source, given: str) -> _Outcome:
    try:
        line = source.moves(given)
        end = boards.replay(source.position, line)
    except IllegalMoveError as error:
        return _Outcome(False, False, (error.number or 1) - 1, str(error))
    is_won = isinstance(end, boards.Board) and end.is_won
    return _Outcome(is_won, True, len(line.replace(",", " ").split()))
