"""The shuffles behind the dealers. Each gives a seed's 52 cards, first dealt first."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from yukon_solver.cards import CARDS, DECK_SIZE, SUITS, Card

PYSOLFC_FIRST_MERSENNE_SEED = 32_000

_MASK_32 = 2**32 - 1
_MASK_64 = 2**64 - 1
_BY_RANK = sorted(CARDS, key=lambda card: card.rank)  # AC AD AH AS 2C ... KS
_PYSOLFC_MERSENNE_DECK = sorted(CARDS, key=lambda card: "CSHD".index(SUITS[card.suit]))
_RAND_FACTOR = 214013
_RAND_STEP = 2531011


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


def default_shuffle(seed: int) -> bytes:
    numbers = splitmix64(seed)
    return _fisher_yates(CARDS, lambda bound: next(numbers) % bound)


def mulberry32_shuffle(seed: int) -> bytes:
    numbers = mulberry32(seed)
    return _fisher_yates(CARDS, lambda bound: next(numbers) * bound >> 32)


def microsoft_shuffle(seed: int) -> bytes:
    """The cards of the numbered FreeCell deals."""
    numbers = _microsoft_rand(seed)
    return _fisher_yates(_BY_RANK, lambda bound: next(numbers) % bound)[::-1]


def pysolfc_shuffle(seed: int) -> bytes:
    if seed < PYSOLFC_FIRST_MERSENNE_SEED:
        return microsoft_shuffle(seed)
    import random

    # Python promises the same `random()` values for a seed in every version.
    fraction = random.Random(seed).random
    return _fisher_yates(_PYSOLFC_MERSENNE_DECK, lambda bound: int(fraction() * bound))[::-1]


def microsoft_shuffles(seeds: Sequence[int], places: Sequence[int]) -> bytes:
    """The cards at `places` in each seed's `microsoft_shuffle`, with all seeds shuffled in step."""
    import numpy as np

    # After n steps the state is factor^n * seed + step * (1 + factor + ... + factor^(n-1)).
    powers = np.cumprod([1, *[_RAND_FACTOR] * (DECK_SIZE - 1)], dtype=np.uint32)[:, None]
    sums = np.cumsum(powers[:-1], axis=0, dtype=np.uint32)
    wide = np.array(seeds, np.uint64)
    numbers = (powers[1:] * wide.astype(np.uint32) + sums * np.uint32(_RAND_STEP)) >> 16
    numbers = np.where(wide > _MASK_32, numbers + 1, numbers & 0x7FFF | (wide >> 31 & 1) << 15)
    bounds = np.arange(DECK_SIZE, 1, -1, dtype=np.uint32)[:, None]
    # A row for each place in the deck, and a column for each seed.
    cards = np.repeat(np.array(_BY_RANK, np.uint8), len(seeds))
    rows = cards.reshape(DECK_SIZE, len(seeds))[::-1]
    picks = (numbers % bounds).astype(np.intp) * len(seeds) + np.arange(len(seeds))
    for last, others in zip(rows, picks, strict=False):
        picked = cards[others]
        cards[others] = last
        last[:] = picked
    return rows[list(places)].T.tobytes()


def _fisher_yates(cards: Iterable[Card], pick_below: Callable[[int], int]) -> bytes:
    deck = bytearray(cards)
    for last in range(DECK_SIZE - 1, 0, -1):
        other = pick_below(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return bytes(deck)


def _microsoft_rand(seed: int) -> Iterator[int]:
    """The `rand` of Microsoft's C library, as FreeCell Pro varies it from 2^31 and from 2^32."""
    state = seed
    while True:
        state = (_RAND_FACTOR * state + _RAND_STEP) & _MASK_32
        yield (state >> 16) + 1 if seed > _MASK_32 else state >> 16 & 0x7FFF | seed >> 31 << 15
