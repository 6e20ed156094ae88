"""Each game's paired difference from the first."""

import csv
import json

import pytest
from support.pools import codes_of

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.model.cards import CARDS, code_to_deck
from yukon_solver.rates.interval import format_difference
from yukon_solver.rates.plot import draw_bars

GAMES = ["yukon", "alaska", "russian"]


def expected_counts(first, other):
    pairs = list(zip(first, other, strict=True))
    won, lost = ("winnable", "won"), ("unwinnable", "lost")
    return (
        sum(a in lost and b in won for a, b in pairs),
        sum(a in won and b in lost for a, b in pairs),
        sum(a not in won and b not in lost for a, b in pairs),
        sum(a not in lost and b not in won for a, b in pairs),
    )


def require_pairs(rates, seeds, **limits):
    first, *others = (ys.solve_many(seeds, game=rate.game, **limits).verdicts for rate in rates)
    assert rates[0].difference is None
    for rate, verdicts in zip(rates[1:], others, strict=True):
        assert rate.difference.counts == expected_counts(first, verdicts)


def test_pairs_are_counted_through_unknowns_retries_and_files(tmp_path):
    rates = ys.compare_rates(GAMES, "1-150", max_nodes=100, out=tmp_path)
    assert all(rate.unknown for rate in rates[:2])
    require_pairs(rates, "1-150", max_nodes=100)
    require_pairs(ys.compare_rates(retry=tmp_path, max_nodes=2000), "1-150", max_nodes=2000)
    require_pairs(ys.load_rates(tmp_path), "1-150", max_nodes=2000)


def test_a_list_is_paired_with_its_repeats_and_then_without_the_list(tmp_path):
    seeds = [*range(30), *range(10)]
    rates = ys.compare_rates(["yukon", "russian"], deals=codes_of(seeds), out=tmp_path)
    verdicts = [[ys.solve(ys.deal(seed, rate.game)).verdict for seed in seeds] for rate in rates]
    assert rates[1].difference.counts == expected_counts(*verdicts)
    assert ys.load_rates(tmp_path)[1].difference == rates[1].difference


def test_a_list_dealt_by_rows_is_paired_by_place(tmp_path):
    decks = (
        " ".join(str(CARDS[card]) for card in code_to_deck(code)) for code in codes_of(range(30))
    )
    (tmp_path / "decks.txt").write_text("\n".join(decks))
    call = {"deals": tmp_path / "decks.txt", "by_rows": True, "max_nodes": 3000}
    table, notes = tmp_path / "table.csv", []
    rates = ys.compare_rates(["russian", "klondike"], **call, out=tmp_path, table=table)
    verdicts = [row["verdict"] for row in csv.DictReader(table.read_text().splitlines())]
    assert rates[1].difference.counts == expected_counts(verdicts[:30], verdicts[30:])
    assert ys.load_rates(tmp_path, note=notes.append)[1].difference is None
    assert "--deals" in notes[0]


def test_the_no_peek_player_is_paired(tmp_path):
    table = tmp_path / "table.csv"
    _, rate = ys.compare_rates(["yukon", "russian"], "1-3", no_peek=True, table=table)
    outcomes = [row["outcome"] for row in csv.DictReader(table.read_text().splitlines())]
    assert rate.difference.counts == expected_counts(outcomes[:3], outcomes[3:])
    assert rate.to_json()["difference"]["lost"] == rate.difference.lost > 0


def test_the_report_json_summary_and_plot_agree(tmp_path, capsys):
    rates = ys.compare_rates(["russian", "yukon"], "1-40", out=tmp_path)
    change = rates[1].difference
    show = ["rate", f"--show={tmp_path}/russian.jsonl", f"--show={tmp_path}/yukon.jsonl"]
    assert run([*show, f"--summary={tmp_path}/games.csv"]) == 0
    points = f"{(change.gained - change.lost) / 40 * 100:+.0f}"
    row = f"yukon {change.gained} {change.lost} {points} {format_difference(change.interval)}"
    assert row in " ".join(capsys.readouterr().out.split())

    assert run([*show, f"--summary={tmp_path}/games.csv", "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert "difference" not in first
    assert second["difference"] == {
        "against": "russian",
        "gained": change.gained,
        "lost": change.lost,
        "interval": list(change.interval),
    }
    first, second = csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    assert (first["game"], first["against"], second["against"]) == ("russian", "", "russian")
    assert (int(second["winnable"]), int(second["difference_gained"])) == (
        rates[1].winnable,
        change.gained,
    )
    assert (float(second["difference_low"]), float(second["difference_high"])) == change.interval

    (bar,) = draw_bars(rates).axes[1].collections[0].get_segments()
    assert bar[:, 0] == pytest.approx(change.interval)
