"""`make_site`: the files of the play page, and a pool of each game as shards."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from yukon_solver.export.calendar import arrange
from yukon_solver.export.earlier import CalendarError, read_earlier
from yukon_solver.export.periods import EPOCH, Calendar
from yukon_solver.export.shards import calendar_in, read_index, write_shards
from yukon_solver.model.rules import GAMES
from yukon_solver.pool import Pool, PoolDeal
from yukon_solver.site.folder import site_folder
from yukon_solver.site.offer import (
    SMALL_POOL_DEALS,
    Games,
    PoolSource,
    choose_games,
    fill_small_pool,
    folder_of,
    open_lightly,
    open_pools,
    ready_pool,
    small_pool_in,
)
from yukon_solver.site.offline import write_worker
from yukon_solver.support.staging import INDEX
from yukon_solver.support.storage import to_path

STATIC = Path(__file__).with_name("static")


def make_site(
    out: str | os.PathLike[str],
    pools: PoolSource | Iterable[PoolSource] = (),
    *,
    games: Games | None = None,
    day_one: date | str | None = None,
    ramp: bool | None = None,
    extend: bool = True,
    overwrite: bool = False,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Pool]:
    """Write the site into the folder `out`, and return the pool that it has for each game.

    The site offers `games`, or the usual ones, and the game of each of `pools`. A game without a
    pool there gets its ready pool, or else a year's first deals. Every line is replayed on
    the way in. Other files in `out` are left alone, and one that has the name of a site file but
    was not written by this function is replaced only with `overwrite`. `progress` is called with
    the number of deals written so far.

    A rebuild keeps the calendar of the site in `out`, so its published days keep their deals;
    `extend=False` starts afresh. `day_one` is the date on which a new calendar begins. `ramp`
    orders the unpublished days from an easy Monday to a hard Sunday, and a rebuild keeps that.
    """
    report = (lambda done, total: progress(done)) if progress else None
    return build_site(to_path(out), pools, games, day_one, ramp, extend, overwrite, report)


def build_site(
    root: Path,
    pools: PoolSource | Iterable[PoolSource],
    games: Games | None,
    day_one: date | str | None,
    ramp: bool | None,
    extend: bool,
    overwrite: bool,
    progress: Callable[[int, int], object] | None,
) -> dict[str, Pool]:
    """`make_site`, with the expected number of deals as a second argument for `progress`."""
    given = open_pools(pools)
    offered, written = choose_games(games, given), count(1)

    def reported(deals: Iterable[PoolDeal]) -> Iterator[PoolDeal]:
        for deal in deals:
            if progress:
                progress(next(written), total)
            yield deal

    def is_resting(name: str) -> bool:
        """A game that is no longer offered keeps its calendar, in case it comes back."""
        folder = "/".join(name.split("/")[:2]).removesuffix(".jsonl")
        return extend and name.startswith("pools/") and folder not in map(folder_of, offered)

    with site_folder(root, overwrite=overwrite, stays=is_resting) as staged:
        _copy_pages(staged)
        # A small pool is kept, since another release might choose other deals for it.
        kept = [game for game in offered if extend and small_pool_in(root, game).exists()]
        chosen = {
            game: given.get(game) or (None if game in kept else ready_pool(game))
            for game in offered
        }
        total = sum(len(pool) if pool else SMALL_POOL_DEALS for pool in chosen.values())
        usual = _calendar_of(root) if extend else None
        first_day = day_one or (usual.day_one if usual else None)
        first_ramp = bool(usual and usual.is_ramped) if ramp is None else ramp
        for game, pool in chosen.items():
            if not pool and game in kept:
                shutil.copy2(small_pool_in(root, game), small_pool_in(staged, game))
            if not pool:
                fill_small_pool(small_pool_in(staged, game), game)
            if pool := pool or open_lightly(small_pool_in(staged, game)):
                earlier = root / folder_of(game)
                if extend and (earlier / INDEX).exists():
                    deals, calendar = _carried_on(pool, earlier, day_one, ramp)
                else:
                    deals, calendar = arrange(
                        pool, day_one=first_day, ramp=first_ramp, is_calendar=True
                    )
                write_shards(
                    reported(deals),
                    staged / folder_of(game),
                    game=game,
                    dealer=pool.dealer,
                    lines=True,
                    calendar=calendar,
                )
        _write_offer(staged, offered)
        write_worker(staged, (staged / folder_of(game) for game in offered))
    return {game: pool or open_lightly(small_pool_in(root, game)) for game, pool in chosen.items()}


def _carried_on(
    pool: Pool, earlier: Path, day_one: date | str | None, ramp: bool | None
) -> tuple[Iterator[PoolDeal], Calendar | None]:
    try:
        return arrange(
            pool, day_one=day_one, ramp=ramp, earlier=read_earlier(earlier), is_calendar=True
        )
    except CalendarError as error:
        raise CalendarError(f"{error}; or start the site afresh with --no-extend") from None


def _calendar_of(site: Path) -> Calendar | None:
    """That of the games which the site already has, for a game that joins them."""
    for folder in sorted(site.glob("pools/*")):
        with suppress(TypeError, ValueError):
            calendar = calendar_in(read_index(folder) or {})
            if calendar and calendar.day_one != EPOCH:
                return calendar
    return None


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
