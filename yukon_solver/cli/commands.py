"""The commands. Only the one that is asked for is imported."""

from importlib import import_module

from yukon_solver.cli.parameters import Command, plain_values

COMMANDS = (
    "deal",
    "solve",
    "hint",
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
    if arguments and arguments[0] in COMMANDS:
        commands = [function_of(arguments[0])]
        values = plain_values(commands[0], arguments[1:])
        if values is not None:
            return commands[0](**values) or 0
    else:
        commands = list(map(function_of, COMMANDS))
    from yukon_solver.cli import usage

    return usage.invoke(commands, arguments or ["--help"])


def function_of(command: str) -> Command:
    function: Command = getattr(import_module(f"{__package__}.{command}"), command)
    return function
