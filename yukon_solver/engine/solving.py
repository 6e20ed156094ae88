"""Solving one position, or many."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import SupportsIndex, cast

import numpy as np

from yukon_solver import _core
from yukon_solver.board import Board, PartialBoard
from yukon_solver.cards import check_deck
from yukon_solver.dealers import DEFAULT_DEALER, get_dealer
from yukon_solver.engine.encoding import encode_board, encode_line, encode_rules
from yukon_solver.engine.limits import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    allowance_for,
)
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.engine.results import REPORT, Batch, Result
from yukon_solver.engine.shortening import aim_for
from yukon_solver.engine.workers import ordered_map
from yukon_solver.errors import InputError, quote
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.moves import parse_line
from yukon_solver.seeds import Seeds

SEARCH_VERSION = 1
"""Goes up whenever a release changes node counts, lines or unknowns."""

Deal = SupportsIndex | bytes | Board
"""A seed, a deck or a position."""

_CHUNK_SIZE = 64


def solve(
    board: Board,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    short: bool = False,
    optimal: bool = False,
) -> Result:
    """Decide whether `board` can be won by a player who knows where every card lies.

    With `short`, the nodes left after a win go into shortening its line. With `optimal`, they
    also go into proving that no line is shorter. Either sets `optimal` and `lower_bound`.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    boards = [require_board(board)]
    return solve_chunk(boards, game=board.game, limits=limits, short=short, optimal=optimal)[0]


def solve_many(
    deals: Iterable[Deal] | str,
    *,
    game: str | None = None,
    dealer: str = DEFAULT_DEALER,
    jobs: int | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    short: bool = False,
    optimal: bool = False,
) -> Batch:
    """Solve seeds, or boards of one game, on `jobs` threads (by default one for each core).

    The limits hold for each deal. Only the times in the result depend on `jobs`.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    if isinstance(deals, str):
        deals = Seeds.parse(deals)
    elif isinstance(deals, range):
        deals = Seeds.of(deals)
    elif isinstance(deals, bytes) or not isinstance(deals, Iterable):
        raise InputError(f"solve_many takes seeds or boards, not one {type(deals).__name__}")
    batches = list(_solve_chunks(deals, game, dealer, limits, jobs, short, optimal))
    if len({(batch.dealer, bool(batch._decks)) for batch in batches}) > 1:
        raise InputError("seeds, decks and boards cannot be mixed in one batch")
    return Batch._joined(batches)


def solve_each(
    deals: Iterable[Deal],
    *,
    game: str | None,
    dealer: str = DEFAULT_DEALER,
    limits: Limits,
    jobs: int | None,
    short: bool = False,
    optimal: bool = False,
) -> Generator[Result, None, None]:
    """Like `solve_many`, but streams its results in constant memory."""
    with closing(_solve_chunks(deals, game, dealer, limits, jobs, short, optimal)) as batches:
        for batch in batches:
            yield from batch


def solve_chunk(
    deals: Sequence[Deal],
    *,
    game: str,
    dealer: str = DEFAULT_DEALER,
    limits: Limits,
    short: bool = False,
    optimal: bool = False,
    methods: Method = ALL_METHODS,
) -> Batch:
    """Solve deals of one kind on the calling thread, without holding the GIL."""
    game = get_game(game).name
    seeds, dealt_by, decks = None, None, b""
    if len(deals) and isinstance(deals[0], Board | PartialBoard):
        positions = b"".join(_encode_for(game, board) for board in deals)
    else:
        if len(deals) and isinstance(deals[0], bytes):
            decks = b"".join(map(_checked_deck, deals))
        else:
            source = get_dealer(dealer, game)
            numbers = [source.check(cast(int, seed)) for seed in deals]
            seeds, dealt_by = np.array(numbers, dtype=np.uint64), source.name
            if source.name == DEFAULT_DEALER:
                decks = _core.default_decks(seeds.tobytes())
            else:
                decks = b"".join(source.deck(seed, game) for seed in numbers)
        positions = _core.deal_positions(encode_rules(game), decks)
    reports, lines = _core.solve_positions(
        encode_rules(game), positions, allowance_for(limits), methods, aim_for(short, optimal)
    )
    columns = np.frombuffer(reports, REPORT)
    return Batch(game, dealt_by, seeds, columns, lines, decks, bool(short or optimal))


def check_line(deal: bytes | Board, game: str, line: str) -> bool:
    """Whether the compiled checker finds that `line` wins from a deck or a position."""
    game = get_game(game).name
    if isinstance(deal, Board):
        position = _encode_for(game, deal)
    else:
        position = _core.deal_positions(encode_rules(game), _checked_deck(deal))
    moves = _core.line_moves(line) or encode_line(parse_line(line))
    return _core.check_line(encode_rules(game), position, moves)


def require_board(board: object) -> Board:
    if isinstance(board, PartialBoard):
        raise InputError("a verdict needs every card, but this board has ?? for some of them")
    if not isinstance(board, Board):
        raise InputError(f"expected a Board, from deal() or Board.parse(), not {quote(board)}")
    return board


def _solve_chunks(
    deals: Iterable[Deal],
    game: str | None,
    dealer: str,
    limits: Limits,
    jobs: int | None,
    short: bool,
    optimal: bool,
) -> Generator[Batch, None, None]:
    """At least one batch, even for no deals."""
    # Shortening takes long enough for each deal to be worth a task of its own.
    chunks = _chunks(iter(deals), 1 if short or optimal else _CHUNK_SIZE)
    first = next(chunks, [])
    if game is None:
        game = first[0].game if first and isinstance(first[0], Board) else DEFAULT_GAME
    solve_one = partial(
        solve_chunk, game=game, dealer=dealer, limits=limits, short=short, optimal=optimal
    )
    return ordered_map(solve_one, chain([first], chunks), jobs=jobs)


def _chunks(deals: Iterator[Deal], size: int) -> Iterator[list[Deal]]:
    while chunk := list(islice(deals, size)):
        yield chunk


def _encode_for(game: str, deal: object) -> bytes:
    board = require_board(deal)
    if board.game != game:
        raise InputError(f"a {board.game} board cannot be solved as {game}")
    return encode_board(board)


def _checked_deck(deck: object) -> bytes:
    check_deck(cast(bytes, deck))
    return bytes(cast(bytes, deck))
