"""Kills `pool` at random moments, restarts it each time, and compares with an unbroken run."""

import argparse
import filecmp
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pool_command import measure, pool_command

POLL_SECONDS = 0.001


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def kill_near(command: list[str], out: Path, size: int, delay: float) -> bool:
    """Kill the command `delay` after its file has grown to `size`. False if it ended first."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and size_of(out) < size:
            time.sleep(POLL_SECONDS)
        time.sleep(delay)
        run.kill()
    return run.returncode < 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="default: 100000")
    parser.add_argument("--kills", type=int, default=20, help="default: 20")
    parser.add_argument("--seed", type=int, default=1, help="for the moments; default: 1")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)

    with tempfile.TemporaryDirectory() as folder:
        unbroken, broken = Path(folder, "unbroken.jsonl"), Path(folder, "broken.jsonl")
        measure(pool_command(unbroken, arguments.count, jobs=2))
        total = size_of(unbroken)
        # Moments are drawn over the file and not the clock, so each kill meets a run at work.
        sizes = sorted(chance.randrange(total * 9 // 10) for _ in range(arguments.kills))
        for number, size in enumerate(sizes, 1):
            jobs = chance.randint(1, 4)
            command = pool_command(broken, arguments.count, jobs)
            if not kill_near(command, broken, max(size, size_of(broken) + 1), chance.random() / 50):
                sys.exit(f"The run ended before kill {number}: use a larger --count.")
            print(f"kill {number}, --jobs {jobs}: at {size_of(broken) / total:.1%}", flush=True)
        measure(pool_command(broken, arguments.count, jobs=2))
        if not filecmp.cmp(unbroken, broken, shallow=False):
            sys.exit("The files differ.")
    print(f"After {arguments.kills} kills, all {total:,} bytes are those of the unbroken run.")


if __name__ == "__main__":
    main()
