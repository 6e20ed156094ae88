"""The time and memory of `pool --max-nodes 2000 --no-grade`, and how they grow with the count.

Run it on an idle machine. The largest pool takes about 700 bytes a deal in the temporary folder.
"""

import argparse
import tempfile
from pathlib import Path

from pool_command import Cost, measure, pool_command, verify_command


def make(out: Path, count: int, jobs: int) -> Cost:
    out.unlink(missing_ok=True)
    cost = measure(pool_command(out, count, jobs))
    print(f"pool, {count:,} deals, --jobs {jobs}: {cost}", flush=True)
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--one-core-count", type=int, default=10_000, help="for --jobs 1; default: 10000"
    )
    parser.add_argument(
        "--count", type=int, default=100_000, help="then ten times as many; default: 100000"
    )
    parser.add_argument("--jobs", type=int, default=2, help="default: 2")
    arguments = parser.parse_args()
    count, jobs = arguments.count, arguments.jobs

    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "pool.jsonl")
        make(out, arguments.one_core_count, jobs=1)
        small = make(out, count, jobs)
        cost = measure(verify_command(out, jobs))
        print(f"verify, {count:,} deals, --jobs {jobs}: {cost}", flush=True)
        large = make(out, 10 * count, jobs)
    print(
        f"Ten times the count took {large.seconds / small.seconds:.1f} times the time "
        f"and {large.peak_mb / small.peak_mb:.2f} times the memory."
    )


if __name__ == "__main__":
    main()
