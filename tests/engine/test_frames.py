"""Ids in batches, and batches as tables."""

import sys

import pytest

import yukon_solver as ys

CODES = [ys.deal(seed).to_text("code") for seed in (1, 17)]
LINE = ys.solve(ys.deal(1)).line_text


@pytest.mark.parametrize(
    "deals",
    [
        [("a", CODES[0]), (17, CODES[1])],
        [("a", ys.deal(1)), ("17", CODES[1])],
        {"a": CODES[0], "17": ys.deal(17)},
    ],
    ids=["codes", "a board and a code", "a mapping"],
)
def test_ids_stay_with_their_deals(deals):
    batch = ys.solve_many(deals)
    assert [(one.id, one.verdict) for one in batch] == [("a", "winnable"), ("17", "unwinnable")]


def test_ids_keep_their_order_across_chunks_and_a_file_gives_the_game(tmp_path):
    path = tmp_path / "deals.csv"
    path.write_text("id,game,code\n" + "".join(f"n{n},russian,{CODES[0]}\n" for n in range(150)))
    batch = ys.solve_many(path, jobs=2, max_nodes=1)
    assert (batch.game, batch.ids) == ("russian", tuple(f"n{n}" for n in range(150)))


def test_columns_say_what_the_results_say():
    batch = ys.solve_many(range(15, 25), max_nodes=100)
    columns = batch.to_columns()
    assert set(columns["verdict"]) == set(ys.Verdict)
    for index, result in enumerate(batch):
        row = {name: column[index] for name, column in columns.items()}
        shared = row.keys() & result.to_json().keys() - {"seconds"}
        assert {name: row[name] for name in shared} == {n: result.to_json()[n] for n in shared}
        assert (row["code"], row["moves"]) == (
            ys.deal(result.seed).to_text("code"),
            len(result.line),
        )


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames(library):
    pytest.importorskip(library)

    def frame(deals, **options):
        return getattr(ys.solve_many(deals, **options), f"to_{library}")()

    listed = frame(zip(["007", "=1"], CODES, strict=True))
    assert (list(listed["id"]), list(listed["code"])) == (["007", "=1"], CODES)
    assert listed["line"][0] == LINE
    assert list(frame([2**64 - 1], max_nodes=1)["seed"]) == [2**64 - 1]
    assert list(frame([10**20], dealer="pysolfc", max_nodes=1)["seed"]) == [str(10**20)]
    assert frame([17, 1], short=True, max_nodes=2000)["lower_bound"][1] >= 52
    assert frame([]).shape == (0, listed.shape[1])


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(ys.InputError, match="pip install polars"):
        ys.solve_many([1]).to_polars()


def test_a_frame_has_the_boards_and_moves_of_games_in_progress():
    board = ys.deal(1).play("TC-2")
    batch = ys.solve_many([board], each_move=True)
    for frame in (batch.to_pandas(), batch.to_polars()):
        assert list(frame["board"]) == [str(board)]
        assert [one["move"] for one in frame["each_move"][0]] == list(map(str, board.legal_moves))
