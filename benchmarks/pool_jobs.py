"""The CPU time of making, reading, exporting and verifying pools, beside that of another build.

Each job is a whole process on one core, start-up included. Both builds read the same ungraded
pool, which the other build makes. They take turns, and each job's best time counts.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from pool_command import PROGRAM, measure

THIS_BUILD = Path(__file__).resolve().parent.parent
READ = "import sys, yukon_solver as ys; sum(deal.moves for deal in ys.Pool(sys.argv[1]))"
FORMATS = ("csv", "sqlite", "shards", "seeds")
JOBS = ("pool", "read", *FORMATS, "verify")


def command_for(job: str, pool: Path, out: Path, count: int) -> list[str]:
    if job == "pool":
        return [*PROGRAM, "pool", "--count", str(count), "--jobs", "1", "--out", str(out)]
    if job == "read":
        return [sys.executable, "-c", READ, str(pool)]
    if job == "verify":
        return [*PROGRAM, "verify", str(pool), "--jobs", "1"]
    return [*PROGRAM, "export", str(pool), "--format", job, "--out", str(out)]


def cpu_seconds(build: Path, command: list[str]) -> float:
    os.environ["PYTHONPATH"] = str(build)
    return measure(command).cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="a checkout that is built in place")
    parser.add_argument("--count", type=int, default=20_000, help="deals to make; default: 20000")
    parser.add_argument("--size", type=int, default=100_000, help="deals to read; default: 100000")
    parser.add_argument("--pool", type=Path, help="a pool to read, in place of a new one of --size")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS, help="default: all")
    parser.add_argument("--repeats", type=int, default=3, help="default: 3")
    arguments = parser.parse_args()
    builds = [THIS_BUILD]
    if arguments.other:
        builds.append(arguments.other.resolve())
        if not any(builds[-1].glob("yukon_solver/_core.*[od]")):
            parser.error(f"{arguments.other} holds no built yukon_solver")
    pool = arguments.pool and arguments.pool.resolve()

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(
            folder
        )  # Python would prefer a package in the working folder to the one asked for.
        results = Path(folder, "results")
        if pool is None:
            pool = Path(folder, "pool.jsonl")
            if set(arguments.only) != {"pool"}:
                making = ["pool", "--count", str(arguments.size), "--no-grade", "--out", str(pool)]
                cpu_seconds(builds[-1], [*PROGRAM, *making])
        for job in arguments.only:
            command = command_for(job, pool, results / "out", arguments.count)
            times: list[list[float]] = [[] for _ in builds]
            for _ in range(arguments.repeats):
                for build, taken in zip(builds, times, strict=True):
                    results.mkdir()
                    taken.append(cpu_seconds(build, command))
                    shutil.rmtree(results)
            ours, *others = map(min, times)
            beside = "".join(
                f"  other {other:6.2f} s  ratio {other / ours:.2f}" for other in others
            )
            print(f"{job:<7}{ours:6.2f} s{beside}", flush=True)
        os.chdir(THIS_BUILD)


if __name__ == "__main__":
    main()
