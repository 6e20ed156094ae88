"""The argument parser: argparse, set up from a command's declarations."""

import argparse
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from yukon_solver.cli import output
from yukon_solver.cli.parameters import Argument, Declared
from yukon_solver.errors import InputError, join_words, quote

_HELP_FLAGS = ("-h", "--help")
_END_OF_OPTIONS = "--"
_HELP_COLUMN = 26
_NUMBERS = {int: "a whole number", float: "a number"}


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=_HELP_COLUMN)

    def _split_lines(self, text: str, width: int) -> list[str]:
        """Keeps a name like ``--max-nodes`` on one line."""
        import textwrap

        return textwrap.wrap(text, width, break_on_hyphens=False)


class Parser(argparse.ArgumentParser):
    """Bad usage raises `InputError`. After printing help, it raises `SystemExit`."""

    def __init__(self, prog: str, description: str | None, declared: Sequence[Declared]) -> None:
        places = [_place(one) for one in declared if isinstance(one.option, Argument)]
        super().__init__(
            prog,
            " ".join(["%(prog)s [OPTIONS]", *places]),
            description,
            formatter_class=_Formatter,
            add_help=False,
            allow_abbrev=False,
        )
        titles = dict.fromkeys(["Arguments", "Options", *(one.group for one in declared)])
        self.groups = {title: self.add_argument_group(title) for title in titles}
        self._takes_value: dict[str, bool] = {}
        for one in declared:
            names = [name.partition("/")[0] for name in one.option.names] or [one.name]
            self.add(one.group, *names, **_settings(one))
        self.add("Options", *_HELP_FLAGS, action="help", help="Show this message.")

    def add(self, group: str, *names: str, **settings: Any) -> None:
        action = self.groups[group].add_argument(*names, **settings)
        self._takes_value |= dict.fromkeys(action.option_strings, action.nargs != 0)

    def read(self, words: Sequence[str]) -> Mapping[str, Any]:
        return vars(self.parse_args(list(self._with_values_attached(words))))

    def print_help(self, file: object = None) -> None:
        """Unlike argparse's own, this does not hide a closed pipe or a full disk."""
        output.say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def refuse(self, kind: str, word: str, known: Collection[str]) -> NoReturn:
        from difflib import get_close_matches

        message = f"No such {kind} {quote(word)}"
        if close := get_close_matches(word, known, cutoff=0.7):
            raise InputError(f"{message}. Did you mean {join_words(close, 'or')}?")
        self.error(message)

    def _with_values_attached(self, words: Sequence[str]) -> Iterator[str]:
        """Writes ``--seeds -3-5`` as ``--seeds=-3-5``, or argparse would see two options."""
        rest = iter(words)
        for word in rest:
            name, equals, value = word.partition("=")
            if word == _END_OF_OPTIONS:
                if places := list(rest):
                    yield from (word, *places)
            elif word == "-" or not word.startswith("-"):
                yield word
            elif name not in self._takes_value:
                self.refuse("option", name, self._takes_value)
            elif self._takes_value[name]:
                value = value if equals else next(rest, _END_OF_OPTIONS)
                if value == _END_OF_OPTIONS:
                    self.error(f"{name} needs a value")
                yield f"{name}={value}"
            elif equals:
                self.error(f"{name} takes no value")
            else:
                yield word


def _settings(declared: Declared) -> dict[str, Any]:
    """What `add_argument` takes, beside the names."""
    option = declared.option
    settings = {"default": declared.default, "help": _help(declared).replace("%", "%%")}
    if isinstance(option, Argument):
        settings["nargs"] = None if declared.is_required else "?"
    else:
        settings |= {"dest": declared.name, "required": declared.is_required}
    if declared.value_type is bool:
        is_pair = "/" in option.names[0]
        return settings | {"action": argparse.BooleanOptionalAction if is_pair else "store_true"}
    return settings | {
        "action": "append" if declared.is_repeated else "store",
        "type": _reader(declared.value_type),
        "metavar": option.metavar,
    }


def _reader(value_type: type) -> Callable[[str], object]:
    return partial(_number, value_type) if value_type in _NUMBERS else value_type


def _number(value_type: type, text: str) -> object:
    try:
        return value_type(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not {_NUMBERS[value_type]}") from None


def _help(declared: Declared) -> str:
    option, default = declared.option, declared.default
    if declared.is_required:
        return f"{option.help} [required]"
    if option.show_default:
        default = option.show_default
    elif isinstance(default, bool):
        on, _, off = option.names[0].partition("/")
        default = on if default else off or None
    return option.help if default is None else f"{option.help} [default: {default}]"


def _place(declared: Declared) -> str:
    return declared.option.metavar if declared.is_required else f"[{declared.option.metavar}]"
