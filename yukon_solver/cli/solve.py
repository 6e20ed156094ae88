"""The `solve` command."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, tee
from pathlib import Path
from typing import Annotated, NamedTuple

from yukon_solver.cli import output, verdicts
from yukon_solver.cli.line_styles import LineStyle, Written
from yukon_solver.cli.options import JobsOption, JsonOption, SearchLimits
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import (
    Positions,
    named_game,
    read_checked_list,
    read_seed_groups,
    read_sources,
)
from yukon_solver.dealing.dealers import DEFAULT_DEALER, deal
from yukon_solver.engine import Limits, Result, Verdict, resolve_jobs, solve_batches
from yukon_solver.errors import InputError, counted, join_words
from yukon_solver.formats import fully_known
from yukon_solver.model.board import Board
from yukon_solver.model.rules import get_game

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
    groups: list[tuple[str, Iterable[object]]]
    """The deals, after the name of their dealer."""
    size: int | None
    """None for a list that comes down a pipe."""
    board: Board | None = None
    """The position, if there is just one."""
    listed: Iterator[Board] | None = None
    """The boards of a list, if they are needed to rewrite the lines."""

    def board_of(self, result: Result) -> Board:
        """To be called once for each result, in order."""
        if result.seed is not None:
            return deal(result.seed, result.game, result.dealer or DEFAULT_DEALER)
        return self.board or next(self.listed or iter(()))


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
    as_json: JsonOption = False,
) -> None:
    """Decide whether a board or deals can be won, and print the lines that win."""
    budget = Limits(*limits)
    jobs = resolve_jobs(jobs)
    style = LineStyle.chosen(notation, card_by_card)
    work = _gather(positions, style.rewrites)
    if work.game is not None:
        style.check(get_game(work.game))
    if certificate is not None and work.board is None:
        raise InputError("--certificate is for one board: give a FILE or a single seed")
    if str(certificate) == "-":
        raise InputError("--certificate needs a file name: the verdict goes to standard output")

    def solve_all() -> Generator[Written, None, None]:
        for source, group in work.groups:
            results = solve_batches(
                group,
                game=work.game,
                dealer=source,
                limits=budget,
                jobs=1 if work.size == 1 else jobs,
                short=short,
                optimal=optimal,
            )
            with closing(results):
                for result in chain.from_iterable(results):
                    yield (
                        style.write(work.board_of(result), result)
                        if style.rewrites
                        else Written(result)
                    )

    with closing(solve_all()) as results:
        if work.board is None:
            _stream(results, work.size, as_json, names_games=positions.deals is not None)
            return
        written = next(results)
    if as_json:
        output.say_json(written.to_json())
    else:
        verdicts.show_one(work.board, written)
    if certificate is not None:
        from yukon_solver.cli.certificates import write_certificate

        write_certificate(work.board, written.result.verdict, budget, certificate, overwrite)


def _gather(positions: Positions, needs_boards: bool) -> _Work:
    positions.check()
    game = positions.game
    if positions.seeds is not None:
        return _seeded(positions.seeds, named_game(game), positions.dealer, positions.encoding)
    if positions.deals is not None:
        size, listed = read_checked_list(
            positions.deals, game, positions.by_rows, positions.encoding
        )
        if not needs_boards:
            return _Work(game, [(DEFAULT_DEALER, listed)], size)
        listed, again = tee(listed)
        boards = (Board.from_deck(one.deck, one.game) for one in again)
        return _Work(game, [(DEFAULT_DEALER, listed)], size, listed=boards)
    board = fully_known(next(read_sources(positions)).position)
    return _Work(board.game, [(DEFAULT_DEALER, [board])], 1, board)


def _seeded(option: str, game: str, dealer: str | None, encoding: str | None) -> _Work:
    groups = read_seed_groups(option, dealer, game, encoding)
    size = sum(seeds.count for _, seeds in groups)
    source, seeds = groups[0]
    board = deal(seeds.ends[0], game, source.name) if size == 1 else None
    return _Work(game, [(source.name, seeds) for source, seeds in groups], size, board)


def _stream(
    results: Iterator[Written], count: int | None, as_json: bool, *, names_games: bool
) -> None:
    tally: Counter[Verdict] = Counter()
    games: dict[str, None] = {}
    # Results that scroll down the terminal are progress enough.
    needs_bar = count != 1 and not output.is_terminal()
    with output.progress_bar("Solving", count, show=needs_bar) as advance_to:
        for number, written in enumerate(results, 1):
            if as_json:
                output.say_json(written.to_json())
            else:
                verdicts.show_among_many(written, number)
            tally[written.result.verdict] += 1
            games[written.result.game] = None
            advance_to(number)
    if not as_json:
        counts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict)
        named = f" of {join_words(list(games))}" if names_games else ""
        output.note(f"{counted(tally.total(), 'deal')}{named}: {counts}.")
