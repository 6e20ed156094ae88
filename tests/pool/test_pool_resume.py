import itertools
import signal
import subprocess
import time

import pytest
from support.clusters import kill_a_worker
from support.pools import (
    QUICK_FLAGS,
    command,
    quick_pool,
    read_records,
    run_command,
    write_records,
)

import yukon_solver as ys
from yukon_solver.support.storage import single_writer

LARGE = 6000


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return quick_pool(tmp_path_factory.mktemp("whole") / "pool").read_bytes()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return quick_pool(tmp_path_factory.mktemp("large") / "pool", LARGE).read_bytes()


@pytest.fixture
def path(tmp_path, whole):
    (tmp_path / "pool.jsonl").write_bytes(whole)
    return tmp_path / "pool.jsonl"


def test_every_kind_of_cut_is_carried_on_and_never_passes_for_whole(path, whole):
    ends = list(itertools.accumulate(map(len, whole.splitlines(keepends=True))))
    cuts = {end - back for end in ends[:3] + ends[-3:] for back in (0, 1, 2, 40)}
    for cut in sorted({0, 1, *cuts} - {len(whole)}):
        path.write_bytes(whole[:cut])
        if 0 < cut < len(whole) - 1:
            assert not ys.verify(path).ok
            with pytest.raises(ys.PoolError):
                ys.Pool(path)
        assert quick_pool(path).read_bytes() == whole


def test_zero_bytes_left_by_a_power_cut_are_dropped(path, whole):
    path.write_bytes(whole[:3000] + bytes(4096))
    assert quick_pool(path).read_bytes() == whole


def test_finished_pool_is_left_alone(path):
    before = path.stat().st_mtime_ns
    notes = []
    quick_pool(path, note=notes.append)
    assert (path.stat().st_mtime_ns, notes) == (before, [f"{path} is already complete."])


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n\n")]
)
def test_larger_count_extends_even_after_an_editor(path, tmp_path, whole, encoding, newline):
    path.write_bytes(whole.decode().replace("\n", newline).encode(encoding))
    assert quick_pool(path, 45).read_bytes() == quick_pool(tmp_path / "new", 45).read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_nodes": 301}, "max_nodes is 300"),
        ({"max_memory_mb": 64}, "max_memory_mb"),
        ({"first_seed": 2}, "first_seed"),
        ({"dealer": "kpat"}, "dealer"),
        ({"game": "whitehorse"}, "game"),
        ({"short": True}, "short"),
        ({"count": 19}, "already holds 20 deals"),
    ],
)
def test_other_settings_are_refused(path, whole, options, cause):
    with pytest.raises(ys.PoolError, match=cause):
        quick_pool(path, **options)
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (1, {"search_version": 10**6}, "search_version is 1000000"),
        (1, {"version": 2}, "format version 2"),
        (4, {"line": "AS-F", "moves": 1}, "line 4: the line does not win"),
        (4, {"seed": "1"}, "line 4: seed 1 is out of order"),
        (22, {"kept": 21}, "line 22: the summary says 21"),
    ],
)
def test_foreign_or_damaged_pool_is_refused(path, line, change, cause):
    records = read_records(path)
    records[line - 1].update(change)
    before = write_records(path, records).read_bytes()
    with pytest.raises(ys.PoolError, match=cause):
        quick_pool(path, 30)
    assert path.read_bytes() == before


def test_other_file_is_replaced_only_when_asked(path, whole):
    path.write_text("my notes")
    with pytest.raises(ys.PoolError, match=r"not a pool file.*--overwrite"):
        quick_pool(path)
    assert path.read_text() == "my notes"
    assert quick_pool(path, overwrite=True).read_bytes() == whole
    assert len(ys.Pool(quick_pool(path, 3, overwrite=True))) == 3


def test_killed_overwrite_carries_on(path, whole):
    path.write_bytes(whole[:3000])
    done = []
    quick_pool(path, overwrite=True, progress=lambda kept, _: done.append(kept))
    assert done[0] > 0
    assert path.read_bytes() == whole


def test_second_writer_is_refused(path, whole):
    with single_writer(path), pytest.raises(ys.InputError, match="already writing"):
        quick_pool(path, 30, overwrite=True)
    assert path.read_bytes() == whole


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_stopped_command_carries_on(tmp_path, large, stop, status):
    path = tmp_path / "pool"
    # The count is out of reach, so the signal always meets a running job.
    endless = command("pool", "--count", 10**9, "--out", path, *QUICK_FLAGS)
    with subprocess.Popen(endless, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size > 5000):
            time.sleep(0.002)
        process.send_signal(stop)
        assert process.wait(timeout=30) == status
    assert not ys.verify(path).ok
    count = max(LARGE, path.read_bytes().count(b"\n"))
    unbroken = large if count == LARGE else quick_pool(tmp_path / "whole", count).read_bytes()
    assert quick_pool(path, count).read_bytes() == unbroken


def test_full_disk_is_named_and_carried_on(tmp_path, whole):
    resource = pytest.importorskip("resource")
    path = tmp_path / "pool"
    done = run_command(
        *("pool", "--count", 20, "--out", path, *QUICK_FLAGS),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert done.returncode == 2
    assert "the same command carries on" in done.stderr
    assert path.read_bytes() == whole[:5000]
    assert quick_pool(path).read_bytes() == whole


def test_cluster_gives_the_same_bytes_though_a_worker_dies(tmp_path, large, dask_client):
    killed_at = []

    def kill_once(kept, _):
        if kept and not killed_at:
            killed_at.append(kept)
            kill_a_worker(dask_client)

    path = quick_pool(tmp_path / "pool", LARGE, client=dask_client, progress=kill_once)
    assert killed_at[0] < LARGE
    assert path.read_bytes() == large


def test_scheduler_option(tmp_path, whole, dask_client):
    path = tmp_path / "pool"
    address = dask_client.scheduler.address
    done = run_command("pool", "--count", 20, "--out", path, "--scheduler", address, *QUICK_FLAGS)
    assert done.returncode == 0, done.stderr
    assert path.read_bytes() == whole
