"""How a command line is read, and that no bad usage ends in a traceback."""

import shlex
from pathlib import Path
from typing import Annotated, NamedTuple

import pytest

import yukon_solver as ys
from yukon_solver.cli.commands import COMMANDS, function_of
from yukon_solver.cli.parameters import Argument, Option, call, declared_by
from yukon_solver.cli.parser import Parser
from yukon_solver.errors import InputError


class Bounds(NamedTuple):
    most: Annotated[int, Option("--most", "--max", metavar="N", help="At most 100%.")] = 7
    share: Annotated[float | None, Option("--share", metavar="X", help="A share.")] = None


def sample(
    bounds: Bounds,
    file: Annotated[Path | None, Argument("FILE", help="A file.")] = None,
    key: Annotated[str | None, Option("--key", metavar="TEXT", help="A key.")] = None,
    games: Annotated[list[str] | None, Option("--game", metavar="NAME", help="A game.")] = None,
    lines: Annotated[bool | None, Option("--lines/--no-lines", help="Lines.")] = None,
    no_peek: Annotated[bool, Option("--no-peek", help="No peeking.")] = False,
):
    return locals()


def read(line):
    return call(sample, Parser("sample", "", list(declared_by(sample))).read(shlex.split(line)))


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("--no-peek a --key b", {"no_peek": True, "file": Path("a"), "key": "b"}),
        ("--key=a=b -", {"key": "a=b", "file": Path("-")}),
        ("--key -3-5", {"key": "-3-5"}),
        ("--key --no-peek", {"key": "--no-peek"}),
        ("--key '-a b'", {"key": "-a b"}),
        ("--key ''", {"key": ""}),
        ("--key @a @b", {"key": "@a", "file": Path("@b")}),
        ("--lines -- --key", {"lines": True, "file": Path("--key")}),
        ("a --lines --", {"lines": True, "file": Path("a")}),
        ("--lines --no-lines", {"lines": False}),
        ("--game a --game b", {"games": ["a", "b"]}),
        ("--most 1 --max 2_000 --share -1e3", {"bounds": Bounds(2000, -1000.0)}),
    ],
)
def test_a_line_is_read(line, changes):
    assert read(line) == sample(Bounds()) | changes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--shar 1", "No such option '--shar'. Did you mean --share?"),
        ("--peek", "No such option '--peek'"),
        ("-hx", "No such option '-hx'"),
        ("--key", "--key needs a value"),
        ("--key=--", "--key needs a value"),
        ("--lines=yes", "--lines takes no value"),
        ("--most 1.5", "'1.5' is not a whole number"),
        ("--share half", "'half' is not a number"),
        ("a b", "unrecognized arguments: b"),
    ],
)
def test_a_fault_is_named(line, message):
    with pytest.raises(InputError) as refusal:
        read(line)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solv", "Did you mean solve?"),
        ("--versio", "Did you mean --version?"),
        ("export --out a.csv", "required: POOL"),
        ("pool --count 1", "required: --out"),
        ("pool --ouy a", "Did you mean --out?"),
    ],
)
def test_what_is_misspelt_or_missing_is_named(cli, line, message):
    status, out, err = cli(line)
    assert (status, out, message in err) == (2, "", True)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_every_option_and_fits_the_terminal(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "72")
    status, out, err = cli(f"{command} --help")
    assert (status, err) == (0, "")
    assert max(map(len, out.splitlines())) <= 72
    text = " ".join(out.split())
    for one in declared_by(function_of(command)):
        assert f"\n{one.group}:\n" in out
        assert one.option.help in text
        assert all(name in text for names in one.option.names for name in names.split("/"))


# For each command, a cheap line that works. An option that is given again replaces its value.
WORKING = {
    "deal": "--seeds 1",
    "solve": "--seeds 1 --jobs 1",
    "hint": "--seeds 1 --max-nodes 100",
    "replay": "--seeds 1 --played TC-2",
    "odds": "--seeds 1 --samples 1 --games 0 --max-nodes 10 --jobs 1",
    "review": "--seeds 1 --played TC-2 --samples 1 --max-nodes 10 --jobs 1",
    "explain": "--seeds 1",
    "difficulty": "--seeds 1",
    "pool": "--out new.jsonl --count 1 --no-grade --jobs 1",
    "verify": "pool.jsonl --jobs 1",
    "rate": "--seeds 1 --jobs 1",
    "export": "pool.jsonl --format codes",
    "site": "--out site --game yukon --pool pool.jsonl",
    "games": "",
}
BAD_VALUES = {
    int: ["", "x", "-1", "0", "1.5", "-" + "9" * 30, "9" * 30, "9" * 5000],
    float: ["", "x", "-1", "nan", "inf"],
    str: ["", " ", "-", "@", "@none", "@folder", "x:=", "\udcff", "x" * 5000],
    Path: ["", "folder", "none/none", "in.txt/none", "junk", "\udcff", "x" * 5000],
}
# Any text may be a host's name, which would be looked up.
ADDRESSES = {"scheduler"}


@pytest.fixture(scope="module")
def pool_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("usage") / "pool.jsonl"
    ys.make_pool(path, 1, jobs=1)
    return path.read_bytes()


def bad_lines(command):
    """Each line, and whether it is sure to be refused."""
    working = WORKING[command]
    for words in ("--nonsense", "-x", "-h=", "a b c", "--json=1"):
        yield f"{working} {words}", True
    for one in declared_by(function_of(command)):
        if one.value_type is bool or one.name in ADDRESSES:
            continue
        flag = "".join(one.option.names[:1])
        if flag:
            yield f"{working} {flag}", True
        others = working if flag else working.removeprefix("pool.jsonl")
        if one.name in ("file", "deals", "retry", "show"):
            others = others.removeprefix("--seeds 1")
        for value in BAD_VALUES[one.value_type]:
            if (one.name, value) != ("count", "9" * 30):  # That is a long job, not a bad one.
                yield f"{others} {flag} {shlex.quote(value)}", False


@pytest.mark.parametrize("command", COMMANDS)
def test_no_bad_usage_ends_in_a_traceback(cli, tmp_path, pool_bytes, command):
    (tmp_path / "pool.jsonl").write_bytes(pool_bytes)
    (tmp_path / "junk").write_bytes(bytes(range(256)))
    (tmp_path / "folder").mkdir()
    assert cli(f"{command} {WORKING[command]}")[0] in (0, 1)
    faults = []
    for line, is_refused in bad_lines(command):
        (tmp_path / "new.jsonl").unlink(missing_ok=True)
        try:
            status, _, message = cli(f"{command} {line}")
        except Exception as error:
            faults.append(ascii(f"{line[:120]}: {error!r:.120}"))
            continue
        if (status == 2) != ("Error: " in message) or (is_refused and status != 2):
            faults.append(ascii(f"{line[:120]}: status {status}"))
    assert not faults, "\n".join(faults)
