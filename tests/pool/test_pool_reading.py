import pickle
import re

import pytest
from support.pools import quick_pool, read_records, write_records

import yukon_solver as ys
from yukon_solver.model.board import replay
from yukon_solver.pool import files


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return ys.Pool(quick_pool(tmp_path_factory.mktemp("pool") / "pool.jsonl", 40))


def test_streaming_indexing_and_slicing_agree_with_the_file(pool):
    records = read_records(pool.path)[1:-1]
    deals = list(pool)
    assert [(str(d.seed), d.code, d.line_text, d.moves) for d in deals] == [
        (r["seed"], r["code"], r["line"], r["moves"]) for r in records
    ]
    assert (len(pool), pool[3], pool[-1]) == (40, deals[3], deals[-1])
    assert list(pool[30:2:-3][1:]) == deals[30:2:-3][1:]
    assert list(pickle.loads(pickle.dumps(pool[:5]))) == deals[:5]
    assert (pool.game, pool.dealer, pool.header["max_nodes"]) == ("yukon", "default", 300)
    with pytest.raises(IndexError):
        pool[40]


def test_sample_is_distinct_and_repeatable(pool):
    assert set(pool.sample(40)) == set(pool)
    assert pool.sample(5, seed=1) == pool.sample(5, seed=1) != pool.sample(5, seed=2)
    with pytest.raises(ys.InputError, match="cannot sample 41"):
        pool.sample(41)


def test_lookup_by_seed_code_and_board(pool):
    kept = {deal.seed: deal for deal in pool}
    for seed in range(pool.summary.tried + 3):
        board = ys.deal(seed)
        answer = pool.lookup(seed)
        assert answer == pool.lookup(str(seed)) == pool.lookup(board)
        if seed in kept:
            assert answer == pool.lookup(kept[seed].code)
            assert answer.status == "checked"
            assert replay(board, answer.line).is_won
        else:
            assert (answer.status, answer.line, bool(answer)) == ("not checked", (), False)


def test_lookup_takes_no_other_position_for_the_deal(pool):
    deal = pool[0]
    assert deal in pool
    assert deal not in pool[1:]
    assert deal.board.play(deal.line[0]) not in pool
    assert ys.Board.from_code(deal.code, "whitehorse") not in pool
    with pytest.raises(ys.InputError, match="52 letters"):
        pool.lookup("ABC")


def test_ungraded_pool_cannot_be_filtered(pool):
    with pytest.raises(ys.PoolError, match="without grading"):
        pool.filter("easy")
    with pytest.raises(ys.InputError, match="not a tier"):
        pool.filter("simple")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace(',"', ', "').encode(),
        lambda text: re.sub(r'":(\d+)', r'":\1.0', text).encode(),
    ],
)
def test_editors_do_not_change_the_deals(pool, tmp_path, save):
    path = tmp_path / "pool"
    path.write_bytes(save(pool.path.read_text()))
    assert list(ys.Pool(path)) == list(pool)
    assert ys.verify(path).ok


@pytest.mark.parametrize("opener", [ys.Pool, ys.verify])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b" \n", "is empty"),
        (b"Game: yukon\n7D\n", "not a pool file"),
        (b'# my pool\n{"type":"header"}', "line 1 should be a pool's header"),
        (b'[\n{"type":"header"}]', "line 1 should be a pool's header"),
        (b"\x1f\x8b\x08\x00", "not a pool file"),
        (b'{"type":"header","format":"yukon-solver-pool","version":2}', "format version 2"),
    ],
)
def test_other_files_are_refused(tmp_path, opener, content, cause):
    if content:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(ys.PoolError, match=cause):
        opener(tmp_path / "file")


def test_missing_deal_is_refused_and_a_losing_line_is_never_handed_out(pool, tmp_path):
    records = read_records(pool.path)
    with pytest.raises(ys.PoolError, match="holds 39"):
        ys.Pool(write_records(tmp_path / "pool", records[:5] + records[6:]))
    records[2]["code"] = records[3]["code"]
    with pytest.raises(ys.PoolError, match="line 3: the line does not win"):
        list(ys.Pool(write_records(tmp_path / "pool", records)))


def test_file_that_changes_while_open_is_noticed(tmp_path):
    pool = ys.Pool(quick_pool(tmp_path / "pool", 5))
    quick_pool(pool.path, 9, first_seed=100, overwrite=True)
    with pytest.raises(ys.PoolError, match="has changed"):
        pool[0]


def test_ready_pool_is_found_by_name(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_READY_FOLDERS", (tmp_path / "absent", tmp_path))
    (tmp_path / "yukon.jsonl").write_bytes(pool.path.read_bytes())
    assert list(ys.Pool.ready("Yukon")) == list(pool)
    assert ys.verify("ready:yukon").deals == 40
    with pytest.raises(ys.PoolError, match="no ready pool for whitehorse"):
        ys.Pool.ready("whitehorse")
