"""Verdicts and lines, set out for a person."""

from collections.abc import Sequence

from rich.text import Text

from yukon_solver.board import Board
from yukon_solver.cli import output
from yukon_solver.dealers import DEFAULT_DEALER
from yukon_solver.engine import Result, Verdict
from yukon_solver.errors import counted
from yukon_solver.games import get_game
from yukon_solver.moves import Move

_MOVES_A_ROW = 10
_VERDICT_STYLES = {
    Verdict.WINNABLE: "bold green",
    Verdict.UNWINNABLE: "bold red",
    Verdict.UNKNOWN: "bold yellow",
}
_LIMIT_OPTIONS = {"nodes": "--max-nodes", "memory": "--max-memory-mb", "seconds": "--max-seconds"}


def show_one(board: Board, result: Result) -> None:
    """The board, its verdict and its line."""
    title = [get_game(board.game).title]
    if result.seed is not None:
        dealer = "" if result.dealer == DEFAULT_DEALER else f"{result.dealer} "
        title.append(f"{dealer}seed {result.seed}")
    output.show_board(board, ", ".join(title))
    output.say()
    output.stdout.print(Text.assemble("Verdict: ", _verdict(result)))
    if result.line:
        output.say()
        output.stdout.print(_rows_of_moves(result.line))
        output.note("\n7H-3 moves 7H and the cards on it to column 3; AS-F, to its foundation.")


def show_among_many(result: Result, number: int) -> None:
    """A line of text for the verdict, and under it one for the moves."""
    name = f"Deal {number}" if result.seed is None else f"Seed {result.seed}"
    heading = Text.assemble(f"{name}: ", _verdict(result))
    if output.stdout.is_terminal:
        output.stdout.print(heading)
    else:
        output.say(heading.plain)  # Rich takes longer to print a verdict than to find one.
    if result.line:
        output.say(f"  {result.line_text}")


def _verdict(result: Result) -> Text:
    if result.verdict is Verdict.WINNABLE:
        detail = f" in {counted(len(result.line), 'move')}{_shortness(result)}"
    elif result.limit:
        detail = f", stopped by {_LIMIT_OPTIONS[result.limit]}"
    else:
        detail = ", by proof"
    effort = f" ({counted(result.nodes, 'node')}, {_duration(result.seconds)})"
    return Text.assemble((result.verdict, _VERDICT_STYLES[result.verdict]), detail, (effort, "dim"))


def _shortness(result: Result) -> str:
    if result.optimal:
        return ", the fewest possible"
    if result.lower_bound is None or result.limit is None:
        return ""
    return f"; lower bound {result.lower_bound}, stopped by {_LIMIT_OPTIONS[result.limit]}"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.2f} ms"


def _rows_of_moves(line: Sequence[Move]) -> Text:
    """Rows are numbered only on a terminal, so that redirected output is still a line to replay."""
    width = max(len(str(move)) for move in line)
    rows = []
    for start in range(0, len(line), _MOVES_A_ROW):
        row = Text(" ").join(
            Text(str(move).ljust(width), "red" if move.card and move.card.is_red else "")
            for move in line[start : start + _MOVES_A_ROW]
        )
        row.rstrip()
        number = f"{start + 1:>4}. " if output.stdout.is_terminal else ""
        rows.append(Text.assemble((number, "dim"), row))
    return Text("\n").join(rows)
