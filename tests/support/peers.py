"""Other people's programs, which some tests compare with."""

import os
import shutil

import pytest


def peer(program, package):
    """The program's path. Without it the test is skipped, or fails under REQUIRE_PEERS=1."""
    path = shutil.which(program)
    if path is None:
        give_up = pytest.fail if os.getenv("REQUIRE_PEERS") == "1" else pytest.skip
        give_up(f"needs {program}, from Debian's {package}")
    return path
