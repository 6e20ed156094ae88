"""Where an export goes. It appears whole or not at all, and replaces nothing unasked."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export import shards
from yukon_solver.storage import replacing, write_errors

_INDEX = "index.json"
_SHARD_FOLDERS = ("deals", "tiers", "lookup")


@contextmanager
def new_file(out: Path, *, source: Path, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch file that becomes `out`."""
    with replacing(out) as scratch:
        if out.exists() and source.exists() and out.samefile(source):
            raise InputError(f"{out} is the pool itself: choose another name")
        if out.exists() and not overwrite:
            raise _already_exists(out)
        yield scratch


@contextmanager
def new_shard_folder(out: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch folder whose shards take the place of those in `out`, and of nothing else."""
    with write_errors(out):
        if out.exists() and not out.is_dir():
            raise InputError(f"shards need a folder, but {out} is a file")
        if out.exists() and any(out.iterdir()):
            if not _holds_shards(out):
                raise InputError(f"{out} holds other files than shards: choose a new folder")
            if not overwrite:
                raise _already_exists(out)
        parent = Path(os.path.realpath(out)).parent
        with tempfile.TemporaryDirectory(prefix=".shards.", dir=parent) as scratch:
            yield Path(scratch)
            out.mkdir(exist_ok=True)
            # The index goes first and comes back last: a folder that has one is complete.
            (out / _INDEX).unlink(missing_ok=True)
            for name in (*_SHARD_FOLDERS, _INDEX):
                if (out / name).exists():
                    shutil.move(out / name, Path(scratch, f"old-{name}"))
                if Path(scratch, name).exists():
                    shutil.move(Path(scratch, name), out / name)


def _holds_shards(folder: Path) -> bool:
    try:
        index = json.loads((folder / _INDEX).read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(index, dict) and index.get("format") == shards.FORMAT


def _already_exists(out: Path) -> InputError:
    return InputError(f"{out} already exists: choose another name, or replace it with --overwrite")
