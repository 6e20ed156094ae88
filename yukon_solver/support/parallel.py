"""An ordered map on a pool of threads, which reads only so far ahead of its answers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from typing import TypeVar

from yukon_solver.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def map_in_order(
    threads: Executor, function: Callable[[Item], Answer], items: Iterable[Item], window: int
) -> Iterator[Answer]:
    """`Executor.map` would take all the items at once, and they may never end."""
    pending: deque[Future[Answer]] = deque()
    for future in _submit_all(threads, function, items):
        pending.append(future)
        while pending and (len(pending) >= window or pending[0].done()):
            yield _answer_of(pending.popleft())
    while pending:
        yield _answer_of(pending.popleft())


def _answer_of(future: Future[Answer]) -> Answer:
    # An endless wait misses Ctrl-C on Windows, or when the signal lands on another thread.
    while not future.done():
        wait([future], timeout=0.05)
    return future.result()


def _submit_all(
    threads: Executor, function: Callable[[Item], Answer], items: Iterable[Item]
) -> Iterator[Future[Answer]]:
    try:
        for item in items:
            try:
                future = threads.submit(function, item)
            except RuntimeError as error:
                raise InputError(
                    f"the system would not start a worker ({error}): "
                    "ask for fewer jobs; --jobs 1 needs no thread"
                ) from None
            yield future
    except Exception as error:
        # A fault in the input waits its turn, so what comes before it never depends on `jobs`.
        failed: Future[Answer] = Future()
        failed.set_exception(error)
        yield failed
