import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pools import QUICK_FLAGS, quick_pool, read_records, run_command, write_records

import yukon_solver as ys
from yukon_solver.pool import replay
from yukon_solver.support import processes

SUMMARY = 22


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return quick_pool(tmp_path_factory.mktemp("sound") / "pool")


@pytest.fixture
def records(sound):
    return read_records(sound)


@pytest.fixture
def faults_of(tmp_path):
    return lambda records: ys.verify(write_records(tmp_path / "pool", records)).faults


@pytest.fixture(scope="module")
def large_with_two_faults(tmp_path_factory):
    path = quick_pool(tmp_path_factory.mktemp("large") / "pool", 3200)
    records = read_records(path)
    for line in (7, 1100):
        records[line - 1].update(line="AS-F", moves=1)
    return write_records(path, records)


def has_fault(faults, line, cause):
    return any(fault.line == line and cause in fault.message for fault in faults)


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (1, {"game": "golf"}, "not a game"),
        (1, {"dealer": "nobody"}, "not a dealer"),
        (1, {"format": "other"}, "header is missing"),
        (5, {"line": "KS-F", "moves": 1}, "at move 1"),
        (5, {"line": "KS to 3"}, "not a move"),
        (5, {"line": ""}, "52 cards still to go"),
        (5, {"line": None}, "must be text"),
        (5, {"code": "ABC"}, "52 letters"),
        (5, {"seed": 4}, "decimal string"),
        (5, {"seed": "4.0"}, "decimal string"),
        (5, {"seed": "1.84467E+19"}, "decimal string"),
        (5, {"seed": None}, "seed is null"),
        (5, {"moves": "93"}, "whole number"),
        (5, {"line": "<b>KS-F</b>\0"}, "not a move"),
        (5, {"type": "DEAL"}, "a deal should stand here"),
        (5, {"moves": 3}, '"moves" is 3'),
        (5, {"difficulty": 7}, "from 0 to 1"),
        (5, {"tried": 900}, "does not agree"),
        (5, {"unknown": 900}, "do not follow"),
        (5, {"type": "header"}, "a deal should stand here"),
        (SUMMARY, {"complete": False}, "complete"),
        (SUMMARY, {"kept": 19}, "says 19 kept"),
        (SUMMARY, {"tried": 900}, "do not add up"),
        (SUMMARY, {"unwinnable": 900}, "do not add up"),
    ],
)
def test_wrong_field_is_a_fault_on_its_line(records, faults_of, line, change, cause):
    records[line - 1].update(change)
    assert has_fault(faults_of(records), line, cause)


@pytest.mark.parametrize("name", ["type", "seed", "code", "line", "tried", "unknown"])
def test_missing_field_is_a_fault_on_its_line(records, faults_of, name):
    del records[4][name]
    assert has_fault(faults_of(records), 5, name)


def test_line_that_stops_short_is_the_only_fault(records, faults_of):
    records[4].update(line=records[4]["line"].rpartition(" ")[0], moves=records[4]["moves"] - 1)
    [fault] = faults_of(records)
    assert has_fault([fault], 5, "1 card still to go")


def test_winning_deal_under_another_seed_is_a_fault(records, faults_of, tmp_path):
    other = read_records(quick_pool(tmp_path / "other", 1, first_seed=500))[1]
    records[4].update({name: other[name] for name in ("code", "line", "moves")})
    [fault] = faults_of(records)
    assert has_fault([fault], 5, f"gives for seed {records[4]['seed']}")


def test_line_in_another_spelling_is_a_fault(records, faults_of):
    records[4]["line"] = records[4]["line"].lower()
    assert has_fault(faults_of(records), 5, "not spelled")


def test_lost_repeated_and_moved_lines_are_faults(records, faults_of):
    assert has_fault(faults_of(records[:4] + records[5:]), SUMMARY - 1, "holds 19")
    assert has_fault(faults_of(records[:-1]), SUMMARY - 1, "cut off")
    assert has_fault(faults_of(records[1:]), 1, "header is missing")
    assert has_fault(faults_of(records + records), SUMMARY + 1, "follows the summary")
    assert has_fault(faults_of([*records[:9], records[2], *records[10:]]), 10, "one on line 3")
    records[3], records[4] = records[4], records[3]
    assert has_fault(faults_of(records), 5, "out of order")


