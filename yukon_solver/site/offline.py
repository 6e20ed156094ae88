"""Tells a site's service worker which files make up this build."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

WORKER = "sw.js"
KEPT_POOL_BYTES = 8_000_000
"""How much of the pools a first visit fetches. Files of the others are kept as they are used."""
_DIGEST_DIGITS = 16


def write_worker(site: Path, pools: Iterable[Path]) -> None:
    """Call it last. Each of `pools` is a folder of shards, the most wanted first."""
    worker = site / WORKER
    pages = [path for path in _files_in(site) if path.relative_to(site).parts[0] != "pools"]
    kept = _digests(site, pages)
    optional: dict[str, str] = {}
    room = KEPT_POOL_BYTES
    for folder in pools:
        files = _files_in(folder)
        size = sum(path.stat().st_size for path in files)
        if size <= room:
            room -= size
            kept |= _digests(site, files)
        else:
            optional |= _digests(site, files)
    build = _digest(json.dumps([kept, optional]).encode())
    del kept[WORKER]
    line = f"const BUILD = {json.dumps({'id': build, 'kept': kept, 'optional': optional})};"
    source = worker.read_text(encoding="utf-8")
    worker.write_bytes(re.sub(r"(?m)^const BUILD = .*", lambda _: line, source).encode())


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _digests(site: Path, files: Iterable[Path]) -> dict[str, str]:
    return {path.relative_to(site).as_posix(): _digest(path.read_bytes()) for path in files}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_DIGITS]
