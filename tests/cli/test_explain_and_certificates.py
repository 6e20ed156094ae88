import json
import shlex

import pytest

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.cli.app import run


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds a lost board."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lost.txt").write_text(str(ys.deal(47)))
    return lambda command: (run(shlex.split(command)), *capsys.readouterr())


def test_explain_as_text_and_as_json(cli):
    text = ys.explain(ys.deal(47)).text
    status, out, _ = cli("explain lost.txt")
    assert (status, out.split()) == (0, text.split())
    lost, won = map(json.loads, cli("explain --seeds 47,48 --json")[1].splitlines())
    assert lost.items() >= {"seed": 47, "verdict": "unwinnable", "cards": ["JD"]}.items()
    assert lost["text"] == text
    assert (won["verdict"], won["cards"]) == ("winnable", [])


@pytest.mark.parametrize("source", ["lost.txt", "--seeds 47"])
def test_solve_writes_a_certificate_and_still_prints_the_verdict(cli, source):
    status, out, _ = cli(f"solve {source} --certificate out.json --json")
    assert (status, json.loads(out)["verdict"]) == (0, "unwinnable")
    assert certificates.verify("out.json").board == str(ys.deal(47))


def test_a_win_writes_none(cli, tmp_path):
    status, _, error = cli("solve --seeds 1 --certificate out.json")
    assert (status, (tmp_path / "out.json").exists()) == (0, False)
    assert "only a loss has one" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seeds 1-50 --certificate out.json", "is for one board"),
        ("lost.txt --certificate -", "needs a file name"),
        ("lost.txt --certificate lost.txt", "so it is kept"),
        ("--seeds 10 --game alaska --certificate out.json", "no certificates for"),
    ],
)
def test_what_cannot_be_certified_is_refused(cli, tmp_path, arguments, message):
    status, _, error = cli(f"solve {arguments}")
    assert status != 0
    assert message in error
    assert [path.name for path in tmp_path.iterdir()] == ["lost.txt"]
    assert (tmp_path / "lost.txt").read_text() == str(ys.deal(47))


def test_verify_ends_with_status_1_when_it_refuses_a_certificate(cli, tmp_path):
    cli("solve --seeds 47 --certificate out.json")
    path = tmp_path / "out.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"board": str(ys.deal(1))}))
    status, out, error = cli("verify out.json")
    assert (status, "proves nothing" in out, error) == (1, True, "")
