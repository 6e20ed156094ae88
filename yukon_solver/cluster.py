"""One ordered map for long jobs, on this machine's threads or on a Dask cluster."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from yukon_solver.engine import SEARCH_VERSION, ordered_map, resolve_jobs
from yukon_solver.errors import InputError, quote
from yukon_solver.extras import require_extra
from yukon_solver.formats.words import Note, ignore_note

if TYPE_CHECKING:
    from distributed import Client

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

CONNECT_SECONDS = 10
_TASKS_PER_THREAD = 16
_SMALLEST_WINDOW = 64  # leaves work for workers that join after the start


class ClusterError(InputError):
    """The cluster cannot be reached, or cannot give the results of a local run."""


@contextmanager
def connect(address: str | None, *, note: Note = ignore_note) -> Iterator[Client | None]:
    """Yield a client of the scheduler at `address`, or None when there is no address."""
    if address is None:
        yield None
        return
    require_extra("cluster", "distributed", "a scheduler")
    from distributed import Client

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {quote(address)}: {error}") from error
    with client:
        if not client.nthreads():
            note("The scheduler has no workers yet. The work starts when one joins.")
        yield client


def count_threads(jobs: int | None, client: Client | None) -> int:
    """How many chunks `map_chunks` can work on at once; at least 1."""
    if client is None:
        return resolve_jobs(jobs)
    return max(1, sum(client.nthreads().values()))


def map_chunks(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    *,
    jobs: int | None,
    client: Client | None = None,
    window: int | None = None,
) -> Generator[Outcome, None, None]:
    """Yield `function(item)` for each item, in order, with at most `window` items in flight.

    The calls run on `jobs` threads or, given a `client`, on its workers. There the function,
    the items and the outcomes must pickle, and a call is repeated if its worker dies. Close
    the generator (`contextlib.closing`) to drop the work in flight.
    """
    if client is None:
        yield from ordered_map(function, items, jobs=resolve_jobs(jobs), window=window)
        return
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    try:
        _check_workers(client)
        window = window or max(_SMALLEST_WINDOW, _TASKS_PER_THREAD * count_threads(jobs, client))
        yield from _map_on_cluster(function, items, client, window)
    except KilledWorker as error:
        raise ClusterError(
            "several workers died on the same deals: give the workers more memory, "
            "or lower the memory limit"
        ) from error
    except FutureCancelledError as error:
        raise ClusterError("the scheduler went away or cancelled the work") from error


def _map_on_cluster(
    function: Callable[[Item], Outcome], items: Iterable[Item], client: Client, window: int
) -> Iterator[Outcome]:
    in_flight: deque[Any] = deque()
    try:
        for position, item in enumerate(items):
            task = _Task(function, item)
            in_flight.append(client.submit(_Task.run, task, pure=False, priority=-position))
            if len(in_flight) >= window:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        if in_flight and client.status == "running":
            with suppress(OSError):
                client.cancel(list(in_flight))


class _Task:
    """One call. Dask searches plain lists and tuples for tasks, but passes this through whole."""

    def __init__(self, function: Callable[[Any], Any], item: object) -> None:
        self.function = function
        self.item = item
        self.search_version = SEARCH_VERSION

    def run(self) -> Any:
        # A worker may have joined after the check at the start.
        _require_same_search("a worker", _search_version(), self.search_version)
        return self.function(self.item)


def _check_workers(client: Client) -> None:
    try:
        client.run_on_scheduler(_search_version)
        versions = client.run(_search_version, on_error="return")
    except ImportError as error:
        raise ClusterError("yukon-solver is not installed on the scheduler") from error
    for address, version in versions.items():
        if isinstance(version, ImportError):
            raise ClusterError(f"yukon-solver is not installed on the worker at {address}")
        if not isinstance(version, Exception):  # a worker that has just died is no fault
            _require_same_search(f"the worker at {address}", version, SEARCH_VERSION)


def _search_version() -> int:
    return SEARCH_VERSION


def _require_same_search(worker: str, theirs: int, ours: int) -> None:
    if theirs != ours:
        raise ClusterError(
            f"{worker} has search version {theirs} and this program has {ours}: "
            "install the same yukon-solver on every machine"
        )
