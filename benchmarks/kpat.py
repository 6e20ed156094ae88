"""Run KPat's solver and this one on the same Yukon deals, and compare verdicts and CPU time.

Each runs as its own process on one core. The exit status is 1 if KPat wins a deal that this
solver calls unwinnable, and 2 if the comparison could not be made.
"""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from typing import NamedTuple, NoReturn

VERDICTS = ("winnable", "unwinnable", "unknown")
KPAT_VERDICTS = dict(zip(("won", "lost", "unknown"), VERDICTS, strict=True))
KPAT_YUKON = "10"
KPAT_RESULT = re.compile(r"^(\d+) (won|lost|unknown) \((\d+) ms\)", re.MULTILINE)


class Run(NamedTuple):
    verdicts: dict[int, str]
    cpu_seconds: float
    """Of the whole process, start-up included."""
    solving_seconds: float
    """The sum of the times that the program reports for its deals."""


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def run_timed(command: list[str], environment: dict[str, str]) -> tuple[str, float]:
    """A command's output and CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        fail(f"{' '.join(command)} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_kpat(program: str, first: int, last: int) -> Run:
    # A home of its own keeps KPat away from the user's settings and saved game.
    with tempfile.TemporaryDirectory() as home:
        folders = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
        text, cpu_seconds = run_timed(
            [program, "--solve", KPAT_YUKON, "--start", str(first), "--end", str(last)],
            {"QT_QPA_PLATFORM": "offscreen", **dict.fromkeys(folders, home)},
        )
    results = KPAT_RESULT.findall(text)
    verdicts = {int(number): KPAT_VERDICTS[verdict] for number, verdict, _ in results}
    if list(verdicts) != list(range(first, last + 1)):
        fail(f"KPat did not report on each of deals {first} to {last}. It printed:\n{text}")
    return Run(verdicts, cpu_seconds, sum(int(ms) for *_, ms in results) / 1000)


def run_ours(first: int, last: int) -> Run:
    options = ["--dealer", "kpat", "--seeds", f"{first}-{last}", "--jobs", "1", "--json"]
    text, cpu_seconds = run_timed([sys.executable, "-m", "yukon_solver", "solve", *options], {})
    results = [json.loads(line) for line in text.splitlines()]
    verdicts = {int(result["seed"]): result["verdict"] for result in results}
    return Run(verdicts, cpu_seconds, sum(result["seconds"] for result in results))


def print_table(runs: dict[str, Run]) -> None:
    print(f"{'':12}", *(f"{title:>11}" for title in (*VERDICTS, "CPU s", "solving s")))
    for name, run in runs.items():
        counts = Counter(run.verdicts.values())
        cells = [f"{counts[verdict]:11}" for verdict in VERDICTS]
        print(f"{name:12}", *cells, f"{run.cpu_seconds:11.2f}", f"{run.solving_seconds:11.3f}")


def disagreements(theirs: Run, ours: Run) -> list[int]:
    return [
        number
        for number, verdict in theirs.verdicts.items()
        if {verdict, ours.verdicts[number]} == {"winnable", "unwinnable"}
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="first deal (default: 1)")
    parser.add_argument("--last", type=int, default=200, help="last deal (default: 200)")
    parser.add_argument("--kpat", default="kpat", help="KPat's name or path (default: kpat)")
    arguments = parser.parse_args()
    first, last = arguments.first, arguments.last
    program = shutil.which(arguments.kpat) or shutil.which(arguments.kpat, path="/usr/games")
    if program is None:
        fail(f"Cannot find {arguments.kpat}. On Debian or Ubuntu: sudo apt install kpat")

    ours = run_ours(first, last)
    print(f"Running {program}, which takes about two minutes for 200 deals.", file=sys.stderr)
    theirs = run_kpat(program, first, last)

    print(f"KPat's Yukon deals {first} to {last}")
    print_table({"KPat": theirs, "yukon-solver": ours})
    print(f"Ratio of CPU time, start-up included: {theirs.cpu_seconds / ours.cpu_seconds:.1f}")
    print(f"Ratio of solving time: {theirs.solving_seconds / ours.solving_seconds:.1f}")
    disputed = disagreements(theirs, ours)
    print(f"Disagreements: {len(disputed)}")
    for number in disputed:
        print(f"  deal {number}: {theirs.verdicts[number]} in KPat, {ours.verdicts[number]} here")
    return int(any(ours.verdicts[number] == "unwinnable" for number in disputed))


if __name__ == "__main__":
    sys.exit(main())
