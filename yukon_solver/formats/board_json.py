"""JSON: the boards of Solvitaire, lonelybot and solitaire.js, a deck, and our own records."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from itertools import chain

from yukon_solver.errors import BoardError, join_words, quote
from yukon_solver.formats.decks import deal_entries, deck_of_code, game_of_code
from yukon_solver.formats.draft import Draft, Reading, agreed_game
from yukon_solver.formats.entries import Entry, EntryTable
from yukon_solver.formats.json_text import TABLEAU, Number, card_in, load, whole_number
from yukon_solver.formats.words import BOARD_BY_ROWS, CODE_BY_ROWS, Note, plain, split_words
from yukon_solver.model.board import Board, passes_for_unmarked_deal
from yukon_solver.model.cards import KING, SUITS, UNSEEN, Card, card_of, foundation_cards
from yukon_solver.model.rules import Rules, get_game

_SOLVITAIRE_UNSEEN = "##"
_UPPER_SUIT = re.compile(f"[{SUITS}]'")
_PILES = {TABLEAU, "columns", "foundations", "stock", "waste", "cells"}
_FIELDS = frozenset({*_PILES, "game", "face down", "redeals", "seen stock", "id"})


def read(text: str, game: str | None, by_rows: bool, note: Note) -> Reading:
    return read_document(load(text), game, by_rows, note)


def read_document(document: object, game: str | None, by_rows: bool, note: Note) -> Reading:
    if isinstance(document, list) and all(isinstance(item, str) for item in document):
        document = {"deck": document}
    if isinstance(document, list):
        raise BoardError("this is a JSON array: give a list of deals with --deals")
    if isinstance(document, dict) and _is_list_row(document):
        raise BoardError('JSON with "played" or "board" is a row of a list: give it with --deals')
    if not isinstance(document, dict) or not document.keys() & {TABLEAU, "columns", "code", "deck"}:
        raise BoardError(f'a JSON board is an object with a "{TABLEAU}" field, or with "columns"')
    shown = None if document.get("game") is None else get_game(document["game"]).name
    if TABLEAU in document or "columns" in document:
        if by_rows:
            raise BoardError(BOARD_BY_ROWS)
        if ignored := [quote(name) for name in document if name not in _FIELDS]:
            note(f"These JSON fields are ignored: {join_words(ignored)}.")
        return _draft(document, shown, game).build(game, note)
    if "code" not in document:
        deck = document["deck"]
        cards = _pile(split_words(deck) if isinstance(deck, str) else deck, "the list", False)
        return Reading(deal_entries(cards, agreed_game(shown, game), by_rows, note))
    if by_rows:
        raise BoardError(CODE_BY_ROWS)
    rules = game_of_code(shown, game, note)
    return Reading(Board.from_deck(deck_of_code(document["code"], rules), rules))


def _is_list_row(document: Mapping[str, object]) -> bool:
    """What `deal --json` prints has a "board" too, but beside its code."""
    return bool(document.get("played") or (document.get("board") and not document.get("code")))


def write(board: Board) -> str:
    if passes_for_unmarked_deal(board):
        raise BoardError("in JSON this board would pass for a fresh deal with no face-down marks")
    document: dict[str, object] = {
        TABLEAU: [
            [name.lower() for name in _names(column[:hidden])] + _names(column[hidden:])
            for column, hidden in zip(board.columns, board.face_down, strict=True)
        ]
    }
    if board.rules.has_stock:
        document["stock"] = _names(reversed(board.stock))
    if board.rules.stock == "waste":
        document["waste"] = _names(board.waste)
    if board.cells:
        document["cells"] = _names(board.cells) + [""] * (board.rules.cells - len(board.cells))
    if board.redeals:
        document["redeals"] = board.redeals
    if board.seen_stock:
        document["seen stock"] = True
    if any(board.foundations):
        document["foundations"] = _names(
            foundation_cards(board.foundations, board.rules.foundation_suits)
        )
    return json.dumps(document)


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]


def _draft(document: Mapping[str, object], shown: str | None, asked: str | None) -> Draft:
    is_solvitaire = TABLEAU in document
    name = TABLEAU if is_solvitaire else "columns"
    piles = document[name]
    if not isinstance(piles, list):
        raise BoardError(f'"{name}" is a list of lists of cards, not {quote(piles)}')
    stock = _pile(document.get("stock"), "the stock")
    redeals = document.get("redeals")
    draft = Draft(
        game=shown,
        foundations=_foundations(document.get("foundations"), agreed_game(shown, asked)),
        stock=stock[::-1] if is_solvitaire else stock,
        waste=_pile(document.get("waste"), "the waste"),
        cells=_pile(document.get("cells"), "the cells", has_gaps=True),
        redeals=None if redeals is None else whole_number(redeals, '"redeals"'),
        seen_stock=document.get("seen stock") is True,
        mentions_stock="stock" in document,
        mentions_cells="cells" in document,
    )
    if isinstance(cells := document.get("cells"), list):
        draft.place_cells(list(map(bool, cells)))
    game = agreed_game(shown, asked) if shown or asked else draft.game_by_width(len(piles), False)
    if len(piles) != game.column_count:
        subject = game.title if shown or asked else "a board"
        raise BoardError(
            f'{subject} has {game.column_count} columns, but "{name}" has {len(piles)}'
            + ("" if shown or asked else '; any other layout needs a "game" field or --game')
        )
    # Where no game is named, suits in both cases are what tells Klondike from Whitehorse.
    minds_case = is_solvitaire and bool(
        any(game.face_down)
        or (not (shown or asked or game.cells) and _UPPER_SUIT.search(repr(piles)))
    )
    draft.columns = [_pile(pile, f"pile {n}", minds_case) for n, pile in enumerate(piles, 1)]
    for column in filter(None, draft.columns if minds_case else []):
        end = column[-1]
        # Most likely the whole file is in lower case, and which cards are face down is lost.
        if end.face_down and end.card:
            raise end.fault(
                f"its end card {end.card} must be face up, "
                "but has a lower-case suit, which in this format means face down"
            )
    if document.get("face down") is not None:
        _turn_down(draft, document["face down"])
    return draft


def _turn_down(draft: Draft, counts: object) -> None:
    if not isinstance(counts, list) or len(counts) != len(draft.columns):
        raise BoardError(f'"faceDown" has a number for each column, not {quote(counts)}')
    for number, (column, count) in enumerate(zip(draft.columns, counts, strict=True), 1):
        hidden = whole_number(count, '"faceDown"')
        if hidden > len(column):
            raise BoardError(f"column {number} has more face-down cards than cards")
        column[:hidden] = [Entry(entry.card, True, entry.place) for entry in column[:hidden]]
    draft.all_face_up = True


def _foundations(value: object, game: Rules) -> list[Entry]:
    place = "the foundations"
    if value is None:
        return []
    if isinstance(value, list) and all(isinstance(pile, list) for pile in value):
        value = list(chain.from_iterable(value))
    elif isinstance(value, list) and all(isinstance(height, Number) for height in value):
        heights = [whole_number(height, "a foundation's height") for height in value]
        suits = game.foundation_suits
        if len(heights) != len(suits) or max(heights) > KING:
            raise BoardError(f"{place} are {len(suits)} heights from 0 to 13, not {quote(value)}")
        return [
            Entry(card_of(s, n), False, place) for s, n in zip(suits, heights, strict=True) if n
        ]
    return _pile(value, place, has_gaps=True)


def _pile(
    items: object, place: str, minds_case: bool = False, *, has_gaps: bool = False
) -> list[Entry]:
    if items in (None, ""):  # Solvitaire writes an empty pile as empty text.
        return []
    if not isinstance(items, list):
        raise BoardError(f"{place} must be a list of cards, not {quote(items)}")
    gaps = ("", None) if has_gaps else ("",)
    table = _entries_at(place, minds_case)
    return [
        table[item] if type(item) is str else _entry(item, place, minds_case)
        for item in items
        if item not in gaps
    ]


@lru_cache
def _entries_at(place: str, minds_case: bool) -> EntryTable:
    return EntryTable(partial(_entry, place=place, minds_case=minds_case))


def _entry(item: object, place: str, minds_case: bool) -> Entry:
    if item in (UNSEEN, _SOLVITAIRE_UNSEEN):
        return Entry(None, True, place)
    card = card_in(item, place)
    last = plain(str(item)).strip()[-1]
    return Entry(card, last == ">" or (minds_case and last in SUITS.lower()), place)
