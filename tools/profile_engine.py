"""Where a command's CPU time goes, by Cython function: `make perf ARGS="rate --seeds 1-100000"`.

The compiler folds the engine into a few huge functions, so each sample that Linux's perf takes is
traced through the debugging information to the inline function that it fell in.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from yukon_solver import _core

ENGINE = str(Path(_core.__file__).resolve())
ROWS = 25
SAMPLE = re.compile(r"\s*[0-9a-f]+ (?P<symbol>.*?)(?:\+0x(?P<offset>[0-9a-f]+))? \((?P<file>.*)\)")
ENGINE_PREFIX = re.compile(r"__pyx_(?:fuse_[\d_]+?__pyx_)?[a-z]+_12yukon_solver_(?:7_native_)?")


def output_of(*command: str | Path, stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def readable(symbol: str) -> str:
    """Cython writes each module's name after its length: `5yukon_5dives_dive`."""
    prefix = ENGINE_PREFIX.match(symbol)
    if prefix is None:
        return symbol
    name, modules = symbol[prefix.end() :], []
    while length := re.match(r"\d+", name):
        end = length.end() + int(length[0])
        if name[end : end + 1] != "_":
            break
        modules.append(name[length.end() : end])
        name = name[end + 1 :]
    return f"{'/'.join(modules[-2:])}: {name}"


def take_samples(arguments: list[str]) -> tuple[Counter[int], Counter[str]]:
    """Those in the engine by address, and the others by file."""
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "perf.data")
        record = ["perf", "record", "--quiet", "--no-buildid", "-e", "cpu-clock:u", "-o", data]
        done = subprocess.run(
            # -P keeps the checkout's own engine, which has no debugging information, off the path.
            [*record, "--", sys.executable, "-P", "-m", "yukon_solver", *arguments],
            stdout=subprocess.DEVNULL,
        )
        if done.returncode:
            sys.exit(done.returncode)
        samples = output_of("perf", "script", "-i", data, "-F", "ip,sym,symoff,dso")
    symbols = (line.split() for line in output_of("nm", "--defined-only", ENGINE).splitlines())
    starts = {name: int(address, 16) for address, _, name in symbols}
    inside: Counter[int] = Counter()
    outside: Counter[str] = Counter()
    for sample in filter(None, map(SAMPLE.fullmatch, samples.splitlines())):
        if sample["file"] == ENGINE and sample["symbol"] in starts:
            inside[starts[sample["symbol"]] + int(sample["offset"], 16)] += 1
        else:
            outside[f"({Path(sample['file']).name})"] += 1
    return inside, outside


def inline_stacks(addresses: list[int]) -> list[list[str]]:
    """For each address, its function and those that it was inlined in, innermost first."""
    options = ["--addresses", "--functions", "--inlines", "--exe", ENGINE]
    listing = output_of("addr2line", *options, stdin="\n".join(map(hex, addresses)))
    entries = re.split(r"^0x[0-9a-f]+\n", listing, flags=re.MULTILINE)[1:]
    return [[readable(name) for name in entry.splitlines()[::2]] for entry in entries]


def print_table(title: str, counts: Counter[str], total: int) -> None:
    print(f"\n{title}")
    for name, count in counts.most_common(ROWS):
        print(f"{count / total:7.1%}  {name}")


def main() -> None:
    for program, package in (("perf", "linux-perf"), ("addr2line", "binutils")):
        if shutil.which(program) is None:
            sys.exit(f"This needs {program}, from Debian's {package}.")
    inside, outside = take_samples(sys.argv[1:])
    total = inside.total() + outside.total()
    own, folded = Counter(outside), Counter[str]()
    for count, stack in zip(inside.values(), inline_stacks(list(inside)), strict=True):
        own[stack[0]] += count
        folded.update(dict.fromkeys(stack, count))
    print(f"{total:,} samples, {inside.total() / total:.0%} of them in the engine")
    print_table("In the function's own lines, or (in another file)", own, total)
    print_table("With all that is inlined in it", folded, total)


if __name__ == "__main__":
    main()