def test_duplicate_without_seeds_is_a_fault(records, faults_of, tmp_path):
    listed = read_records(quick_pool(tmp_path / "a", 5, deals=[r["code"] for r in records[1:-1]]))
    listed[4].update({name: listed[1][name] for name in ("code", "line", "moves")})
    assert faults_of(listed) == ((5, "the deal is a duplicate of the one on line 2"),)


def test_unknown_fields_are_ignored(records, faults_of):
    assert faults_of([{**record, "colour": [1, {}]} for record in records]) == ()


@pytest.mark.parametrize(
    ("junk", "cause"),
    [
        (b"[" * 100_000, "not valid JSON"),
        (b"x" * 2_000_000, "longer than the limit"),
        (b'{"seed":' + b"9" * 5000 + b"}", "not valid JSON"),
        (b"\xff\xfe\xfd", "not UTF-8"),
        (b"[1, 2]", "not a JSON object"),
        (b"<<<<<<< HEAD", "not valid JSON"),
        (b'"{""type"":""deal""}"', "spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_junk_is_a_fault_on_its_line(sound, tmp_path, junk, cause):
    lines = sound.read_bytes().splitlines()
    (tmp_path / "pool").write_bytes(b"\n".join([*lines[:3], junk, *lines[3:]]))
    assert has_fault(ys.verify(tmp_path / "pool").faults, 4, cause)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(data=st.data())
def test_damage_is_never_a_crash_or_a_wrong_deal(sound, data):
    text = sound.read_bytes()
    start = data.draw(st.integers(0, len(text)))
    stop = start + data.draw(st.integers(0, 3))
    path = sound.with_name("damaged")
    path.write_bytes(text[:start] + data.draw(st.binary(max_size=3)) + text[stop:])
    try:
        deals = list(ys.Pool(path))
    except ys.PoolError:
        deals = None
    try:
        is_sound = ys.verify(path).ok
    except ys.PoolError:
        is_sound = False
    if deals is None:
        assert not is_sound
    else:
        assert [(d.seed, d.code) for d in deals] == [(d.seed, d.code) for d in ys.Pool(sound)]


def test_children_do_the_replaying(large_with_two_faults, monkeypatch):
    monkeypatch.setattr(replay, "judge", None)
    assert [fault.line for fault in ys.verify(large_with_two_faults, jobs=2).faults] == [7, 1100]


def test_faults_are_found_when_no_child_can_run(large_with_two_faults, monkeypatch):
    monkeypatch.setattr(processes, "_CHILD", "raise SystemExit")
    assert [fault.line for fault in ys.verify(large_with_two_faults, jobs=2).faults] == [7, 1100]


def test_script_without_a_main_guard_runs_once(large_with_two_faults, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, yukon_solver\n"
        "print('started')\n"
        "print(len(yukon_solver.verify(sys.argv[1], jobs=2).faults))\n"
    )
    done = subprocess.run(
        [sys.executable, script, large_with_two_faults], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("started\n2\n", "")


def test_commands_and_their_exit_statuses(tmp_path):
    path = tmp_path / "[bold]pool.jsonl"
    made = run_command("pool", "--count", 30, "--out", path, *QUICK_FLAGS)
    *records, summary = read_records(path)
    assert made.returncode == 0
    assert (
        f"30 kept, {summary['unwinnable']} proved unwinnable, {summary['unknown']} left unknown"
    ) in made.stdout

    piped = run_command("verify", "/dev/stdin", "--json", input=path.read_text())
    assert (piped.returncode, json.loads(piped.stdout)["deals"]) == (0, 30)

    write_records(path, records)
    cut_off = run_command("verify", path)
    assert cut_off.returncode == 1
    assert f"{path}, line 31: the file ends" in cut_off.stdout

    path.write_text("")
    empty = run_command("verify", path)
    assert (empty.returncode, empty.stdout, empty.stderr) == (2, "", f"Error: {path} is empty\n")


def test_a_rate_file_is_not_a_faulty_pool(tmp_path):
    ys.rate(1, out=tmp_path / "rate")
    done = run_command("verify", tmp_path / "rate")
    assert (done.returncode, done.stdout) == (2, "")
    assert "its format is yukon-solver-rate" in done.stderr
