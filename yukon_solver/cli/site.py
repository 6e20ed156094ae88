"""The `site` command."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from yukon_solver.cli import output
from yukon_solver.cli.parameters import Option
from yukon_solver.errors import InputError, counted
from yukon_solver.site.offer import DEFAULT_GAMES, SMALL_POOL_DEALS, choose_pools
from yukon_solver.site.writing import make_site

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
    extend: Annotated[
        bool,
        Option("--extend", help="Keep the deals of the days that --out has published."),
    ] = False,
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
        chosen = choose_pools(pools or [], games or None)
        total = sum(len(pool) if pool else SMALL_POOL_DEALS for pool in chosen.values())
        with output.progress_bar("Writing", total) as update:
            written = make_site(
                folder,
                filter(None, chosen.values()),
                games=chosen,
                day_one=day_one,
                extend=extend,
                overwrite=overwrite,
                progress=update,
            )
        for game, pool in written.items():
            source = f"from {pool.path}" if chosen[game] else "made for this site"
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
