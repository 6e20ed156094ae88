"""Files: their names and errors, one writer at a time, and all-or-nothing replacement."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from yukon_solver.errors import InputError, join_words, quote

_END_BYTES = 1 << 16


class StorageError(InputError):
    """A file cannot be written: a missing folder, a full disk or a second writer."""


def to_path(name: str | os.PathLike[str], kind: type[InputError] = InputError) -> Path:
    """A caller's file name as a `Path`, or else an error of this `kind`."""
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise kind(f"{quote(name)} is not a file name")
    return Path(name)


@contextmanager
def read_errors(name: Path | str, kind: type[InputError]) -> Iterator[None]:
    """Turn a failure of the operating system into an error of this `kind` about `name`."""
    try:
        yield
    except OSError as error:
        raise kind(f"cannot read {name}: {_cause(error)}") from error


@contextmanager
def write_errors(path: Path, advice: str = "") -> Iterator[None]:
    """Turn a failure of the operating system into one sentence about `path`."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot write {path}: {_cause(error)}{advice}") from error


@contextmanager
def single_writer(path: Path) -> Iterator[None]:
    """Hold the right to write `path`, or raise `StorageError` at once if it is taken.

    The lock is on a hidden file beside `path`, so it outlasts a replacement of `path`. The
    operating system drops it with the process: a lock file left by a crash blocks nobody, and the
    scratch files of a killed writer are cleared.
    """
    import filelock

    target = _real_target(path)
    lock_path = target.with_name(f".{target.name}.lock")
    lock = filelock.FileLock(lock_path, blocking=False)
    with write_errors(path):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StorageError(f"another run is already writing {path}") from None
    try:
        _clear_scratch(target)
        yield
    finally:
        # filelock leaves its file behind, except on Windows. It is safe to remove only while held.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty scratch file that becomes `path` if the block ends without an error."""
    target = _real_target(path)
    scratch = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    with write_errors(path):
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


@dataclass(frozen=True, slots=True)
class Output:
    """A file to write, which takes the place of another only if nothing is lost by that."""

    path: Path
    overwrite: bool
    is_ours: Callable[[bytes, bytes], object] = lambda head, tail: False
    """Whether a file's two ends show it to be an earlier output, which may be replaced unasked."""

    def check(self, kind: str, endings: Sequence[str]) -> Self:
        """Raise now, before a long job, if the file could not be written after it."""
        import tempfile

        path = self.path
        if path.suffix.lower() not in endings:
            raise InputError(
                f"a {kind}'s name must end in {join_words(endings, 'or')}, which {path} does not"
            )
        with write_errors(path), tempfile.TemporaryFile(dir=_real_target(path).parent):
            self._require_room()
        return self

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield an empty scratch file, which becomes the output."""
        with single_writer(self.path), replacing(self.path) as scratch:
            self._require_room()
            yield scratch

    def _require_room(self) -> None:
        if self.path.exists() and not self.overwrite:
            with self.path.open("rb") as file:
                if not self.is_ours(*ends_of(file)):
                    raise already_exists(self.path)


def already_exists(path: Path) -> StorageError:
    return StorageError(
        f"{path} already exists, so it is kept: choose another name, or replace it with --overwrite"
    )


def ends_of(file: BinaryIO) -> tuple[bytes, bytes]:
    """The start and the end of a file, which say what it is."""
    file.seek(0)
    head = file.read(_END_BYTES)
    file.seek(max(0, file.seek(0, os.SEEK_END) - _END_BYTES))
    return head, file.read(_END_BYTES)


def is_same_file(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    """Whether two names lead to one file, or would if it existed."""
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def replace_text(path: Path, text: str) -> None:
    """Write `text` as UTF-8, so that a reader or a crash meets the old file or the new."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _real_target(path: Path) -> Path:
    """Follow links, and refuse what a rename would destroy, such as a device."""
    with write_errors(path):
        if path.is_dir():
            raise StorageError(f"cannot write {path}: it is a folder")
        if path.exists() and not path.is_file():
            raise StorageError(f"cannot write {path}: it is not a regular file")
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise StorageError(f"cannot write {path}: there is no folder {target.parent}")
    return target


def _clear_scratch(target: Path) -> None:
    scratch_name = re.compile(rf"\.{re.escape(target.name)}\.[0-9a-f]{{8}}\.tmp")
    with suppress(OSError):
        for name in filter(scratch_name.fullmatch, os.listdir(target.parent)):
            target.with_name(name).unlink()
