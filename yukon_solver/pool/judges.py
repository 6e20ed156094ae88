"""Child processes that replay lines, since Python threads would share one core.

`multiprocessing` is not used: its children import the caller's main module again, which runs
an unguarded script a second time, and forking is unsafe in a program that has threads.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from yukon_solver.pool.records import PoolDeal
from yukon_solver.pool.replay import judge

_CHILD = (
    "import sys; sys.path[:] = sys.argv[1:]; from yukon_solver.pool.judges import serve; serve()"
)


class Fault(NamedTuple):
    """Something wrong in a pool file."""

    line: int
    """The line of the file, counted from 1."""
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Cases(NamedTuple):
    dealer: str | None
    deals: list[tuple[int, PoolDeal]]
    """Each with its line of the file."""


def find_faults(cases: Cases) -> list[Fault]:
    return [
        Fault(number, message)
        for number, deal in cases.deals
        for message in judge(deal, cases.dealer)
    ]


class Judges:
    """`find_faults` for `count` threads at once. Where a child fails, its thread does the work."""

    def __init__(self, count: int) -> None:
        self._children = [_start_child() for _ in range(count)]
        self._idle: SimpleQueue[subprocess.Popen[bytes] | None] = SimpleQueue()
        for child in self._children:
            self._idle.put(child)

    def find_faults(self, cases: Cases) -> list[Fault]:
        child = self._idle.get()
        try:
            if child and child.stdin and child.stdout:
                try:
                    child.stdin.write(pickle.dumps(cases))
                    child.stdin.flush()
                    faults: list[Fault] = pickle.load(child.stdout)
                    return faults
                except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                    child = None
            return find_faults(cases)
        finally:
            self._idle.put(child)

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
            sys.stdout.buffer.write(pickle.dumps(find_faults(pickle.load(sys.stdin.buffer))))
            sys.stdout.buffer.flush()
