"""A pool as small JSON files, of which a browser loads only the few that it needs.

docs/formats.md describes the format, and site/static/js/pool.js reads it.
"""

import hashlib
import math
import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from yukon_solver.errors import InputError, quote
from yukon_solver.export.periods import Calendar
from yukon_solver.export.steps import steps_of
from yukon_solver.pool import PoolDeal
from yukon_solver.support.json_lines import Record, read_json, record_to_json, to_json
from yukon_solver.support.staging import INDEX

FORMAT = "yukon-solver-shards"
VERSION = 1
FOLDERS = ("deals", "tiers", "lookup", "ids")
SHARD_SIZE = 200
# A tier or lookup entry is a number or two, so such a file can hold many more than a shard.
PAGE_SHARDS = 10
MAX_SHARD_BYTES = SHARD_SIZE << 20  # A pool's line has at most a MiB.
_MAX_INDEX_BYTES = 16 << 20


class _Folder:
    """Writes JSON files and keeps a digest of them all, by which a browser tells builds apart."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.digest = hashlib.sha256()

    def write(self, name: str, value: object) -> None:
        self.write_text(name, to_json(value))

    def write_text(self, name: str, text: str) -> None:
        data = text.encode() + b"\n"
        self.digest.update(data)
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def write_shards(
    deals: Iterable[PoolDeal],
    out: Path,
    *,
    game: str,
    dealer: str | None,
    lines: bool,
    steps: bool = False,
    calendar: Calendar | None = None,
    shard_size: int = SHARD_SIZE,
) -> int:
    """Write `deals`, in the order given, into the new or empty folder `out`; return their count.

    One shard is in memory at a time, plus a few numbers a deal for the tier and lookup files.
    `index.json` comes last, so a folder that has one is complete.
    """
    if shard_size < 1:
        raise InputError(f"a shard must hold at least one deal, not {shard_size}")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"shards need a new or empty folder, and {out} is neither")

    folder = _Folder(out)
    checksums = array("I")
    id_checksums, id_positions = array("I"), array("I")
    tier_positions: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    remaining = iter(deals)
    while shard := list(islice(remaining, shard_size)):
        name = f"deals/{len(checksums) // shard_size}.json"
        records = [_record(deal, lines, steps) for deal in shard]
        if steps:  # They are JSON already.
            folder.write_text(name, f"[{','.join(map(record_to_json, records))}]")
        else:
            folder.write(name, records)
        for deal in shard:
            if deal.tier is not None:
                tier_positions[deal.tier].append(len(checksums))
            if deal.id is not None:
                id_checksums.append(zlib.crc32(deal.id.encode()))
                id_positions.append(len(checksums))
            checksums.append(zlib.crc32(deal.code.encode("ascii")))

    page_size = shard_size * PAGE_SHARDS
    for tier, positions in tier_positions.items():
        if not re.fullmatch("[a-z]{1,32}", tier):
            raise InputError(f"the tier {quote(tier)} is not a lower-case word fit for a file name")
        for page, start in enumerate(range(0, len(positions), page_size)):
            folder.write(f"tiers/{tier}-{page}.json", positions[start : start + page_size].tolist())
    buckets = _write_lookup(folder, "lookup", checksums, range(len(checksums)), page_size)
    optional = {
        "id_buckets": _write_lookup(folder, "ids", id_checksums, id_positions, page_size),
        "steps": steps,
        "calendar": calendar and calendar.to_json(),
        "ramp": calendar and calendar.is_ramped,
    }

    index = {
        "format": FORMAT,
        "version": VERSION,
        "id": folder.digest.hexdigest()[:16],
        "game": game,
        "dealer": dealer,
        "count": len(checksums),
        "lines": lines,
        "shard_size": shard_size,
        "page_size": page_size,
        "buckets": buckets,
        "tiers": {tier: len(tier_positions[tier]) for tier in sorted(tier_positions)},
    }
    folder.write(INDEX, index | {name: value for name, value in optional.items() if value})
    return len(checksums)


def read_index(folder: Path) -> Record | None:
    """The index of the shards in `folder`, or None if it has no readable one."""
    try:
        index = read_json(folder / INDEX, _MAX_INDEX_BYTES)
    except (OSError, ValueError):
        return None
    return index if isinstance(index, dict) and index.get("format") == FORMAT else None


def calendar_in(index: Record) -> Calendar | None:
    """Raises `ValueError` or `TypeError` for one that is damaged."""
    if "calendar" not in index:
        return None
    return Calendar.from_json(index["calendar"], index.get("ramp") is True)


def _record(deal: PoolDeal, lines: bool, steps: bool) -> dict[str, object]:
    record: dict[str, object] = {
        # Text, because JavaScript's numbers lose integers above 2**53.
        "seed": None if deal.seed is None else str(deal.seed),
        "code": deal.code,
        "moves": deal.moves,
        "difficulty": deal.difficulty,
        "tier": deal.tier,
    }
    if lines:
        record["line"] = deal.line_text
    if steps:
        record["steps"] = steps_of(deal.board, deal.line_text)
    if deal.id is not None:
        record["id"] = deal.id
    return record


def _write_lookup(
    folder: _Folder, name: str, checksums: Sequence[int], positions: Sequence[int], page_size: int
) -> int:
    """Write the files that lead from a checksum to its positions, and return their number."""
    members = [array("I") for _ in range(math.ceil(len(checksums) / page_size))]
    for entry, checksum in enumerate(checksums):
        members[checksum % len(members)].append(entry)
    for bucket, entries in enumerate(members):
        folder.write(f"{name}/{bucket}.json", [[checksums[at], positions[at]] for at in entries])
    return len(members)
