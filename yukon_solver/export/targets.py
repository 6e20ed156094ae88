"""Where an export goes. It appears whole or not at all, and replaces nothing unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export.shards import FOLDERS, INDEX, read_index
from yukon_solver.support.storage import (
    is_same_file,
    replacing,
    scratch_folder,
    single_writer,
    write_errors,
)

_SCRATCH = ".shards.tmp"
_LOCK = f".{INDEX}.lock"


@contextmanager
def new_file(out: Path, *, source: Path, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch file that becomes `out`."""
    with single_writer(out):
        if is_same_file(out, source):
            raise InputError(f"{out} is the pool itself: choose another name")
        if out.exists() and not overwrite:
            raise _already_exists(out)
        with replacing(out) as scratch:
            yield scratch


@contextmanager
def new_shard_folder(out: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch folder whose shards take the place of those in `out`, and of nothing else.

    The lock and the scratch folder are inside `out`, since its parent may be read-only.
    """
    with write_errors(out):
        if out.exists() and not out.is_dir():
            raise InputError(f"shards need a folder, but {out} is a file")
        is_new = not out.exists()
        out.mkdir(exist_ok=True)
        try:
            with single_writer(out / INDEX):
                _finish_killed_run(out)
                _require_room(out, overwrite)
                with scratch_folder(out / _SCRATCH) as scratch:
                    yield scratch
                    _move_in(scratch, out)
        finally:
            if is_new:
                with suppress(OSError):
                    out.rmdir()


def _require_room(out: Path, overwrite: bool) -> None:
    if set(os.listdir(out)) <= {_SCRATCH, _LOCK}:
        return
    if read_index(out) is None:
        raise InputError(f"{out} holds other files than shards: choose a new folder")
    if not overwrite:
        raise _already_exists(out)


def _finish_killed_run(out: Path) -> None:
    """A run that died while it moved its shards in has left `out` without an index."""
    if (out / _SCRATCH / INDEX).exists() and not (out / INDEX).exists():
        _move_in(out / _SCRATCH, out)


def _move_in(scratch: Path, out: Path) -> None:
    """The index goes first and comes back last, so a folder that has one is complete."""
    old = scratch / "old"
    if not old.exists():
        (out / INDEX).unlink(missing_ok=True)
        (leaving := scratch / "leaving").mkdir(exist_ok=True)
        _move(FOLDERS, out, leaving)
        leaving.rename(old)  # From here on, whatever `out` holds is new.
    _move((*FOLDERS, INDEX), scratch, out)


def _move(names: tuple[str, ...], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            (source / name).rename(target / name)


def _already_exists(out: Path) -> InputError:
    return InputError(f"{out} already exists: choose another name, or replace it with --overwrite")
