"""Batches of games in progress: which board a row is, and the verdict after each move."""

import pickle

import pytest

import yukon_solver as ys


def midgame(seed, game, moves=6):
    board = ys.deal(seed, game)
    return ys.replay(board, ys.solve(board).line[:moves])


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("game", ["yukon", "klondike", "freecell", "spider:suits=1"])
def test_each_move_is_what_move_verdicts_gives(game, jobs):
    boards = [midgame(seed, game) for seed in (1, 2, 3)]
    batch = ys.solve_many(boards, each_move=True, jobs=jobs, max_nodes=20_000)
    expected = [ys.move_verdicts(board, max_nodes=20_000) for board in boards]
    assert [list(result.each_move.items()) for result in batch] == [
        list(verdicts.items()) for verdicts in expected
    ]
    assert batch[0].to_json()["each_move"] == {str(m): v.value for m, v in expected[0].items()}


def test_each_move_of_seeds_reaches_a_frame():
    batch = ys.solve_many("1-20", each_move=True)
    rows = batch.to_columns()["each_move"]
    assert {after["verdict"] for row in rows for after in row} == {"winnable", "unwinnable"}
    for seed, row in enumerate(rows, 1):
        assert {ys.Move.parse(one["move"]): one["verdict"] for one in row} == ys.move_verdicts(
            ys.deal(seed)
        )
    assert ys.solve_many("1")[0].each_move is None


def test_a_won_board_has_no_move_to_judge():
    won = midgame(1, "freecell", None)
    assert ys.solve_many([won], each_move=True)[0].each_move == {}


def test_rows_say_which_board_they_are():
    code, begun = ys.deal(1).to_text("code"), midgame(2, "yukon")
    batch = pickle.loads(pickle.dumps(ys.solve_many([code] * 70 + [begun, ys.deal(1)])))
    boards = [ys.deal(1)] * 70 + [begun, ys.deal(1)]
    frame = batch.to_columns()
    assert list(map(ys.Board.parse, frame["board"])) == boards
    assert frame["code"] == [code] * 70 + [None, code]
    assert list(map(batch.board, range(72))) == boards
    assert batch.decks is None
    with pytest.raises(ValueError, match="in progress has no deck"):
        batch.deck(70)


@pytest.mark.parametrize(("game", "size"), [("yukon", 52), ("spider:suits=1", 104)])
def test_decks_has_a_row_for_each_fresh_deal(game, size):
    boards = [ys.deal(seed, game) for seed in (1, 2, 3)]
    for deals in ([1, 2, 3], boards, [board.to_text("code") for board in boards]):
        batch = ys.solve_many(deals, game=game)
        assert [ys.Board.from_deck(bytes(row), game) for row in batch.decks] == boards
        assert "board" not in batch.to_columns()
    assert ys.solve_many([], game=game).decks.shape == (0, size)


def test_a_batch_writes_the_json_of_its_results():
    batch = ys.solve_many("1-30", game="klondike", max_nodes=300)
    assert set(batch.verdicts) == {"winnable", "unwinnable", "unknown"}
    assert list(batch.to_json()) == [result.to_json() for result in batch]
