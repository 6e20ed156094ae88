"""Whatever a file holds, the checker answers with a short, plain refusal."""

import ast
import copy
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.losses import is_accepted, with_steps

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.certificates import checker
from yukon_solver.certificates.checker import envelope
from yukon_solver.certificates.checker.board import read_board

FOLDER = Path(checker.__file__).parent
JUNK = [None, True, -1, 0, 1.0, 10**30, "", "\x1b[2J", "AC" * 9999, "LAC<LAC", [], [[]], [0], {}]


@pytest.fixture(scope="module")
def sound():
    return ys.certify(ys.deal(24))


def as_bytes(certificate):
    return json.dumps(certificate).encode()


UNREADABLE = {
    "empty": (lambda _: b"", "not one JSON object"),
    "binary": (lambda _: bytes(range(256)), "not one JSON object"),
    "cut short": (lambda sound: as_bytes(sound)[:-9], "not one JSON object"),
    "deep": (lambda _: b"[" * 200_000, "nested too deeply"),
    "long number": (lambda _: b"9" * 1_000_000, "not one JSON object"),
    "too large": (lambda sound: as_bytes(sound) + b" " * envelope.LARGEST_FILE, "at most 16 MiB"),
    "a list": (lambda sound: as_bytes([sound]), "does not have"),
    "newer": (lambda sound: as_bytes(sound | {"version": 2}), "only version 1"),
    "true": (lambda sound: as_bytes(sound | {"version": True}), "only version 1"),
    "two boards": (lambda sound: b'{"board": "",' + as_bytes(sound)[1:], "same field twice"),
}


@pytest.mark.parametrize(("make", "message"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_file_that_is_no_certificate(sound, tmp_path, make, message):
    (tmp_path / "file").write_bytes(make(sound))
    with pytest.raises(ys.InputError, match=message):
        certificates.verify(tmp_path / "file")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([], "no list of steps"),
        ([{"clause": ""}], "neither a crowd nor a trap"),
        ([{"clause": "", "from": []}], "no contradiction"),
        ([{"clause": "", "from": [0]}], "not an earlier step"),
        ([{"clause": "", "from": [-1]}], "not an earlier step"),
        ([{"clause": "PAC<P2C", "from": []}], "not the empty clause"),
        ([{"clause": "", "from": [], "placed": "AC"}], "does not belong"),
        ([{"clause": "", "placed": "AC", "floors": "8"}], "not a list of columns"),
        ([{"clause": "", "frozen": "AC/2C"}], "not on one of its parents"),
        ([{"clause": "", "frozen": "AC/2D AC/2H"}], "frozen twice"),
        ([{"clause": "", "placed": "AC", "promoted": "2D 2H"}], "leaves a condition time"),
        ([{"clause": "PAC<P2C " * 600_000, "from": []}], "longer than this checker"),
        (
            [{"clause": "PAC<P2C " * 9999, "from": []}, {"clause": "", "from": [0] * 9999}],
            "longer than this checker",
        ),
    ],
)
def test_a_false_proof_is_told_what_is_wrong(sound, steps, message):
    assert message in certificates.verify(with_steps(sound, steps)).fault


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("AC", "AS", "each card exactly once"),
        ("Game: yukon", "Game: yukon\nGame: alaska", "repeated label"),
        ("Game: yukon", "Game: yukon\n-", "8 columns"),
        ("Game: yukon", "Game: spider", "no known game"),
        ("Game: yukon", "Game: yukon:build=any,build=alternate", "not a change"),
        ("Game: yukon", "Game: yukon\n# \x1b[2J", "not plain text"),
        ("AC", "??", "not a card"),
        # The text is printed as what was proved, so none of it may suggest another board.
        ("Game: yukon", "# Yukon, seed 1\nGame: yukon", "a comment, blank or padded"),
        ("Game: yukon", "Game: yukon" + "\n" * 99, "a comment, blank or padded"),
        ("> ", ">" + " " * 80, "a comment, blank or padded"),
        ("Game: yukon", "Game: yukon\u2028", "not plain text"),
        ("Game: yukon", "Game: yukon\nSeen: seed 1", "unknown value"),
        ("Game: yukon", "Game: yukon\nRedeals: seed 1", "unknown value"),
        ("Game: yukon", "Game: yukon\nFace-down: 7H", "unknown value"),
        ("Game: yukon", "Game: yukon\nFace-down: none", "says that it has none"),
    ],
)
def test_a_false_board_is_told_what_is_wrong(sound, old, new, message):
    assert message in certificates.verify(sound | {"board": sound["board"].replace(old, new)}).fault


def test_the_checker_reads_each_line_that_the_solver_writes():
    face_up = str(ys.deal(1)).replace("<", "").replace(">", "") + "\nFace-down: none"
    redealt = ys.replay(ys.deal(1, "whitehorse:redeals=9"), " ".join(["draw"] * 15 + ["redeal"]))
    seen = f"{ys.deal(1, 'whitehorse')}\nSeen: stock"
    for text, label in ((face_up, "Face-down"), (str(redealt), "Redeals"), (seen, "Seen")):
        board = ys.Board.parse(text)
        assert label in str(board)
        assert read_board(f"{board}\n").columns == list(map(list, board.columns))


def test_junk_in_any_place_never_proves_a_winnable_board(sound):
    rng = random.Random(1)
    won = sound | {"board": str(ys.deal(1))}
    for _ in range(800):
        mutant = holder = copy.deepcopy(rng.choice([sound, won]))
        key = rng.choice(["board", "kind", "proof", "proof", "proof", "proof"])
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(JUNK)
        found = certificates.verify(mutant)
        if found.ok:
            assert found.board == sound["board"]
        else:
            assert len(found.fault) < 300
            assert found.fault.isprintable()
    assert is_accepted(sound)


def test_the_checker_imports_only_itself_and_the_standard_library():
    for path in FOLDER.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= sys.stdlib_module_names
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 1 or node.module.split(".")[0] in sys.stdlib_module_names


def test_a_copy_of_the_checker_runs_without_the_package(sound, tmp_path):
    shutil.copytree(FOLDER, tmp_path / "copy")

    def run(certificate, *options):
        (tmp_path / "file").write_bytes(as_bytes(certificate))
        command = [sys.executable, "-I", "-S", "copy", "file", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, (done.stdout or done.stderr)[:6]

    assert run(sound) == (0, "Proved")
    assert run(sound, "--dimacs") == (0, "p cnf ")
    assert run(sound | {"board": str(ys.deal(1))}) == (1, "Not pr")
    assert run({}) == (2, "Not re")
