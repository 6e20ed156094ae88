"""Lists of deals, from a file or from Python, with the id and the game of each deal."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeAlias, cast

from yukon_solver.dealing.orders import opening_deck
from yukon_solver.errors import BoardError, InputError, quote
from yukon_solver.formats.decks import deck_of_code
from yukon_solver.formats.list_files import ListOptions, read_list_file
from yukon_solver.formats.list_games import GameRow
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.board import Board
from yukon_solver.model.cards import check_deck
from yukon_solver.model.listed import Listed, ListedBoard, ListedDeal
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.support.ids import split_id
from yukon_solver.support.text_input import FilePath

__all__ = ["DealList", "ListedDeal", "fresh_deals", "open_list", "read_list"]

_Deal: TypeAlias = str | bytes | Board
DealList: TypeAlias = (
    FilePath | Iterable[_Deal | tuple[str | int | None, _Deal]] | Mapping[str, _Deal]
)
"""A file's name; or codes, decks and boards, each alone or after its id."""


def read_list(
    deals: DealList,
    game: str | Rules | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
    *,
    one_game: bool = False,
    encoding: str | None = None,
) -> Iterator[Listed]:
    """Stream a list's deals. Each is of `game`, if that is given, or else of the game it names.

    Whatever should hold a deal and does not raises `BoardError`: no deal is dropped silently.
    """
    asked = None if game is None else get_game(game).name
    if isinstance(deals, str | os.PathLike):
        rows = read_list_file(deals, ListOptions(asked, by_rows, note, encoding, one_game))
        return (row.listed() if isinstance(row, GameRow) else cast(Listed, row) for row in rows)
    if by_rows:
        raise InputError("dealing by rows applies only to the decks in a file")
    if isinstance(deals, bytes) or not isinstance(deals, Iterable):
        raise InputError(f"deals are a file name or a list of deal codes, not {quote(deals)}")
    return _read_items(deals.items() if isinstance(deals, Mapping) else deals, asked)


def open_list(
    deals: DealList,
    game: str | Rules | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
    *,
    encoding: str | None = None,
) -> tuple[str, Iterator[Listed]]:
    """`read_list` for a job that takes one game: that game, and the deals."""
    listed = read_list(deals, game, by_rows, note, one_game=True, encoding=encoding)
    first = next(listed, None)
    if first is None:
        return get_game(DEFAULT_GAME if game is None else game).name, listed
    return first.game, chain([first], listed)


def fresh_deals(listed: Iterable[Listed]) -> Iterator[ListedDeal]:
    """For a pool, which refuses anything else."""
    for number, deal in enumerate(listed, 1):
        if isinstance(deal, ListedBoard):
            named = f" ({quote(deal.id)})" if deal.id else ""
            raise BoardError(
                f"deal {number} of the list{named} is a game in progress, but a pool holds only "
                "fresh deals: solve and rate take both"
            )
        yield deal


def _read_items(items: Iterable[object], game: str | None) -> Iterator[Listed]:
    """Codes and decks are of the same game as the first item."""
    for number, item in enumerate(items, 1):
        try:
            deal_id, deal = split_id(item)
            game = game or (deal.game if isinstance(deal, Board) else DEFAULT_GAME)
            dealt = _deck_or_board(deal, game)
        except InputError as error:
            raise BoardError(f"deal {number} of the list: {error}") from None
        yield (
            ListedDeal(dealt, deal_id, game)
            if isinstance(dealt, bytes)
            else ListedBoard(dealt, deal_id)
        )


def _deck_or_board(deal: object, game: str) -> bytes | Board:
    if isinstance(deal, str):
        return deck_of_code(deal, get_game(game))
    if isinstance(deal, bytes):
        check_deck(deal, get_game(game).deck)
        return deal
    if not isinstance(deal, Board):
        raise BoardError(
            f"a deal is a deal code, a Board, or a pair of an id and one of them, not {quote(deal)}"
        )
    if deal.game != game:
        raise BoardError(f"this is a {deal.game} board, but the game is {game}")
    return opening_deck(deal) or deal
