"""FreeCell's verdicts against the lists that the fc-solve project publishes, and its lines."""

import pytest
from support.judging import judged

import yukon_solver as ys

LOST_IN_A_MILLION = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]


def solve_microsoft(numbers, game="freecell", **options):
    return ys.solve_many(numbers, game=game, dealer="microsoft", **options)


def test_the_published_losses_are_proved():
    assert set(solve_microsoft(LOST_IN_A_MILLION).verdicts) == {"unwinnable"}


def test_the_published_losses_are_won_with_one_more_cell():
    assert set(solve_microsoft(LOST_IN_A_MILLION, "freecell:cells=5").verdicts) == {"winnable"}


def test_the_first_deals_won_without_cells_are_the_published_ones():
    batch = solve_microsoft(range(1, 1151), "freecell:cells=0")
    assert batch.seeds[batch.verdicts != "unwinnable"].tolist() == [164, 892, 1012, 1081, 1150]
    assert "unknown" not in batch.verdicts


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "wins"), [(4, 31_999), (0, 69)])
def test_the_published_counts_of_wins(cells, wins):
    verdicts = solve_microsoft(range(1, 32_001), f"freecell:cells={cells}").verdicts.tolist()
    assert (verdicts.count("winnable"), verdicts.count("unwinnable")) == (wins, 32_000 - wins)


@pytest.mark.parametrize("game", ["freecell", "freecell:cells=2", "freecell:build=suit"])
def test_lines_replay_in_python(game):
    for result in ys.solve_many(range(1, 21), game=game):
        board = ys.deal(result.seed, game=game)
        assert judged(board, result.line).is_won == (result.verdict == "winnable")


@pytest.mark.parametrize("game", ["freecell", "freecell:cells=8", "freecell:build=suit"])
def test_short_lines_are_shorter_and_win(game):
    first = solve_microsoft([52, 211, 276], game)
    short = solve_microsoft([52, 211, 276], game, short=True, max_nodes=100_000)
    assert short.moves.sum() < first.moves.sum()
    for result, moves in zip(short, first.moves, strict=True):
        assert 52 < result.lower_bound <= len(result.line) <= moves
        assert judged(ys.deal(result.seed, game, "microsoft"), result.line).is_won


def test_one_deal_leaves_the_next_its_whole_node_limit():
    batch = solve_microsoft([2] * 3, short=True, jobs=1)
    assert batch.nodes.min() == batch.nodes.max() > 200_000
