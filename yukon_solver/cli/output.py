"""Printing. Results go to standard output; progress and messages go to standard error.

Nothing here reads Rich markup, so a user's text is always printed as it is.
"""

import io
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from yukon_solver.errors import printable
from yukon_solver.model.board import Board, PartialBoard

if TYPE_CHECKING:
    from rich.console import Console

    stdout: Console
    stderr: Console

Span = tuple[str, str]
"""Text, and its style as Rich names it."""

_FORCING_COLOUR = ("FORCE_COLOR", "TTY_COMPATIBLE")


def is_terminal(stream: str = "stdout") -> bool:
    return _may_be_terminal(stream) and _console(stream).is_terminal


def use_utf8_for_data() -> None:
    """What goes to a file or a pipe is data, and must not lose a character to the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not _may_be_terminal("stdout"):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def say(text: str = "") -> None:
    """Print a plain result at once, so that a program at the end of a pipe need not wait."""
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def say_json(*records: Mapping[str, object]) -> None:
    import json

    say("\n".join(map(json.dumps, records)))


def say_styled(spans: Iterable[Span], stream: str = "stdout") -> None:
    """Print in colour on a terminal, and plainly elsewhere."""
    if is_terminal(stream):
        from rich.text import Text

        _console(stream).print(Text.assemble(*spans))
    else:
        print("".join(text for text, _ in spans), file=getattr(sys, stream), flush=True)


def show_board(board: Board | PartialBoard, title: str) -> None:
    """A picture on a terminal; elsewhere the board's text, which can be read back."""
    if is_terminal():
        say_styled([(title, "bold")])
        _console("stdout").print(board)
    else:
        say(f"# {title}\n{board}")


def note(message: str) -> None:
    say_styled([(_harmless(message), "")], "stderr")


def error(message: str) -> None:
    say_styled([("Error: ", "bold red"), (_harmless(message), "")], "stderr")


def progress_bar(
    description: str, total: int | None, *, done: int = 0, show: bool = True
) -> AbstractContextManager[Callable[..., None]]:
    """Show a bar while standard error is a terminal. Yields ``update(done, detail, total)``."""
    if not (show and is_terminal("stderr")):
        return nullcontext(lambda done, detail="", total=None: None)
    from yukon_solver.cli import consoles

    return consoles.progress_bar(printable(description), total, done)


def _may_be_terminal(stream: str) -> bool:
    return getattr(sys, stream).isatty() or any(map(os.getenv, _FORCING_COLOUR))


def _harmless(message: str) -> str:
    """A file's name may have escape codes in it."""
    return "\n".join(map(printable, message.split("\n")))


def _console(stream: str) -> "Console":
    from yukon_solver.cli import consoles

    return consoles.stdout if stream == "stdout" else consoles.stderr


if not TYPE_CHECKING:

    def __getattr__(name: str) -> "Console":
        if name not in ("stdout", "stderr"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _console(name)
