"""Appending to a pool so that, whenever the run dies, the file is a start of the finished one."""

import os
import time
from itertools import islice
from pathlib import Path

from yukon_solver.pool.files import Line, open_pool, split_lines
from yukon_solver.pool.resume import Start
from yukon_solver.support.json_lines import Record, encode
from yukon_solver.support.storage import replacing, write_errors

_SYNC_SECONDS = 10  # The most work that a power cut can cost.
_ADVICE = "; once that is mended, the same command carries on"


class PoolWriter:
    """Opens the file just after its last whole deal. The caller holds the lock."""

    def __init__(self, path: Path, start: Start) -> None:
        self._path = path
        self._synced = time.monotonic()
        self._pending = bytearray() if start.size else bytearray(encode(start.header.fields))
        with write_errors(path):
            if start.resaved or start.new_ids:
                _rewrite(path, start)
            elif path.exists():
                os.truncate(path, start.size)
            self._file = path.open("ab", buffering=0)

    def close(self) -> None:
        with write_errors(self._path, _ADVICE):
            self._file.close()

    def add(self, record: Record) -> None:
        self._pending += encode(record)

    def flush(self, *, sync: bool = False) -> None:
        with write_errors(self._path, _ADVICE):
            while self._pending:
                del self._pending[: self._file.write(self._pending)]
            if sync or time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def finish(self, summary: Record) -> None:
        self.flush(sync=True)  # The summary must not reach the disk before the deals do.
        self.add(summary)
        self.flush(sync=True)


def _rewrite(path: Path, start: Start) -> None:
    """Write the header and the deals in our own encoding, with any new ids and all other fields."""
    with replacing(path) as scratch, scratch.open("wb") as new, open_pool(path) as old:
        lines = split_lines(old)
        new.write(encode(next(lines).record()))
        for record in map(Line.record, islice(lines, start.counts.kept)):
            name = start.new_ids.get(record["code"])
            new.write(encode(record if name is None else {**record, "id": name}))
