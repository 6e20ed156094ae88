"""`make_site`: the files of the play page, and a pool of each game as shards."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import count
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export.calendar import arrange
from yukon_solver.export.shards import read_index, write_shards
from yukon_solver.model.rules import GAMES
from yukon_solver.pool import Pool, PoolDeal
from yukon_solver.site.folder import site_folder
from yukon_solver.site.offer import Games, PoolSource, choose_pools, folder_of, make_small_pool
from yukon_solver.support.storage import to_path

STATIC = Path(__file__).with_name("static")


def make_site(
    out: str | os.PathLike[str],
    pools: PoolSource | Iterable[PoolSource] = (),
    *,
    games: Games | None = None,
    day_one: date | str | None = None,
    extend: bool = False,
    overwrite: bool = False,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Pool]:
    """Write the site into the folder `out`, and return the pool that it has for each game.

    The site offers `games`, or the usual ones, and the game of each of `pools`. A game without a
    pool there gets its ready pool, or else a small one that is made now. Every line is replayed on
    the way in. Other files in `out` are left alone, and one that has the name of a site file but
    was not written by this function is replaced only with `overwrite`. `progress` is called with
    the number of deals written so far.

    `day_one` is the date on which each pool's first deal is the deal of the day. With `extend`,
    the days that the site in `out` has published keep their deals.
    """
    chosen = choose_pools(pools, games)
    root = to_path(out)
    if extend and not (root / "pools").is_dir():
        raise InputError(f"{root} holds no site whose calendar could be extended")
    written = count(1)

    def reported(deals: Iterable[PoolDeal]) -> Iterator[PoolDeal]:
        for deal in deals:
            if progress:
                progress(next(written))
            yield deal

    def write_pool(pool: Pool, shards: Path, earlier: Path | None) -> None:
        deals, calendar = arrange(pool, day_one=day_one, extend=earlier)
        write_shards(
            reported(deals),
            shards,
            game=pool.game,
            dealer=pool.dealer,
            lines=True,
            calendar=calendar,
        )

    with site_folder(root, overwrite=overwrite) as folder:
        _copy_pages(folder)
        for game, given in chosen.items():
            earlier = (
                root / folder_of(game) if extend and read_index(root / folder_of(game)) else None
            )
            if given is None and earlier and _small_pool_in(root, game).exists():
                # Another release's search might choose other deals.
                shutil.copyfile(_small_pool_in(root, game), _small_pool_in(folder, game))
            elif given is None:
                make_small_pool(_small_pool_in(folder, game), game)
            pool = given or Pool(_small_pool_in(folder, game))
            if pool:
                write_pool(pool, folder / folder_of(game), earlier)
            # Windows cannot move a file that is open.
            del pool
        _write_offer(folder, chosen)
    return {game: given or Pool(_small_pool_in(root, game)) for game, given in chosen.items()}


def _small_pool_in(site: Path, game: str) -> Path:
    return site / f"{folder_of(game)}.jsonl"


def _copy_pages(folder: Path) -> None:
    for source in STATIC.rglob("*"):
        if source.is_file():
            # Not copytree: an installed package may be read-only, and the copy must not be.
            copy = folder / source.relative_to(STATIC)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    for name in GAMES:
        shutil.copyfile(STATIC / "rules.html", folder / f"rules-{name}.html")
    (folder / "pools").mkdir()


def _write_offer(folder: Path, games: Iterable[str]) -> None:
    """The page knows its games and their tiers from this module, without waiting for a pool."""
    offers = []
    for game in games:
        index = read_index(folder / folder_of(game))
        pool, tiers = (folder_of(game), list(index["tiers"])) if index else (None, [])
        offers.append({"game": game, "pool": pool, "tiers": tiers})
    module = f"export const OFFERED = {json.dumps(offers, indent=2)};\n"
    (folder / "js" / "offered.js").write_bytes(module.encode())
