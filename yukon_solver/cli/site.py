"""The `site` command."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from yukon_solver.cli import output
from yukon_solver.errors import InputError, counted
from yukon_solver.site.writing import choose_pools, make_site

DEFAULT_PORT = 8000


def site(
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="The folder to write the site into."),
    ] = None,
    pools: Annotated[
        list[Path] | None,
        typer.Option(
            "--pool",
            metavar="FILE",
            help="Your own pool, in place of its game's ready pool. Give one for each game.",
        ),
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Show the site on this machine until Ctrl-C.")
    ] = False,
    port: Annotated[
        int, typer.Option("--port", metavar="N", help="The port for --serve; 0 takes a free one.")
    ] = DEFAULT_PORT,
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", help="Replace your own files where the site needs the name."),
    ] = False,
) -> None:
    """Write a static site on which to play a pool's deals."""
    if not serve:
        if out is None:
            raise InputError("give --out DIR to write the site, or --serve to look at it")
        _write(out, pools or [], overwrite)
        return

    # Imported here, so that the other commands do not wait for http.server.
    from yukon_solver.site.preview import PreviewServer

    with ExitStack() as stack:
        folder = out or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(PreviewServer(folder, port))
        _write(folder, pools or [], overwrite)
        output.note("Open this address in a browser. Ctrl-C stops the server.")
        output.say(server.url)
        server.serve_forever()


def _write(out: Path, sources: list[Path], overwrite: bool) -> None:
    pools = choose_pools(sources).values()
    with output.progress_bar("Writing", sum(map(len, pools))) as update:
        make_site(out, pools, overwrite=overwrite, progress=update)
    for pool in pools:
        output.note(f"{counted(len(pool), f'{pool.game} deal')} from {pool.path}")
    output.note(f"Wrote the site to {out}")
