"""How a command declares its options: in its signature, from which argparse is set up.

    def export(
        pool: Annotated[Path, Argument("POOL", help="A pool file.")],
        tier: Annotated[str | None, Option("--tier", metavar="NAME", help="One tier.")] = None,
    ) -> None:

The type says how a value is read. A `bool` is a flag, and ``--lines/--no-lines`` a pair of them. A
`list` may be given again. A parameter with no default is required.

Options that travel together are the fields of a named tuple, declared in the same way. A parameter
of that type brings them all, and its name is their heading in the help.
"""

from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

_Returned = TypeVar("_Returned")


class Option:
    """A parameter that is given by name. `show_default` says in words what leaving it out means."""

    def __init__(
        self, *names: str, help: str, metavar: str = "", show_default: str = "", group: str = ""
    ) -> None:
        self.names = names
        self.help = help
        self.metavar = metavar
        self.show_default = show_default
        self.group = group


class Argument(Option):
    """A parameter that is given by its place."""

    def __init__(self, metavar: str, *, help: str) -> None:
        super().__init__(metavar=metavar, help=help, group="Arguments")


class Declared(NamedTuple):
    """An option, with what the signature says of it."""

    name: str
    option: Option
    group: str
    value_type: type
    is_repeated: bool
    is_required: bool
    default: object


def declared_by(function: Callable[..., object], group: str = "Options") -> Iterator[Declared]:
    for name, parameter in signature(function).parameters.items():
        if _is_bundle(parameter):
            yield from declared_by(parameter.annotation, name.capitalize())
            continue
        hint, option = get_args(parameter.annotation)
        if isinstance(hint, UnionType):
            (hint,) = set(get_args(hint)) - {NoneType}
        is_repeated = get_origin(hint) is list
        is_required = parameter.default is Parameter.empty
        yield Declared(
            name,
            option,
            option.group or group,
            get_args(hint)[0] if is_repeated else hint,
            is_repeated,
            is_required,
            None if is_required else parameter.default,
        )


def call(function: Callable[..., _Returned], values: Mapping[str, Any]) -> _Returned:
    """Call a command with the values of the options that it declares."""
    return function(
        **{
            name: call(parameter.annotation, values) if _is_bundle(parameter) else values[name]
            for name, parameter in signature(function).parameters.items()
        }
    )


def _is_bundle(parameter: Parameter) -> bool:
    return isinstance(parameter.annotation, type)
