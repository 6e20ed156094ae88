"""A progress bar for library calls, which learn their total only once they have started."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from yukon_solver.cli import output


@contextmanager
def job_progress(description: str, *, show: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to pass as ``progress=``. The bar appears at its first call."""
    update: Callable[..., None] | None = None

    def report(done: int, total: int) -> None:
        nonlocal update
        if update is None:
            bar = output.progress_bar(description, total, done=done, show=show)
            update = stack.enter_context(bar)
        update(done, total=total)

    with ExitStack() as stack:
        yield report
