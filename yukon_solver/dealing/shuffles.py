"""The shuffles behind the dealers. Each gives a seed's 52 cards, first dealt first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from yukon_solver.model.cards import CARDS, DECK_SIZE, SUITS, Card

if TYPE_CHECKING:
    from numpy.typing import NDArray

PYSOLFC_FIRST_MERSENNE_SEED = 32_000

_MASK_32 = 2**32 - 1
_MASK_64 = 2**64 - 1
_BY_RANK = sorted(CARDS, key=lambda card: card.rank)  # AC AD AH AS 2C ... KS
_PYSOLFC_MERSENNE_DECK = sorted(CARDS, key=lambda card: "CSHD".index(SUITS[card.suit]))
_SPLITMIX_STEP = 0x9E3779B97F4A7C15
_SPLITMIX_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
_MULBERRY_STEP = 0x6D2B79F5
_RAND_FACTOR = 214013
_RAND_STEP = 2531011


def splitmix64(state: int) -> Iterator[int]:
    """The 64-bit outputs of SplitMix64."""
    while True:
        mixed = state = (state + _SPLITMIX_STEP) & _MASK_64
        for shift, factor in _SPLITMIX_ROUNDS:
            mixed = (mixed ^ mixed >> shift) * factor & _MASK_64
        yield mixed


def mulberry32(state: int) -> Iterator[int]:
    """The 32-bit outputs of Mulberry32."""
    while True:
        state = (state + _MULBERRY_STEP) & _MASK_32
        yield _mulberry_output(state)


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
    return _fisher_yates_in_step(_BY_RANK, numbers)[::-1][list(places)].T.tobytes()


def default_shuffles(seeds: Sequence[int]) -> bytes:
    """Each seed's `default_shuffle`, with all seeds shuffled in step."""
    import numpy as np

    steps = np.arange(1, DECK_SIZE, dtype=np.uint64)[:, None]
    mixed = np.array(seeds, np.uint64) + steps * np.uint64(_SPLITMIX_STEP)
    for shift, factor in _SPLITMIX_ROUNDS:
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return _fisher_yates_in_step(CARDS, mixed).T.tobytes()


def mulberry32_shuffles(seeds: Sequence[int]) -> bytes:
    """Each seed's `mulberry32_shuffle`, with all seeds shuffled in step."""
    import numpy as np

    steps = np.arange(1, DECK_SIZE, dtype=np.uint32)[:, None]
    numbers = _mulberry_output(np.array(seeds, np.uint32) + steps * np.uint32(_MULBERRY_STEP))
    picks = numbers.astype(np.uint64) * (DECK_SIZE + 1 - steps) >> 32
    return _fisher_yates_in_step(CARDS, picks.astype(np.uint32)).T.tobytes()


def _mulberry_output(state: Any) -> Any:
    """For one state, or for an array of them."""
    mixed = (state ^ state >> 15) * (state | 1) & _MASK_32
    mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK_32
    return mixed ^ mixed >> 14


def _fisher_yates_in_step(deck: Sequence[Card], numbers: "NDArray[Any]") -> "NDArray[Any]":
    """`numbers` has a row for each step and a column for each seed; the result, a row a place."""
    import numpy as np

    count = numbers.shape[1]
    bounds = np.arange(DECK_SIZE, 1, -1, dtype=np.uint32)[:, None]
    cards = np.repeat(np.array(deck, np.uint8), count)
    rows = cards.reshape(DECK_SIZE, count)
    picks = (numbers % bounds).astype(np.intp) * count + np.arange(count)
    for last, others in zip(rows[::-1], picks, strict=False):
        picked = cards[others]
        cards[others] = last
        last[:] = picked
    return rows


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
