"""The `explain` command."""

import textwrap

from yukon_solver.analysis import explaining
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
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES
from yukon_solver.formats import fully_known

_WIDTH = 88


def explain(
    file: BoardFileArgument = None,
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
    """Say why a board is lost: which cards deadlock, and how."""
    for source in read_sources(file, seeds, deals, game, dealer, format, by_rows):
        found = explaining.explain(
            fully_known(source.position),
            max_nodes=max_nodes,
            max_seconds=max_seconds,
            max_memory_mb=max_memory_mb,
        )
        if as_json:
            output.say_json(source.to_json() | found.to_json())
        elif source.label:
            output.say(source.label + found.text)
        elif output.is_terminal():
            output.stdout.print(found)
        else:
            output.say(textwrap.fill(found.text, _WIDTH))
        if found.limit and found.cards and not as_json:
            output.note(f"A limit on {found.limit} was reached, so fewer cards may be enough.")
