"""Reports which lines and branches of one engine the tests ran. `make coverage` calls it.

It fails unless each line that can say "lost" ran, and each of its branches was taken.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NATIVE = Path("yukon_solver/_native")
# Cython heads the C of each statement with a comment that names its source.
SOURCE_MARK = re.compile(r'\s*/\* "(.+)":(\d+)$')
END_OF_STATEMENTS = re.compile(r"\s*/\* function exit code \*/")
SAYS_LOST = re.compile(r"\bLOST\b")
# In these, any line may be the reason for a loss.
REFUTERS = {"whitehorse": {"dead_ends", "fitting", "fronts", "moves", "passes", "state"}}


def sources_by_line(c_file):
    source = None
    for number, line in enumerate(c_file.read_text().split("\n"), 1):
        if mark := SOURCE_MARK.match(line):
            source = Path(mark[1]), int(mark[2])
        elif END_OF_STATEMENTS.match(line):
            source = None
        yield number, source


def measure(build):
    """For each line of Cython: how often each of its lines of C ran, and each branch was taken."""
    runs, branches = defaultdict(list), defaultdict(list)
    for data in build.glob("build/objects-*/**/*_unit.gcda"):
        command = ["gcov", "--json-format", "--stdout", "--branch-probabilities", data.resolve()]
        files = json.loads(subprocess.check_output(command, cwd=build))["files"]
        (unit,) = (file for file in files if file["file"].endswith(f"{data.stem}.c"))
        sources = dict(sources_by_line(build / unit["file"]))
        for line in unit["lines"]:
            if source := sources[line["line_number"]]:
                runs[source].append(line["count"])
                branches[source] += [branch["count"] for branch in line["branches"]]
    return runs, branches


def report(path, text, runs, branches):
    """Print one file's figures and gaps, and return how many gaps could hide a wrong loss."""
    numbers = [number for source, number in runs if source == path]
    gaps = {number: "never ran" for number in numbers if not any(runs[path, number])}
    ways = [count for number in numbers for count in branches[path, number]]
    print(
        f"{path.relative_to(NATIVE)}: {len(numbers) - len(gaps)} of {len(numbers)} lines, "
        f"{sum(map(bool, ways))} of {len(ways)} branches"
    )
    gaps = {number: "one way" for number in numbers if not all(branches[path, number])} | gaps
    is_refuter, faults = path.stem in REFUTERS.get(path.parent.name, ()), 0
    for number, gap in sorted(gaps.items()):
        is_fault = is_refuter or bool(SAYS_LOST.search(text[number - 1]))
        if is_fault or gap == "never ran":
            print(f"  {'!' if is_fault else ' '} {number}, {gap}: {text[number - 1].strip()}")
        faults += is_fault
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a copy of the package, compiled with --coverage")
    parser.add_argument("engine", help=f"the name of a folder within {NATIVE}")
    arguments = parser.parse_args()
    runs, branches = measure(arguments.build)
    paths = sorted({path for path, _ in runs if arguments.engine in path.parent.parts})
    if not paths:
        sys.exit(f"No code of {arguments.engine} was measured.")
    faults = sum(
        report(path, (arguments.build / path).read_text().split("\n"), runs, branches)
        for path in paths
    )
    if faults:
        sys.exit(f'{faults} lines that can say "lost", marked with !, are not fully covered.')
    print('Every branch that can say "lost" was taken.')


if __name__ == "__main__":
    main()
