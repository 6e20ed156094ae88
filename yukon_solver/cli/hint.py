"""The `hint` command."""

from dataclasses import asdict
from typing import Annotated

import typer

from yukon_solver import hints
from yukon_solver.board import UNSEEN, replay
from yukon_solver.cli import output
from yukon_solver.cli.options import (
    BoardFileArgument,
    ByRowsOption,
    DealerOption,
    DealsOption,
    FormatOption,
    GameOption,
    JsonOption,
    MaxMemoryOption,
    MaxNodesOption,
    MaxSecondsOption,
    SeedsOption,
)
from yukon_solver.cli.positions import read_sources
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES, Limits, Verdict
from yukon_solver.errors import InputError
from yukon_solver.formats import fully_known
from yukon_solver.moves import Move

_NoPeekOption = Annotated[
    bool,
    typer.Option("--no-peek", help=f"Use only what a player can see. The board may have {UNSEEN}."),
]
_PlayedOption = Annotated[
    str | None,
    typer.Option("--played", metavar="MOVES", help='Moves made since the board: "7H-3 AS-F".'),
]
_EachMoveOption = Annotated[
    bool, typer.Option("--each-move", help="Add the verdict after each legal move.")
]
_LosingMoveOption = Annotated[
    bool, typer.Option("--losing-move", help="Add which of the --played moves lost the game.")
]


def hint(
    file: BoardFileArgument = None,
    no_peek: _NoPeekOption = False,
    played: _PlayedOption = None,
    each_move: _EachMoveOption = False,
    losing_move: _LosingMoveOption = False,
    seeds: SeedsOption = None,
    deals: DealsOption = None,
    game: GameOption = None,
    dealer: DealerOption = None,
    format: FormatOption = None,
    by_rows: ByRowsOption = False,
    max_nodes: MaxNodesOption = DEFAULT_MAX_NODES,
    max_seconds: MaxSecondsOption = None,
    max_memory_mb: MaxMemoryOption = DEFAULT_MAX_MEMORY_MB,
    as_json: JsonOption = False,
) -> None:
    """Suggest the next move, and say why."""
    limits = asdict(Limits(max_nodes, max_seconds, max_memory_mb))
    if no_peek and (each_move or losing_move):
        option = "--each-move" if each_move else "--losing-move"
        raise InputError(f"{option} needs the hidden cards, so it cannot go with --no-peek")
    if losing_move and played is None:
        raise InputError("--losing-move looks through the moves made, so it needs --played")
    for source in read_sources(file, seeds, deals, game, dealer, format, by_rows):
        start = source.position if no_peek else fully_known(source.position)
        position = start if played is None else replay(start, played)
        advice = hints.hint(position, no_peek=no_peek, **limits)
        record = source.to_json() | advice.to_json()
        lines = [source.label + _describe_hint(advice)]
        if losing_move:
            blame = hints.losing_move(fully_known(start), played or "", **limits)
            record["losing_move"] = blame.to_json()
            lines.append(f"Moves played: {blame.reason}.")
        if each_move:
            verdicts = hints.move_verdicts(fully_known(position), **limits)
            record["each_move"] = {str(move): verdict.value for move, verdict in verdicts.items()}
            lines += _describe_verdicts(verdicts)
        if as_json:
            output.say_json(record)
        else:
            output.say("\n".join(lines))


def _describe_hint(advice: hints.Hint) -> str:
    return f"{advice.move or 'No hint'}: {advice.reason}."


def _describe_verdicts(verdicts: dict[Move, Verdict]) -> list[str]:
    rows = [f"  {move!s:<6}  {verdict}" for move, verdict in verdicts.items()]
    return ["After each legal move:", *rows] if rows else ["There is no legal move."]
