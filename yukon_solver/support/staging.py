"""Files that are written aside and then moved into a folder, which may hold other files too.

A run that fails while it writes changes nothing. Once all is written, the move is promised: if the
run dies in the middle of it, the next one finishes it before anything else.
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.support.json_lines import read_json
from yukon_solver.support.storage import replace_text, single_writer, write_errors

INDEX = "index.json"
"""A file of this name leaves first and arrives last, so a folder that has one is complete."""

Plan = Callable[[Path, set[str]], Iterable[Path]]
"""From the staged folder and the names of all the new files, the old files that are to go.

It raises to refuse the move. It is asked again when some of the files have already been moved.
"""

_MAX_LIST_BYTES = 256 << 20


@contextmanager
def staged_folder(out: Path, marker: str, plan: Plan) -> Iterator[Path]:
    """Yield an empty folder whose files move into `out`, with the one named `marker` last.

    The lock and the stage are inside `out`, since its parent may be read-only.
    """
    stage = out / f".{marker.lstrip('.')}.tmp"
    staged, promise = stage / "new", stage / "promised.json"
    with write_errors(out):
        if out.exists() and not out.is_dir():
            raise InputError(f"a folder is needed, but {out} is a file")
        is_new = not out.exists()
        out.mkdir(exist_ok=True)
        try:
            with single_writer(out / marker):
                if promise.exists():
                    names = set(read_json(promise, _MAX_LIST_BYTES))
                    _move_in(staged, out, marker, plan(staged, names))
                    promise.unlink()
                try:
                    shutil.rmtree(stage, ignore_errors=True)
                    staged.mkdir(parents=True)
                    yield staged
                    names = set(files_in(staged))
                    leaving = list(plan(staged, names))
                    replace_text(promise, json.dumps(sorted(names)))
                    _move_in(staged, out, marker, leaving)
                    promise.unlink()
                finally:
                    if not promise.exists():
                        shutil.rmtree(stage, ignore_errors=True)
        finally:
            if is_new:
                with suppress(OSError):
                    out.rmdir()


def files_in(folder: Path) -> list[str]:
    """At any depth, named from `folder` with slashes."""
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _move_in(staged: Path, out: Path, marker: str, leaving: Iterable[Path]) -> None:
    names = sorted(files_in(staged), key=lambda name: (name == marker, "index." in name, name))
    indexes = [out / name for name in names if Path(name).name == INDEX]
    for path in (*indexes, *leaving):
        path.unlink(missing_ok=True)
        for folder in path.relative_to(out).parents[:-1]:
            with suppress(OSError):
                (out / folder).rmdir()
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).replace(out / name)
