"""JSON: Solvitaire's boards, which lonelybot writes too, a deck as a list, and our own records."""

import json
from collections.abc import Iterable
from itertools import chain

from yukon_solver.board import UNSEEN, Board, PartialBoard, passes_for_unmarked_deal
from yukon_solver.cards import SUITS, Card, find_card, foundation_cards
from yukon_solver.errors import BoardError, join_words, quote
from yukon_solver.formats.decks import deal_entries, game_of_code
from yukon_solver.formats.draft import Draft, Entry, agreed_game
from yukon_solver.formats.json_text import TABLEAU, load
from yukon_solver.formats.words import BOARD_BY_ROWS, CODE_BY_ROWS, Note, plain
from yukon_solver.games import COLUMN_COUNT, get_game

_FIELDS = frozenset({TABLEAU, "foundations", "stock", "waste", "game"})


def read(text: str, game: str | None, by_rows: bool, note: Note) -> Board | PartialBoard:
    document = load(text)
    if isinstance(document, list) and all(isinstance(item, str) for item in document):
        cards = [Entry(_card(item, "the list"), False, "the list") for item in document]
        return deal_entries(cards, agreed_game(None, game), by_rows, note)
    if not isinstance(document, dict) or not document.keys() & {TABLEAU, "code"}:
        raise BoardError(f'a JSON board is an object with a "{TABLEAU}" field')
    shown = get_game(document["game"]).name if "game" in document else None
    if by_rows:
        raise BoardError(BOARD_BY_ROWS if TABLEAU in document else CODE_BY_ROWS)
    if TABLEAU not in document:
        return Board.from_code(document["code"], game_of_code(shown, game, note).name)
    if ignored := [quote(name) for name in document if name not in _FIELDS]:
        note(f"These JSON fields are ignored: {join_words(ignored)}.")
    draft = Draft(
        game=shown,
        columns=_columns(document[TABLEAU]),
        foundations=_foundations(document.get("foundations")),
        stock=_pile(document.get("stock"), "the stock")[::-1],
        waste=_pile(document.get("waste"), "the waste"),
        mentions_stock="stock" in document,
    )
    return draft.build(game, note)


def write(board: Board) -> str:
    if passes_for_unmarked_deal(board):
        raise BoardError("in JSON this board would pass for a fresh deal with no face-down marks")
    document: dict[str, object] = {
        TABLEAU: [
            [name.lower() for name in _names(column[:hidden])] + _names(column[hidden:])
            for column, hidden in zip(board.columns, board.face_down, strict=True)
        ]
    }
    if get_game(board.game).has_stock:
        document |= {"stock": _names(reversed(board.stock)), "waste": _names(board.waste)}
    if any(board.foundations):
        document["foundations"] = _names(foundation_cards(board.foundations))
    return json.dumps(document)


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]


def _columns(piles: object) -> list[list[Entry]]:
    if not isinstance(piles, list):
        raise BoardError(f'"{TABLEAU}" is a list of 7 lists, not {quote(piles)}')
    if len(piles) != COLUMN_COUNT:
        raise BoardError(f'a board has 7 columns, but "{TABLEAU}" has {len(piles)}')
    columns = [_pile(pile, f"pile {number}") for number, pile in enumerate(piles, 1)]
    for *_, end in filter(None, columns):
        # Most likely the whole file is in lower case, and which cards are face down is lost.
        if end.face_down and end.card:
            raise end.fault(
                f"its end card {end.card} must be face up, "
                "but has a lower-case suit, which in this format means face down"
            )
    return columns


def _foundations(value: object) -> list[Entry]:
    if isinstance(value, list) and all(isinstance(pile, list) for pile in value):
        value = list(chain.from_iterable(value))
    return _pile(value, "the foundations")


def _pile(items: object, place: str) -> list[Entry]:
    if items is None:
        return []
    if not isinstance(items, list):
        raise BoardError(f"{place} must be a list of cards, not {quote(items)}")
    return [_entry(item, place) for item in items if item != ""]


def _entry(item: object, place: str) -> Entry:
    if item == UNSEEN:
        return Entry(None, True, place)
    return Entry(_card(item, place), plain(str(item)).strip()[-1] in SUITS.lower(), place)


def _card(item: object, place: str) -> Card:
    card = find_card(item.strip()) if isinstance(item, str) else None
    if not card:
        raise BoardError(f'{place}: {quote(item)} is not a card: write one like "10H" or "AS"')
    return card
