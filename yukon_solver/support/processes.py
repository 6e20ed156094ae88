"""An ordered map on child processes, for work in plain Python, where threads would share one core.

No library fits. The children of `multiprocessing` import the caller's main module again, which
runs an unguarded script a second time, and forking is unsafe in a program that has threads. Those
of loky 3.7 do neither, but after `kill -9` of their parent, which a long run must survive, they
stay behind at 20 MB each; and it takes 45 ms to import.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from yukon_solver.support.parallel import map_in_order

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def process_map(
    function: Callable[[Item], Answer], items: Iterable[Item], *, jobs: int, window: int
) -> Generator[Answer, None, None]:
    """Like `map`, at most `window` items ahead. The function, items and answers must pickle."""
    if jobs < 2:
        yield from map(function, items)
        return
    with closing(_Children(jobs)) as children:
        threads = ThreadPoolExecutor(jobs)
        try:
            for answer in map_in_order(threads, partial(children.ask, function), items, window):
                yield answer()
        finally:
            children.kill()
            threads.shutdown(cancel_futures=True)


class _Children:
    """One for each thread. Where a child fails or raises, the work is left to the caller."""

    def __init__(self, count: int) -> None:
        self._children = [_start_child() for _ in range(count)]
        self._idle: SimpleQueue[subprocess.Popen[bytes] | None] = SimpleQueue()
        for child in self._children:
            self._idle.put(child)

    def ask(self, function: Callable[[Item], Answer], item: Item) -> Callable[[], Answer]:
        child = self._idle.get()
        try:
            if child and child.stdin and child.stdout:
                try:
                    child.stdin.write(pickle.dumps((function, item)))
                    child.stdin.flush()
                    answer: Answer = pickle.load(child.stdout)
                    return lambda: answer
                except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                    child = None
            return partial(function, item)
        finally:
            self._idle.put(child)

    def kill(self) -> None:
        for child in filter(None, self._children):
            child.kill()

    def close(self) -> None:
        for child in filter(None, self._children):
            with suppress(OSError), child:
                child.kill()


def _start_child() -> subprocess.Popen[bytes] | None:
    if not sys.executable or getattr(sys, "frozen", False):
        return None  # An embedded or frozen program has no interpreter to start.
    try:
        return subprocess.Popen(
            [sys.executable, "-c", _CHILD, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        return None


def serve() -> None:
    """A child's loop. It ends when the parent closes the pipe, or dies."""
    with suppress(EOFError):
        while True:
            function, item = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(function(item)))
            sys.stdout.buffer.flush()
