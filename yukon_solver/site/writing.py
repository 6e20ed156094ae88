"""`make_site`: the files of the play page, and a pool of each game as shards."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export.shards import write_shards
from yukon_solver.pool import Pool, PoolDeal, PoolError
from yukon_solver.site.folder import site_folder
from yukon_solver.storage import to_path

STATIC = Path(__file__).with_name("static")

PoolSource = Pool | str | os.PathLike[str]


def make_site(
    out: str | os.PathLike[str],
    pools: PoolSource | Iterable[PoolSource] = (),
    *,
    overwrite: bool = False,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Pool]:
    """Write the site into the folder `out`, and return the pool that it has for each game.

    `pools` gives at most one pool a game; a game without one gets its ready pool. Every line is
    replayed on the way in. Other files in `out` are left alone, and one that has the name of a
    site file but was not written by this function is replaced only with `overwrite`.
    `progress` is called with the number of deals written so far.
    """
    chosen = choose_pools(pools)
    with site_folder(to_path(out), overwrite=overwrite) as folder:
        for source in STATIC.rglob("*"):
            if source.is_file():
                # Not copytree: an installed package may be read-only, and the copy must not be.
                copy = folder / source.relative_to(STATIC)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        done = 0
        for game, pool in chosen.items():
            deals = pool if progress is None else _reported(pool, done, progress)
            shards = folder / "pools" / game
            done += write_shards(deals, shards, game=game, dealer=pool.dealer, lines=True)
    return chosen


def choose_pools(sources: PoolSource | Iterable[PoolSource]) -> dict[str, Pool]:
    """One pool for each game: the one given, or else the ready one."""
    if isinstance(sources, Pool | str | os.PathLike):
        sources = [sources]
    given: dict[str, Pool] = {}
    for source in sources:
        pool = source if isinstance(source, Pool) else Pool(source)
        if pool.game in given:
            raise InputError(
                f"a site takes one pool a game, but {given[pool.game].path} and {pool.path} "
                f"are both for {pool.game}"
            )
        if not pool:
            raise PoolError(f"{pool.path} holds no deals to play")
        given[pool.game] = pool
    return {game: given.get(game) or Pool.ready(game) for game in ("yukon", "whitehorse")}


def _reported(pool: Pool, done: int, progress: Callable[[int], None]) -> Iterator[PoolDeal]:
    for number, deal in enumerate(pool, done + 1):
        progress(number)
        yield deal
