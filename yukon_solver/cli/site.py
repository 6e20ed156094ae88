"""The `site` command."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from yukon_solver.cli import output
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.progress import job_progress
from yukon_solver.errors import InputError, counted
from yukon_solver.site.offer import DEFAULT_GAMES, small_pool_in
from yukon_solver.site.writing import build_site

DEFAULT_PORT = 8000


def site(
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="The folder to write the site into."),
    ] = None,
    pools: Annotated[
        list[Path] | None,
        Option(
            "--pool",
            metavar="FILE",
            help="Your own pool, in place of its game's ready pool. Give one for each game.",
        ),
    ] = None,
    games: Annotated[
        list[str] | None,
        Option(
            "--game",
            metavar="NAME",
            help="A game to offer, with any changes to its rules. Give one for each game.",
            show_default=" ".join(DEFAULT_GAMES),
        ),
    ] = None,
    day_one: Annotated[
        str | None,
        Option(
            "--day-one", metavar="DATE", help="The day of each pool's first deal, like 2027-01-31."
        ),
    ] = None,
    ramp: Annotated[
        bool | None,
        Option(
            "--ramp/--no-ramp",
            help="Order the days from an easy Monday to a hard Sunday.",
            show_default="as the site in --out has it",
        ),
    ] = None,
    extend: Annotated[
        bool,
        Option(
            "--extend/--no-extend",
            help="Keep the calendar of the site in --out, or start afresh.",
            show_default="keep it",
        ),
    ] = True,
    serve: Annotated[
        bool, Option("--serve", help="Show the site on this machine until Ctrl-C.")
    ] = False,
    port: Annotated[
        int, Option("--port", metavar="N", help="The port for --serve; 0 takes a free one.")
    ] = DEFAULT_PORT,
    overwrite: Annotated[
        bool,
        Option("--overwrite", help="Replace your own files where the site needs the name."),
    ] = False,
) -> None:
    """Write a static site on which to play a pool's deals."""

    def write(folder: Path) -> None:
        with job_progress("Writing") as progress:
            written = build_site(
                folder, pools or [], games or None, day_one, ramp, extend, overwrite, progress
            )
        for game, pool in written.items():
            is_small = pool.path == small_pool_in(folder, game)
            source = "made for this site" if is_small else f"from {pool.path}"
            output.note(f"{counted(len(pool), f'{game} deal')} {source}")
        output.note(f"Wrote the site to {folder}")

    if not serve:
        if out is None:
            raise InputError("give --out DIR to write the site, or --serve to look at it")
        write(out)
        return

    # Imported here, so that the other commands do not wait for http.server.
    from yukon_solver.site.preview import PreviewServer

    with ExitStack() as stack:
        folder = out or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(PreviewServer(folder, port))
        write(folder)
        output.note("Open this address in a browser. Ctrl-C stops the server.")
        output.say(server.url)
        server.serve_forever()
