"""Dealers, which turn a seed into a deck. A seed gives the same deal for ever."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from types import MappingProxyType
from typing import cast

from yukon_solver.dealing import shuffles
from yukon_solver.dealing.program_deals import Recipe, pysolfc_pack
from yukon_solver.dealing.programs import KPAT, MICROSOFT, PYSOLFC, Program
from yukon_solver.dealing.seeds import MAX_SEED, Seeds, is_microsoft_number, split_seeds, to_seed
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.model.board import Board
from yukon_solver.model.rules import DEFAULT_GAME, GAMES, Rules, get_game

DEFAULT_DEALER = "default"


@dataclass(frozen=True, slots=True)
class Dealer:
    """A way to number deals, with the seeds and layouts that it covers."""

    name: str
    first_seed: int
    last_seed: int
    _shuffles: Callable[[Sequence[int], Rules], bytes]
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
        return self.program is None or self.program.recipe(get_game(game)) is not None

    def check_game(self, game: str | Rules) -> None:
        if self.program is None or self.deals(game):
            return
        if nearest := self.program.on_its_own_columns(get_game(game)):
            raise InputError(
                f"{self.program.name} deals other columns than {game} has: "
                f"for the {self.name} dealer, give the game {nearest}"
            )
        games = list(filter(self.deals, GAMES))
        raise InputError(
            f"the {self.name} dealer deals only {join_words(games, most=len(games))}, not {game}"
        )

    def remarks(self, game: str | Rules) -> list[str]:
        """Where its program's play of these deals is not `game`'s."""
        return self.program.remarks(get_game(game)) if self.program else []

    def opens_with_draw(self, game: str | Rules) -> bool:
        return bool(self.program and self.program.opens_with_draw and get_game(game).draw)

    def deck(self, seed: int, game: str | Rules = DEFAULT_GAME) -> bytes:
        """The seed's deck in our dealing order, whatever order the original program deals in."""
        self.check_game(game)
        return self._shuffles([self.check(seed)], get_game(game))

    def decks(self, seeds: Sequence[int], game: str | Rules = DEFAULT_GAME) -> bytes:
        """The seeds' decks, one after another."""
        self.check_game(game)
        return self._shuffles(self.checked(seeds), get_game(game))


def _default_decks(seeds: Sequence[int], game: Rules) -> bytes:
    return shuffles.default_shuffles(seeds, game.deck)


def _mulberry32_decks(seeds: Sequence[int], game: Rules) -> bytes:
    return shuffles.mulberry32_shuffles(seeds, game.deck)


def _microsoft_decks(program: Program, seeds: Sequence[int], game: Rules) -> bytes:
    return shuffles.microsoft_shuffles(seeds, *cast(Recipe, program.recipe(game)))


def _pysolfc_decks(seeds: Sequence[int], game: Rules) -> bytes:
    recipe, pack = cast(Recipe, PYSOLFC.recipe(game)), pysolfc_pack(game)
    return b"".join(
        b"".join(shuffles.mersenne_shuffle(seed, pack, recipe.places) for seed in run)
        if is_mersenne
        else shuffles.microsoft_shuffles(list(run), *recipe)
        for is_mersenne, run in groupby(seeds, _is_mersenne)
    )


def _is_mersenne(seed: int) -> bool:
    return seed >= shuffles.PYSOLFC_FIRST_MERSENNE_SEED


def _with_microsoft_rand(name: str, last_seed: int, program: Program) -> Dealer:
    return Dealer(name, 1, last_seed, partial(_microsoft_decks, program), program)


_PYSOLFC = Dealer("pysolfc", 1, MAX_SEED, _pysolfc_decks, PYSOLFC)
_PYSOLFC_MS = _with_microsoft_rand("pysolfc-ms", 2**33 - 1, PYSOLFC)
DEALERS: Mapping[str, Dealer] = MappingProxyType(
    {
        dealer.name: dealer
        for dealer in (
            Dealer(DEFAULT_DEALER, 0, 2**64 - 1, _default_decks),
            _with_microsoft_rand("kpat", 2**31 - 1, KPAT),
            _PYSOLFC,
            _PYSOLFC_MS,
            _with_microsoft_rand("microsoft", 2**33 - 1, MICROSOFT),
            Dealer("mulberry32", 0, 2**32 - 1, _mulberry32_decks),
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
        if source is _PYSOLFC and _is_mersenne(max(group.ends)):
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
    return _PYSOLFC_MS if _is_mersenne(max(Seeds.from_parts([part]).ends)) else asked
