import pytest
from support.games import FIRST_GAMES
from support.pools import QUICK, QUICK_FLAGS, codes_of, quick_pool, read_records, run_command

import yukon_solver as ys
from yukon_solver.dealing.dealers import DEALERS
from yukon_solver.model.cards import CARDS, code_to_deck


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_pool_holds_exactly_the_first_winnable_seeds(tmp_path, game):
    path = tmp_path / "pool.jsonl"
    summary = ys.make_pool(path, 60, game=game, first_seed=5, **QUICK)
    header, *deals, last = read_records(path)
    verdicts = ys.solve_many(range(5, 5 + summary.tried), game=game, max_nodes=300).verdicts

    assert (header["type"], header["format"], header["version"]) == (
        "header",
        "yukon-solver-pool",
        1,
    )
    assert (header["game"], header["dealer"]) == (game, "default")
    assert "count" not in header
    assert [d["seed"] for d in deals] == [
        str(seed) for seed, verdict in enumerate(verdicts, 5) if verdict == "winnable"
    ]
    assert last == {
        "type": "summary",
        "complete": True,
        "tried": int(deals[-1]["seed"]) - 4,
        "kept": 60,
        "unwinnable": (verdicts == "unwinnable").sum(),
        "unknown": (verdicts == "unknown").sum(),
    }
    assert all(deal["moves"] == len(deal["line"].split()) for deal in deals)
    assert ys.verify(path).faults == ()


def test_bytes_do_not_depend_on_jobs(tmp_path):
    files = {quick_pool(tmp_path / f"{jobs}", 700, jobs=jobs).read_bytes() for jobs in (1, 2, 7)}
    assert len(files) == 1


@pytest.mark.parametrize("dealer", [name for name in DEALERS if DEALERS[name].deals("yukon")])
def test_codes_are_the_dealers_own(tmp_path, dealer):
    pool = ys.Pool(quick_pool(tmp_path / "pool", 5, dealer=dealer, first_seed=31_998))
    assert [deal.board for deal in pool] == [ys.deal(deal.seed, dealer=dealer) for deal in pool]


def test_pool_is_finished_with_fewer_when_the_seeds_run_out(tmp_path):
    notes = []
    path = tmp_path / "pool"
    summary = ys.make_pool(path, 50, first_seed=2**64 - 10, note=notes.append, **QUICK)
    assert summary.tried == 10
    assert notes == [f"The deals ran out: the pool has {summary.kept} of the 50 asked for."]
    assert ys.verify(path).ok


def test_limits_that_allow_no_win_end_the_run(tmp_path):
    with pytest.raises(ys.InputError, match="raise --max-nodes"):
        quick_pool(tmp_path / "pool", max_nodes=0)


def test_list_keeps_its_order_and_drops_duplicates(tmp_path):
    listed = codes_of([9, 3, 9, *range(40, 10, -1), 3])
    summary = ys.make_pool(tmp_path / "pool", deals=listed, **QUICK)
    winnable = [
        code
        for code in dict.fromkeys(listed)
        if ys.solve(ys.Board.from_code(code), max_nodes=300).verdict == "winnable"
    ]
    pool = ys.Pool(tmp_path / "pool")
    assert [(deal.seed, deal.code) for deal in pool] == [(None, code) for code in winnable]
    assert (summary.tried, summary.duplicates, pool.dealer) == (len(listed), 2, None)
    assert ys.verify(pool.path).ok


def test_codes_and_decks_in_a_file_give_the_same_pool(tmp_path):
    listed = codes_of(range(1, 11))
    decks = [" ".join(str(CARDS[card]) for card in code_to_deck(code)) for code in listed]
    (tmp_path / "decks").write_text("\n".join(decks), encoding="utf-16")
    from_file = quick_pool(tmp_path / "a", None, deals=tmp_path / "decks")
    assert from_file.read_bytes() == quick_pool(tmp_path / "b", None, deals=listed).read_bytes()


def test_list_may_grow_between_runs(tmp_path):
    path = quick_pool(tmp_path / "pool", None, deals=codes_of(range(1, 20)))
    longer = codes_of([*range(1, 40), 2])
    quick_pool(path, None, deals=longer)
    assert path.read_bytes() == quick_pool(tmp_path / "whole", None, deals=longer).read_bytes()


def test_list_on_standard_input_extends_a_pool(tmp_path):
    listed = codes_of(range(1, 20))
    path = quick_pool(tmp_path / "pool", 3, deals=listed)
    run_command("pool", "--deals", "-", "--out", path, *QUICK_FLAGS, input="\n".join(listed))
    assert path.read_bytes() == quick_pool(tmp_path / "whole", None, deals=listed).read_bytes()


def test_list_whose_tried_part_changed_is_refused(tmp_path):
    listed = codes_of(range(1, 40))
    path = quick_pool(tmp_path / "pool", None, deals=listed)
    before = path.read_bytes()
    dropped = next(code for code in listed if code not in ys.Pool(path))
    swapped = [codes_of([99])[0] if code == dropped else code for code in listed]
    for changed in (swapped, listed[::-1], listed[:-1]):
        with pytest.raises(ys.PoolError, match="other deals"):
            quick_pool(path, None, deals=changed)
    assert path.read_bytes() == before


def test_list_is_never_overwritten_by_its_own_pool(tmp_path):
    path = tmp_path / "deals"
    path.write_text(codes_of([1])[0])
    with pytest.raises(ys.InputError, match="is the list of deals"):
        quick_pool(path, deals=path, overwrite=True)
    assert path.read_text() == codes_of([1])[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": None}, "needs a count"),
        ({"count": 0}, "at least 1"),
        ({"count": 2.5}, "whole number"),
        ({"count": 10**30}, "not so many seeds"),
        ({"first_seed": -1}, "negative"),
        ({"first_seed": 2**32, "dealer": "mulberry32"}, "takes seeds"),
        ({"max_nodes": -1}, "node"),
        ({"jobs": 0}, "jobs"),
        ({"game": "golf"}, "not a game"),
        ({"by_rows": True}, "only to a list"),
        ({"deals": []}, "empty"),
        ({"deals": [*codes_of([1]), "ABC"]}, "deal 2 of the list"),
        ({"deals": codes_of([1]), "dealer": "kpat"}, "takes the place"),
        ({"tiers": "easy=20"}, "need grading"),
        ({"tiers": "easy=5", "grade": True}, "add up to 5"),
        ({"tiers": "easy"}, "not a quota"),
        ({"tiers": "simple=3"}, "not a tier"),
        ({"tiers": "easy=1,easy=2"}, "two quotas"),
        ({"tiers": {"easy": -1}}, "cannot be negative"),
        ({"tiers": {"easy": 0}}, "at least 1"),
    ],
)
def test_bad_settings_are_named_and_leave_no_file(tmp_path, options, cause):
    with pytest.raises(ys.InputError, match=cause):
        quick_pool(tmp_path / "pool", **options)
    assert list(tmp_path.iterdir()) == []
