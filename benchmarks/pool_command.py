"""Runs the `pool` and `verify` commands for the pool benchmarks, and measures them."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

PROGRAM = [sys.executable, "-m", "yukon_solver"]
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} CPU s, {self.peak_mb:.0f} MB"


def pool_command(out: Path, count: int, jobs: int) -> list[str]:
    settings = ["--count", str(count), "--max-nodes", "2000", "--no-grade"]
    return [*PROGRAM, "pool", *settings, "--jobs", str(jobs), "--out", str(out)]


def verify_command(pool: Path, jobs: int) -> list[str]:
    return [*PROGRAM, "verify", str(pool), "--jobs", str(jobs)]


def measure(command: list[str]) -> Cost:
    """The cost of the whole command, start-up included. The memory is its largest process's."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"This command failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MB)
