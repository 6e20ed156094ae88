"""The ordered map, and rates, on a real local cluster."""

import asyncio
import operator
import socket
import sys
import threading
from contextlib import closing
from itertools import count

import pytest
from support.clusters import kill_a_worker

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.engine import cluster
from yukon_solver.engine.cluster import ClusterError, connect, map_chunks
from yukon_solver.rates.blocks import solve_block


def test_a_hard_block_does_not_hold_up_the_other_worker(monkeypatch):
    last_begun = threading.Event()

    def first_waits_for_last(deals, **options):
        if deals[0] == 1:
            assert last_begun.wait(timeout=30)
        elif deals[-1] == 250:
            last_begun.set()
        return solve_block(deals, **options)

    monkeypatch.setattr("yukon_solver.rates.run.solve_block", first_waits_for_last)
    assert ys.rate("1-250", max_nodes=1, jobs=2).deals == 250


def test_outcomes_come_in_order_and_items_arrive_unchanged(dask_client):
    items = [*range(30), (len, "not a task"), [b"a", b"b"]]
    assert list(map_chunks(repr, items, jobs=None, client=dask_client)) == list(map(repr, items))


def test_only_a_window_of_an_endless_input_is_read(dask_client):
    items = count()
    with closing(map_chunks(operator.neg, items, jobs=None, client=dask_client, window=4)) as out:
        assert [next(out), next(out)] == [0, -1]
    assert next(items) == 5


def test_a_workers_error_reaches_the_caller(dask_client):
    with pytest.raises(ys.InputError, match="negative"):
        list(map_chunks(ys.deal, [-1], jobs=None, client=dask_client))


def test_rate_gives_the_same_bytes_though_a_worker_is_killed(dask_client, tmp_path):
    killed_at = []

    def kill_once(done, total):
        if done and not killed_at:
            killed_at.append(done)
            kill_a_worker(dask_client)

    workers = set(dask_client.nthreads())
    call = {"seeds": "1-150", "max_nodes": 100}
    result = ys.rate(**call, out=tmp_path / "cluster", client=dask_client, progress=kill_once)
    assert workers - set(dask_client.nthreads())
    assert result == ys.rate(**call, out=tmp_path / "local")
    assert (tmp_path / "cluster").read_bytes() == (tmp_path / "local").read_bytes()


def test_command_takes_a_scheduler_for_a_list_and_a_retry(dask_client, tmp_path, monkeypatch):
    deals = tmp_path / "deals.txt"
    decks = (" ".join(map(str, sum(ys.deal(seed).columns, ()))) for seed in range(30))
    deals.write_text("\n".join(decks))

    def rate_and_retry(out, *options):
        first = ["--deals", str(deals), "--out", str(out), "--max-nodes", "60"]
        assert run(["rate", *first, *options]) == 0
        assert run(["rate", "--retry", str(out), "--max-nodes", "500", *options]) == 0
        return out.read_bytes()

    local = rate_and_retry(tmp_path / "local")
    monkeypatch.delattr("yukon_solver.rates.blocks.solve_chunk")  # only the workers can solve
    assert rate_and_retry(tmp_path / "far", "--scheduler", dask_client.scheduler.address) == local


def test_workers_with_another_search_version_are_refused(dask_client, monkeypatch):
    monkeypatch.setattr(cluster, "SEARCH_VERSION", 0)
    with pytest.raises(ClusterError, match=r"worker at \S+ has search version \d+ and this .* 0"):
        ys.rate("1-5", client=dask_client)


def test_workers_without_the_package_are_refused_and_live_on(dask_client):
    def hide_engine(dask_worker):
        dask_worker.hidden = sys.modules.get("yukon_solver.engine")
        sys.modules["yukon_solver.engine"] = None

    def restore_engine(dask_worker):
        del sys.modules["yukon_solver.engine"]
        if dask_worker.hidden:
            sys.modules["yukon_solver.engine"] = dask_worker.hidden

    workers = set(dask_client.run(hide_engine))
    try:
        with pytest.raises(ClusterError, match="not installed on the worker"):
            ys.rate("1-5", client=dask_client)
    finally:
        assert set(dask_client.run(restore_engine)) == workers


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "nosuch://x"])
def test_a_malformed_address_is_named(address):
    with pytest.raises(ClusterError, match="not a scheduler's address"), connect(address):
        pass


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"cannot reach .*{address}"), connect(address):
            pass


def test_a_scheduler_without_dask_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert run(["rate", "--seeds", "1", "--scheduler", "anywhere"]) == 2
    assert 'pip install ".[cluster]"' in capsys.readouterr().err


def test_an_address_serves_as_a_client(dask_client, tmp_path, monkeypatch):
    local = ys.rate("1-20"), ys.make_pool(tmp_path / "local", 5)
    for module in ("rates.blocks", "pool.solving"):  # only the workers can solve
        monkeypatch.delattr(f"yukon_solver.{module}.solve_chunk")
    far = {"client": dask_client.scheduler.address}
    assert (ys.rate("1-20", **far), ys.make_pool(tmp_path / "far", 5, **far)) == local


def test_a_client_that_cannot_work_is_named_before_anything_is_written(dask_client, tmp_path):
    from distributed import Client

    def refuses(client, cause):
        with pytest.raises(ClusterError, match=cause):
            ys.rate("1-5", client=client, out=tmp_path / "rate")
        with pytest.raises(ClusterError, match=cause):
            ys.make_pool(tmp_path / "pool", 5, client=client)

    async def with_asynchronous_client():
        async with Client(address, asynchronous=True, set_as_default=False) as client:
            refuses(client, "asynchronous")

    address = dask_client.scheduler.address
    asyncio.run(with_asynchronous_client())
    with Client(address, set_as_default=False) as client:
        pass
    refuses(client, "the client is closed")
    refuses(4, "not 4")
    assert list(tmp_path.iterdir()) == []


def test_a_client_that_closes_during_the_job_is_named(dask_client):
    from distributed import Client

    client = Client(dask_client.scheduler.address, set_as_default=False)
    with pytest.raises(ClusterError, match="went away"):
        ys.rate("1-5", client=client, progress=lambda *_: client.close())
