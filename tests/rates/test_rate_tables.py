"""A row for each deal, several games side by side, and play without peeking."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from support.pools import codes_of, read_records

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.engine import SEARCH_VERSION
from yukon_solver.rates.interval import format_interval
from yukon_solver.rates.plot import draw_bars
from yukon_solver.support.intervals import rate_interval

DATA = Path(__file__).parents[1] / "data"
GAMES = ["yukon", "whitehorse:redeals=2"]
FEW_NODES = {"max_nodes": 60}


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def expected_rows(seeds, **options):
    results = ys.solve_many(seeds, **options)
    return [
        {
            "position": position,
            "seed": str(result.seed),
            "code": code,
            "verdict": result.verdict,
            "nodes": result.nodes,
            "moves": len(result.line) or None,
            "id": None,
            "game": result.game,
        }
        for position, (result, code) in enumerate(zip(results, codes_of(seeds), strict=True))
    ]


def test_a_table_has_each_deals_result_though_the_run_was_cut_and_retried(tmp_path):
    out, table, seeds = tmp_path / "rate", tmp_path / "table.jsonl", [*range(600), 2**63]
    ys.rate(seeds, **FEW_NODES, table=table)
    assert read_records(table) == expected_rows(seeds, **FEW_NODES)
    ys.rate(seeds, **FEW_NODES, out=out, table=table)
    out.write_bytes(out.read_bytes()[:9000])
    ys.rate(seeds, **FEW_NODES, out=out, table=table)
    assert read_records(table) == expected_rows(seeds, **FEW_NODES)
    for limit in (100, 400):
        ys.rate(retry=out, max_nodes=limit, table=table)
    assert read_records(table) == expected_rows(seeds, max_nodes=400)
    assert run(["rate", "--show", str(out), "--table", str(tmp_path / "shown.jsonl")]) == 0
    assert (tmp_path / "shown.jsonl").read_bytes() == table.read_bytes()


def test_a_file_of_the_first_release_gives_its_verdicts_and_says_what_it_lacks(tmp_path, capsys):
    assert run(["rate", "--show", str(DATA / "rate-v1.jsonl"), "--table", f"{tmp_path}/t.csv"]) == 0
    assert "lack their nodes and moves" in capsys.readouterr().err
    verdicts = [row["verdict"] for row in rows_of(tmp_path / "t.csv")]
    assert [verdicts.count(name) for name in ("winnable", "unwinnable", "unknown")] == [20, 1, 3]


def test_ids_reach_the_file_its_retry_and_the_table(tmp_path):
    out, table = tmp_path / "rate", tmp_path / "table.csv"
    seeds = [*range(80), 2, 2]
    deals = [(f"={place}\n", code) for place, code in enumerate(codes_of(seeds))]
    ys.rate(deals=deals, max_nodes=3, out=out)
    with pytest.raises(ys.InputError, match="needs its list"):
        ys.rate(retry=out, max_nodes=9000, table=table)
    ys.rate(retry=out, max_nodes=9000)
    verdicts = ys.solve_many(seeds, max_nodes=9000).verdicts.tolist()
    lost = [name for record in read_records(out) for name in record.get("unwinnable_ids", ())]
    assert sorted(lost) == sorted(
        name for (name, _), verdict in zip(deals, verdicts, strict=True) if verdict == "unwinnable"
    )
    assert lost
    ys.rate(deals=deals, retry=out, max_nodes=9000, table=table)
    assert [(row["id"], row["code"], row["verdict"]) for row in rows_of(table)] == [
        (f"'{name}", code, verdict) for (name, code), verdict in zip(deals, verdicts, strict=True)
    ]


@pytest.mark.parametrize("lines", [10, 30], ids=["first pass", "retry"])
def test_an_unfinished_file_of_an_earlier_search_is_carried_on(tmp_path, lines):
    kept = b"".join((DATA / "rate-v1.jsonl").read_bytes().splitlines(keepends=True)[:lines])
    kept = kept.replace(b'"search_version":1', b'"search_version":0')
    (out := tmp_path / "rate").write_bytes(kept)
    call = {"seeds": "1-24", **FEW_NODES, "out": out} if lines == 10 else {"retry": out}
    result = ys.rate(**call)
    whole = out.read_bytes()
    assert whole.startswith(kept)
    assert (result.deals, result.search_version) == (24, SEARCH_VERSION)
    assert read_records(out)[lines]["search_version"] == SEARCH_VERSION
    assert ys.load_rate(out) == result
    out.write_bytes(whole[:-300])
    ys.rate(**call)
    assert out.read_bytes() == whole


def test_games_are_compared_in_one_report_table_and_plot(tmp_path, capsys):
    alone = [ys.rate("1-40", game=ys.Rules.parse(game), **FEW_NODES) for game in GAMES]
    arguments = ["rate", "--seeds", "1-40", "--max-nodes", "60", *(f"--game={g}" for g in GAMES)]
    files = [f"--out={tmp_path}/saved", f"--table={tmp_path}/t.csv", f"--plot={tmp_path}/p.png"]
    assert run([*arguments, *files]) == 0
    report = capsys.readouterr().out
    for rate, row in zip(alone, report.splitlines()[2:], strict=False):
        counts = [str(count) for count in (rate.winnable, rate.unwinnable, rate.unknown)]
        assert row.split() == [rate.game, *counts, *format_interval(rate.interval).split()]
    assert [row["game"] for row in rows_of(tmp_path / "t.csv")] == [GAMES[0]] * 40 + [GAMES[1]] * 40
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    widths = [bar.get_width() for bar in draw_bars(alone).axes[0].containers[0]]
    assert widths == [rate.winnable / 40 for rate in alone]

    assert run(["rate", "--show", str(tmp_path / "saved")]) == 0
    assert capsys.readouterr().out == report
    assert run(["rate", "--retry", str(tmp_path / "saved"), "--max-nodes", "300", "--json"]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        rate.to_json() for rate in ys.compare_rates(GAMES, iter(range(1, 41)), max_nodes=300)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--seeds 1 --game yukon --game russian:build=alternate --out new", "named twice"),
        ("--seeds 1 --game yukon --game whitehorse --dealer kpat --out new", "deals only"),
        ("--seeds 1 --game yukon --game russian --out one", "must be a folder"),
        ("--deals - --game yukon --game russian", "save it to a file"),
        ("--seeds 1 --game yukon:take-back=yes --out one", "game 'yukon', not"),
        ("--seeds 1 --no-peek --out one", "made without --no-peek"),
        ("--seeds 1 --out played.jsonl", "made with --no-peek"),
        ("--retry played.jsonl", "no unknowns to retry"),
        ("--retry .", "holds no rate files"),
        ("--show one --show two", "differ in their deals"),
        ("--show one --show played.jsonl", "--no-peek"),
        ("--show played.jsonl --table played.jsonl", "would replace"),
        ("--seeds 1 --table t.xlsx", ".csv or .jsonl"),
        ("--seeds 1 --deadlocks", "--table"),
        ("--seeds 1 --no-peek --certify", "no certificate"),
    ],
)
def test_what_does_not_belong_together_is_refused(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ys.rate(1, out="one")
    ys.rate(2, out="two")
    shutil.copy(DATA / "rate-v2.jsonl", "played.jsonl")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(["rate", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_without_peeking_the_rate_is_that_of_following_the_hints(tmp_path, capsys):
    played = []
    for board in map(ys.deal, range(1, 5)):
        moves = 0
        while move := ys.hint(board, no_peek=True).move:
            board, moves = board.play(move), moves + 1
        played.append(("won" if board.is_won else "lost", str(moves)))
    won = [outcome for outcome, _ in played].count("won")
    out, table = tmp_path / "rate", tmp_path / "table.csv"
    arguments = ["rate", "--seeds", "1-4", "--no-peek", f"--out={out}", f"--table={table}"]
    assert run([*arguments, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [result[name] for name in ("deals", "won", "lost")] == [4, won, 4 - won]
    assert result["interval"] == list(rate_interval(won, 0, 4))
    assert "unwinnable" not in out.read_text()
    assert [(row["outcome"], row["moves"]) for row in rows_of(table)] == played

    whole = out.read_bytes()
    out.write_bytes(whole[:-300])
    assert run([*arguments, f"--plot={tmp_path}/plot.svg"]) == 0
    assert out.read_bytes() == whole
    assert f"won {won} " in " ".join(capsys.readouterr().out.split())


def test_the_sample_of_version_2_opens():
    result = ys.load_rate(DATA / "rate-v2.jsonl")
    assert isinstance(result, ys.NoPeekRate)
    assert (result.deals, result.won, result.lost) == (6, 4, 2)
