"""What a folder holds, and what a kill would leave of it."""

import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@contextmanager
def stopping_points(folder):
    """Yield a list that gains a copy of `folder` before each of its files is moved or removed."""
    copies = []

    def watched(change):
        def copy_and_change(path, *args, **options):
            if folder in path.parents and path.exists():
                copy = folder.with_name(f"stopped-{len(copies)}")
                copies.append(shutil.copytree(folder, copy))
            return change(path, *args, **options)

        return copy_and_change

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(Path, name, watched(getattr(Path, name)))
        yield copies


def open_files(folder):
    """The files under `folder` that this process holds open."""
    if not os.path.isdir("/proc/self/fd"):
        pytest.skip("needs /proc")
    names = []
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            names.append(descriptor.readlink())
    return [name for name in names if folder in name.parents]
