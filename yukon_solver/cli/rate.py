"""`rate`: the share of deals that can be won."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from yukon_solver import rates
from yukon_solver.cli import options, output
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import named_game, note_dealer, read_seeds
from yukon_solver.cli.progress import job_progress
from yukon_solver.cli.rate_report import comparison, report
from yukon_solver.dealing.seeds import DEFAULT_FIRST_SEED, Seeds
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES
from yukon_solver.errors import InputError
from yukon_solver.formats.seed_files import read_seed_file
from yukon_solver.model.rules import DEFAULT_GAME, GAMES
from yukon_solver.rates.result import AnyRate
from yukon_solver.rates.settings import RETRY_FACTOR

_Games = Annotated[
    list[str] | None,
    Option(
        "--game",
        metavar="GAME",
        help=f"{', '.join(GAMES)}, with any changes. Give it again to compare games.",
        show_default=DEFAULT_GAME,
    ),
]
# Unlike in other commands, these have no default of their own: a retry takes the file's.
_MaxNodes = Annotated[
    int | None,
    Option(
        "--max-nodes",
        metavar="N",
        help=f"Search nodes for each deal. Without it, a retry gets {RETRY_FACTOR} times or more.",
        show_default=str(DEFAULT_MAX_NODES),
        group="Limits",
    ),
]
_MaxMemory = Annotated[
    int | None,
    Option(
        "--max-memory-mb",
        metavar="MB",
        help="Memory for each worker.",
        show_default=str(DEFAULT_MAX_MEMORY_MB),
        group="Limits",
    ),
]
_Precision = Annotated[
    float | None,
    Option(
        "--precision",
        metavar="POINTS",
        help="Solve seeds until the interval is within so many percentage points either way. "
        "For several games, the interval of each difference from the first.",
    ),
]
_FirstSeed = Annotated[
    str | None,
    Option(
        "--first-seed",
        metavar="SEED",
        help="Where --precision starts.",
        show_default=str(DEFAULT_FIRST_SEED),
    ),
]


def _file_option(name: str, description: str) -> object:
    return Option(name, metavar="FILE", help=description, group="Files")


def _flag(name: str, description: str) -> object:
    return Option(name, help=description)


def rate(
    seeds: options.SeedsOption = None,
    deals: options.DealsOption = None,
    precision: _Precision = None,
    first_seed: _FirstSeed = None,
    by_rows: options.ByRowsOption = False,
    encoding: options.EncodingOption = None,
    game: _Games = None,
    dealer: options.DealerOption = None,
    no_peek: Annotated[
        bool, _flag("--no-peek", "Play each deal once, without sight of the hidden cards.")
    ] = False,
    certify: Annotated[
        bool, _flag("--certify", "Make and check a certificate for each loss.")
    ] = False,
    out: Annotated[
        Path | None,
        _file_option(
            "--out", "Save as it goes, and carry on or extend it. For several games, a folder."
        ),
    ] = None,
    retry: Annotated[
        Path | None, _file_option("--retry", "Try a saved file's unknown deals at higher limits.")
    ] = None,
    show: Annotated[
        list[Path] | None,
        _file_option("--show", "Report a saved file, or several, without solving anything."),
    ] = None,
    merge: Annotated[
        bool,
        Option("--merge", help="Add up the files of --show, on different seeds.", group="Files"),
    ] = False,
    plot: Annotated[
        Path | None, _file_option("--plot", "Draw the result: PNG, SVG or PDF.")
    ] = None,
    table: Annotated[
        Path | None, _file_option("--table", "Write a row for each deal: CSV or JSONL.")
    ] = None,
    summary: Annotated[
        Path | None, _file_option("--summary", "Write a row for each game: CSV.")
    ] = None,
    overwrite: Annotated[
        bool,
        Option("--overwrite", help="Let a plot, table or summary replace any file.", group="Files"),
    ] = False,
    deadlocks: Annotated[
        bool, _flag("--deadlocks", "Give each loss in the table the size of its deadlock.")
    ] = False,
    max_nodes: _MaxNodes = None,
    max_seconds: options.MaxSecondsOption = None,
    max_memory_mb: _MaxMemory = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure the share of deals that can be won, with a 95% interval."""
    if out == Path("-"):
        raise InputError("--out saves a run to carry on from, so it cannot be standard output")
    files: dict[str, Any] = {
        "out": out,
        "plot": plot,
        "table": table,
        "summary": summary,
        "overwrite": overwrite,
        "note": output.note,
    }
    if show:
        settings = (seeds, deals, precision, first_seed, game, dealer, retry, scheduler)
        is_set = (one is not None for one in (*settings, max_nodes, max_seconds, max_memory_mb))
        if by_rows or no_peek or certify or deadlocks or any(is_set):
            raise InputError(
                "--show only reads, so it goes only with --merge, --plot, --table, --summary "
                "and --json"
            )
        _print(rates.load_rates(show, merge=merge, **files), as_json)
        return
    if merge:
        raise InputError("--merge adds up saved files: name each with --show")
    if seeds is None and deals is None and precision is None and retry is None:
        raise InputError(
            "give --seeds or --deals or --precision, or a saved file with --retry or --show"
        )
    chosen: Seeds | str | None = seeds
    if seeds is not None and retry is None:
        numbering, chosen = read_seeds(
            seeds, dealer, named_game(game[0] if game else None), encoding
        )
        dealer = numbering.name
    elif seeds is not None and seeds.startswith("@"):  # The file to retry knows the dealer.
        chosen = read_seed_file(seeds.removeprefix("@"), output.note, encoding)
    if deals is None and retry is None:
        for name in game or [named_game(None)]:
            note_dealer(dealer, name)
    try:
        with job_progress("Retrying" if retry else "Playing" if no_peek else "Solving") as progress:
            request: dict[str, Any] = {
                **files,
                "precision": precision,
                "first_seed": first_seed,
                "deals": deals,
                "by_rows": by_rows,
                "encoding": encoding,
                "dealer": dealer,
                "no_peek": no_peek,
                "certify": certify,
                "max_nodes": max_nodes,
                "max_seconds": max_seconds,
                "max_memory_mb": max_memory_mb,
                "jobs": jobs,
                "retry": retry,
                "deadlocks": deadlocks,
                "client": scheduler,
                "progress": progress,
            }
            if len(game or ()) > 1 or (retry and retry.is_dir()):
                results = rates.compare_rates(game, chosen, **request)
            else:
                results = [rates.rate(chosen, game=game[0] if game else None, **request)]
    except rates.PrecisionError as error:
        _print(error.rates, as_json)
        raise
    except KeyboardInterrupt:
        if (saved := out or retry) and saved.exists():
            output.note(f"The same command carries on from what is saved in {saved}.")
        raise
    _print(results, as_json)


def _print(results: Sequence[AnyRate], as_json: bool) -> None:
    if as_json:
        for result in results:
            output.say_json(result.to_json())
    else:
        output.say(report(results[0]) if len(results) == 1 else comparison(results))
