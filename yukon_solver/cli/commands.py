"""The commands. Only the one that is asked for is imported."""

from collections.abc import Callable
from importlib import import_module

from yukon_solver.cli import output
from yukon_solver.cli.parameters import call, declared_by
from yukon_solver.cli.parser import Parser

Command = Callable[..., int | None]
"""Its docstring is its help, and it may return an exit status."""

PROGRAM = "yukon-solver"
_PURPOSE = "Solve Yukon, Whitehorse and their neighbours, and make pools of winnable deals."

COMMANDS = (
    "deal",
    "solve",
    "hint",
    "replay",
    "odds",
    "review",
    "explain",
    "difficulty",
    "pool",
    "verify",
    "rate",
    "export",
    "site",
    "games",
)
"""In the order of the help. Each is the function of its name in this package's module of it."""


def invoke(arguments: list[str]) -> int:
    """Run a command line. Bad usage raises `InputError`."""
    if not arguments or arguments[0] not in COMMANDS:
        _answer_without_command(arguments[0] if arguments else "--help")
        return 0
    name, *words = arguments
    command = function_of(name)
    parser = Parser(f"{PROGRAM} {name}", command.__doc__, list(declared_by(command)))
    try:
        values = parser.read(words)
    except SystemExit:  # The help was asked for.
        return 0
    return call(command, values) or 0


def function_of(command: str) -> Command:
    function: Command = getattr(import_module(f"{__package__}.{command}"), command)
    return function


def _answer_without_command(word: str) -> None:
    parser = Parser(PROGRAM, _PURPOSE, [])
    if word == "--version":
        from yukon_solver import __version__

        output.say(f"{PROGRAM} {__version__}")
    elif word in ("-h", "--help"):
        parser.usage = "%(prog)s COMMAND [OPTIONS]"
        parser.add("Options", "--version", action="store_true", help="Show the version.")
        listing = parser.add_argument_group("Commands")
        for name in COMMANDS:
            listing.add_argument(name, help=(function_of(name).__doc__ or "").replace("%", "%%"))
        parser.print_help()
    elif word.startswith("-"):
        parser.refuse("option", word, ["--help", "--version"])
    else:
        parser.refuse("command", word, COMMANDS)
