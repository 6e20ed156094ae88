"""Printing. Results go to standard output; progress and messages go to standard error.

Nothing here reads Rich markup, so a user's text is always printed as it is.
"""

import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.text import Text

from yukon_solver.board import Board


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with status 1, which here means that `verify` found a fault.
        raise BrokenPipeError


stdout = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
stderr = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def tolerate_narrow_encodings() -> None:
    """Escape what the terminal's encoding cannot show, instead of failing on it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(text: str = "") -> None:
    """Print a plain result at once, so that a program at the end of a pipe need not wait."""
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def say_json(record: Mapping[str, object]) -> None:
    say(json.dumps(record))


def show_board(board: Board, title: str) -> None:
    """A picture on a terminal; elsewhere the board's text, which can be read back."""
    if stdout.is_terminal:
        stdout.print(Text(title, "bold"))
        stdout.print(board)
    else:
        say(f"# {title}\n{board}")


def note(message: str) -> None:
    stderr.print(message)


def error(message: str) -> None:
    stderr.print(Text.assemble(("Error: ", "bold red"), message))


@contextmanager
def progress_bar(
    description: str, total: int | None, *, done: int = 0, show: bool = True
) -> Iterator[Callable[..., None]]:
    """Show a bar while standard error is a terminal. Yields ``update(done, detail="")``."""
    count = "{task.completed:,}" if total is None else "{task.completed:,}/{task.total:,}"
    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn(count),
        TextColumn("{task.fields[detail]}", markup=False),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=stderr,
        transient=True,
        redirect_stdout=False,
        disable=not (show and stderr.is_terminal),
    )
    task = progress.add_task(description, total=total, completed=done, detail="")

    def update(done: int, detail: str = "") -> None:
        progress.update(task, completed=done, detail=detail)

    with progress:
        yield update
