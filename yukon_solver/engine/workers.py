"""Runs engine calls on several threads, keeps their order, and stops them together."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from yukon_solver import _core
from yukon_solver.support.numbers import whole_number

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

    from yukon_solver.support.parallel import map_in_order

    flag = _core.StopFlag()
    threads = ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_thread, "stop_flag", flag))
    try:
        yield from map_in_order(threads, function, items, window or _WINDOW_PER_JOB * jobs)
    finally:
        flag.stop()
        threads.shutdown(cancel_futures=True)
