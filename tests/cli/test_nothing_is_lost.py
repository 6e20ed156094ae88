"""No output takes the place of a file unasked, and data leaves the program whole."""

import csv
import io
import json
import shutil
import sys
from pathlib import Path

import pytest

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.cli.commands import COMMANDS, function_of
from yukon_solver.cli.parameters import declared_by

DATA = Path(__file__).parents[1] / "data"
POOL, RATE = DATA / "export-pool.jsonl", DATA / "rate-v1.jsonl"
REVIEW = "review --seeds 1 --played '' --samples 2 --max-nodes 50"
WRITERS = {
    "pool --count 1 --no-grade --out": "out.jsonl",
    "solve --seeds 47 --certificate": "out.json",
    "rate --seeds 1-2 --table": "out.jsonl",
    "rate --seeds 1-2 --game yukon --game russian --table": "out.csv",
    "rate --seeds 1-2 --game yukon --game russian --plot": "out.svg",
    "rate --seeds 1-2 --game yukon --game russian --summary": "out.csv",
    f"rate --show '{RATE}' --table": "out.csv",
    f"{REVIEW} --plot": "out.svg",
    f"export '{POOL}' --out": "out.sqlite",
    **{
        f"export '{POOL}' --format {form} --out": "out"
        for form in ("seeds", "codes", "csv", "spreadsheet", "jsonl")
    },
}
IDS = ["数", " =1+1", " -A1", "' =1", "\n=1", "\uff1d1+1", "é"]


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command.replace(str(DATA), ""))
def test_a_file_is_replaced_only_with_overwrite(cli, command):
    out = Path(WRITERS[command])
    for content in (b"my notes", POOL.read_bytes(), RATE.read_bytes()):
        out.write_bytes(content)
        status, _, error = cli(f"{command} {out}")
        assert (status, out.read_bytes()) == (2, content)
        assert "--overwrite" in error
    assert cli(f"{command} {out} --overwrite")[0] == 0
    assert out.read_bytes() != content


@pytest.mark.parametrize(
    "command",
    [
        "rate --seeds 1-2 --overwrite --out mine",
        f"rate --retry '{RATE}' --overwrite --out mine",
        "rate --seeds 1-2 --game yukon --game russian --overwrite --out mine",
        f"rate --show '{RATE}' --merge --overwrite --out mine",
        f"export '{POOL}' --format shards --overwrite --out mine",
        f"export '{POOL}' --format shards --overwrite --out .",
        f"export '{POOL}' --format csv --out mine --extend mine",
        f"site --pool '{POOL}' --game yukon --overwrite --out mine",
    ],
    ids=lambda command: command.replace(str(DATA), ""),
)
def test_what_is_carried_on_never_takes_the_place_of_another_file(cli, command):
    Path("mine").write_text("my notes")
    assert cli(command)[0] == 2
    assert Path("mine").read_text() == "my notes"


def test_every_option_that_names_a_file_is_known_to_read_or_is_tested_above():
    reads = {"--deals", "--pool", "--show", "--retry", "--extend"}
    tested = {(command.split()[0], command.split()[-1]) for command in WRITERS}
    options = {
        (command, one.option.names[0])
        for command in COMMANDS
        for one in declared_by(function_of(command))
        if one.value_type is Path and one.option.names and one.option.names[0] not in reads
    }
    assert options == tested | {("rate", "--out"), ("site", "--out")}


@pytest.mark.parametrize("name", ["out.png", "out.svg", "out.pdf"])
def test_only_our_own_picture_is_replaced_unasked(tmp_path, name):
    from matplotlib.figure import Figure

    def review(**options):
        ys.review(ys.deal(1), "", samples=2, max_nodes=50, plot=tmp_path / name, **options)

    Figure(figsize=(1, 1)).savefig(tmp_path / name)
    with pytest.raises(ys.StorageError, match="--overwrite"):
        review()
    review(overwrite=True)
    first = (tmp_path / name).read_bytes()
    ys.compare_rates(["yukon", "russian"], "1", plot=tmp_path / name)
    assert (tmp_path / name).read_bytes() != first


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_only_our_own_table_is_replaced_unasked(tmp_path, name):
    table = tmp_path / name
    for options in ({"no_peek": True}, {"certify": True, "deadlocks": True}, {}):
        ys.rate("1", table=table, **options)
    table.write_text(table.read_text().replace("game", "my notes"))
    for write in (ys.load_rate, ys.load_rates):
        with pytest.raises(ys.StorageError, match="--overwrite"):
            write(RATE, table=table)
    ys.export_pool(POOL, table, format=table.suffix[1:], overwrite=True)
    with pytest.raises(ys.StorageError, match="--overwrite"):
        ys.rate("1", table=table, progress=lambda *_: pytest.fail("it began to solve"))


def test_a_file_that_appears_during_the_run_is_kept(tmp_path):
    table = tmp_path / "out.csv"
    with pytest.raises(ys.StorageError, match="--overwrite"):
        ys.rate("1", table=table, progress=lambda *_: table.write_text("mine"))
    assert table.read_text() == "mine"


def test_not_even_overwrite_lets_a_table_replace_its_rate_file(tmp_path):
    saved = shutil.copy(RATE, tmp_path / "rate.jsonl")
    with pytest.raises(ys.InputError, match="would replace"):
        ys.load_rate(saved, table=saved, overwrite=True)


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    path = tmp_path_factory.mktemp("named") / "pool"
    ys.make_pool(path, deals=zip(IDS, ys.Pool(POOL).codes(), strict=False), grade=False)
    return path


def written_to_cp1252(write):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace", newline="")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        write(stream)
    stream.flush()
    return stream.buffer.getvalue()


@pytest.mark.parametrize("form", ["csv", "spreadsheet"])
def test_ids_leave_as_utf8_and_come_back_as_they_were(named, form, tmp_path, capsys):
    ys.export_pool(named, out := tmp_path / "out.csv", format=form)
    data = out.read_bytes()
    assert data == written_to_cp1252(lambda _: run(["export", str(named), "--format", form]))
    assert data == written_to_cp1252(lambda stream: ys.export_pool(named, stream, format=form))
    assert data.startswith(b"\xef\xbb\xbfposition" if form == "spreadsheet" else b"position")
    cells = [row["id"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert all(cell.startswith("'" if form == "csv" else '="') for cell in cells[1:-1])
    assert run(["deal", "--deals", str(out), "--json"]) == 0
    assert [json.loads(row)["id"] for row in capsys.readouterr().out.splitlines()] == IDS
    assert "数".encode() in written_to_cp1252(lambda _: run(["solve", "--deals", str(out)]))


def test_a_stream_that_writes_its_own_mark_gets_one(named, tmp_path):
    with open(tmp_path / "out", "w", encoding="utf-8-sig") as file:
        ys.export_pool(named, file, format="spreadsheet")
    assert (tmp_path / "out").read_text("utf-8-sig").startswith("position")
