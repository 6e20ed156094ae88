"""The program: its commands, and how each way of ending becomes an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from yukon_solver import __version__
from yukon_solver.cli import output
from yukon_solver.cli.deal import deal
from yukon_solver.cli.difficulty import difficulty
from yukon_solver.cli.export import export
from yukon_solver.cli.hint import hint
from yukon_solver.cli.pool import pool
from yukon_solver.cli.rate import rate
from yukon_solver.cli.site import site
from yukon_solver.cli.solve import solve
from yukon_solver.cli.verify import verify
from yukon_solver.errors import InputError

PROGRAM = "yukon-solver"
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})


def _show_version(asked: bool) -> None:
    if asked:
        output.say(f"{PROGRAM} {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve Yukon and Whitehorse solitaire, and make pools of winnable deals."""


app.command()(deal)
app.command()(solve)
app.command()(hint)
app.command()(difficulty)
app.command()(pool)
app.command()(verify)
app.command()(rate)
app.command()(export)
app.command()(site)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    command = typer.main.get_command(app)
    try:
        with command.make_context(PROGRAM, list(arguments) or ["--help"]) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except (KeyboardInterrupt, typer.Abort):
        output.note("Interrupted.")
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        return EXIT_PIPE_CLOSED
    except typer.TyperException as error:
        output.error(error.format_message())
    except InputError as error:
        output.error(str(error))
    except OSError as error:
        cause = error.strerror or str(error)
        output.error(f"{error.filename}: {cause}" if error.filename else cause)
    else:
        return 0
    return EXIT_BAD_INPUT


def main() -> NoReturn:
    output.tolerate_narrow_encodings()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again as it exits, and would complain of the same closed pipe or full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = status or EXIT_PIPE_CLOSED
    gc.freeze()  # Spares the exit a last sweep of every loaded module, which Ctrl-C would wait for.
    sys.exit(status)
