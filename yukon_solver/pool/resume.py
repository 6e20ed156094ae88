"""Finding where an existing file leaves off, and opening it there."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from yukon_solver.errors import counted, quote
from yukon_solver.pool.audit import Audit, require_win
from yukon_solver.pool.files import JOURNAL
from yukon_solver.pool.records import (
    STAGE_FIELDS,
    Header,
    PoolDeal,
    PoolError,
    PoolSummary,
    Stage,
    read_deal,
    read_header,
)
from yukon_solver.pool.sources import DeckList, Source
from yukon_solver.support.journal import Appender, Line
from yukon_solver.support.json_lines import Record, encode
from yukon_solver.support.storage import ends_of, replacing


@dataclass(slots=True)
class Start:
    """The state to carry on from. The default is that of a new file with this header."""

    header: Header
    stage: Stage
    """That of the last record."""
    counts: PoolSummary = field(default_factory=PoolSummary)
    """Those of the last deal."""
    summary: PoolSummary | None = None
    """None unless the file is finished."""
    tiers: Counter[str | None] = field(default_factory=Counter)
    size: int = 0
    """The bytes of the header and the whole deals, as this program writes them."""
    resaved: bool = False
    """Whether another program has written those lines differently: with CRLF, say."""
    held: "array[int]" = field(default_factory=lambda: array("Q"))
    """The position of each deal in the list, if there is one."""
    new_ids: dict[str, str] = field(default_factory=dict)
    """By code, the ids that the list has and the file lacks."""


def find_start(path: Path, wanted: Header, source: Source) -> Start:
    """Raises `PoolError` unless the file begins a pool that a run with this header can extend."""
    if not path.exists():
        return Start(wanted, wanted.stage)
    with closing(JOURNAL.records(path)) as records:
        if not (first := next(records, None)):
            return Start(wanted, wanted.stage)  # Killed before the header was whole.
        with JOURNAL.at_line(path, first[0].number):
            header = read_header(first[1])
        require_same_settings(path, header, wanted)
        scan = _Scan(header, source, first[0])
        for line, record in records:
            with JOURNAL.at_line(path, line.number):
                scan.take(line, record)
    scan.require_same_deals(path)
    _require_later_stage(path, scan.start, wanted.stage)
    return scan.start


@contextmanager
def carrying_on(path: Path, start: Start) -> Iterator[Appender]:
    """Open the file just after its last whole deal. The caller holds the lock."""
    size = _rewrite(path, start) if start.resaved or start.new_ids else start.size
    with JOURNAL.appending(path, size) as writer:
        if not size:
            writer.add(start.header.fields)
        yield writer


def _rewrite(path: Path, start: Start) -> int:
    """Write the header and the deals in our own spelling, with any new ids; return the size."""
    with (
        replacing(path) as scratch,
        scratch.open("wb") as new,
        closing(JOURNAL.records(path)) as old,
    ):
        for _, record in islice(old, 1 + start.counts.kept):
            name = start.new_ids.get(record.get("code", ""))
            new.write(encode(record if name is None else {**record, "id": name}))
        return new.tell()


def was_interrupted(path: Path, wanted: Header) -> bool:
    """Whether the file looks like an unfinished run with this very header. It reads little."""
    header_bytes = encode(wanted.fields)
    try:
        with path.open("rb") as file:
            head, tail = ends_of(file)
    except OSError:
        return False
    last = tail.rstrip().rpartition(b"\n")[2]
    return head.startswith(header_bytes) and not (
        last.startswith(b'{"type":"summary"') and last.endswith(b"}")
    )


class _Scan:
    """Checks each record after the header, and brings `start` up to it."""

    def __init__(self, header: Header, source: Source, first: Line) -> None:
        self._audit = Audit(header)
        self._source = source
        self._last = header.fields
        self._renamed: tuple[str, str | None] | None = None
        text = encode(header.fields)
        self.start = Start(header, header.stage, tiers=self._audit.tiers, size=len(text))
        self.start.resaved = (first.offset, first.text) != (0, text)

    def take(self, line: Line, record: Record) -> None:
        start, audit = self.start, self._audit
        if audit.finished:
            raise PoolError("something follows the summary")
        self._last = record
        if record.get("type") == "summary":
            audit.check_summary(record)
            start.summary = audit.counts if line.text.endswith(b"\n") else None
        else:
            deal = read_deal(record, start.header)
            audit.check_deal(record, deal)
            require_win(deal)
            start.counts = audit.counts
            if isinstance(self._source, DeckList):
                self._match(deal, self._source)
            text = encode(record)
            start.resaved = start.resaved or (line.offset, line.text) != (start.size, text)
            start.size += len(text)
        start.stage = audit.stage

    def require_same_deals(self, path: Path) -> None:
        tried, source = self._audit.counts.tried, self._source
        if tried > source.size or source.checksum(tried) != self._last.get("list_crc", 0):
            raise PoolError(
                f"{path} was made from other deals: the first {tried:,} of the list have changed"
            )
        if self._renamed:
            old, new = self._renamed
            raise PoolError(
                f"{path} was made with other ids: its deal {quote(old)} "
                f"{'has none' if new is None else f'is {quote(new)}'} in the list"
            )

    def _match(self, deal: PoolDeal, source: DeckList) -> None:
        position = source.find(deal.deck, likely=self.start.counts.tried - 1)
        if position is None:
            return  # The list has changed, as its checksum will show.
        self.start.held.append(position)
        listed = source.id_at(position)
        if deal.id is None and listed is not None:
            self.start.new_ids[deal.code] = listed
        elif deal.id is not None and deal.id != listed:
            self._renamed = self._renamed or (deal.id, listed)


def require_same_settings(path: Path, found: Header, wanted: Header) -> None:
    theirs: Record = {**found.fields, "game": found.game}
    for name, value in wanted.fields.items():
        if name not in STAGE_FIELDS and theirs.get(name) != value:
            raise _other_settings(path, name, theirs.get(name), value)


def _require_later_stage(path: Path, start: Start, wanted: Stage) -> None:
    for name, theirs, ours in zip(STAGE_FIELDS, start.stage, wanted, strict=True):
        # A pool that had no quotas or cut-offs may gain them. Nothing else starts or stops midway.
        if (theirs is None) != (ours is None) and not isinstance(ours, dict | tuple):
            raise _other_settings(path, name, theirs, ours)
        if isinstance(theirs, int) and isinstance(ours, int) and theirs > ours:
            raise PoolError(
                f"{path} was made by a later yukon-solver: its {name} is {quote(theirs)}, "
                f"and this one's is {ours}"
            )
    for tier, quota in (wanted.quotas or {}).items():
        if start.tiers[tier] > quota:
            held = counted(start.tiers[tier], f"{tier} deal")
            raise PoolError(f"{path} already holds {held}, more than the {quota:,} asked for")


def _other_settings(path: Path, name: str, theirs: object, ours: object) -> PoolError:
    return PoolError(
        f"{path} was made with other settings: its {name} is {json.dumps(theirs)[:120]}, "
        f"and this run's is {json.dumps(ours)}"
    )
