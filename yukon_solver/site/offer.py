"""Which games a site offers, and the pool of each."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from yukon_solver.dealing.dealers import DEFAULT_DEALER, get_dealer
from yukon_solver.engine.grades import DIFFICULTY_VERSION
from yukon_solver.errors import InputError
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.rules import Rules, get_game
from yukon_solver.pool import Pool, PoolError
from yukon_solver.pool.files import READY_PREFIX, locate
from yukon_solver.pool.maker import make_pool

DEFAULT_GAMES = (
    "yukon",
    "whitehorse",
    "russian",
    "alaska",
    "klondike:draw=1",
    "klondike",
    "freecell",
    "spider:suits=1",
    "spider:suits=2",
    "spider",
)
SMALL_POOL_DEALS = 366
# Some house rules leave no deal winnable, so a search goes on only if its first seeds do well.
_FIRST_SEEDS = 2_000
_MOST_SEEDS = 20_000
_SMALL_POOL_NODES = 20_000

PoolSource = Pool | str | os.PathLike[str]
Games = str | Rules | Iterable[str | Rules]


def choose_games(games: Games | None, with_pools: Iterable[str]) -> list[str]:
    """The names of the games on offer."""
    if games is None:
        games = DEFAULT_GAMES
    elif isinstance(games, str | Rules):
        games = [games]
    names = [*(get_game(game).name for game in games), *with_pools]
    if not names:
        raise InputError("a site needs at least one game")
    return list(dict.fromkeys(names))


def fill_small_pool(path: Path, game: str) -> None:
    """Bring it to a year of the first deals that are won quickly, if the rules allow so many."""
    dealer, deck = get_dealer(DEFAULT_DEALER, game), get_game(game).deck

    def fill_from(seed_count: int) -> int:
        codes = [deck_to_code(dealer.deck(seed, game), deck) for seed in range(1, seed_count + 1)]
        return make_pool(
            path, SMALL_POOL_DEALS, game=game, deals=codes, max_nodes=_SMALL_POOL_NODES
        ).kept

    if path.exists() and open_lightly(path).header.get("difficulty_version") != DIFFICULTY_VERSION:
        with suppress(PoolError):  # A later release's grades stay.
            make_pool(path, regrade=True)
    found = len(open_lightly(path)) if path.exists() else fill_from(_FIRST_SEEDS)
    if SMALL_POOL_DEALS * _FIRST_SEEDS / _MOST_SEEDS <= found < SMALL_POOL_DEALS:
        # A pool that was made in another way cannot be carried on from these seeds, and stays.
        with suppress(PoolError):
            fill_from(_MOST_SEEDS)


def folder_of(game: str) -> str:
    """Where a site keeps a game's shards. Not every file system allows a colon."""
    return "pools/" + game.translate(str.maketrans(":,=", "__-"))


def small_pool_in(site: Path, game: str) -> Path:
    return site / f"{folder_of(game)}.jsonl"


def open_lightly(path: str | os.PathLike[str]) -> Pool:
    """A pool that holds its file only while it reads: Windows cannot move one that is open."""
    return Pool(path)._let_go()


def open_pools(sources: PoolSource | Iterable[PoolSource]) -> dict[str, Pool]:
    if isinstance(sources, Pool | str | os.PathLike):
        sources = [sources]
    given: dict[str, Pool] = {}
    for source in sources:
        pool = source if isinstance(source, Pool) else open_lightly(source)
        if pool.game in given:
            raise InputError(
                f"a site takes one pool a game, but {given[pool.game].path} and {pool.path} "
                f"are both for {pool.game}"
            )
        if not pool:
            raise PoolError(f"{pool.path} holds no deals to play")
        given[pool.game] = pool
    return given


def ready_pool(game: str) -> Pool | None:
    try:
        path = locate(READY_PREFIX + game)
    except PoolError:
        return None
    return open_lightly(path)
