"""A command's parameters, declared without Typer, and a reader for plain command lines.

Typer takes several times as long to load as one solve takes from start to end. So it is left for
help, for faults, and for any line that `plain_values` is not sure of.
"""

from collections.abc import Callable, Sequence
from inspect import Parameter, signature
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, TypedDict, Unpack, get_args

Command = Callable[..., int | None]
"""It may return an exit status."""

_CONVERTED_TYPES = (str, int, float, Path)


class _Looks(TypedDict, total=False):
    metavar: str
    help: str
    show_default: str | bool
    rich_help_panel: str


class Option:
    """The part of `typer.Option` that leaves the value as it was given."""

    def __init__(self, *names: str, **looks: Unpack[_Looks]) -> None:
        self.names = names
        self.looks = looks


class Argument(Option):
    """A parameter that is given by its place."""


def plain_values(command: Command, arguments: Sequence[str]) -> dict[str, object] | None:
    """What Typer would pass to the command, or None if Typer has to be asked."""
    options: dict[str, tuple[str, type]] = {}
    places: list[tuple[str, type]] = []
    flags: dict[str, bool] = {}
    required = set()
    for name, parameter in signature(command).parameters.items():
        hint, declared = get_args(parameter.annotation)
        if not isinstance(declared, Option):
            return None
        required |= {name} if parameter.default is Parameter.empty else set()
        kinds = [kind for kind in get_args(hint) or [hint] if kind is not NoneType]
        target = (name, kinds[0] if hint in (kinds[0], kinds[0] | None) else object)
        for spellings in (text.split("/") for text in declared.names):  # Like --lines/--no-lines.
            options |= dict.fromkeys(spellings, target)
            flags |= zip(spellings, (True, False), strict=False)
        places += [target] if isinstance(declared, Argument) else []
    values: dict[str, object] = {}
    words = iter(arguments)
    for word in words:
        option, equals, text = word.partition("=")
        if not _is_option(word) and places:
            (name, kind), text = places.pop(0), word
        elif option in options:
            name, kind = options[option]
            if kind is bool and not equals:
                values[name] = flags[option]
                continue
            if not equals and _is_option(text := next(words, "--")):
                return None
        else:
            return None
        if name in values or (value := _converted(text, kind)) is None:
            return None
        values[name] = value
    return values if required <= values.keys() else None


def for_typer(command: Command) -> Command:
    """The command, with its parameters declared as Typer reads them."""
    from functools import wraps

    import typer

    @wraps(command)
    def twin(**values: object) -> int | None:
        return command(**values)

    parameters = []
    for parameter in signature(command).parameters.values():
        hint, declared = get_args(parameter.annotation)
        if isinstance(declared, Option):
            declare: Any = typer.Argument if isinstance(declared, Argument) else typer.Option
            declared = declare(*declared.names, **declared.looks)
        parameters.append(parameter.replace(annotation=Annotated[hint, declared]))
    del twin.__wrapped__
    twin.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    twin.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return twin


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _converted(text: str, kind: type) -> object:
    is_number = text.isascii() and text.replace(".", "", 1).isdecimal()
    if kind not in _CONVERTED_TYPES or not text or (kind in (int, float) and not is_number):
        return None
    try:
        return kind(text)
    except ValueError:
        return None
