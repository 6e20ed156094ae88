"""The `solve` command."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from yukon_solver.board import Board
from yukon_solver.cli import output, verdicts
from yukon_solver.cli.options import (
    BoardFileArgument,
    ByRowsOption,
    DealerOption,
    DealsOption,
    FormatOption,
    GameOption,
    JobsOption,
    JsonOption,
    MaxMemoryOption,
    MaxNodesOption,
    MaxSecondsOption,
    SeedsOption,
    check_one_source,
)
from yukon_solver.dealers import DEFAULT_DEALER, deal, get_dealer
from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    Result,
    Verdict,
    resolve_jobs,
    solve_each,
)
from yukon_solver.errors import counted
from yukon_solver.formats import fully_known, read_position_file
from yukon_solver.formats.deal_lists import read_deals
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.seeds import Seeds

_ShortOption = Annotated[
    bool, typer.Option("--short", help="Spend the nodes left after a win on a shorter line.")
]
_OptimalOption = Annotated[
    bool, typer.Option("--optimal", help="Like --short, then try to prove the line shortest.")
]


@dataclass(frozen=True, slots=True)
class _Work:
    """What there is to solve."""

    game: str
    deals: Iterable[int] | Iterable[bytes] | Iterable[Board]
    count: int | None
    """None for a list that comes down a pipe."""
    dealer: str = DEFAULT_DEALER
    board: Board | None = None
    """The position, if there is just one."""


def solve(
    file: BoardFileArgument = None,
    seeds: SeedsOption = None,
    deals: DealsOption = None,
    game: GameOption = None,
    dealer: DealerOption = None,
    format: FormatOption = None,
    by_rows: ByRowsOption = False,
    short: _ShortOption = False,
    optimal: _OptimalOption = False,
    max_nodes: MaxNodesOption = DEFAULT_MAX_NODES,
    max_seconds: MaxSecondsOption = None,
    max_memory_mb: MaxMemoryOption = DEFAULT_MAX_MEMORY_MB,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Decide whether a board or deals can be won, and print the lines that win."""
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    jobs = resolve_jobs(jobs)
    work = _gather(file, seeds, deals, game, dealer, format, by_rows)
    results = solve_each(
        work.deals,
        game=work.game,
        dealer=work.dealer,
        limits=limits,
        jobs=jobs,
        short=short,
        optimal=optimal,
    )
    with closing(results):
        if work.board and not as_json:
            verdicts.show_one(work.board, next(results))
        else:
            _stream(results, work.count, as_json)


def _gather(
    file: Path | None,
    seeds: str | None,
    deals: Path | None,
    game: str | None,
    dealer: str | None,
    format: str | None,
    by_rows: bool,
) -> _Work:
    check_one_source(file, seeds, deals, dealer, format, by_rows)
    name = get_game(DEFAULT_GAME if game is None else game).name
    if seeds is not None:
        return _seeded(Seeds.parse(seeds), name, DEFAULT_DEALER if dealer is None else dealer)
    if deals is not None:
        # A first pass finds a bad line before any verdict is printed. A pipe allows none.
        count = sum(1 for _ in read_deals(deals, name, by_rows)) if deals.is_file() else None
        return _Work(name, read_deals(deals, name, by_rows, note=output.note), count)
    assert file is not None
    position = read_position_file(file, game=game, format=format, by_rows=by_rows, note=output.note)
    board = fully_known(position)
    return _Work(board.game, [board], 1, board=board)


def _seeded(seeds: Seeds, game: str, dealer: str) -> _Work:
    get_dealer(dealer, game).check_all(seeds)
    board = deal(next(iter(seeds)), game, dealer) if seeds.count == 1 else None
    return _Work(game, seeds, seeds.count, dealer, board)


def _stream(results: Iterator[Result], count: int | None, as_json: bool) -> None:
    tally: Counter[Verdict] = Counter()
    # Results that scroll down the terminal are progress enough.
    needs_bar = count != 1 and not output.stdout.is_terminal
    with output.progress_bar("Solving", count, show=needs_bar) as advance_to:
        for number, result in enumerate(results, 1):
            if as_json:
                output.say_json(result.to_json())
            else:
                verdicts.show_among_many(result, number)
            tally[result.verdict] += 1
            advance_to(number)
    if not as_json:
        counts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict)
        output.note(f"{counted(tally.total(), 'deal')}: {counts}.")
