"""Cards, decks and deal codes.

A *deck* is a byte for each card, in dealing order. A *deal code* is the same deck with a letter for
each card. Both are checked against `whole`, the game's starting deck, which is `Rules.deck`.
"""

import operator
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self, SupportsIndex

from yukon_solver.errors import BoardError, counted, join_words, quote

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
KING = 13
DECK_SIZE = 52
MAX_CARDS = 2 * DECK_SIZE
DECK_SIZES = (DECK_SIZE, MAX_CARDS)
STANDARD_DECK = bytes(range(DECK_SIZE))
UNSEEN = "??"

_CODE_LETTERS = string.ascii_uppercase + string.ascii_lowercase
_CODE_BYTES = _CODE_LETTERS.encode()
_TO_LETTER = bytes.maketrans(STANDARD_DECK, _CODE_BYTES)
# Any other byte becomes 255, which is no card.
_FROM_LETTER = bytes(_CODE_BYTES.find(byte) % 256 for byte in range(256))

# Solid and hollow suit symbols become letters; the text and emoji selectors after them vanish.
SUIT_SPELLINGS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤❤", SUITS * 2 + "H", "\ufe0e\ufe0f")


class Card(int):
    """A card as the number ``suit * 13 + rank - 1``: clubs, diamonds, hearts, then spades."""

    __slots__ = ()

    def __new__(cls, number: SupportsIndex) -> Self:
        try:
            if 0 <= operator.index(number) < DECK_SIZE:
                return super().__new__(cls, number)
        except TypeError:
            pass
        raise BoardError(f"{quote(number)} is not a card: cards are numbered 0 to 51")

    @staticmethod
    def parse(text: str) -> "Card":
        """The card that `text` names: ``TD``, ``10d`` and ``10♦`` are all the ten of diamonds."""
        card = find_card(text.strip()) if isinstance(text, str) else None
        if card is None:
            raise BoardError(f"{quote(text)} is not a card: write a rank and a suit, like 7H or TD")
        return card

    @property
    def rank(self) -> int:
        """1 for an ace to 13 for a king."""
        return self % 13 + 1

    @property
    def suit(self) -> int:
        """0 to 3 for clubs, diamonds, hearts and spades."""
        return self // 13

    @property
    def is_red(self) -> bool:
        return 13 <= self < 39

    @property
    def face(self) -> str:
        """The name as printed on a real card: ``10♦``."""
        return RANKS[self.rank - 1].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    def __bool__(self) -> bool:
        # The ace of clubs is number 0, but `if move.card:` must not overlook it.
        return True

    def __str__(self) -> str:
        return RANKS[self % 13] + SUITS[self // 13]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


CARDS = tuple(Card(number) for number in range(DECK_SIZE))
_BY_NAME = {str(card): card for card in CARDS} | {
    f"10{s}": CARDS[i * 13 + 9] for i, s in enumerate(SUITS)
}


def card_of(suit: int, rank: int) -> Card:
    return CARDS[suit * 13 + rank - 1]


def find_card(text: str) -> Card | None:
    """The card that `text` names in any usual spelling, or None."""
    return _BY_NAME.get(text) or _BY_NAME.get(text.translate(SUIT_SPELLINGS).upper())


def foundation_cards(heights: Sequence[int], suits: Sequence[int] = range(4)) -> list[Card]:
    """Every card on foundations of these heights and suits."""
    piles = zip(suits, heights, strict=True)
    return [card for suit, height in piles for card in CARDS[suit * KING :][: min(height, KING)]]


def check_one_deck(
    cards: Iterable[int],
    whole: bytes = STANDARD_DECK,
    *,
    unseen: int = 0,
    places: Mapping[Card, str] | None = None,
) -> None:
    """Raise unless `cards`, with `unseen` unnamed ones, are exactly the cards of `whole`.

    `places` may say where the copies of a doubled card were found ("on lines 3 and 6").
    """
    counts, wanted = Counter(cards), Counter(whole)
    doubled = [card for card in CARDS if counts[card] > wanted[card]]
    missing = [card for card in CARDS for _ in range(wanted[card] - counts[card])]
    faults = []
    for card in doubled[:3]:
        place = f", {places[card]}" if places and card in places else ""
        limit = "" if wanted[card] == 1 else f", but this game has {wanted[card] or 'none'}"
        times = {1: "once", 2: "twice"}.get(counts[card], f"{counts[card]} times")
        faults.append(f"{card} appears {times}{place}{limit}")
    if doubled[3:]:
        faults.append(f"{join_words(doubled[3:])} too")
    if unseen and not doubled and len(missing) != unseen:
        faults.append(
            f"?? stands for {counted(unseen, 'card')}, "
            f"but the named cards leave {len(missing)} of the {len(whole)} over"
        )
    elif missing and not unseen:
        faults.append(f"{join_words(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise BoardError("; ".join(faults))


def check_deck(deck: bytes, whole: bytes = STANDARD_DECK) -> None:
    """Raise unless `deck` is bytes that hold the cards of `whole`."""
    if not isinstance(deck, bytes | bytearray):
        raise BoardError(f"a deck is {len(whole)} bytes, not {quote(deck)}")
    if len(deck) != len(whole):
        raise BoardError(f"a deck has {len(whole)} cards, not {len(deck):,}")
    if not _is_shuffle_of(deck, whole):
        check_one_deck(map(Card, deck), whole)


def deck_to_code(deck: bytes, whole: bytes = STANDARD_DECK) -> str:
    """The deal code of a deck."""
    check_deck(deck, whole)
    return deck.translate(_TO_LETTER).decode()


def decks_to_codes(decks: bytes, whole: bytes = STANDARD_DECK) -> list[str]:
    """The deal codes of valid decks that stand one after another."""
    letters, size = decks.translate(_TO_LETTER).decode(), len(whole)
    return [letters[start : start + size] for start in range(0, len(letters), size)]


def code_to_deck(code: str, whole: bytes = STANDARD_DECK) -> bytes:
    """The deck that a deal code stands for."""
    if not isinstance(code, str):
        raise BoardError(f"a deal code is text of {len(whole)} letters, not {quote(code)}")
    deck = code.encode("ascii", "replace").translate(_FROM_LETTER)
    if not _is_shuffle_of(deck, whole):
        _refuse_code(code, whole)
    return deck


def _is_shuffle_of(deck: bytes, whole: bytes) -> bool:
    if whole == STANDARD_DECK:  # With no copies to count, there is a much faster way.
        return len(deck) == DECK_SIZE and not whole.translate(None, deck)
    return sorted(deck) == sorted(whole)


def _refuse_code(code: str, whole: bytes) -> None:
    if code and not (code.isascii() and code.isalpha()):
        stray = next(letter for letter in code if letter not in _CODE_LETTERS)
        raise BoardError(f"a deal code has only the letters A to Z and a to z, not {stray!r}")
    if len(code) != len(whole):
        raise BoardError(
            f"a deal code has {len(whole)} letters, but {quote(code)} has {len(code):,}"
        )
    if code.isupper() or (code.islower() and 0 in whole):
        raise BoardError("the deal code is all in one case, but its case tells the suits apart")
    check_deck(code.encode().translate(_FROM_LETTER), whole)
