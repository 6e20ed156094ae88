"""What a process loads, and the ways in which it can be cut short."""

import errno
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.boards import SEED_1_TEXT

import yukon_solver as ys
from yukon_solver.cli import output

PACKAGE = Path(ys.__file__).parent


def python(code, folder, *options, path=PACKAGE.parent):
    return subprocess.run(
        [sys.executable, *options, "-c", code],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(path)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_one_board_loads_nothing_heavy(tmp_path, command):
    (tmp_path / "board.txt").write_text(SEED_1_TEXT)
    code = (
        f"from yukon_solver.cli.app import *; run(['{command}', 'board.txt']); print(*sys.modules)"
    )
    loaded = set(python(code, tmp_path).stdout.splitlines()[-1].split())
    assert f"yukon_solver.cli.{command}" in loaded
    assert not loaded & {"numpy", "rich", "json", "csv", "concurrent", "yukon_solver.pool"}


def test_in_a_clone_the_installed_package_takes_over_or_the_cure_is_named(tmp_path):
    clone = tmp_path / "yukon_solver"
    clone.mkdir()
    for name in ("__init__.py", "_installed.py"):
        shutil.copy(PACKAGE / name, clone)
    code = "import yukon_solver as ys; print(ys.solve(ys.deal(1)).verdict, ys.__file__)"
    installed = os.pathsep.join([str(PACKAGE.parent), *sys.path])  # With its dependencies.
    assert python(code, tmp_path, "-S", path=installed).stdout == f"winnable {ys.__file__}\n"
    message = python(code, tmp_path, "-S", path=tmp_path).stderr.splitlines()[-1]
    assert "its engine is not compiled" in message
    assert "pip install ." in message


def test_ctrl_c_during_an_import(tmp_path):
    code = """
import sys
from yukon_solver.cli.app import main
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "yukon_solver.model.rules":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
main()
"""
    done = python(code, tmp_path)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


def test_the_error_that_windows_gives_for_a_closed_pipe(cli, monkeypatch):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(output, "say", write)
    assert cli("deal --seeds 1") == (141, "", "")


def test_no_thread_can_start(cli, monkeypatch):
    def start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", start)
    status, _, message = cli("solve --seeds 1-2 --jobs 2")
    assert (status, "--jobs 1 needs no thread" in message) == (2, True)
    assert cli("solve --seeds 1-2 --jobs 1")[0] == 0


def test_every_public_name_loads_and_has_a_stub():
    stub = (PACKAGE / "__init__.pyi").read_text().split()
    assert sorted(stub[i + 1] for i, word in enumerate(stub) if word == "as") == ys.__all__
    assert all(getattr(ys, name).__name__ == name for name in ys.__all__)
    assert {"PoolSummary", "VerifyReport", "Lookup", "Rules"} <= set(ys.__all__)
