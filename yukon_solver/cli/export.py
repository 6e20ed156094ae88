"""`export`: a pool in the form that a game loads."""

import sys
from pathlib import Path
from typing import Annotated

from yukon_solver.cli import output
from yukon_solver.cli.parameters import Argument, Option
from yukon_solver.cli.progress import job_progress
from yukon_solver.errors import counted
from yukon_solver.export import EXPORT_FORMATS, export_pool


def _calendar_option(name: str, metavar: str, description: str) -> object:
    return Option(name, metavar=metavar, help=description, group="Calendar")


def export(
    pool: Annotated[Path, Argument("POOL", help="A pool file, or a ready one: ready:yukon.")],
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="NAME",
            help=f"{', '.join(EXPORT_FORMATS)}. An --out in .csv, .sqlite or .db needs none.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="PATH",
            help="The file to write; for shards, the folder.",
            show_default="standard output",
        ),
    ] = None,
    lines: Annotated[
        bool | None,
        Option(
            "--lines/--no-lines",
            help="Include the winning lines. By default only seeds and codes leave them out.",
        ),
    ] = None,
    steps: Annotated[
        bool,
        Option("--steps", help="Add each move's source, target and cards, for animation."),
    ] = False,
    ids: Annotated[
        bool, Option("--ids", help="Add the ids to a list of codes. Tables always have them.")
    ] = False,
    tier: Annotated[
        str | None, Option("--tier", metavar="NAME", help="Only easy, medium or hard deals.")
    ] = None,
    daily: Annotated[
        bool, _calendar_option("--daily", "", "Shuffle into a repeatable deal-of-the-day order.")
    ] = False,
    daily_key: Annotated[
        str | None,
        _calendar_option("--daily-key", "TEXT", "Like --daily, in an order of your own."),
    ] = None,
    day_one: Annotated[
        str | None,
        _calendar_option("--day-one", "DATE", "The day of the first deal, such as 2027-01-31."),
    ] = None,
    ramp: Annotated[
        bool | None,
        _calendar_option(
            "--ramp/--no-ramp", "", "Order the days from an easy Monday to a hard Sunday."
        ),
    ] = None,
    extend: Annotated[
        Path | None,
        _calendar_option("--extend", "PATH", "An earlier export whose deals keep their days."),
    ] = None,
    published_until: Annotated[
        str | None,
        _calendar_option(
            "--published-until", "DATE", "With --extend: keep repeats up to here, not to tomorrow."
        ),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace what --out holds.")] = False,
) -> None:
    """Write a pool as a plain list, CSV, JSON Lines, SQLite or JSON shards."""
    file = None if out == Path("-") else out
    with job_progress("Exporting", show=file is not None) as progress:
        count = export_pool(
            pool,
            sys.stdout if file is None else file,
            format=form,
            lines=lines,
            steps=steps,
            ids=ids,
            tier=tier,
            daily=daily,
            daily_key=daily_key,
            day_one=day_one,
            ramp=ramp,
            extend=extend,
            published_until=published_until,
            overwrite=overwrite,
            progress=progress,
            note=output.note,
        )
    if file is not None:
        output.note(f"Wrote {counted(count, 'deal')} to {file}.")
