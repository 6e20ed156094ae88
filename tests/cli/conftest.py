import shlex

import pytest

from yukon_solver.cli.app import run


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process and an empty folder, with `file` saved as ``in.txt``."""
    monkeypatch.chdir(tmp_path)

    def call(command, file=""):
        (tmp_path / "in.txt").write_text(file, encoding="utf-8", newline="")
        return run(shlex.split(command)), *capsys.readouterr()

    return call
