"""FreeCell hides nothing, yet its grades must tell deals apart, and its hints must win."""

from statistics import mean

import pytest

import yukon_solver as ys

SEEDS = range(1, 121)


@pytest.fixture(scope="module")
def grades():
    return [ys.difficulty(ys.deal(seed, "freecell")) for seed in SEEDS]


def test_deals_that_need_fewer_cells_are_easier(grades):
    losses = sum(
        ys.solve_many(SEEDS, game=f"freecell:cells={cells}").verdicts == "unwinnable"
        for cells in (1, 2)
    )
    one, two, more = (
        mean(grade.score for grade, lost in zip(grades, losses, strict=True) if lost == count)
        for count in range(3)
    )
    assert one + 0.1 < two < more - 0.1


def test_a_lost_deal_scores_one():
    assert ys.difficulty(ys.deal(11982, "freecell", "microsoft")).score == 1


@pytest.mark.parametrize(
    ("game", "number"),
    [("freecell", 1), ("freecell", 657), ("freecell:cells=0", 164), ("freecell:build=suit", 52)],
)
def test_following_hints_wins(game, number):
    board = ys.deal(number, game, "microsoft")
    for _ in range(400):
        if not board.is_won:
            board = board.play(ys.hint(board).move)
    assert board.is_won
