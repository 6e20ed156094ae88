"""Where an export goes. It appears whole or not at all, and replaces nothing unasked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export.shards import FOLDERS, read_index
from yukon_solver.support.staging import INDEX, staged_folder
from yukon_solver.support.storage import Output, already_exists, is_same_file


@contextmanager
def new_file(out: Path, *, source: Path | None, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch file that becomes `out`."""
    if source and is_same_file(out, source):
        raise InputError(f"{out} is the pool itself: choose another name")
    with Output(out, overwrite).writing() as scratch:
        yield scratch


@contextmanager
def new_shard_folder(out: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch folder whose shards take the place of those in `out`, and of nothing else."""

    def stale_shards(staged: Path, names: set[str]) -> list[Path]:
        shards = (path for folder in FOLDERS for path in out.glob(f"{folder}/*[0-9].json"))
        return [path for path in shards if path.relative_to(out).as_posix() not in names]

    with staged_folder(out, INDEX, stale_shards) as staged:
        if any(not path.name.startswith(f".{INDEX}.") for path in out.iterdir()):
            if read_index(out) is None:
                raise InputError(f"{out} holds other files than shards: choose a new folder")
            if not overwrite:
                raise already_exists(out)
        yield staged
