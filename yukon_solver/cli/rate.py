"""`rate`: the share of deals that can be won."""

from pathlib import Path
from typing import Annotated

import typer

from yukon_solver import rates
from yukon_solver.cli import options, output
from yukon_solver.cli.progress import job_progress
from yukon_solver.cluster import connect
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES
from yukon_solver.errors import InputError, counted
from yukon_solver.games import get_game
from yukon_solver.rates.interval import format_interval, format_share
from yukon_solver.rates.settings import RETRY_FACTOR

_LONGEST_SEEDS = 40

# Unlike in other commands, these have no default of their own: a retry takes the file's.
_MaxNodes = Annotated[
    int | None,
    typer.Option(
        "--max-nodes",
        metavar="N",
        help=f"Search nodes for each deal. Without it, a retry gets {RETRY_FACTOR} times or more.",
        show_default=str(DEFAULT_MAX_NODES),
        rich_help_panel="Limits",
    ),
]
_MaxMemory = Annotated[
    int | None,
    typer.Option(
        "--max-memory-mb",
        metavar="MB",
        help="Memory for each worker.",
        show_default=str(DEFAULT_MAX_MEMORY_MB),
        rich_help_panel="Limits",
    ),
]


def _file_option(name: str, description: str) -> object:
    return typer.Option(name, metavar="FILE", help=description, rich_help_panel="Files")


def rate(
    seeds: options.SeedsOption = None,
    deals: options.DealsOption = None,
    by_rows: options.ByRowsOption = False,
    game: options.GameOption = None,
    dealer: options.DealerOption = None,
    out: Annotated[
        Path | None, _file_option("--out", "Save as it goes; the same command carries on.")
    ] = None,
    retry: Annotated[
        Path | None, _file_option("--retry", "Try a saved file's unknown deals at higher limits.")
    ] = None,
    show: Annotated[
        Path | None, _file_option("--show", "Report a saved file without solving anything.")
    ] = None,
    plot: Annotated[
        Path | None, _file_option("--plot", "Draw the verdicts against effort: PNG, SVG or PDF.")
    ] = None,
    max_nodes: _MaxNodes = None,
    max_seconds: options.MaxSecondsOption = None,
    max_memory_mb: _MaxMemory = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure the share of deals that can be won, with a 95% interval."""
    if show is not None:
        settings = (seeds, deals, game, dealer, out, retry, max_nodes, max_seconds, max_memory_mb)
        if by_rows or any(setting is not None for setting in (*settings, scheduler)):
            raise InputError("--show only reads a file, so it goes only with --plot and --json")
        result = rates.load_rate(show, plot=plot)
    elif seeds is None and deals is None and retry is None:
        raise InputError("give --seeds or --deals, or a saved file with --retry or --show")
    elif out == Path("-"):
        raise InputError("--out saves a run to carry on from, so it cannot be standard output")
    else:
        title = "Solving" if retry is None else "Retrying"
        try:
            with connect(scheduler, note=output.note) as client, job_progress(title) as progress:
                result = rates.rate(
                    seeds,
                    deals=deals,
                    by_rows=by_rows,
                    game=game,
                    dealer=dealer,
                    max_nodes=max_nodes,
                    max_seconds=max_seconds,
                    max_memory_mb=max_memory_mb,
                    jobs=jobs,
                    out=out,
                    retry=retry,
                    plot=plot,
                    client=client,
                    progress=progress,
                    note=output.note,
                )
        except KeyboardInterrupt:
            if (saved := out or retry) and saved.exists():
                output.note(f"The same command carries on from what is saved in {saved}.")
            raise
    if as_json:
        output.say_json(result.to_json())
    else:
        output.say(_report(result))


def _report(result: rates.Rate) -> str:
    counts = {
        "winnable": result.winnable,
        "unwinnable": result.unwinnable,
        "unknown": result.unknown,
    }
    seconds = "" if result.max_seconds is None else f", {result.max_seconds:g} s"
    return "\n".join(
        [
            f"{get_game(result.game).title}, {counted(result.deals, 'deal')} {_origin(result)}",
            *(_row(name, count, result.deals) for name, count in counts.items()),
            f"Rate: {format_interval(result.interval)} (95% interval, allowing for the unknowns)",
            f"Limits: {counted(result.max_nodes, 'node')}{seconds} and {result.max_memory_mb:,} MB "
            "a deal. The solver sees every card.",
        ]
    )


def _row(name: str, count: int, deals: int) -> str:
    number = f"{count:,}".rjust(len(f"{deals:,}"))
    share = format_share(count, deals).rjust(len(format_share(deals, deals)))
    return f"  {name:<10}  {number}  {share}"


def _origin(result: rates.Rate) -> str:
    if result.seeds is None:
        return "from a list"
    seeds = f", seeds {result.seeds}" if len(result.seeds) <= _LONGEST_SEEDS else ""
    return f"from the {result.dealer} dealer{seeds}"
