import json
import os
import re
import signal
import subprocess
import sys

import pytest
from support.boards import SEED_1_CODE, SEED_1_TEXT, endgame

from yukon_solver import Board, __version__, deal, replay
from yukon_solver.formats import FORMATS

PROGRAM = [sys.executable, "-m", "yukon_solver"]
EVERY_SEED = f"0-{2**64 - 1}"
LOST = endgame("JS QS", "KS")


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def test_deal_prints_the_board_text(cli):
    assert cli("deal --seeds 1") == (0, SEED_1_TEXT + "\n", "")


def test_several_boards_are_labelled_and_set_apart(cli):
    _, out, _ = cli("deal --seeds 3,1 --game whitehorse --dealer mulberry32")
    assert out.startswith("# Seed 3\n")
    boards = list(map(Board.parse, out.split("\n\n")))
    assert boards == [deal(seed, "whitehorse", "mulberry32") for seed in (3, 1)]


def test_deal_as_json(cli):
    origin = {"game": "yukon", "seed": 1, "seed_text": "1", "dealer": "default", "id": None}
    expected = origin | {"code": SEED_1_CODE, "board": SEED_1_TEXT}
    assert objects(cli("deal --seeds 1 --json")[1]) == [expected]


@pytest.mark.parametrize("format", FORMATS)
def test_solve_reads_what_deal_writes(cli, format):
    _, text, _ = cli(f"deal --seeds 1 --format {format}")
    status, out, _ = cli(f"solve in.txt --format {format} --json", text)
    (result,) = objects(out)
    assert (status, result["seed"], result["dealer"]) == (0, None, None)
    assert replay(deal(1), result["line"]).is_won


@pytest.mark.parametrize(("format", "order"), [("code", ""), ("deck", ""), ("deck", "--by-rows")])
def test_a_list_of_deals_gives_the_results_of_its_seeds(cli, format, order):
    _, deals, _ = cli(f"deal --seeds 1-20 --format {format} {order}")
    _, listed, notes = cli(f"solve --deals in.txt --max-nodes 500 --json {order}", deals)
    _, seeded, _ = cli("solve --seeds 1-20 --max-nodes 500 --json --jobs 1")
    assert [result["seed"] for result in objects(seeded)] == list(range(1, 21))
    assert [one["line"] for one in objects(listed)] == [one["line"] for one in objects(seeded)]
    assert notes.count(" are dealt ") == (format == "deck")


def test_a_person_gets_the_board_the_verdict_and_a_line_to_replay(cli):
    board, verdict, line = cli("solve --seeds 1")[1].split("\n\n")
    assert verdict.startswith(f"Verdict: winnable in {len(line.split())} moves")
    assert replay(Board.parse(board), line).is_won


def test_every_verdict_is_a_success(cli):
    status, out, _ = cli("solve in.txt", str(LOST))
    assert (status, "Verdict: unwinnable, by proof" in out) == (0, True)
    status, out, summary = cli("solve --seeds 1-2 --max-nodes 1")
    assert (status, "Seed 2: unknown, stopped by --max-nodes" in out) == (0, True)
    assert summary == "2 deals: 0 winnable, 0 unwinnable, 2 unknown.\n"


def test_notes_go_to_standard_error_and_are_not_markup(cli):
    text = "[bold]Mine[/oops] :smile:\n" + re.sub("[<>]", "", SEED_1_TEXT)
    _, out, notes = cli("solve in.txt --json", text)
    assert objects(out)[0]["verdict"] == "winnable"
    assert "[bold]Mine[/oops] :smile:" in notes
    assert "No card is marked face down" in notes


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        ("solve in.txt", "", "in.txt: there is no board: the input is empty"),
        ("solve in.txt", SEED_1_TEXT.replace("7D", "7H"), "on lines 2 and 5; 7D is missing"),
        ("solve in.txt", re.sub("<..>", "??", SEED_1_TEXT), "hint --no-peek"),
        ("solve in.txt --game whitehorse", SEED_1_TEXT, "this is a yukon board"),
        ("solve in.txt --dealer kpat", SEED_1_TEXT, "needs --seeds"),
        ("solve in.txt --seeds 1", SEED_1_TEXT, "give one of"),
        ("solve --deals in.txt", f"{SEED_1_CODE}\n" * 200 + "oops", "in.txt: line 201"),
        ("solve", "", "give one of"),
        ("solve none.txt", "", "cannot read none.txt"),
        ("solve --seeds -1", "", "negative"),
        ("solve --seeds 9-3", "", "backwards"),
        ("solve --seeds 1-4294967296 --dealer mulberry32", "", "takes seeds 0 to 4294967295"),
        ("solve --seeds 1 --max-nodes -1", "", "negative"),
        ("solve --seeds 1 --max-nodes many", "", "--max-nodes"),
        ("solve --seeds 1 --max-seconds nan", "", "time limit"),
        ("solve --seeds 1 --max-memory-mb -1", "", "negative"),
        ("solve --seeds 1 --jobs 0", "", "jobs"),
        ("solve --seeds 1 --format code", "", "needs a FILE"),
        ("solve --seeds 1 --by-rows", "", "cannot go with --seeds"),
        ("solve --sedes 1", "", "--sedes"),
        ("deal", "", "--seeds 1"),
        ("deal --seeds 1 --format xml", "", "not a format"),
        ("deal --seeds 1 --game golf", "", "not a game"),
        ("deal --seeds 1,0 --dealer kpat", "", "not 0"),
        ("shuffle", "", "No such command"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_and_no_verdict(cli, command, file, cause):
    status, out, message = cli(command, file)
    assert (status, out) == (2, "")
    assert cause in message
    assert message.count("\n") == 1


def test_version_and_help(cli):
    assert cli("--version") == (0, f"yukon-solver {__version__}\n", "")
    status, out, _ = cli("")
    assert (status, "solve" in out) == (0, True)
    assert cli("-h") == cli("--help") == (0, out, "")


def test_utf_16_on_standard_input_and_a_terminal_with_only_ascii():
    finished = subprocess.run(
        [*PROGRAM, "solve", "-"],
        input=SEED_1_TEXT.encode("utf-16"),
        capture_output=True,
        env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "PYTHONIOENCODING": "ascii"},
    )
    assert finished.returncode == 0
    assert b" <9C>" in finished.stdout
    assert b"\x1b[" in finished.stdout
    assert b"\\u" not in finished.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("status", [130, 141])
def test_a_huge_range_streams_until_ctrl_c_or_a_closed_pipe(status):
    with subprocess.Popen(
        [*PROGRAM, "solve", "--seeds", EVERY_SEED, "--max-nodes", "1000", "--json", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["seed"] == 0
        if status == 130:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == (b"Interrupted.\n" if status == 130 else b"")
    assert process.returncode == status


def test_the_legend_shows_the_moves_that_the_game_has(cli):
    _, out, err = cli("solve --seeds 1 --game spider:suits=1")
    assert "4:7H-3 moves 7H and the cards on it from column 4 to column 3" in err
    assert "draw deals a row" in err
    assert "-F" not in out + err
