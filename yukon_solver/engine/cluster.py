"""One ordered map for long jobs, on this machine's threads or on a Dask cluster."""

from __future__ import annotations

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from yukon_solver.engine import SEARCH_VERSION, ordered_map, resolve_jobs
from yukon_solver.errors import InputError, quote
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.support.extras import require_extra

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
def connect(client: Client | str | None, *, note: Note = ignore_note) -> Iterator[Client | None]:
    """Yield a usable client: the caller's own, or one of the scheduler at an address."""
    if client is None:
        yield None
        return
    require_extra("cluster", "distributed", "a scheduler")
    with _open(client) if isinstance(client, str) else nullcontext(_checked(client)) as usable:
        with _cluster_errors(usable):
            has_workers = bool(usable.nthreads())
        if not has_workers:
            note("The scheduler has no workers yet. The work starts when one joins.")
        yield usable


def _checked(client: object) -> Client:
    from distributed import Client

    if not isinstance(client, Client):
        raise ClusterError(
            f"a client is a distributed.Client or a scheduler's address, not {quote(client)}"
        )
    # `asynchronous` is false outside the client's event loop, however the client was made.
    if client.asynchronous or getattr(client, "_asynchronous", False):
        raise ClusterError(
            "the client is asynchronous: give one made without asynchronous=True, or its "
            "scheduler's address from another thread"
        )
    if client.status != "running":
        raise ClusterError(f"the client is {client.status}: give a running one, or an address")
    return client


@contextmanager
def _open(address: str) -> Iterator[Client]:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    try:
        get_address_host_port(address)
    except (ValueError, ImportError):
        raise ClusterError(
            f"{quote(address)} is not a scheduler's address: write tcp://HOST:PORT"
        ) from None
    with _quiet_client_log():
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, RuntimeError) as error:
            cause = str(error) or "no answer"
            raise ClusterError(f"cannot reach a scheduler at {quote(address)}: {cause}") from error
        with client:
            yield client


@contextmanager
def _quiet_client_log() -> Iterator[None]:
    """Dask logs a lost connection as a traceback, which a `ClusterError` says in a sentence."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_disabled


def count_threads(jobs: int | None, client: Client | None) -> int:
    """How many chunks `map_chunks` can work on at once; at least 1."""
    if client is None:
        return resolve_jobs(jobs)
    with _cluster_errors(client):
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
    window = window or max(_SMALLEST_WINDOW, _TASKS_PER_THREAD * count_threads(jobs, client))
    with _cluster_errors(client):
        yield from _map_on_cluster(function, items, client, window)


@contextmanager
def _cluster_errors(client: Client) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    try:
        yield
    except KilledWorker as error:
        raise ClusterError(
            "several workers died on the same deals: give the workers more memory, "
            "or lower the memory limit"
        ) from error
    except Exception as error:
        # What a closed client raises depends on the call and on Dask's version.
        if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
            raise ClusterError("the scheduler went away or cancelled the work") from error
        raise


def _map_on_cluster(
    function: Callable[[Item], Outcome], items: Iterable[Item], client: Client, window: int
) -> Iterator[Outcome]:
    from distributed.protocol.pickle import dumps

    task = _portable_task(SEARCH_VERSION)
    in_flight: deque[Any] = deque()
    try:
        for position, item in enumerate(items):
            call = dumps((function, item))
            in_flight.append(client.submit(task, call, pure=False, priority=-position))
            if len(in_flight) >= window:
                yield _outcome(*in_flight.popleft().result())
        while in_flight:
            yield _outcome(*in_flight.popleft().result())
    finally:
        if in_flight and client.status == "running":
            with suppress(OSError):
                client.cancel(list(in_flight))


def _portable_task(our_version: int) -> Callable[[bytes], tuple[str, int | None, Any]]:
    """A task that makes a pickled call, but only on a worker with our search version.

    Dask sends a nested function by value. That, and the call being mere bytes, lets a worker
    that lacks this package answer; a task that it could not unpickle would bring it down.
    """

    def yukon_solver_chunk(call: bytes) -> tuple[str, int | None, Any]:
        from distributed import get_worker

        worker = get_worker().address
        try:
            from yukon_solver.engine import SEARCH_VERSION as version
        except ImportError:
            return worker, None, None
        if version != our_version:
            return worker, version, None
        function, item = pickle.loads(call)
        return worker, version, function(item)

    return yukon_solver_chunk


def _outcome(worker: str, version: int | None, outcome: Outcome) -> Outcome:
    if version is None:
        raise ClusterError(f"yukon-solver is not installed on the worker at {worker}")
    if version != SEARCH_VERSION:
        raise ClusterError(
            f"the worker at {worker} has search version {version} and this program has "
            f"{SEARCH_VERSION}: install the same yukon-solver on every machine"
        )
    return outcome
