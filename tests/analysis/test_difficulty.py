"""Difficulty is stored in pools, so its values are pinned to its version."""

import random
from collections import Counter

import pytest
from support.endgames import random_endgame

import yukon_solver as ys
from yukon_solver.analysis import grading
from yukon_solver.engine import quick_wins
from yukon_solver.formats import read_position
from yukon_solver.model.rules import RECOGNISED

# The scores of seeds 1 to 8, and the sum of seed times playouts lost over seeds 1 to 300.
PINNED = {
    (1, "yukon"): ([0.008, 0.568, 0.56, 0.008, 0.656, 0.016, 0.976, 0.44], 2_574_863),
    (1, "whitehorse"): ([0.088, 0.408, 0.512, 0.408, 0.232, 0.128, 0.208, 0.288], 1_570_294),
    (1, "klondike"): ([1.0, 0.96, 0.16, 1.0, 0.16, 0.024, 1.0, 0.824], 3_669_811),
}
PINNED_TIERS = {
    (1, "yukon"): "easy medium medium easy hard easy hard medium",
    (1, "whitehorse"): "easy medium hard medium easy easy easy medium",
    (1, "klondike"): "hard hard easy hard easy easy hard medium",
}
PINNED_CUT_OFFS = {1: {"yukon": (0.15, 0.6), "whitehorse": (0.25, 0.45), "klondike": (0.3, 0.95)}}


@pytest.fixture(scope="module", params=["yukon", "whitehorse", "klondike"])
def graded(request):
    game = request.param
    return game, {seed: ys.difficulty(ys.deal(seed, game=game)) for seed in range(1, 301)}


def test_scores_change_only_with_the_version(graded):
    game, grades = graded
    first = [grades[seed] for seed in range(1, 9)]
    version = grading.DIFFICULTY_VERSION
    signature = sum(seed * round(grade.score * 125) for seed, grade in grades.items())
    assert ([grade.score for grade in first], signature) == PINNED[version, game]
    assert [grade.tier for grade in first] == PINNED_TIERS[version, game].split()
    assert {grade.version for grade in first} == {version}
    assert PINNED_CUT_OFFS[version] == {
        name: RECOGNISED[name].tier_cut_offs for name in PINNED_CUT_OFFS[version]
    }


def test_the_fast_yukon_playouts_are_the_shared_ones():
    rng = random.Random(8)
    boards = [random_endgame("yukon", rng, 10, 52) for _ in range(300)]
    for seed in range(40):
        boards.append(ys.deal(seed))
        while (moves := boards[-1].legal_moves) and rng.random() < 0.85:
            boards.append(boards[-1].play(rng.choice(moves)))
    wins = [quick_wins(board, grading.PLAYOUTS) for board in boards]
    assert wins == [quick_wins(board, grading.PLAYOUTS, hurries=False) for board in boards]
    assert len(set(wins)) > 60


def test_a_score_at_a_cut_off_belongs_to_the_harder_tier(graded):
    game, grades = graded
    medium, hard = RECOGNISED[game].tier_cut_offs
    for grade in grades.values():
        assert grade.tier == grading.TIERS[(grade.score >= medium) + (grade.score >= hard)]


def test_every_tier_is_well_filled_and_lost_deals_score_one(graded):
    game, grades = graded
    batch = ys.solve_many(list(grades), game=game, max_nodes=5000, jobs=1)
    tiers = Counter(grades[result.seed].tier for result in batch if result.verdict == "winnable")
    assert min(tiers[tier] for tier in grading.TIERS) > tiers.total() / 10
    assert all(grades[result.seed].score == 1 for result in batch if result.verdict == "unwinnable")


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_a_won_position_is_easy(game):
    won = ys.Board(game=game, columns=[[]] * 7, foundations=[13] * 4)
    assert ys.difficulty(won) == ys.Difficulty(0, "easy")


def test_only_a_whole_board_is_graded():
    with pytest.raises(ys.InputError, match=r"needs every card.*\?\?"):
        ys.difficulty(read_position(str(ys.deal(1)).replace("<9C>", "??").replace("<6D>", "??")))
    with pytest.raises(ys.InputError, match="expected a Board"):
        ys.difficulty(1)
