"""Lists of deals: one deal code or deck a line."""

import re
from collections.abc import Iterator
from itertools import takewhile

from yukon_solver.cards import DECK_SIZE, check_one_deck, code_to_deck, find_card
from yukon_solver.errors import BoardError, counted, quote
from yukon_solver.formats.text_files import FilePath, display_name, read_lines
from yukon_solver.formats.words import (
    CODE_BY_ROWS,
    Note,
    dealing_order,
    ignore_note,
    is_title,
    looks_like_code,
    plain,
    split_words,
)
from yukon_solver.games import GAMES, Game, get_game
from yukon_solver.layouts import from_rows

MAX_TITLE_LINES = 20

_LIST_PUNCTUATION = re.compile(r"[\[\]():=]")


def read_deals(
    path: FilePath, game: str, by_rows: bool = False, *, note: Note = ignore_note
) -> Iterator[bytes]:
    """Stream the decks of a list, in our dealing order.

    Comments and blank lines are skipped, and so are titles above the first deal and the other
    cells of a spreadsheet's row. Any other line raises `BoardError`: no deal is dropped silently.
    """
    rules = get_game(game)
    name = display_name(path)
    titles: list[list[str]] = []
    has_deals = has_decks = False
    for number, line in read_lines(path):
        is_bare_code = len(line) == DECK_SIZE and line.isascii() and line.isalpha()
        words = [line] if is_bare_code else split_words(_LIST_PUNCTUATION.sub(" ", plain(line)))
        if not words or words in titles:
            continue
        try:
            if line.lstrip().startswith("{"):
                raise BoardError("this is JSON, but a list has one deal code or deck a line")
            codes = words if is_bare_code else [word for word in words if looks_like_code(word)]
            if codes:
                deck = _deck_from_code(codes, words, rules, by_rows)
            elif (
                has_deals
                or len(titles) == MAX_TITLE_LINES
                or _is_seed(words)
                or not is_title(words)
            ):
                deck = _deck_from_cards(words, rules, by_rows)
                if not has_decks:
                    note(f"The decks in {name} are dealt {dealing_order(by_rows)}.")
                has_decks = True
            else:
                if words[0].lower() == "game":
                    _check_game(words, rules)
                note(f"Line {number} of {name} is taken for a title: {quote(line.strip())}.")
                titles.append(words)
                continue
        except BoardError as error:
            raise BoardError(f"{name}: line {number}: {error}") from None
        has_deals = True
        yield deck
    if not has_deals:
        raise BoardError(f"{name} has no deals: a list has one deal code or deck a line")


def _is_seed(words: list[str]) -> bool:
    return len(words) == 1 and words[0].isdecimal()


def _check_game(words: list[str], game: Game) -> None:
    for word in words:
        if word.lower() in GAMES and word.lower() != game.name:
            raise BoardError(f"the list is for {word.lower()}, but the game is {game.name}")


def _deck_from_code(codes: list[str], words: list[str], game: Game, by_rows: bool) -> bytes:
    if len(codes) > 1:
        raise BoardError(f"there are {len(codes)} deal codes, but a list has one a line")
    if by_rows:
        raise BoardError(CODE_BY_ROWS)
    _check_game(words, game)
    return code_to_deck(codes[0])


def _deck_from_cards(words: list[str], game: Game, by_rows: bool) -> bytes:
    cards = [card for card in map(find_card, words) if card]
    if not cards:
        advice = "; give seeds with --seeds" if _is_seed(words) else ""
        raise BoardError(f"{quote(' '.join(words))} is neither a deal code nor a deck{advice}")
    if len(cards) != DECK_SIZE:
        labels = len(list(takewhile(str.isdecimal, words)))
        for word in words[labels:]:
            if not find_card(word):
                raise BoardError(f"{quote(word)} is not a card")
        if len(cards) < DECK_SIZE // 2:
            raise BoardError(f"a deck is 52 cards on one line, not {counted(len(cards), 'card')}")
    check_one_deck(cards)
    _check_game(words, game)
    return from_rows(cards, game) if by_rows else bytes(cards)
