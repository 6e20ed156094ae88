"""Decks and deal codes: the formats that hold a fresh deal and do not show its game."""

from itertools import pairwise

from yukon_solver.dealing.orders import from_rows, opening_deck, to_rows
from yukon_solver.errors import BoardError, quote
from yukon_solver.formats.draft import CELLS_WIDTH, agreed_game
from yukon_solver.formats.entries import Entry, cards_of, check_entries
from yukon_solver.formats.scanner import Scan
from yukon_solver.formats.words import CODE_BY_ROWS, Note, dealing_order
from yukon_solver.model.board import UNSEEN, Board
from yukon_solver.model.cards import (
    CARDS,
    DECK_SIZE,
    DECK_SIZES,
    KING,
    SUITS,
    card_of,
    check_one_deck,
    code_to_deck,
)
from yukon_solver.model.rules import Rules

DIGITS_GAME = "klondike"
"""What ShootMe's solver, whose decks are in digits, plays."""


def is_deck(found: Scan, game: str | None, by_rows: bool) -> bool:
    """Whether the cards stand on one line, one a line, or in a block of equal lines."""
    if found.has_piles or found.says_rows or not found.lines:
        return False
    lengths = tuple(len(line.entries) for line in found.lines)
    count, rules = sum(lengths), agreed_game(found.draft.game, game)
    if len(lengths) > DECK_SIZE // 2:
        fits = count < 2 * len(lengths)  # One a line, perhaps with a slip.
    elif len(set(lengths)) == 1 and count == len(rules.deck):
        fits = by_rows or not _is_block_of_columns(found, rules, lengths)
    else:
        fits = count > CELLS_WIDTH and len(lengths) in (1, count)
    return fits and not any(entry.face_down for line in found.lines for entry in line.entries)


def _is_block_of_columns(found: Scan, rules: Rules, lengths: tuple[int, ...]) -> bool:
    if len(lengths) != rules.column_count:
        return False
    if not (found.draft.game or found.lines[0].is_marked or lengths == rules.heights):
        raise BoardError(
            f"these {len(lengths)} lines could be columns or a deck: "
            "number the columns (1:), or give --format deck"
        )
    return True


def read_deck(found: Scan, game: str | None, by_rows: bool, note: Note) -> Board:
    _refuse_piles(found)
    numbered = [line for line in found.lines if line.index is not None]
    for above, below in pairwise(numbered):
        if below.index != (above.index or 0) + 1:
            raise BoardError(f"line {below.number}: number {below.index} follows {above.index}")
    entries = [entry for line in found.lines for entry in line.entries]
    return deal_entries(entries, agreed_game(found.draft.game, game), by_rows, note)


def deal_entries(entries: list[Entry], game: Rules, by_rows: bool, note: Note) -> Board:
    for entry in entries:
        if entry.face_down:
            raise entry.fault(f"a deck names every card, with no {UNSEEN} or face-down marks")
    try:
        check_entries(entries, game.deck)
    except BoardError as error:
        if len(entries) == len(game.deck):
            raise
        check_size(len(entries), game)
        raise BoardError(
            f"a deck has {len(game.deck)} cards, not {len(entries):,}: {error}"
        ) from None
    cards = bytes(cards_of(entries))
    note(f"The deck is dealt as {game.title}, {dealing_order(by_rows)}.")
    return Board.from_deck(from_rows(cards, game) if by_rows else cards, game.name)


def read_code(found: Scan, game: str | None, by_rows: bool, note: Note) -> Board:
    if not found.codes:
        raise BoardError("there is no deal code, which is one word with a letter for each card")
    (number, code), *others = found.codes
    if others:
        raise BoardError(f"line {others[0][0]}: a second deal code; give a list with --deals")
    if found.lines:
        raise BoardError(f"line {found.lines[0].number}: cards as well as a deal code")
    if by_rows and not code.isdecimal():
        raise BoardError(CODE_BY_ROWS)
    _refuse_piles(found)
    shown = found.draft.game
    try:
        if not code.isdecimal():
            rules = game_of_code(shown, game, note)
            return Board.from_deck(deck_of_code(code, rules), rules)
        cards = digit_deck(code)
    except BoardError as error:
        raise BoardError(f"line {number}: {error}") from None
    rules = agreed_game(shown, game or shown or DIGITS_GAME)
    draws = f", which draws {rules.draw}" if rules.draw else ""
    note(f"The deck of digits is dealt row by row, as {rules.title}{draws}.")
    return Board.from_deck(from_rows(cards, rules), rules.name)


def digit_deck(word: str) -> bytes:
    """ShootMe's deck, to be dealt by rows: a rank from 01 to 13, then a suit from 1 to 4."""
    if len(word) != 3 * DECK_SIZE:
        raise BoardError(f"a deck in digits has {3 * DECK_SIZE}, three a card, not {len(word):,}")
    cards = []
    for start in range(0, len(word), 3):
        rank, suit = divmod(int(word[start : start + 3]), 10)
        if not (1 <= rank <= KING and 1 <= suit <= len(SUITS)):
            raise BoardError(
                f"{quote(word[start : start + 3])} is not a card: "
                f"write a rank from 01 to 13, then a suit from 1 to 4 for {SUITS}"
            )
        cards.append(card_of(suit - 1, rank))
    check_one_deck(cards)
    return bytes(cards)


def check_size(count: int, game: Rules) -> None:
    """Refuse a whole deal of a game that has another number of decks."""
    if count != len(game.deck) and count in DECK_SIZES:
        raise BoardError(
            f"this deal has {count} cards, but {game.title} has {len(game.deck)}: "
            "name its game with a Game: line or --game"
        )


def deck_of_code(code: str, game: Rules) -> bytes:
    if isinstance(code, str):
        check_size(len(code), game)
    return code_to_deck(code, game.deck)


def game_of_code(shown: str | None, asked: str | None, note: Note) -> Rules:
    """`agreed_game` for a deal code, with a note if nothing names the game."""
    game = agreed_game(shown, asked)
    if not (shown or asked):
        note(f"A deal code does not show its game, so it is dealt as {game.title}.")
    return game


def deck_of(board: Board) -> bytes:
    """The deck that deals `board`."""
    deck = opening_deck(board)
    if deck is None:
        raise BoardError("a deck or deal code holds only a fresh deal, not a game in progress")
    return deck


def write_deck(board: Board, *, by_rows: bool, separator: str) -> str:
    deck = deck_of(board)
    cards = to_rows(deck, board.rules) if by_rows else deck
    return separator.join(str(CARDS[card]) for card in cards)


def _refuse_piles(found: Scan) -> None:
    for label, number in found.labels.items():
        if label != "game":
            raise BoardError(f"line {number}: a deck or deal code has no {label} line")
