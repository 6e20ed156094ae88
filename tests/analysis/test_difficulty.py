"""Difficulty is stored in pools, so its values are pinned to its version."""

import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from support.endgames import random_endgame

import yukon_solver as ys
from yukon_solver.engine import grades, quick_wins
from yukon_solver.engine.grades import DIFFICULTY_VERSION, TIERS, score_positions
from yukon_solver.formats import read_position
from yukon_solver.model.encoding import encode_board
from yukon_solver.model.rules import GAMES, RECOGNISED

DATA = Path(__file__).parents[1] / "data"
VEGAS = "klondike:draw=1,redeals=0"
# tools/cut_offs.py writes this. Once it is released, a change needs a new version.
PINNED = json.loads((DATA / f"grades-v{DIFFICULTY_VERSION}.json").read_text())
slowly = pytest.mark.slow


@cache
def winnable(game, seeds):
    batch = ys.solve_many(range(1, seeds + 1), game=game, max_nodes=20_000, jobs=1, grade=True)
    won = batch.verdicts == "winnable"
    return batch.difficulty[won].tolist(), batch.tier[won].tolist()


def scores_of(boards, **options):
    return list(score_positions(boards[0].game, b"".join(map(encode_board, boards)), **options))


@pytest.mark.parametrize("game", [*GAMES, *sorted(PINNED.keys() - GAMES.keys())])
def test_grades_change_only_with_the_version(game):
    assert scores_of([ys.deal(seed, game) for seed in range(1, 5)]) == PINNED[game]["scores"]
    assert list(ys.tier_cut_offs(game)) == PINNED[game]["cut_offs"]


@pytest.mark.parametrize(
    ("game", "seeds"),
    [
        ("yukon", 600),
        ("whitehorse", 500),
        ("klondike", 500),
        ("freecell", 400),
        ("russian", 6000),
        pytest.param("alaska", 500, marks=slowly),
        pytest.param("freecell:cells=2", 600, marks=slowly),
        pytest.param("russian:empty=any", 1200, marks=slowly),
        pytest.param("whitehorse:draw=1", 500, marks=slowly),
    ],
)
def test_tiers_are_thirds_and_few_deals_tie(game, seeds):
    scores, tiers = winnable(game, seeds)
    assert all(0.26 <= tiers.count(tier) / len(tiers) <= 0.41 for tier in TIERS), Counter(tiers)
    assert max(Counter(scores).values()) <= 0.05 * len(scores)


def test_the_fast_yukon_playouts_are_the_shared_ones():
    rng = random.Random(8)
    boards = [random_endgame("yukon", rng, 10, 52) for _ in range(150)]
    for seed in range(20):
        boards.append(ys.deal(seed))
        while (moves := boards[-1].legal_moves) and rng.random() < 0.85:
            boards.append(boards[-1].play(rng.choice(moves)))
    scores = scores_of(boards)
    assert scores == scores_of(boards, hurries=False)
    assert len(set(scores)) > 100


@pytest.mark.parametrize("game", [*RECOGNISED, VEGAS, "yukon:empty=any"])
def test_take_back_changes_no_grade(game):
    with_it, without = (
        ys.Rules.parse(f"{game}{',' if ':' in game else ':'}take-back={word}")
        for word in ("yes", "no")
    )
    assert with_it != without
    one, other = (
        scores_of([ys.deal(seed, rules) for seed in range(8)]) for rules in (with_it, without)
    )
    assert one == other
    if ":empty" not in game:
        assert ys.tier_cut_offs(with_it) == ys.tier_cut_offs(without)


def test_a_freecell_save_with_take_back_has_the_grade_of_its_deal():
    saved = ys.Board.read(DATA / "inputs" / "pysolfc-freecell.pso")
    plain = ys.Board(
        game="freecell", columns=saved.columns, foundations=saved.foundations, cells=saved.cells
    )
    assert saved.game == "freecell:take-back=yes"
    assert ys.difficulty(saved) == ys.difficulty(plain)


def test_a_lost_deal_is_reported_as_lost():
    assert ys.difficulty(ys.deal(47)) == ys.Difficulty(1, "hard", verdict="unwinnable")
    undecided = ys.difficulty(ys.deal(47), max_nodes=0)
    assert (undecided.verdict, undecided.score < 1) == ("unknown", True)


def test_the_search_changes_no_score_or_tier_of_a_winnable_deal():
    board = ys.deal(5, "klondike")
    solved, unsolved = ys.difficulty(board), ys.difficulty(board, max_nodes=0)
    assert (solved.verdict, unsolved.verdict) == ("winnable", "unknown")
    assert (solved.score, solved.tier) == (unsolved.score, unsolved.tier)


@pytest.mark.parametrize("game", ["russian", "alaska"])
def test_the_quick_player_wins_no_lost_deal(game):
    batch = ys.solve_many(range(60), game=game, max_nodes=5000, jobs=1)
    lost = [ys.deal(result.seed, game) for result in batch if result.verdict == "unwinnable"]
    assert {quick_wins(board, 125) for board in lost} == {0}


def test_a_batch_has_the_grades_of_its_deals():
    batch = ys.solve_many(range(1, 150), grade=True, jobs=2)
    singly = [ys.difficulty(ys.deal(seed)) for seed in range(1, 150)]
    columns = batch.to_columns()
    assert batch.difficulty.tolist() == list(columns["difficulty"]) == [one.score for one in singly]
    assert batch.tier.tolist() == columns["tier"] == [one.tier for one in singly]
    assert ((batch.difficulty == 1) == (batch.verdicts == "unwinnable")).all()
    plain = ys.solve_many(range(3))
    assert (plain.difficulty, plain.tier, "tier" in plain.to_columns()) == (None, None, False)
    assert len(ys.solve_many([], grade=True).tier) == 0


def test_a_score_at_a_cut_off_belongs_to_the_harder_tier():
    cut_offs = grades.CutOffs(0.25, 0.5)
    assert [cut_offs.tier_of(score) for score in (0.2, 0.25, 0.5)] == list(TIERS)


def test_rules_that_are_never_won_still_have_cut_offs():
    medium, hard = ys.tier_cut_offs("russian:lift=card,empty=none")
    assert 0 < medium < hard < 1


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_a_won_position_is_easy(game):
    won = ys.Board(game=game, columns=[[]] * 7, foundations=[13] * 4)
    assert ys.difficulty(won) == ys.Difficulty(0, "easy")


def test_only_a_whole_board_is_graded():
    with pytest.raises(ys.InputError, match=r"needs every card.*\?\?"):
        ys.difficulty(read_position(str(ys.deal(1)).replace("<9C>", "??").replace("<6D>", "??")))
    with pytest.raises(ys.InputError, match="expected a Board"):
        ys.difficulty(1)
