"""Rates of games in progress."""

import json
import random
from collections import Counter

import pytest

import yukon_solver as ys


def after_random_play(seed, game="yukon"):
    board, choose = ys.deal(seed, game), random.Random(seed).choice
    for _ in range(seed % 9):
        board = board.play(choose(board.legal_moves)) if board.legal_moves else board
    return board


BOARDS = {f"game {seed}": after_random_play(seed) for seed in range(1, 61)}
VERDICTS = [ys.solve(board).verdict for board in BOARDS.values()]


@pytest.mark.parametrize("table", ["table.jsonl", "table.csv"])
def test_the_table_says_which_board_a_row_is(tmp_path, table):
    rate = ys.rate(deals=BOARDS, table=tmp_path / table, jobs=2)
    assert +Counter(rate.counts) == Counter(VERDICTS)
    assert rate.winnable > 0 < rate.unwinnable
    batch = ys.solve_many(tmp_path / table)
    assert dict(zip(batch.ids, map(batch.board, range(60)), strict=True)) == BOARDS
    if table.endswith("jsonl"):
        rows = map(json.loads, (tmp_path / table).read_text().splitlines())
        assert [row["verdict"] for row in rows] == VERDICTS
    ys.rate(deals=BOARDS, table=tmp_path / table)


def test_a_cut_file_is_carried_on_extended_and_retried(tmp_path):
    whole, cut = tmp_path / "whole.jsonl", tmp_path / "cut.jsonl"
    some = dict(list(BOARDS.items())[:40])
    first = ys.rate(deals=some, out=whole, max_nodes=30)
    assert first.unknown
    cut.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    assert ys.rate(deals=some, out=cut, max_nodes=30) == first
    assert cut.read_bytes() == whole.read_bytes()
    assert ys.rate(deals=BOARDS, out=cut, max_nodes=30).deals == 60
    assert +Counter(ys.rate(retry=cut).counts) == Counter(VERDICTS)


def test_a_file_knows_other_moves_from_the_same_deals(tmp_path):
    start = ys.deal(1)
    ys.rate(deals=[start.play(start.legal_moves[0])], out=tmp_path / "rate.jsonl")
    with pytest.raises(ys.RateFileError, match="other deals"):
        ys.rate(deals=[start.play(start.legal_moves[1])], out=tmp_path / "rate.jsonl")


def test_losses_are_certified_and_games_played():
    assert ys.rate(deals=BOARDS, certify=True, jobs=1).certified == VERDICTS.count("unwinnable")
    few = dict(list(BOARDS.items())[:8])
    assert 0 < ys.rate(deals=few, no_peek=True).won <= VERDICTS[:8].count("winnable")


def test_games_are_compared_board_by_board(tmp_path):
    texts = [str(board).partition("\n")[2] for board in BOARDS.values()]
    path = tmp_path / "boards.jsonl"
    path.write_text("\n".join(json.dumps({"board": text}) for text in texts))
    yukon, easier = ys.compare_rates(["yukon", "yukon:empty=any"], deals=path)
    assert easier.difference.lost == 0
    assert easier.difference.gained == easier.winnable - yukon.winnable > 0
