"""Runs engine calls on several threads, keeps their order, and stops them together."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

from yukon_solver import _core
from yukon_solver.errors import InputError
from yukon_solver.support.numbers import whole_number

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

Item = TypeVar("Item")
Answer = TypeVar("Answer")

MAX_JOBS = 1024
# One hard deal takes as long as a hundred chunks of ordinary ones, and the other workers can
# run only this far ahead of it.
_WINDOW_PER_JOB = 256

_thread = threading.local()


def resolve_jobs(jobs: int | None) -> int:
    """The number of workers to use; None means one for each usable core."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    return whole_number(jobs, "jobs", 1, MAX_JOBS)


def current_stop_flag() -> _core.StopFlag | None:
    """The flag that searches on this thread obey, if it is one of `ordered_map`'s."""
    return getattr(_thread, "stop_flag", None)


def ordered_map(
    function: Callable[[Item], Answer],
    items: Iterable[Item],
    *,
    jobs: int | None,
    window: int | None = None,
) -> Generator[Answer, None, None]:
    """Like `map`, on `jobs` threads, reading at most `window` items ahead of its answers.

    Closing the generator, or an exception inside it, stops the searches that are under way.
    """
    jobs = resolve_jobs(jobs)
    if jobs == 1:
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    window = window or _WINDOW_PER_JOB * jobs
    flag = _core.StopFlag()
    pending: deque[Future[Answer]] = deque()
    threads = ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_thread, "stop_flag", flag))
    try:
        for future in _submit_all(threads, function, items):
            pending.append(future)
            while pending and (len(pending) >= window or pending[0].done()):
                yield _answer_of(pending.popleft())
        while pending:
            yield _answer_of(pending.popleft())
    finally:
        flag.stop()
        threads.shutdown(cancel_futures=True)


def _answer_of(future: "Future[Answer]") -> Answer:
    from concurrent.futures import wait

    # An endless wait misses Ctrl-C on Windows, or when the signal lands on another thread.
    while not future.done():
        wait([future], timeout=0.05)
    return future.result()


def _submit_all(
    threads: "ThreadPoolExecutor", function: Callable[[Item], Answer], items: Iterable[Item]
) -> Generator["Future[Answer]", None, None]:
    from concurrent.futures import Future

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
