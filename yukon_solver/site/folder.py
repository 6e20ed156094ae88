"""Putting a site into a folder that may also hold the user's own files.

A manifest in the folder lists each file that was written, with its digest. Only a file that still
has its listed digest is the site's own, to be replaced or removed by the next build.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from yukon_solver.errors import InputError, counted
from yukon_solver.support.json_lines import read_json
from yukon_solver.support.staging import files_in, staged_folder
from yukon_solver.support.storage import write_errors

MANIFEST = ".yukon-solver-site.json"
FORMAT = "yukon-solver-site"
VERSION = 1
_MAX_MANIFEST_BYTES = 256 << 20  # Enough for 400 million deals.

_Files = set[tuple[str, str]]
"""Pairs of a path within the folder and the SHA-256 of its content."""


@contextmanager
def site_folder(out: Path, *, overwrite: bool, stays: Callable[[str], bool]) -> Iterator[Path]:
    """Yield a scratch folder, whose files move into `out` if the block ends without an error.

    The files of the earlier build that have no successor are removed, but for any that `stays`.
    """

    def stale_files(staged: Path, names: set[str]) -> list[Path]:
        earlier, new = _read_manifest(out), _read_manifest(staged)
        if not new:  # The manifest moves last, so all is done.
            return []
        _refuse_clashes(out, sorted(names - {MANIFEST}), earlier | new, overwrite)
        kept, root = {name for name, _ in new}, out.resolve()
        return [
            out / name
            for name, digest in earlier
            if name not in kept
            and _digest(out / name) == digest
            and not Path(name).is_absolute()
            and root in (out / name).resolve().parents
        ]

    with write_errors(out):
        out.parent.mkdir(parents=True, exist_ok=True)
    with staged_folder(out, MANIFEST, stale_files) as staged:
        earlier = _read_manifest(out)
        yield staged
        files = {(name, _digest(staged / name)) for name in files_in(staged)}
        files.update((name, digest) for name, digest in earlier if stays(name))
        manifest = {"format": FORMAT, "version": VERSION, "files": sorted(files)}
        (staged / MANIFEST).write_bytes(json.dumps(manifest).encode() + b"\n")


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


def _digest(path: Path) -> str:
    if not path.is_file():
        return "no file"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(out: Path) -> _Files:
    """The files of earlier builds. With a damaged manifest, none counts as the site's own."""
    try:
        manifest = read_json(out / MANIFEST, _MAX_MANIFEST_BYTES)
        if manifest["version"] <= VERSION:
            return {(str(name), str(digest)) for name, digest in manifest["files"]}
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return set()
    raise InputError(f"the site in {out} comes from a newer yukon-solver: choose another folder")
