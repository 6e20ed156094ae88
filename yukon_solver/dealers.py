"""Dealers, which turn a seed into a deck. A seed gives the same deal for ever."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from yukon_solver.board import Board
from yukon_solver.cards import CARDS, DECK_SIZE, SUITS, Card
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.games import DEFAULT_GAME, GAMES, YUKON, get_game
from yukon_solver.layouts import dealt_in_order, from_rows, row_order
from yukon_solver.seeds import MAX_SEED, Seeds, to_seed

DEFAULT_DEALER = "default"

_MASK_32 = 2**32 - 1
_MASK_64 = 2**64 - 1
_BY_RANK = sorted(CARDS, key=lambda card: card.rank)  # AC AD AH AS 2C ... KS

_PYSOLFC_FIRST_MERSENNE_SEED = 32_000
_PYSOLFC_MERSENNE_DECK = sorted(CARDS, key=lambda card: "CSHD".index(SUITS[card.suit]))
# The face-down rows, four face-up rows that leave out column 1, and one row for every column.
_PYSOLFC_ORDER = (*row_order(YUKON.face_down), *[*range(1, 7)] * 4, *range(7))


@dataclass(frozen=True, slots=True)
class Dealer:
    """A way to number deals, with the seeds and games that it covers."""

    name: str
    first_seed: int
    last_seed: int
    games: tuple[str, ...]
    _shuffle: Callable[[int], bytes]

    def check(self, seed: int) -> int:
        """The seed as a plain int. Raises `InputError` if this dealer has no such deal."""
        seed = to_seed(seed)
        if not self.first_seed <= seed <= self.last_seed:
            raise InputError(
                f"the {self.name} dealer takes seeds {self.first_seed} to {self.last_seed}, "
                f"not {seed}"
            )
        return seed

    def check_all(self, seeds: Seeds) -> None:
        """`check` every seed, without walking through the ranges."""
        for span in seeds.ranges:
            self.check(span[0])
            self.check(span[-1])

    def check_game(self, game: str) -> None:
        if get_game(game).name not in self.games:
            raise InputError(
                f"the {self.name} dealer deals only {join_words(self.games)}, not {game}"
            )

    def deck(self, seed: int, game: str = DEFAULT_GAME) -> bytes:
        """The seed's deck in our dealing order, whatever order the original program deals in."""
        self.check_game(game)
        return self._shuffle(self.check(seed))


def _fisher_yates(cards: Iterable[Card], pick_below: Callable[[int], int]) -> bytes:
    deck = bytearray(cards)
    for last in range(DECK_SIZE - 1, 0, -1):
        other = pick_below(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return bytes(deck)


def splitmix64(state: int) -> Iterator[int]:
    """The 64-bit outputs of SplitMix64."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _MASK_64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK_64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK_64
        yield mixed ^ mixed >> 31


def mulberry32(state: int) -> Iterator[int]:
    """The 32-bit outputs of Mulberry32."""
    while True:
        state = (state + 0x6D2B79F5) & _MASK_32
        mixed = (state ^ state >> 15) * (state | 1) & _MASK_32
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK_32
        yield mixed ^ mixed >> 14


def _microsoft_rand(state: int) -> Iterator[int]:
    """The 15-bit outputs of the `rand` in Microsoft's C library."""
    while True:
        state = (214013 * state + 2531011) & _MASK_32
        yield state >> 16 & 0x7FFF


def _default_deck(seed: int) -> bytes:
    numbers = splitmix64(seed)
    return _fisher_yates(CARDS, lambda bound: next(numbers) % bound)


def _mulberry32_deck(seed: int) -> bytes:
    numbers = mulberry32(seed)
    return _fisher_yates(CARDS, lambda bound: next(numbers) * bound >> 32)


def _microsoft_shuffle(seed: int) -> bytes:
    """The cards of the numbered FreeCell deals, first dealt first."""
    numbers = _microsoft_rand(seed)
    return _fisher_yates(_BY_RANK, lambda bound: next(numbers) % bound)[::-1]


def _kpat_deck(seed: int) -> bytes:
    return from_rows(_microsoft_shuffle(seed), YUKON)


def _pysolfc_deck(seed: int) -> bytes:
    if seed < _PYSOLFC_FIRST_MERSENNE_SEED:
        cards = _microsoft_shuffle(seed)
    else:
        # Python promises the same `random()` values for a seed in every version.
        fraction = random.Random(seed).random
        cards = _fisher_yates(_PYSOLFC_MERSENNE_DECK, lambda bound: int(fraction() * bound))[::-1]
    return dealt_in_order(cards, _PYSOLFC_ORDER)


DEALERS: Mapping[str, Dealer] = MappingProxyType(
    {
        dealer.name: dealer
        for dealer in (
            Dealer(DEFAULT_DEALER, 0, MAX_SEED, tuple(GAMES), _default_deck),
            Dealer("kpat", 1, 2**31 - 1, (YUKON.name,), _kpat_deck),
            Dealer("pysolfc", 1, MAX_SEED, (YUKON.name,), _pysolfc_deck),
            Dealer("mulberry32", 0, _MASK_32, tuple(GAMES), _mulberry32_deck),
        )
    }
)


def get_dealer(name: str, game: str = DEFAULT_GAME) -> Dealer:
    """The dealer of this name, provided that it deals `game`."""
    dealer = DEALERS.get(name.lower()) if isinstance(name, str) else None
    if dealer is None:
        raise InputError(f"{quote(name)} is not a dealer: choose {join_words(list(DEALERS), 'or')}")
    dealer.check_game(game)
    return dealer


def deal(seed: int, game: str = DEFAULT_GAME, dealer: str = DEFAULT_DEALER) -> Board:
    """The opening position that `dealer` gives for `seed`."""
    return Board.from_deck(get_dealer(dealer, game).deck(seed, game), game)
