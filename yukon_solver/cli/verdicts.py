"""Verdicts and lines, set out for a person."""

from collections.abc import Sequence

from yukon_solver.cli import output
from yukon_solver.cli.line_styles import Written
from yukon_solver.cli.options import OPTION_OF_LIMIT
from yukon_solver.cli.positions import deal_name
from yukon_solver.dealing.dealers import DEFAULT_DEALER
from yukon_solver.engine import Result, Verdict
from yukon_solver.errors import counted
from yukon_solver.model.board import Board
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import get_game

_MOVES_A_ROW = 10
_VERDICT_STYLES = {
    Verdict.WINNABLE: "bold green",
    Verdict.UNWINNABLE: "bold red",
    Verdict.UNKNOWN: "bold yellow",
}


def show_one(board: Board, written: Written) -> None:
    """The board, its verdict and its line."""
    result = written.result
    title = [get_game(board.game).title]
    if result.seed is not None:
        dealer = "" if result.dealer == DEFAULT_DEALER else f"{result.dealer} "
        title.append(f"{dealer}seed {result.seed}")
    output.show_board(board, ", ".join(title))
    output.say()
    output.say_styled([("Verdict: ", ""), *_verdict(result)])
    if written.line_text:
        output.say()
        output.say_styled(_rows_of_moves(result.line, written.line_text.split()))
        output.note(f"\n{_legend(board, written)}.")


def show_among_many(written: Written, number: int) -> None:
    """A line of text for the verdict, and under it one for the moves."""
    result = written.result
    name = deal_name(number, result.seed, result.id)
    output.say_styled([(f"{name}: ", ""), *_verdict(result)])
    if written.line_text:
        output.say(f"  {written.line_text}")


def _legend(board: Board, written: Written) -> str:
    if written.standard_line:
        return "3a moves from column 3 to cell a; 7h, to a foundation; 26v4, 4 cards from 2 to 6"
    rules = board.rules
    if rules.repeats_cards:
        parts = ["4:7H-3 moves 7H and the cards on it from column 4 to column 3"]
        parts += ["4.6:7H-3, the last 6 cards"] * ("." in (written.line_text or ""))
        parts += ["W:7H-3, from the waste"] * (rules.stock == "waste")
    else:
        parts = ["7H-3 moves 7H and the cards on it to column 3"]
    source = "4:" * rules.repeats_cards
    parts += [f"{source}AS-F, to its foundation"] * (rules.foundation == "card")
    parts += [f"{source}7H-C, to a cell"] * bool(rules.cells)
    parts += ["draw deals a row"] * (rules.stock == "rows")
    return "; ".join(parts)


def _verdict(result: Result) -> list[output.Span]:
    if result.verdict is Verdict.WINNABLE:
        detail = f" in {counted(len(result.line), 'move')}{_shortness(result)}"
    elif result.limit:
        detail = f", {_stop(result.limit)}"
    else:
        detail = ", by proof"
    effort = f" ({counted(result.nodes, 'node')}, {_duration(result.seconds)})"
    return [(result.verdict, _VERDICT_STYLES[result.verdict]), (detail, ""), (effort, "dim")]


def _shortness(result: Result) -> str:
    if result.optimal:
        return ", the fewest possible"
    if result.lower_bound is None or result.limit is None:
        return ""
    return f"; lower bound {result.lower_bound}, {_stop(result.limit)}"


def _stop(limit: str) -> str:
    if limit == "effort":
        return "after the planned effort"
    return f"stopped by {OPTION_OF_LIMIT[limit]}"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.2f} ms"


def _rows_of_moves(line: Sequence[Move], words: list[str]) -> list[output.Span]:
    """Rows are numbered only on a terminal, so that redirected output is still a line to replay."""
    width = max(map(len, words))
    is_numbered = output.is_terminal()
    spans = []
    for index, move in enumerate(line):
        if index % _MOVES_A_ROW:
            spans.append((" " * (width + 1 - len(words[index - 1])), ""))
        else:
            number = f"{index + 1:>4}. " if is_numbered else ""
            spans.append((("\n" if index else "") + number, "dim"))
        spans.append((words[index], "red" if move.card and move.card.is_red else ""))
    return spans
