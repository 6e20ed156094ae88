"""Finding where an existing file leaves off, without changing it."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from yukon_solver.json_lines import Record, encode
from yukon_solver.pool.audit import Audit, require_win
from yukon_solver.pool.files import Line, at_line, first_line, open_pool, read_errors, split_lines
from yukon_solver.pool.records import PoolError, PoolSummary, read_deal, read_header
from yukon_solver.pool.sources import Source


@dataclass(slots=True)
class Start:
    """The state to carry on from. The default is that of a new file."""

    counts: PoolSummary = field(default_factory=PoolSummary)
    tiers: Counter[str | None] = field(default_factory=Counter)
    finished: bool = False
    size: int = 0
    """The bytes of the header and the whole deals, as this program writes them."""
    resaved: bool = False
    """Whether another program has written those lines differently: with CRLF, say."""


def find_start(path: Path, header: Record, source: Source) -> Start:
    """Raises `PoolError` unless the file is the beginning of a pool with this header."""
    if not path.exists():
        return Start()
    header_bytes = encode(header)
    with read_errors(path), path.open("rb") as file:
        opening = file.read(len(header_bytes))
    if opening != header_bytes and header_bytes.startswith(opening):
        return Start()  # Killed before the header was whole.

    with open_pool(path) as file, read_errors(path):
        lines = split_lines(file)
        line = first_line(path, lines)
        with at_line(path, line.number):
            audit = Audit(read_header(last := line.record()))
        _require_same_settings(path, last, header)
        size, resaved = len(encode(last)), opening != header_bytes
        for line in lines:
            with at_line(path, line.number):
                if audit.finished:
                    raise PoolError("something follows the summary")
                if _is_torn(line) and not file.read(1):
                    break
                last = line.record()
                if last.get("type") == "summary":
                    audit.check_summary(last)
                    continue
                deal = read_deal(last, audit.header)
                audit.check_deal(last, deal)
                require_win(deal)
            text = encode(last)
            resaved = resaved or (line.offset, line.text) != (size, text)
            size += len(text)

    tried = audit.counts.tried
    if tried > source.size or source.checksum(tried) != last.get("list_crc", 0):
        raise PoolError(
            f"{path} was made from other deals: the first {tried:,} of the list have changed"
        )
    return Start(audit.counts, audit.tiers, audit.finished, size, resaved)


def _is_torn(line: Line) -> bool:
    """Whether a last line is a write that was cut short. A power cut may leave zero bytes."""
    if not line.text.lstrip().startswith((b"{", b"\0")):
        return False
    return not line.text.endswith(b"\n") or not line.text.rstrip().endswith(b"}")


def _require_same_settings(path: Path, found: Record, wanted: Record) -> None:
    for name, value in wanted.items():
        if found.get(name) != value:
            theirs = json.dumps(found.get(name))[:80]
            raise PoolError(
                f"{path} was made with other settings: its {name} is {theirs}, "
                f"and this run's is {json.dumps(value)}"
            )
