"""The `pool` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from yukon_solver.cli import options, output
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.progress import job_progress
from yukon_solver.dealing.dealers import DEFAULT_DEALER
from yukon_solver.dealing.seeds import DEFAULT_FIRST_SEED
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES
from yukon_solver.errors import InputError, counted, printable
from yukon_solver.pool import PoolSummary
from yukon_solver.pool.maker import make_pool
from yukon_solver.pool.patience import DEFAULT_GIVE_UP_AFTER


def pool(
    out: Annotated[Path, Option("--out", metavar="FILE", help="The pool file to write.")],
    count: Annotated[
        int | None,
        Option(
            "--count", metavar="N", help="Winnable deals to keep; with --deals, all by default."
        ),
    ] = None,
    tiers: Annotated[
        str | None,
        Option(
            "--tiers", metavar="QUOTAS", help="In place of a count: easy=300,medium=300,hard=300."
        ),
    ] = None,
    game: options.GameOption = None,
    dealer: options.DealerOption = None,
    first_seed: Annotated[
        str, Option("--first-seed", metavar="SEED", help="The first seed to try.")
    ] = str(DEFAULT_FIRST_SEED),
    deals: options.DealsOption = None,
    by_rows: options.ByRowsOption = False,
    encoding: options.EncodingOption = None,
    grade: Annotated[
        bool, Option("--grade/--no-grade", help="Give each deal a difficulty and a tier.")
    ] = True,
    regrade: Annotated[
        bool, Option("--regrade", help="Grade the deals in FILE afresh, and drop any quotas.")
    ] = False,
    short: Annotated[bool, Option("--short", help="Store short lines (slow).")] = False,
    overwrite: Annotated[
        bool,
        Option(
            "--overwrite",
            help="Replace FILE. Only an unfinished pool with the same settings is carried on.",
        ),
    ] = False,
    max_nodes: options.MaxNodesOption = DEFAULT_MAX_NODES,
    max_memory_mb: options.MaxMemoryOption = DEFAULT_MAX_MEMORY_MB,
    give_up_after: Annotated[
        int,
        Option(
            "--give-up-after",
            metavar="N",
            help="Stop when this many seeds in a row give no deal to keep.",
            group="Limits",
        ),
    ] = DEFAULT_GIVE_UP_AFTER,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Write a pool of winnable deals. Run it again to carry on, or to extend the pool."""
    if out == Path("-"):
        raise InputError("a pool needs a file to carry on from, so --out cannot be standard output")
    with job_progress("Making the pool") as progress:
        summary = make_pool(
            out,
            count,
            game=game,
            dealer=DEFAULT_DEALER if dealer is None else dealer,
            first_seed=first_seed,
            deals=deals,
            by_rows=by_rows,
            encoding=encoding,
            tiers=tiers,
            grade=grade,
            regrade=regrade,
            short=short,
            max_nodes=max_nodes,
            max_memory_mb=max_memory_mb,
            give_up_after=give_up_after,
            jobs=jobs,
            client=scheduler,
            overwrite=overwrite,
            progress=progress,
            note=output.note,
        )
    if as_json:
        output.say_json({"file": str(out), **asdict(summary), "unwinnable": summary.unwinnable})
    else:
        output.say(_describe(out, summary, "seed" if deals is None else "deal"))


def _describe(out: Path, summary: PoolSummary, unit: str) -> str:
    fates = [
        f"{summary.kept:,} kept",
        f"{summary.unwinnable:,} proved unwinnable",
        f"{summary.unknown:,} left unknown",
    ]
    if summary.surplus:
        fates.append(f"{summary.surplus:,} winnable but over their tier's quota")
    if summary.duplicates:
        fates.append(f"{summary.duplicates:,} listed twice")
    lines = [
        f"{printable(str(out))} holds {counted(summary.kept, 'winnable deal')}.",
        f"Of {counted(summary.tried, unit)} tried: {', '.join(fates)}.",
    ]
    if summary.unknown:
        lines.append(
            f"The unknown ones ({100 * summary.unknown / summary.tried:.2g}%) were dropped, so "
            "the pool leans towards deals that are easy to solve; a higher --max-nodes drops fewer."
        )
    return "\n".join(lines)
