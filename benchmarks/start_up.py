"""Time `solve board.txt` and `hint board.txt` as whole processes, beside another build if given."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import yukon_solver as ys

COMMANDS = ("solve board.txt", "hint board.txt", "solve board.txt --json")


def cpu_seconds(arguments: list[str], source: Path, folder: str) -> float:
    # An installed package has its bytecode, so the first run writes that for the others.
    settings = {"PYTHONPATH": str(source), "PYTHONPYCACHEPREFIX": folder}
    environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def median_milliseconds(
    arguments: list[str], sources: list[Path], folder: str, runs: int
) -> list[float]:
    """The builds take turns, so that a drift in the machine's speed falls on all alike."""
    rounds = [
        [cpu_seconds(arguments, source, folder) for source in sources] for _ in range(runs + 1)
    ]
    return [1000 * median(times) for times in zip(*rounds[1:], strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="a folder that holds another built package")
    parser.add_argument("--runs", type=int, default=15, help="default: 15")
    arguments = parser.parse_args()
    sources = [Path(ys.__file__).parents[1]]
    sources += [arguments.beside.resolve()] if arguments.beside else []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "board.txt").write_text(str(ys.deal(1)))
        (bare,) = median_milliseconds(["-c", ""], sources[:1], folder, arguments.runs)
        print(f"{'Python alone':24}{bare:6.1f} ms")
        for command in COMMANDS:
            line = ["-m", "yukon_solver", *command.split()]
            ours, *others = median_milliseconds(line, sources, folder, arguments.runs)
            beside = [f"beside {other:.1f} ms: {other / ours:.2f} times faster" for other in others]
            print(f"{command:24}{ours:6.1f} ms", *beside)


if __name__ == "__main__":
    main()
