"""Small pools for tests, and ways to read and damage them."""

import json
import subprocess
import sys

from yukon_solver import make_pool
from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.model.cards import deck_to_code

# So few nodes that some of the first seeds end unknown.
QUICK = {"max_nodes": 300, "grade": False}
QUICK_FLAGS = ["--max-nodes", "300", "--no-grade"]


def codes_of(seeds):
    return [deck_to_code(get_dealer("default").deck(seed)) for seed in seeds]


def quick_pool(path, count=20, **options):
    make_pool(path, count, **{**QUICK, **options})
    return path


def read_records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_records(path, records):
    path.write_text("".join(json.dumps(r, separators=(",", ":")) + "\n" for r in records))
    return path


def command(*arguments):
    return [sys.executable, "-m", "yukon_solver", *map(str, arguments)]


def run_command(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, **options)
