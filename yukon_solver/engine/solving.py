"""Solving one position, or many."""

import os
import re
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import length_hint
from typing import Any, cast

from yukon_solver import _core
from yukon_solver.dealing.dealers import DEFAULT_DEALER, choose_seeds, get_dealer
from yukon_solver.dealing.seeds import Seeds
from yukon_solver.engine.batch import Batch, compact_lines
from yukon_solver.engine.chunks import Chunk, Deal, chunks_of
from yukon_solver.engine.each_move import outcomes_after_moves
from yukon_solver.engine.grades import score_positions
from yukon_solver.engine.limits import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    allowance_for,
)
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.engine.results import Result
from yukon_solver.engine.shortening import aim_for
from yukon_solver.engine.workers import ordered_map, resolve_jobs
from yukon_solver.errors import InputError, quote
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import check_deck, code_to_deck
from yukon_solver.model.encoding import encode_board, encode_line, encode_rules, with_draw_first
from yukon_solver.model.moves import parse_line
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game

SEARCH_VERSION = 3
"""Goes up whenever a release changes node counts, lines or unknowns."""

_CHUNK_SIZE = 64
_LARGEST_CHUNK = 512
_CHUNKS_A_JOB = 32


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
    deals: Iterable[Deal | tuple[str | int, Deal]] | Mapping[str, Deal] | str | os.PathLike[str],
    *,
    game: str | Rules | None = None,
    dealer: str = DEFAULT_DEALER,
    jobs: int | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    short: bool = False,
    optimal: bool = False,
    each_move: bool = False,
    grade: bool = False,
    encoding: str | None = None,
) -> Batch:
    """Solve deals of one game on `jobs` threads (by default one for each core).

    They are seeds, or else deal codes and boards, each alone or in a pair after its id; or the
    `Path` of a list. The limits hold for each deal. Only the times depend on `jobs`.
    `each_move` adds the verdict after each legal move.
    `grade` adds the columns `difficulty` and `tier`.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    jobs = resolve_jobs(jobs)
    items: Iterable[object]
    if isinstance(deals, str) and re.search("[A-Za-z]{3}", deals):
        raise InputError(
            f"{quote(deals)} is not a seed or a range: give a file as a Path, and codes in a list"
        )
    if isinstance(deals, str | range):
        source, items = choose_seeds(deals, dealer, DEFAULT_GAME if game is None else game)
        dealer = source.name
    elif isinstance(deals, os.PathLike):
        from yukon_solver.formats.deal_lists import open_list

        game, items = open_list(deals, game, encoding=encoding)
    elif isinstance(deals, bytes) or not isinstance(deals, Iterable):
        raise InputError(f"solve_many takes seeds or boards, not one {type(deals).__name__}")
    else:
        items = deals.items() if isinstance(deals, Mapping) else deals
    # Nobody waits for the first results, so chunks may be large.
    count = items.count if isinstance(items, Seeds) else length_hint(items)
    size = max(_CHUNK_SIZE, min(_LARGEST_CHUNK, count // (jobs * _CHUNKS_A_JOB)))
    options = {"short": short, "optimal": optimal, "each_move": each_move, "grade": grade}
    batches = list(
        solve_batches(
            items, game=game, dealer=dealer, limits=limits, jobs=jobs, size=size, **options
        )
    )
    if len({batch.dealer for batch in batches}) > 1:
        raise InputError("seeds cannot be mixed with deal codes or boards in one batch")
    return Batch._joined(batches)


def solve_batches(
    deals: Iterable[object],
    *,
    game: str | Rules | None,
    dealer: str = DEFAULT_DEALER,
    limits: Limits,
    jobs: int | None,
    size: int = _CHUNK_SIZE,
    **options: Any,
) -> Generator[Batch, None, None]:
    """Like `solve_many`, but in constant memory: at least one batch, of at most `size` deals.

    The `options` are those of `solve_chunk`. The deals of a list each keep their own game.
    """
    if any(map(options.get, ("short", "optimal", "each_move"))):
        size = 1  # Each deal then takes long enough to be worth a task of its own.

    def solve_one(chunk: Chunk) -> Batch:
        batch = solve_chunk(chunk.deals, game=chunk.game, dealer=dealer, limits=limits, **options)
        return replace(batch, ids=chunk.ids) if chunk.ids else batch

    return ordered_map(solve_one, chunks_of(deals, game, size), jobs=jobs)


def solve_chunk(
    deals: Sequence[Deal],
    *,
    game: str | Rules,
    dealer: str = DEFAULT_DEALER,
    limits: Limits,
    short: bool = False,
    optimal: bool = False,
    each_move: bool = False,
    grade: bool = False,
    methods: Method = ALL_METHODS,
) -> Batch:
    """Solve seeds, or else codes, decks and boards, on this thread, without holding the GIL."""
    rules = get_game(game)
    game, whole = rules.name, rules.deck
    seeds, dealt_by, decks = None, None, b""
    if len(deals) and isinstance(deals[0], Board | PartialBoard | bytes | str):
        if set(map(type, deals)) == {str}:
            decks = b"".join(code_to_deck(code, whole) for code in cast(Sequence[str], deals))
        elif not any(isinstance(deal, (Board, PartialBoard)) for deal in deals):
            decks = b"".join(_checked_deck(deal, whole) for deal in deals)
    else:
        source = get_dealer(dealer, game)
        seeds, dealt_by = source.checked(cast(Sequence[int], deals)), source.name
        decks = source.decks(seeds, game)
    boards = [] if decks else [_board_for(game, deal) for deal in deals]
    if boards:
        positions = b"".join(map(encode_board, boards))
    else:
        positions = _core.deal_positions(encode_rules(game), decks)
    reports, lines = _core.solve_positions(
        encode_rules(game), positions, allowance_for(limits), methods, aim_for(short, optimal)
    )
    lines = compact_lines(lines, rules)
    is_shortened = bool(short or optimal)
    batch = Batch(
        game, dealt_by, seeds, reports, lines, decks, is_shortened, limits.max_nodes, _boards=boards
    )
    if each_move:
        outcomes = [outcomes_after_moves(batch.board(at), limits) for at in range(len(batch))]
        batch = replace(batch, _move_outcomes=outcomes)
    if grade:
        batch = replace(batch, _scores=score_positions(game, positions, reports))
    if dealt_by and source.opens_with_draw(game):
        lines = b"".join(with_draw_first(batch._line(index)) for index in range(len(batch)))
        return replace(batch, _lines=compact_lines(lines, rules))
    return batch


def check_line(deal: bytes | Board, game: str | Rules, line: str) -> bool:
    """Whether the compiled checker finds that `line` wins from a deck or a position."""
    game = get_game(game).name
    if isinstance(deal, Board):
        position = encode_board(_board_for(game, deal))
    else:
        position = _core.deal_positions(
            encode_rules(game), _checked_deck(deal, get_game(game).deck)
        )
    moves = _core.line_moves(line) or encode_line(parse_line(line))
    return _core.check_line(encode_rules(game), position, moves)


def require_board(board: object) -> Board:
    if isinstance(board, PartialBoard):
        raise InputError("a verdict needs every card, but this board has ?? for some of them")
    if not isinstance(board, Board):
        raise InputError(f"expected a Board, from deal() or Board.parse(), not {quote(board)}")
    return board


def _board_for(game: str, deal: object) -> Board:
    if isinstance(deal, bytes | str):
        deal = Board.from_deck(_checked_deck(deal, get_game(game).deck), game)
    board = require_board(deal)
    if board.game != game:
        raise InputError(f"a {board.game} board cannot be solved as {game}")
    return board


def _checked_deck(deck: object, whole: bytes) -> bytes:
    if isinstance(deck, str):
        return code_to_deck(deck, whole)
    check_deck(cast(bytes, deck), whole)
    return bytes(cast(bytes, deck))
