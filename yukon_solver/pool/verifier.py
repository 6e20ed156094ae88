"""`verify`: every check on a pool file, with each line replayed under the plain rules."""

import os
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from yukon_solver.engine import resolve_jobs
from yukon_solver.errors import InputError
from yukon_solver.pool.audit import Audit
from yukon_solver.pool.files import JOURNAL, first_line, locate, open_located
from yukon_solver.pool.records import (
    Header,
    NewerPoolError,
    PoolDeal,
    PoolError,
    read_deal,
    read_header,
)
from yukon_solver.pool.repeats import DealIndex
from yukon_solver.pool.replay import Cases, Fault, find_faults
from yukon_solver.support.journal import Line
from yukon_solver.support.processes import process_map

_DEALS_PER_TASK = 256
_BYTES_PER_CHILD = 1_000_000  # About as much replaying as it costs to start a process.


@dataclass(frozen=True, slots=True)
class VerifyReport:
    """What `verify` found. It is true when the pool has no fault."""

    deals: int
    faults: tuple[Fault, ...]
    """In the order of the file."""

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok


def verify(
    path: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> VerifyReport:
    """Replay every line, check each code against its seed, and check the file's order and counts.

    A fault in a pool is reported, not raised. `PoolError` is for a file that cannot be read, is
    not a pool, or has a newer format. `progress(done, total)` counts bytes.
    """
    with open_located(path := locate(path)) as file:
        return verify_open(path, file, jobs, progress)


def verify_open(
    path: Path, file: BinaryIO, jobs: int | None, progress: Callable[[int, int], object] | None
) -> VerifyReport:
    size = os.fstat(file.fileno()).st_size
    jobs = min(resolve_jobs(jobs), size // _BYTES_PER_CHILD)
    lines = JOURNAL.lines(path, file)
    first = first_line(path, lines)
    try:
        header = read_header(JOURNAL.header(first))
    except NewerPoolError as error:
        raise JOURNAL.placed(error, path, first.number) from None
    except InputError as error:
        return VerifyReport(0, (Fault(first.number, str(error)),))

    scan = _Scan(header, first.number)
    with closing(process_map(find_faults, scan.tasks(lines), jobs=jobs, window=4 * jobs)) as found:
        for faults in found:
            scan.faults += faults
            if progress:
                progress(file.tell(), size)
    return scan.report()


class _Scan:
    """One pass over the file, which makes every check but the replays."""

    def __init__(self, header: Header, header_line: int) -> None:
        self.faults: list[Fault] = []
        self._audit = Audit(header)
        self._codes = DealIndex()
        self._code_lines = array("Q")
        self._last_line = header_line

    def tasks(self, lines: Iterable[Line]) -> Iterator[Cases]:
        deals = ((line.number, deal) for line in lines if (deal := self._read(line)))
        while some := list(islice(deals, _DEALS_PER_TASK)):
            yield Cases(self._audit.header.game, self._audit.header.dealer, some)

    def report(self) -> VerifyReport:
        for later, earlier in self._codes.repeats():
            message = f"the deal is a duplicate of the one on line {self._code_lines[earlier]}"
            self.faults.append(Fault(self._code_lines[later], message))
        if not self._audit.finished:
            message = "the file ends here without a summary: it is cut off or unfinished"
            self.faults.append(Fault(self._last_line, message))
        return VerifyReport(len(self._code_lines), tuple(sorted(self.faults)))

    def _read(self, line: Line) -> PoolDeal | None:
        audit, deal = self._audit, None
        self._last_line = line.number
        try:
            record = JOURNAL.record(line.text)
            if audit.finished:
                raise PoolError("a record follows the summary")
            if record.get("type") == "summary":
                audit.check_summary(record)
                return None
            deal = read_deal(record, audit.header)
            self._codes.add(deal.code.encode())
            self._code_lines.append(line.number)
            audit.check_deal(record, deal)
        except InputError as error:
            self.faults.append(Fault(line.number, str(error)))
            if deal is None and b'"deal"' in line.text:
                audit.skip_deal()
        return deal
