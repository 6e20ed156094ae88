"""`hint`, `solve` and `replay` as a backend's long-lived process."""

import json
import os
import queue
import random
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

import yukon_solver as ys

CODE = ys.deal(1).to_text("code")
PATIENCE = 60


def row(**fields):
    return json.dumps(fields).encode()


BAD_REQUESTS = [
    (b"\xff\xfe", None),
    (b"{", None),
    (b"x", None),
    (b"[]", None),
    (b"}", None),
    (b"My deals", None),
    (b'"an open quote', None),
    (b"\x00\x80\r\x81", None),
    (b"[" * 5000, None),
    (b'{"id": "cut", "code": "ab', "cut"),
    (b'{"id": "bytes", "board": "\xe9"}', "bytes"),
    (row(id="long", board="x" * 400_000), "long"),
    (row(id=7), "7"),
    (row(id=[], code=CODE), None),
    (row(id="game", code=CODE, game="chess"), "game"),
    (row(id="count", code=CODE, played=3), "count"),
    (row(id="word", code=CODE, played="hello"), "word"),
    (row(id="both", code=CODE, board=str(ys.deal(2))), "both"),
]


@contextmanager
def serving(*arguments):
    """Yields a function that sends one line and waits for one, and the process."""
    command = [sys.executable, "-m", "yukon_solver", *arguments, "--deals", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        answers = queue.Queue()
        reader = threading.Thread(target=lambda: list(map(answers.put, process.stdout)))
        reader.start()

        def ask(request):
            process.stdin.write(request + b"\n")
            process.stdin.flush()
            return json.loads(answers.get(timeout=PATIENCE))

        try:
            yield ask, process
        finally:
            process.stdin.close()
            reader.join()
        assert answers.empty()


@pytest.mark.parametrize("command", ["hint", "solve", "replay"])
def test_each_request_gets_one_answer_and_no_bad_one_ends_the_stream(command):
    games = ["yukon", "klondike", "freecell"] * len(BAD_REQUESTS)
    with serving(command, "--keep-going") as (ask, process):
        for (request, name), game in zip(BAD_REQUESTS, games, strict=False):
            answer = ask(request)
            assert (list(answer), answer["id"]) == (["id", "error"], name), request[:40]
            answer = ask(row(id="next", board=str(ys.deal(3, game))))
            assert (answer["id"], answer["game"], answer.get("error")) == ("next", game, None)
        illegal = ask(row(id="cheat", code=CODE, played="TC-2 KS-F"))
        assert "at move 2" in illegal["error"]
        assert ("legal" in illegal) == (command == "replay")
    assert process.returncode == 2


@pytest.mark.parametrize(("command", "status"), [("hint", 0), ("solve", 0), ("replay", 1)])
def test_a_stream_needs_no_keep_going(command, status):
    with serving(command) as (ask, process):
        assert [ask(row(id=n, code=CODE))["id"] for n in range(3)] == ["0", "1", "2"]
    assert process.returncode == status


@pytest.mark.parametrize("command", ["hint", "solve --jobs 2", "replay"])
def test_a_file_keeps_its_order_among_bad_rows(cli, command):
    rows = [f"{n},{CODE if n % 70 > 1 else 'lost'}" for n in range(150)]
    status, out, _ = cli(
        f"{command} --deals in.txt --keep-going --json", "\n".join(["id,code", *rows])
    )
    answers = list(map(json.loads, out.splitlines()))
    assert status == 2
    assert [answer["id"] for answer in answers] == list(map(str, range(150)))
    assert [at for at, one in enumerate(answers) if one.get("error")] == [0, 1, 70, 71, 140, 141]


@pytest.mark.parametrize("command", ["hint --losing-move", "solve", "replay"])
def test_no_value_in_any_field_ends_a_run(cli, command):
    choose = random.Random(1).choice
    values = [None, True, -1, 1.5, "", "draw", "cell-1", "column-99", "\ud800", [], [[]], [7], {}]
    values += [{"columns": 3}, [{}], "[", "{}", ["TC-2", None], "freecell", "foundation-H"]
    board = {"columns": [list(map(str, pile)) for pile in ys.deal(1).columns]}
    step = {"move": "TC-2", "from": "column-7", "to": "column-2", "count": 5}
    rows = []
    for value in values:
        for key in ("id", "game", "code", "deck", "columns", "board", "played", "steps", "line"):
            rows.append(choose([{"code": CODE}, {"board": board}]) | {key: value})
        for key in ("game", "faceDown", "foundations", "stock", "cells", "redeals", "code"):
            rows.append({"board": board | {key: value}})
        rows += [{"code": CODE, "played": [step | {key: value}]} for key in step]
    text = "\n".join(map(json.dumps, rows))
    status, out, _ = cli(f"{command} --deals in.txt --keep-going --json", text)
    assert (status, len(out.splitlines())) == (2, len(rows))


def test_without_keep_going_a_file_is_refused_before_any_answer(cli):
    text = b"\n".join([row(code=CODE), row(code=CODE, played="KS-F")]).decode()
    status, out, err = cli("hint --deals in.txt", text)
    assert (status, out) == (2, "")
    assert "in.txt: line 2: at move 1" in err


def test_the_guides_node_example_runs(tmp_path, monkeypatch):
    if not shutil.which("node") and not os.environ.get("REQUIRE_WEB_TESTS"):
        pytest.skip("needs Node.js")
    page = (Path(__file__).parents[2] / "docs" / "solving.md").read_text(encoding="utf-8")
    [example] = re.findall(r"^```js\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    (tmp_path / "backend.mjs").write_text(example)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    done = subprocess.run(
        ["node", "backend.mjs"], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"; // (.*)", example) != []
