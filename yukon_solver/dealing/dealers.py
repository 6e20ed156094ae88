"""Dealers, which turn a seed into a deck. A seed gives the same deal for ever."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from types import MappingProxyType

from yukon_solver.dealing import shuffles
from yukon_solver.dealing.orders import dealt_in_order, row_order
from yukon_solver.dealing.programs import KPAT, MICROSOFT, PYSOLFC, Program
from yukon_solver.dealing.seeds import MAX_SEED, Seeds, is_microsoft_number, split_seeds, to_seed
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.model.board import Board
from yukon_solver.model.cards import DECK_SIZE
from yukon_solver.model.rules import DEFAULT_GAME, GAMES, Rules, get_game

DEFAULT_DEALER = "default"


def _places(order: Iterable[int]) -> bytes:
    """Where each card of our deck lies in a shuffle that is dealt to the columns in `order`."""
    return dealt_in_order(range(DECK_SIZE), order)


_BY_ROWS = {
    name: _places(row_order(GAMES[name].heights)) for name in ("yukon", "klondike", "freecell")
}
_MICROSOFT_ORDER = {"freecell": _BY_ROWS["freecell"]}
_PYSOLFC_ORDER = _MICROSOFT_ORDER | {
    # The face-down rows, four face-up rows that leave out column 1, and a row for every column.
    "yukon": _places([*row_order(range(7)), *[*range(1, 7)] * 4, *range(7)]),
    # The face-down rows and then the face-up one, each from right to left.
    "klondike": _places(column for last in (*range(6), -1) for column in range(6, last, -1)),
}


@dataclass(frozen=True, slots=True)
class Dealer:
    """A way to number deals, with the seeds and layouts that it covers."""

    name: str
    first_seed: int
    last_seed: int
    _shuffle: Callable[..., bytes]
    """Of one seed; or, for a dealer of every layout, of many seeds and the starting deck."""
    _places_by_layout: Mapping[str, bytes] | None = None
    program: Program | None = None
    """The one whose deals these are."""

    def check(self, seed: int) -> int:
        """The seed as a plain int. Raises `InputError` if this dealer has no such deal."""
        if type(seed) is not int:
            seed = to_seed(seed)
        if not self.first_seed <= seed <= self.last_seed:
            raise InputError(
                f"the {self.name} dealer takes seeds {self.first_seed} to {self.last_seed}, "
                f"not {to_seed(seed)}"
            )
        return seed

    def checked(self, seeds: Sequence[int]) -> Sequence[int]:
        """Each seed as `check` gives it."""
        if isinstance(seeds, range) and seeds:
            self.check_all(Seeds((seeds,)))
            return seeds
        is_plain = set(map(type, seeds)) == {int}
        if is_plain and self.first_seed <= min(seeds) and max(seeds) <= self.last_seed:
            return list(seeds)
        return [self.check(seed) for seed in seeds]

    def check_all(self, seeds: Seeds) -> None:
        """`check` every seed, without walking through the ranges."""
        for seed in seeds.ends:
            self.check(seed)

    def deals(self, game: str | Rules) -> bool:
        layout = get_game(game).layout
        return self._places_by_layout is None or layout in self._places_by_layout

    def check_game(self, game: str | Rules) -> None:
        if not self.deals(game):
            games = list(filter(self.deals, GAMES))
            raise InputError(f"the {self.name} dealer deals only {join_words(games)}, not {game}")

    def remarks(self, game: str | Rules) -> list[str]:
        """Where its program's play of these deals is not `game`'s."""
        return self.program.remarks(get_game(game)) if self.program else []

    def opens_with_draw(self, game: str | Rules) -> bool:
        return bool(self.program and self.program.opens_with_draw and get_game(game).draw)

    def deck(self, seed: int, game: str | Rules = DEFAULT_GAME) -> bytes:
        """The seed's deck in our dealing order, whatever order the original program deals in."""
        if self._places_by_layout is None:
            return self._shuffle([self.check(seed)], get_game(game).deck)
        return self.decks([seed], game)

    def decks(self, seeds: Sequence[int], game: str | Rules = DEFAULT_GAME) -> bytes:
        """The seeds' decks, one after another."""
        if self._places_by_layout is None:
            return self._shuffle(self.checked(seeds), get_game(game).deck)
        self.check_game(game)
        places = self._places_by_layout[get_game(game).layout]
        numbers = self.checked(seeds)
        are_many = len(numbers) >= shuffles.FEWEST_TO_SHUFFLE_IN_STEP
        if are_many and self._shuffles_as_microsoft(numbers):
            return shuffles.microsoft_shuffles(numbers, places)
        return b"".join(places.translate(self._shuffle(seed).ljust(256)) for seed in numbers)

    def _shuffles_as_microsoft(self, seeds: Sequence[int]) -> bool:
        if self._shuffle is shuffles.pysolfc_shuffle:
            return max(seeds) < shuffles.PYSOLFC_FIRST_MERSENNE_SEED
        return self._shuffle is shuffles.microsoft_shuffle


