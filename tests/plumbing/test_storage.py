import os
import subprocess
import sys

import pytest

from yukon_solver.support.storage import StorageError, replace_text, replacing, single_writer

HOLD_LOCK = """
import pathlib, sys
from yukon_solver.support.storage import single_writer
with single_writer(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_second_writer_is_refused_even_through_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    with single_writer(tmp_path / "file"):
        replace_text(tmp_path / "file", "new")
        for name in ("file", "link"):
            with pytest.raises(StorageError, match="another run"), single_writer(tmp_path / name):
                pass


def test_lock_of_a_killed_process_blocks_nobody_and_is_cleared(tmp_path):
    path = tmp_path / "file"
    with subprocess.Popen(
        [sys.executable, "-c", HOLD_LOCK, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(StorageError, match="another run"), single_writer(path):
            pass
        holder.kill()
    with single_writer(path):
        pass
    assert list(tmp_path.iterdir()) == []


def test_failed_replacement_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_replacement_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    replace_text(link, "new")
    assert link.is_symlink()
    assert path.read_text() == "new"
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing/file", "no folder"), (".", "is a folder"), ("pipe", "not a regular file")],
)
def test_impossible_target_is_named(tmp_path, name, cause):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(StorageError, match=cause):
        replace_text(tmp_path / name, "text")
