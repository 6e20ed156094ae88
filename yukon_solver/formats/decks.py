"""Decks and deal codes: the formats that hold a fresh deal and do not show its game."""

from itertools import chain, pairwise

from yukon_solver.dealing.orders import from_rows, to_rows
from yukon_solver.errors import BoardError, quote
from yukon_solver.formats.draft import CELLS_WIDTH, Entry, agreed_game, cards_of, check_entries
from yukon_solver.formats.scanner import Scan
from yukon_solver.formats.words import CODE_BY_ROWS, Note, dealing_order
from yukon_solver.model.board import UNSEEN, Board
from yukon_solver.model.cards import CARDS, DECK_SIZE, KING, SUITS, card_of, check_one_deck
from yukon_solver.model.rules import Rules, get_game

DIGITS_GAME = "klondike"
"""What ShootMe's solver, whose decks are in digits, plays."""


def is_deck(found: Scan) -> bool:
    """Whether the cards stand on one line, one a line, or in a block of equal lines."""
    lengths = {len(line.entries) for line in found.lines}
    if found.has_piles or found.says_rows or not found.lines:
        return False
    if any(entry.face_down for line in found.lines for entry in line.entries):
        return False
    count = sum(len(line.entries) for line in found.lines)
    if len(found.lines) > DECK_SIZE // 2:
        return count < 2 * len(found.lines)  # One a line, perhaps with a slip.
    is_block = len(lengths) == 1 and count == DECK_SIZE
    return is_block or (count > CELLS_WIDTH and len(found.lines) in (1, count))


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
        check_entries(entries)
    except BoardError as error:
        if len(entries) == DECK_SIZE:
            raise
        raise BoardError(f"a deck has 52 cards, not {len(entries):,}: {error}") from None
    cards = bytes(cards_of(entries))
    note(f"The deck is dealt as {game.title}, {dealing_order(by_rows)}.")
    return Board.from_deck(from_rows(cards, game) if by_rows else cards, game.name)


def read_code(found: Scan, game: str | None, by_rows: bool, note: Note) -> Board:
    if not found.codes:
        raise BoardError("there is no deal code, which is one word of 52 letters")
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
            return Board.from_code(code, game_of_code(shown, game, note).name)
        cards = digit_deck(code)
    except BoardError as error:
        raise BoardError(f"line {number}: {error}") from None
    rules = agreed_game(shown, game or shown or DIGITS_GAME)
    draws = f", which draws {rules.draw}" if rules.has_stock else ""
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


def game_of_code(shown: str | None, asked: str | None, note: Note) -> Rules:
    """`agreed_game` for a deal code, with a note if nothing names the game."""
    game = agreed_game(shown, asked)
    if not (shown or asked):
        note(f"A deal code does not show its game, so it is dealt as {game.title}.")
    return game


def deck_of(board: Board) -> bytes:
    """The deck that deals `board`."""
    deck = bytes(chain(*board.columns, board.stock))
    if len(deck) != DECK_SIZE or Board.from_deck(deck, board.game) != board:
        raise BoardError("a deck or deal code holds only a fresh deal, not a game in progress")
    return deck


def write_deck(board: Board, *, by_rows: bool, separator: str) -> str:
    deck = deck_of(board)
    cards = to_rows(deck, get_game(board.game)) if by_rows else deck
    return separator.join(str(CARDS[card]) for card in cards)


def _refuse_piles(found: Scan) -> None:
    for label, number in found.labels.items():
        if label != "game":
            raise BoardError(f"line {number}: a deck or deal code has no {label} line")
