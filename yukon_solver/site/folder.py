"""Putting a site into a folder that may also hold the user's own files.

A manifest in the folder lists each file that was written, with its digest. Only a file that still
has its listed digest is the site's own, to be replaced or removed by the next build.
"""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from yukon_solver.errors import InputError, counted
from yukon_solver.support.storage import replace_text, single_writer, write_errors

MANIFEST = ".yukon-solver-site.json"
FORMAT = "yukon-solver-site"
VERSION = 1
_SCRATCH = ".yukon-solver-site.tmp"

_Files = set[tuple[str, str]]
"""Pairs of a path within the folder and the SHA-256 of its content."""


@contextmanager
def site_folder(out: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a scratch folder, whose files move into `out` if the block ends without an error."""
    with write_errors(out):
        if out.exists() and not out.is_dir():
            raise InputError(f"a site needs a folder, but {out} is a file")
        is_new = not out.exists()
        out.mkdir(parents=True, exist_ok=True)
        try:
            with single_writer(out / MANIFEST), _scratch_in(out) as scratch:
                earlier = _read_manifest(out)
                yield scratch
                _move_in(scratch, out, earlier, overwrite)
        finally:
            if is_new and not any(out.iterdir()):
                out.rmdir()


@contextmanager
def _scratch_in(out: Path) -> Iterator[Path]:
    scratch = out / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)  # A killed run leaves one.
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _move_in(scratch: Path, out: Path, earlier: _Files, overwrite: bool) -> None:
    paths = (path for path in scratch.rglob("*") if path.is_file())
    new = {(path.relative_to(scratch).as_posix(), _digest(path)) for path in paths}
    # Each index follows the files that it describes, for a visitor who comes in the meantime.
    names = sorted((name for name, _ in new), key=lambda name: ("index." in name, name))
    _refuse_clashes(out, names, earlier | new, overwrite)

    # Listing both builds lets the next run finish the job, should this one be killed.
    _write_manifest(out, earlier | new)
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).replace(out / name)
    _remove_unchanged(out, earlier - new, keep=set(names))
    _write_manifest(out, new)


def _refuse_clashes(out: Path, names: list[str], ours: _Files, overwrite: bool) -> None:
    foreign = []
    for name in names:
        path = out / name
        for folder in (out / parent for parent in Path(name).parents):
            if folder.exists() and not folder.is_dir():
                raise InputError(f"the site needs a folder at {folder}, but that is a file")
        if path.is_dir():
            raise InputError(f"the site needs a file at {path}, but that is a folder")
        if (path.exists() or path.is_symlink()) and (name, _digest(path)) not in ours:
            foreign.append(path)
    if foreign and not overwrite:
        others = f" and {counted(len(foreign) - 1, 'other file')}" if len(foreign) > 1 else ""
        raise InputError(
            f"the site would replace {foreign[0]}{others}, which you wrote or changed: "
            "choose another folder, or allow it with --overwrite"
        )


def _remove_unchanged(out: Path, files: _Files, keep: set[str]) -> None:
    root = out.resolve()
    for name, digest in files:
        path = out / name
        if name not in keep and _digest(path) == digest and root in path.resolve().parents:
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()


def _digest(path: Path) -> str:
    if not path.is_file():
        return "no file"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(out: Path) -> _Files:
    """The files of earlier builds. With a damaged manifest, none counts as the site's own."""
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        if manifest["version"] <= VERSION:
            return {(str(name), str(digest)) for name, digest in manifest["files"]}
    except (FileNotFoundError, KeyError, RecursionError, TypeError, ValueError):
        return set()
    raise InputError(f"the site in {out} comes from a newer yukon-solver: choose another folder")


def _write_manifest(out: Path, files: _Files) -> None:
    manifest = {"format": FORMAT, "version": VERSION, "files": sorted(files)}
    replace_text(out / MANIFEST, json.dumps(manifest) + "\n")
