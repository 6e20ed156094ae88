"""Finding where an existing file leaves off, without changing it."""

import json
import os
from array import array
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from yukon_solver.errors import counted, quote
from yukon_solver.model.cards import code_to_deck
from yukon_solver.pool.audit import Audit, require_win
from yukon_solver.pool.files import Line, at_line, first_line, open_pool, read_errors, split_lines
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
from yukon_solver.support.json_lines import Record, encode

_TAIL_BYTES = 4096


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
    header_bytes = encode(wanted.fields)
    with read_errors(path), path.open("rb") as file:
        opening = file.read(_TAIL_BYTES)
    if opening != header_bytes and header_bytes.startswith(opening):
        return Start(wanted, wanted.stage)  # Killed before the header was whole.

    with open_pool(path) as file, read_errors(path):
        lines = split_lines(file)
        line = first_line(path, lines)
        with at_line(path, line.number):
            header = read_header(line.record())
        _require_same_settings(path, header, wanted)
        scan = _Scan(header, source, opening)
        for line in lines:
            with at_line(path, line.number):
                if scan.start.summary:
                    raise PoolError("something follows the summary")
                if _is_torn(line) and not file.read(1):
                    break
                scan.take(line)
    scan.require_same_deals(path)
    _require_later_stage(path, scan.start, wanted.stage)
    return scan.start


def was_interrupted(path: Path, wanted: Header) -> bool:
    """Whether the file looks like an unfinished run with this very header. It reads little."""
    header_bytes = encode(wanted.fields)
    try:
        with path.open("rb") as file:
            is_ours = file.read(len(header_bytes)) == header_bytes
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            last = file.read().rstrip().rpartition(b"\n")[2]
    except OSError:
        return False
    return is_ours and not (last.startswith(b'{"type":"summary"') and last.endswith(b"}"))


class _Scan:
    """Checks each record after the header, and brings `start` up to it."""

    def __init__(self, header: Header, source: Source, opening: bytes) -> None:
        self._audit = Audit(header)
        self._source = source
        self._last = header.fields
        self._renamed: tuple[str, str | None] | None = None
        text = encode(header.fields)
        self.start = Start(header, header.stage, tiers=self._audit.tiers, size=len(text))
        self.start.resaved = not opening.startswith(text)

    def take(self, line: Line) -> None:
        start, audit = self.start, self._audit
        record = self._last = line.record()
        if record.get("type") == "summary":
            audit.check_summary(record)
            start.summary = audit.counts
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
        position = source.find(code_to_deck(deal.code), likely=self.start.counts.tried - 1)
        if position is None:
            return  # The list has changed, as its checksum will show.
        self.start.held.append(position)
        listed = source.id_at(position)
        if deal.id is None and listed is not None:
            self.start.new_ids[deal.code] = listed
        elif deal.id is not None and deal.id != listed:
            self._renamed = self._renamed or (deal.id, listed)


def _is_torn(line: Line) -> bool:
    """Whether a last line is a write that was cut short. A power cut may leave zero bytes."""
    if not line.text.lstrip().startswith((b"{", b"\0")):
        return False
    return not line.text.endswith(b"\n") or not line.text.rstrip().endswith(b"}")


def _require_same_settings(path: Path, found: Header, wanted: Header) -> None:
    theirs: Record = {**found.fields, "game": found.game}
    for name, value in wanted.fields.items():
        if name not in STAGE_FIELDS and theirs.get(name) != value:
            raise _other_settings(path, name, theirs.get(name), value)


def _require_later_stage(path: Path, start: Start, wanted: Stage) -> None:
    for name, theirs, ours in zip(STAGE_FIELDS, start.stage, wanted, strict=True):
        # Quotas may be given to a pool that had none, but nothing else starts or stops midway.
        if (theirs is None) != (ours is None) and not isinstance(ours, dict):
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
