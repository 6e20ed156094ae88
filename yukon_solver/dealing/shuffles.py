"""The shuffles behind the dealers. Each gives a seed's cards, first dealt first."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from yukon_solver import _core

if TYPE_CHECKING:
    from numpy.typing import NDArray

PYSOLFC_FIRST_MERSENNE_SEED = 32_000
_FEWEST_TO_SHUFFLE_IN_STEP = 16

_MASK_32 = 2**32 - 1
_MULBERRY_STEP = 0x6D2B79F5
_RAND_FACTOR = 214013
_RAND_STEP = 2531011


def mulberry32(state: int) -> Iterator[int]:
    """The 32-bit outputs of Mulberry32."""
    while True:
        state = (state + _MULBERRY_STEP) & _MASK_32
        yield _mulberry_output(state)


def _mulberry32_shuffle(seed: int, deck: bytes) -> bytes:
    numbers = mulberry32(seed)
    return _fisher_yates(deck, lambda bound: next(numbers) * bound >> 32)


def mersenne_shuffle(seed: int, pack: bytes, places: bytes) -> bytes:
    """The cards at `places` in PySolFC's own shuffle."""
    import random

    # Python promises the same `random()` values for a seed in every version.
    fraction = random.Random(seed).random
    return _from_the_end(_fisher_yates(pack, lambda bound: int(fraction() * bound)), places)


def _microsoft_shuffle(seed: int, pack: bytes, places: bytes) -> bytes:
    numbers = _microsoft_rand(seed)
    return _from_the_end(_fisher_yates(pack, lambda bound: next(numbers) % bound), places)


def _from_the_end(shuffled: bytes, places: bytes) -> bytes:
    return places.translate(shuffled[::-1].ljust(256))


def microsoft_shuffles(seeds: Sequence[int], pack: bytes, places: bytes) -> bytes:
    """The cards at `places` in each seed's shuffle, as for the numbered FreeCell deals."""
    if len(seeds) < _FEWEST_TO_SHUFFLE_IN_STEP:
        return b"".join(_microsoft_shuffle(seed, pack, places) for seed in seeds)
    import numpy as np

    # After n steps the state is factor^n * seed + step * (1 + factor + ... + factor^(n-1)).
    powers = np.cumprod([1, *[_RAND_FACTOR] * (len(pack) - 1)], dtype=np.uint32)[:, None]
    sums = np.cumsum(powers[:-1], axis=0, dtype=np.uint32)
    wide = np.array(seeds, np.uint64)
    numbers = (powers[1:] * wide.astype(np.uint32) + sums * np.uint32(_RAND_STEP)) >> 16
    numbers = np.where(wide > _MASK_32, numbers + 1, numbers & 0x7FFF | (wide >> 31 & 1) << 15)
    return _fisher_yates_in_step(list(pack), numbers)[::-1][list(places)].T.tobytes()


def default_shuffles(seeds: Sequence[int], deck: bytes) -> bytes:
    """Each seed's shuffle of a starting deck, one after another."""
    return _core.default_decks(array("Q", seeds).tobytes(), deck)


def mulberry32_shuffles(seeds: Sequence[int], deck: bytes) -> bytes:
    """Each seed's shuffle of a starting deck. Many seeds are shuffled in step."""
    if len(seeds) < _FEWEST_TO_SHUFFLE_IN_STEP:
        return b"".join(_mulberry32_shuffle(seed, deck) for seed in seeds)
    import numpy as np

    steps = np.arange(1, len(deck), dtype=np.uint32)[:, None]
    numbers = _mulberry_output(np.array(seeds, np.uint32) + steps * np.uint32(_MULBERRY_STEP))
    picks = numbers.astype(np.uint64) * (len(deck) + 1 - steps) >> 32
    return _fisher_yates_in_step(list(deck), picks.astype(np.uint32)).T.tobytes()


def _mulberry_output(state: Any) -> Any:
    """For one state, or for an array of them."""
    mixed = (state ^ state >> 15) * (state | 1) & _MASK_32
    mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK_32
    return mixed ^ mixed >> 14


def _fisher_yates_in_step(deck: Sequence[int], numbers: "NDArray[Any]") -> "NDArray[Any]":
    """`numbers` has a row for each step and a column for each seed; the result, a row a place."""
    import numpy as np

    count = numbers.shape[1]
    bounds = np.arange(len(deck), 1, -1, dtype=np.uint32)[:, None]
    cards = np.repeat(np.array(deck, np.uint8), count)
    rows = cards.reshape(len(deck), count)
    picks = (numbers % bounds).astype(np.intp) * count + np.arange(count)
    for last, others in zip(rows[::-1], picks, strict=False):
        picked = cards[others]
        cards[others] = last
        last[:] = picked
    return rows


def _fisher_yates(cards: Iterable[int], pick_below: Callable[[int], int]) -> bytes:
    deck = bytearray(cards)
    for last in range(len(deck) - 1, 0, -1):
        other = pick_below(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return bytes(deck)


def _microsoft_rand(seed: int) -> Iterator[int]:
    """The `rand` of Microsoft's C library, as FreeCell Pro varies it from 2^31 and from 2^32."""
    state = seed
    while True:
        state = (_RAND_FACTOR * state + _RAND_STEP) & _MASK_32
        yield (state >> 16) + 1 if seed > _MASK_32 else state >> 16 & 0x7FFF | seed >> 31 << 15
