"""The `solve` command."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, cast

from yukon_solver.cli import output, verdicts
from yukon_solver.cli.line_styles import LineStyle
from yukon_solver.cli.options import JobsOption, JsonOption, KeepGoingOption, SearchLimits
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import (
    Positions,
    named_game,
    read_checked_list,
    read_seed_groups,
    read_sources,
)
from yukon_solver.cli.streams import report_bad_row
from yukon_solver.dealing.dealers import DEFAULT_DEALER, deal
from yukon_solver.engine import Batch, Limits, Verdict, resolve_jobs, solve_batches
from yukon_solver.errors import InputError, counted, join_words
from yukon_solver.formats import fully_known
from yukon_solver.model.board import Board
from yukon_solver.model.listed import BadRow, Listed
from yukon_solver.model.rules import get_game

if TYPE_CHECKING:
    from yukon_solver.formats.list_files import AnyRow

_Group = tuple[str, Iterable[object]]
"""Deals, after the name of their dealer."""
_ShortOption = Annotated[bool, Option("--short", help="After a win, look for a shorter line.")]
_OptimalOption = Annotated[
    bool, Option("--optimal", help="Like --short, then try to prove the line shortest.")
]
_CertificateOption = Annotated[
    Path | None,
    Option("--certificate", metavar="OUT", help="Write a proof of the loss, if it is one."),
]
_OverwriteOption = Annotated[
    bool, Option("--overwrite", help="Let --certificate replace any file.")
]
_NotationOption = Annotated[
    str | None,
    Option(
        "--notation",
        metavar="NAME",
        help="How moves are written: cards (7H-3), or FreeCell's standard (3a a5 7h).",
        show_default="cards",
    ),
]
_CardByCardOption = Annotated[
    bool, Option("--card-by-card", help="In FreeCell, move each run one card at a time.")
]


class _Work(NamedTuple):
    """What there is to solve."""

    game: str | None
    groups: Iterable[_Group | BadRow]
    size: int | None
    """None for a stream."""
    board: Board | None = None
    """The position, if there is just one."""


def solve(
    positions: Positions,
    limits: SearchLimits,
    short: _ShortOption = False,
    optimal: _OptimalOption = False,
    certificate: _CertificateOption = None,
    overwrite: _OverwriteOption = False,
    notation: _NotationOption = None,
    card_by_card: _CardByCardOption = False,
    jobs: JobsOption = None,
    keep_going: KeepGoingOption = False,
    as_json: JsonOption = False,
) -> int:
    """Decide whether a board or deals can be won, and print the lines that win."""
    budget = Limits(*limits)
    jobs = resolve_jobs(jobs)
    style = LineStyle.chosen(notation, card_by_card)
    work = _gather(positions, style, keep_going)
    if work.game is not None:
        style.check(get_game(work.game))
    if certificate is not None and work.board is None:
        raise InputError("--certificate is for one board: give a FILE or a single seed")
    if str(certificate) == "-":
        raise InputError("--certificate needs a file name: the verdict goes to standard output")

    status = 0
    solver = partial(solve_batches, game=work.game, limits=budget, short=short, optimal=optimal)
    if work.size in (None, 1):
        solver = partial(solver, jobs=1, size=1)  # A stream's writer may wait for each answer.
    else:
        solver = partial(solver, jobs=jobs)

    def solve_all() -> Generator[Batch | None, None, None]:
        nonlocal status
        for group in work.groups:
            if isinstance(group, BadRow):
                status = report_bad_row(group, as_json)
                yield None
            else:
                yield from solver(group[1], dealer=group[0])

    with closing(solve_all()) as batches:
        if work.board is None:
            _stream(batches, style, work.size, as_json, names_games=positions.deals is not None)
            return status
        [written] = style.write(cast(Batch, next(batches)))
    if as_json:
        output.say_json(written.to_json())
    else:
        verdicts.show_one(work.board, written)
    if certificate is not None:
        from yukon_solver.cli.certificates import write_certificate

        write_certificate(work.board, written.result.verdict, budget, certificate, overwrite)
    return status


def _gather(positions: Positions, style: LineStyle, keeps_going: bool) -> _Work:
    positions.check(keeps_going)
    game = positions.game
    if positions.seeds is not None:
        return _seeded(positions.seeds, named_game(game), positions.dealer, positions.encoding)
    if positions.deals is not None:
        size, rows = read_checked_list(positions, keeps_going)
        return _Work(game, _runs_of_good_rows(rows, style, keeps_going), size)
    board = fully_known(next(read_sources(positions)).position)
    return _Work(board.game, [(DEFAULT_DEALER, [board])], 1, board)


def _seeded(option: str, game: str, dealer: str | None, encoding: str | None) -> _Work:
    groups = read_seed_groups(option, dealer, game, encoding)
    size = sum(seeds.count for _, seeds in groups)
    source, seeds = groups[0]
    board = deal(seeds.ends[0], game, source.name) if size == 1 else None
    return _Work(game, [(source.name, seeds) for source, seeds in groups], size, board)


def _runs_of_good_rows(
    rows: Iterable["AnyRow"], style: LineStyle, keeps_going: bool
) -> Iterator[_Group | BadRow]:
    from yukon_solver.formats.list_games import GameRow

    def solvable(row: "AnyRow") -> Listed | BadRow:
        try:
            listed = row.listed() if isinstance(row, GameRow) else row
            if style.rewrites and not isinstance(listed, BadRow):
                style.check(get_game(listed.game))
        except InputError as error:
            if not keeps_going:
                raise
            return BadRow(row.id, str(error))
        return listed

    for is_bad, run in groupby(map(solvable, rows), lambda row: isinstance(row, BadRow)):
        if is_bad:
            yield from cast(Iterator[BadRow], run)
        else:
            yield DEFAULT_DEALER, run


def _stream(
    batches: Iterator[Batch | None],
    style: LineStyle,
    count: int | None,
    as_json: bool,
    *,
    names_games: bool,
) -> None:
    """None stands for a bad row, which has its number like the others."""
    tally: Counter[Verdict] = Counter()
    games: dict[str, None] = {}
    done = 0
    # Results that scroll down the terminal are progress enough.
    needs_bar = count != 1 and not output.is_terminal()
    with output.progress_bar("Solving", count, show=needs_bar) as advance_to:
        for batch in batches:
            if batch and as_json:
                output.say_json(*style.to_json(batch))
            elif batch:
                for number, written in enumerate(style.write(batch), done + 1):
                    verdicts.show_among_many(written, number)
                    tally[written.result.verdict] += 1
                games[batch.game] = None
            done += 1 if batch is None else len(batch)
            advance_to(done)
    if not as_json:
        counts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict)
        named = f" of {join_words(list(games))}" if names_games and games else ""
        output.note(f"{counted(tally.total(), 'deal')}{named}: {counts}.")
