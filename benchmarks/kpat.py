"""Run KPat's solver, or any other, beside this one on the same deals: verdicts and CPU time.

Each runs as its own process on one core. The exit status is 1 if the other wins a deal that this
solver calls unwinnable, and 2 if the comparison could not be made.

A --solver command reads a deal a line: its cards, such as "7D TC AS", column by column from the
deepest card, then the stock in drawing order. For each it prints a line with "winnable",
"unwinnable" or "unknown", and optionally the seconds that it took. That is how KPat's Spider beam
(from 23.04) is timed: give --game spider, and the path of a program that wraps it.
"""

import argparse
import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple, NoReturn

import yukon_solver as ys

VERDICTS = ("winnable", "unwinnable", "unknown")
KPAT_VERDICTS = dict(zip(("won", "lost", "unknown"), VERDICTS, strict=True))
# KPat's numbers for its games. Its draw three has no take-back.
KPAT_GAMES = {
    ys.Rules.parse("yukon"): "10",
    ys.Rules.parse("klondike:draw=1"): "0",
    ys.Rules.parse("klondike:take-back=no"): "13",
}
KPAT_RESULT = re.compile(r"^(\d+) (won|lost|unknown) \((\d+) ms\)", re.MULTILINE)
SOLVER_RESULT = re.compile(rf"({'|'.join(VERDICTS)})(?:\s+(\d*\.?\d+(?:e-?\d+)?))?")
OUR_COMMAND = [sys.executable, "-m", "yukon_solver"]


class Run(NamedTuple):
    verdicts: dict[int, str]
    cpu_seconds: float
    """Of the whole process, start-up included."""
    solving_seconds: float
    """The sum of the times that the program reports for its deals; 0 if it gives none."""


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def run_timed(
    command: list[str], environment: dict[str, str] | None = None, given: str = ""
) -> tuple[str, float]:
    """A command's output and CPU seconds."""
    variables = os.environ | (environment or {})
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        done = subprocess.run(command, env=variables, input=given, capture_output=True, text=True)
    except OSError as error:
        fail(f"Cannot run {command[0]}: {error.strerror}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        fail(f"{' '.join(command)} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_kpat(name: str, rules: ys.Rules, seeds: range) -> Run:
    program = shutil.which(name) or shutil.which(name, path="/usr/games")
    if program is None:
        fail(f"Cannot find {name}. On Debian or Ubuntu: sudo apt install kpat")
    first, last = seeds[0], seeds[-1]
    # A home of its own keeps KPat away from the user's settings and saved game.
    with tempfile.TemporaryDirectory() as home:
        # --solve takes the draw from the settings, whichever Klondike its number names.
        settings = f"[General Settings]\nKlondikeEasy={'true' if rules.draw == 1 else 'false'}\n"
        Path(home, "kpatrc").write_text(settings)
        folders = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
        text, cpu_seconds = run_timed(
            [program, "--solve", KPAT_GAMES[rules], "--start", str(first), "--end", str(last)],
            {"QT_QPA_PLATFORM": "offscreen", **dict.fromkeys(folders, home)},
        )
    results = KPAT_RESULT.findall(text)
    verdicts = {int(number): KPAT_VERDICTS[verdict] for number, verdict, _ in results}
    if list(verdicts) != list(seeds):
        fail(f"KPat did not report on each of deals {first} to {last}. It printed:\n{text}")
    return Run(verdicts, cpu_seconds, sum(int(ms) for *_, ms in results) / 1000)


def run_solver(command: list[str], deals: list[str], seeds: range) -> Run:
    decks, _ = run_timed([*OUR_COMMAND, "deal", *deals, "--format", "deck"])
    text, cpu_seconds = run_timed(command, given=decks)
    lines = text.splitlines()
    results = [found for line in lines if (found := SOLVER_RESULT.fullmatch(line.strip()))]
    if not len(lines) == len(results) == len(seeds):
        fail(f"{command[0]} did not print a verdict for each of {len(seeds)} deals, but:\n{text}")
    verdicts = {seed: result[1] for seed, result in zip(seeds, results, strict=True)}
    return Run(verdicts, cpu_seconds, sum(float(result[2] or 0) for result in results))


def run_ours(deals: list[str]) -> Run:
    text, cpu_seconds = run_timed([*OUR_COMMAND, "solve", *deals, "--jobs", "1", "--json"])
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


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", default="yukon", help="default: yukon")
    parser.add_argument("--first", type=int, default=1, help="first deal (default: 1)")
    parser.add_argument("--last", type=int, default=200, help="last deal (default: 200)")
    parser.add_argument("--kpat", default="kpat", help="KPat's name or path (default: kpat)")
    parser.add_argument("--solver", type=shlex.split, help="a command to run instead of KPat")
    parser.add_argument("--dealer", help="for --solver (default: default)")
    arguments = parser.parse_args()
    try:
        arguments.game = ys.Rules.parse(arguments.game)
    except ys.InputError as error:
        parser.error(str(error))
    if arguments.last < arguments.first:
        parser.error("--last is below --first")
    if arguments.solver == []:
        parser.error("--solver needs a command")
    if not arguments.solver and arguments.game not in KPAT_GAMES:
        parser.error(f"KPat plays only these: {', '.join(map(str, KPAT_GAMES))}")
    if not arguments.solver and arguments.dealer not in (None, "kpat"):
        parser.error("KPat solves only its own deals, so --dealer needs --solver")
    arguments.dealer = arguments.dealer or ("default" if arguments.solver else "kpat")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    game, dealer, first, last = arguments.game, arguments.dealer, arguments.first, arguments.last
    seeds = range(first, last + 1)
    deals = ["--game", str(game), "--dealer", dealer, "--seeds", f"{first}-{last}"]
    name = os.path.basename(arguments.solver[0]) if arguments.solver else "KPat"

    ours = run_ours(deals)
    print(f"Running {name}, which may take minutes.", file=sys.stderr)
    if arguments.solver:
        theirs = run_solver(arguments.solver, deals, seeds)
    else:
        theirs = run_kpat(arguments.kpat, game, seeds)

    print(f"{game}, deals {first} to {last} of the {dealer} dealer")
    print_table({name: theirs, "yukon-solver": ours})
    print(f"Ratio of CPU time, start-up included: {theirs.cpu_seconds / ours.cpu_seconds:.1f}")
    if theirs.solving_seconds:
        print(f"Ratio of solving time: {theirs.solving_seconds / ours.solving_seconds:.1f}")
    disputed = disagreements(theirs, ours)
    print(f"Disagreements: {len(disputed)}")
    for number in disputed:
        print(f"  deal {number}: {theirs.verdicts[number]} in {name}, {ours.verdicts[number]} here")
    return int(any(ours.verdicts[number] == "unwinnable" for number in disputed))


if __name__ == "__main__":
    sys.exit(main())
