"""Rich's consoles. Importing Rich takes longer than most jobs, so `output` does it on demand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with status 1, which here means that `verify` found a fault.
        raise BrokenPipeError


stdout = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
stderr = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


@contextmanager
def progress_bar(description: str, total: int | None, done: int) -> Iterator[Callable[..., None]]:
    from rich import progress

    count = "{task.completed:,}" if total is None else "{task.completed:,}/{task.total:,}"
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn(count),
        progress.TextColumn("{task.fields[detail]}", markup=False),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=stderr,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(description, total=total, completed=done, detail="")
    needs_redrawing = False

    def update(done: int, detail: str = "", total: int | None = None) -> None:
        bar.update(task, total=total, completed=done, detail=detail, refresh=needs_redrawing)

    try:
        try:
            bar.start()
        except RuntimeError:  # No thread can start to redraw it.
            needs_redrawing = True
        yield update
    finally:
        bar.stop()