_PYSOLFC = Dealer("pysolfc", 1, MAX_SEED, shuffles.pysolfc_shuffle, _PYSOLFC_ORDER, PYSOLFC)
_PYSOLFC_MS = Dealer(
    "pysolfc-ms", 1, 2**33 - 1, shuffles.microsoft_shuffle, _PYSOLFC_ORDER, PYSOLFC
)
DEALERS: Mapping[str, Dealer] = MappingProxyType(
    {
        dealer.name: dealer
        for dealer in (
            Dealer(DEFAULT_DEALER, 0, 2**64 - 1, shuffles.default_shuffles),
            Dealer("kpat", 1, 2**31 - 1, shuffles.microsoft_shuffle, _BY_ROWS, KPAT),
            _PYSOLFC,
            _PYSOLFC_MS,
            Dealer(
                "microsoft", 1, 2**33 - 1, shuffles.microsoft_shuffle, _MICROSOFT_ORDER, MICROSOFT
            ),
            Dealer("mulberry32", 0, 2**32 - 1, shuffles.mulberry32_shuffles),
        )
    }
)


def get_dealer(name: str, game: str | Rules = DEFAULT_GAME) -> Dealer:
    """The dealer of this name, provided that it deals `game`."""
    dealer = DEALERS.get(name.lower()) if isinstance(name, str) else None
    if dealer is None:
        raise InputError(f"{quote(name)} is not a dealer: choose {join_words(list(DEALERS), 'or')}")
    dealer.check_game(game)
    return dealer


def choose_seeds(
    seeds: Seeds | Iterable[int] | str | int, dealer: str, game: str | Rules
) -> tuple[Dealer, Seeds]:
    """The checked seeds that a caller means, and the one dealer to record them under."""
    groups = seed_groups(seeds, dealer, game)
    if len(groups) == 1:
        return groups[0]
    chosen = Seeds.union(span for _, group in groups for span in group.ranges)
    for source, group in groups:
        if source is _PYSOLFC and not source._shuffles_as_microsoft(group.ends):
            raise InputError(
                f"from {shuffles.PYSOLFC_FIRST_MERSENNE_SEED:,}, PySolFC's numbers with and "
                f"without ms belong to two dealers, {_PYSOLFC_MS.name} and {_PYSOLFC.name}: "
                "give them in separate runs"
            )
    return _PYSOLFC_MS, chosen


def choose_first_seed(seed: int | str, dealer: str, game: str | Rules) -> tuple[Dealer, int]:
    """Like `choose_seeds`, for a job that counts up from one seed."""
    numbering, seeds = choose_seeds(seed, dealer, game)
    if seeds.count != 1:
        raise InputError(f"the first seed is one number, not {quote(seed)}")
    return numbering, seeds.ranges[0][0]


def seed_groups(
    seeds: Seeds | Iterable[int] | str | int, dealer: str, game: str | Rules
) -> list[tuple[Dealer, Seeds]]:
    """Like `choose_seeds`, for a job that can change dealers as PySolFC's ``ms40000`` asks."""
    asked = get_dealer(dealer, game)
    if isinstance(seeds, str):
        parts = groupby(split_seeds(seeds), key=lambda part: _dealer_of(part, asked))
        groups = [(source, Seeds.from_parts(texts)) for source, texts in parts]
    else:
        groups = [(asked, Seeds.of(seeds))]
    for source, group in groups:
        source.check_all(group)
    return groups


def deal(seed: int | str, game: str | Rules = DEFAULT_GAME, dealer: str = DEFAULT_DEALER) -> Board:
    """The opening position that `dealer` gives for `seed`, which may be PySolFC's ``"ms973"``."""
    source = get_dealer(dealer, game)
    if isinstance(seed, str) and is_microsoft_number(seed):
        source, seeds = choose_seeds(seed, dealer, game)
        if seeds.count == 1:
            (seed,) = seeds
    return Board.from_deck(source.deck(to_seed(seed), game), game)


def _dealer_of(part: str, asked: Dealer) -> Dealer:
    """The dealer of one seed or range. PySolFC's ``ms`` changes nothing for its low numbers."""
    if not is_microsoft_number(part) or asked.name in (_PYSOLFC_MS.name, "microsoft"):
        return asked
    if asked is not _PYSOLFC:
        raise InputError(f"{quote(part)} is a PySolFC number, so it needs the pysolfc dealer")
    return asked if asked._shuffles_as_microsoft(Seeds.from_parts([part]).ends) else _PYSOLFC_MS
