"""A command line as Typer reads it: with help, and with a message for each fault."""

from typing import Annotated, Any

import typer

from yukon_solver import __version__
from yukon_solver.cli import output
from yukon_solver.cli.parameters import Command, for_typer
from yukon_solver.errors import InputError

PROGRAM = "yukon-solver"
_HELP_OPTIONS = ["-h", "--help"]


def invoke(commands: list[Command], arguments: list[str]) -> int:
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": _HELP_OPTIONS})
    app.callback()(_program)
    for command in commands:
        app.command()(for_typer(command))
    program = typer.main.get_command(app)
    _hide_types_of_flags(program)
    try:
        with program.make_context(PROGRAM, arguments) as context:
            status: int | None = program.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        raise InputError(error.format_message()) from None
    return status or 0


def _hide_types_of_flags(program: Any) -> None:
    """Typer would show ``<bool>`` after each flag, as if it took a value."""
    context = typer.Context(program, help_option_names=_HELP_OPTIONS)
    for command in (program, *program.commands.values()):
        for parameter in command.get_params(context):
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""


def _show_version(asked: bool) -> None:
    if asked:
        output.say(f"{PROGRAM} {__version__}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve Yukon, Whitehorse and their neighbours, and make pools of winnable deals."""
