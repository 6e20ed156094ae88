"""Every reader of a stored file, at its limit, from a pipe, and once it is done."""

import io
import json
import os
import shutil
import sqlite3
import sys
import tracemalloc
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from support.folders import open_files

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.pool.files import JOURNAL
from yukon_solver.rates import files as rate_files
from yukon_solver.site.folder import MANIFEST

DATA = Path(__file__).parents[1] / "data"
POOL, RATE = DATA / "export-pool.jsonl", DATA / "rate-v1.jsonl"
CERTIFICATE = DATA / "certificate-v1.json"


class Pipe(io.RawIOBase):
    """Gives `data`, and then `filling` for ever."""

    def __init__(self, data, filling=b""):
        self.data, self.filling, self.given = data, filling, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = (self.data or self.filling * len(buffer))[: len(buffer)]
        self.data, buffer[: len(piece)] = self.data[len(piece) :], piece
        self.given += len(piece)
        assert self.given < 20 << 20
        return len(piece)


@pytest.fixture
def piped(monkeypatch, capsys):
    def call(command, *content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Pipe(*content))))
        return run(command.split()), *capsys.readouterr()

    return call


def first_line(path):
    return path.read_bytes().splitlines(keepends=True)[0]


def make_huge(path, start):
    """Two gigabytes on one line, which take no room on most disks."""
    path.write_bytes(start)
    os.truncate(path, 2 << 30)


def status_in_little_memory(command):
    tracemalloc.start()
    try:
        status = run(command)
        assert tracemalloc.get_traced_memory()[1] < 100 << 20
    finally:
        tracemalloc.stop()
    return status


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", [POOL, CERTIFICATE], ids=["pool", "certificate"])
def test_verify_reads_standard_input(piped, file, encoding):
    status, out, _ = piped("verify -", file.read_text().encode(encoding))
    assert status == 0
    assert out.startswith("standard input is sound")


def test_a_refused_certificate_gets_its_reason_and_status_1(piped):
    other = ys.certify(ys.deal(47)) | {"board": str(ys.deal(1))}
    status, out, _ = piped("verify -", json.dumps(other).encode())
    assert status == 1
    assert "proves nothing" in out


def test_export_reads_standard_input(piped):
    _, out, _ = piped("export - --format codes", POOL.read_bytes())
    assert out.split() == list(ys.Pool(POOL).codes())


@pytest.mark.parametrize("content", [(b"", b"y\n"), (b"", b"\0"), (first_line(POOL), b"x")])
@pytest.mark.parametrize("command", ["verify -", "export - --format codes"])
def test_an_endless_pipe_is_refused(piped, command, content):
    assert piped(command, *content)[0] in (1, 2)


@pytest.mark.parametrize(
    ("command", "start", "status"),
    [
        ("verify huge", first_line(POOL), 1),
        ("verify huge", CERTIFICATE.read_bytes(), 2),
        ("export huge --format codes", first_line(POOL), 2),
        ("site --out site --pool huge", first_line(POOL), 2),
        ("pool --count 99 --out huge", first_line(POOL), 2),
        ("rate --show huge", first_line(RATE), 2),
        ("rate --retry huge", first_line(RATE), 2),
        ("export pool --format codes --extend huge", b"position,code\n", 2),
        ("export pool --format codes --extend huge", b'{"code":"', 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_huge_line_is_refused(command, start, status, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rate_files, "JOURNAL", replace(rate_files.JOURNAL, max_line_bytes=1 << 20))
    shutil.copy(POOL, "pool")
    make_huge(Path("huge"), start)
    assert status_in_little_memory(command.split()) == status
    assert Path("huge").stat().st_size == 2 << 30


@pytest.mark.parametrize("name", ["pools/yukon/index.json", "pools/yukon/deals/0.json", MANIFEST])
def test_a_huge_file_of_a_site_is_not_read(name, tmp_path):
    ys.make_site(tmp_path, POOL, games=())
    make_huge(tmp_path / name, b"[")
    command = ["site", "--out", str(tmp_path), "--pool", str(POOL), "--game=yukon"]
    assert status_in_little_memory(command) == (0 if name == MANIFEST else 2)


def test_a_huge_cell_of_a_database_is_refused(tmp_path):
    ys.export_pool(POOL, path := tmp_path / "out.db")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE deals SET line = zeroblob(5000000) WHERE position = 0")
    with pytest.raises(ys.InputError, match="not a whole export"):
        ys.export_pool(POOL, io.StringIO(), format="codes", extend=path)


def test_a_long_run_of_spaces_hides_no_deals(tmp_path):
    ys.make_pool(path := tmp_path / "pool", 3, grade=False)
    path.write_bytes(before := path.read_bytes().replace(b"\n", b"\n" + b" " * (2 << 20), 1))
    with pytest.raises(ys.PoolError, match="longer than the limit"):
        ys.make_pool(path, 4, grade=False)
    assert path.read_bytes() == before


def test_a_line_that_could_not_be_read_back_is_not_written(tmp_path):
    with JOURNAL.appending(tmp_path / "out", 0) as file, pytest.raises(ys.StorageError):
        file.add({"id": "x" * JOURNAL.max_line_bytes})


@pytest.mark.parametrize("tail", [b"", bytes(300), b'{"type":"ret\n'], ids=["", "zeros", "torn"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_rate_file_is_carried_on_after_what_a_pool_survives(tmp_path, encoding, tail):
    path, whole = tmp_path / "rate", tmp_path / "whole"
    ys.rate("1-20", max_nodes=60, out=whole)
    path.write_bytes((whole.read_bytes() + tail).decode().encode(encoding))
    for file in (path, whole):
        ys.rate(retry=file, max_nodes=200)
    assert path.read_bytes() == whole.read_bytes()


def test_a_pool_is_closed_with_its_views(tmp_path):
    path = shutil.copy(POOL, tmp_path / "pool")
    with ys.Pool(path) as pool:
        some = pool[:2]
        assert open_files(tmp_path) == [path]
    assert open_files(tmp_path) == []
    pool.close()
    with pytest.raises(ys.PoolError, match="is closed"):
        some[0]


def test_a_refusal_leaves_no_file_open(tmp_path):
    path = shutil.copy(POOL, tmp_path / "pool")
    (tmp_path / "cut").write_bytes(POOL.read_bytes()[:2000])
    for source in (path, tmp_path / "cut"):
        with pytest.raises(ys.InputError) as refusal:
            ys.export_pool(source, tmp_path / "out.csv", extend=tmp_path / "cut")
        assert refusal.traceback  # It keeps alive whatever the call had made.
        assert open_files(tmp_path) == []
