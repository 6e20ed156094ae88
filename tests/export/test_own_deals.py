"""A site's own deals keep their ids and their game, from the list to every export."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.pools import QUICK, codes_of, quick_pool, read_records, write_records
from support.web import ask_javascript, run_node, served

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.formats.deal_lists import read_list

RECIPE = Path(__file__).parents[2] / "docs" / "export.md"
SITES_DEALER = Path(__file__).parents[1] / "data" / "deal.mjs"
IDS = [
    *("007", "9007199254740993", "-5", "=1+1", "'=quoted", "'tis", "@me", "MAR1", " spaced "),
    *('a,"b"', "two\nlines", "cr\rhere", "x;=2", "'); DROP TABLE deals;--", "\x1b[2J", "naïve 🂡"),
    *('"summary"', "summary", "=" + "long" * 80, "plain"),
]


@pytest.fixture(scope="module")
def listed():
    batch = ys.solve_many(range(60), max_nodes=QUICK["max_nodes"])
    seeds = batch.seeds[batch.verdicts == "winnable"].tolist()
    return list(zip(IDS, codes_of(seeds), strict=False))


@pytest.fixture(scope="module")
def pool(listed, tmp_path_factory):
    return ys.Pool(quick_pool(tmp_path_factory.mktemp("own") / "pool", None, deals=listed))


def exported(pool, form, **options):
    ys.export_pool(pool, text := io.StringIO(newline=""), format=form, **options)
    return text.getvalue()


def id_cells(text):
    return [row["id"] for row in csv.DictReader(io.StringIO(text, newline=""))]


def test_the_recipe_plays_the_pool_back_on_the_sites_own_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = RECIPE.read_text(encoding="utf-8").split("## Your site's own deals")[1]
    (tmp_path / "deal.mjs").write_bytes(SITES_DEALER.read_bytes())
    for script, name in re.findall(r"```js\n(// (\S+)\n.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(script)
    for line in re.findall(r"```sh\n(.*?)```", page, re.DOTALL)[0].splitlines():
        (program, *arguments), _, target = (part.split() for part in line.partition(">"))
        if program == "node":
            printed = run_node(*arguments)
        else:
            assert run(arguments) == 0
        if target:
            Path(target[0]).write_text(printed)
    deals = ys.Pool(tmp_path / "pool.jsonl")
    assert printed.splitlines() == [f"{deal.id} {deal.tier} won" for deal in deals]
    assert 75 < len(deals) < 100


def test_records_and_lookups_have_the_ids(pool, listed):
    assert [(record["id"], record["code"]) for record in read_records(pool.path)[1:-1]] == listed
    assert ys.verify(pool.path).ok
    for name, code in listed:
        assert pool.lookup(name).deal.code == pool.lookup(id=name).deal.code == code
        assert pool.lookup(code).deal.id == pool.lookup(ys.Board.from_code(code)).deal.id == name
    assert pool.lookup(9007199254740993).deal.id == "9007199254740993"
    assert not any(map(pool.lookup, (7, "spaced", "", "\udc00")))
    assert "007" in pool
    assert "007" not in pool[1:]


def test_an_id_is_looked_up_only_where_there_are_ids(tmp_path):
    with pytest.raises(ys.PoolError, match="no ids"):
        ys.Pool(quick_pool(tmp_path / "pool", 2)).lookup(id=1)
    with pytest.raises(ys.InputError, match="look up one of"):
        ys.Pool(tmp_path / "pool").lookup(1, id=1)


def test_an_id_that_names_two_deals_is_remarked_on(listed, tmp_path):
    notes, deals = [], [("same", code) for _, code in listed[:2]]
    quick_pool(tmp_path / "pool", None, deals=deals, note=notes.append)
    assert "'same' names more than one deal" in notes[0]
    assert ys.Pool(tmp_path / "pool").lookup("same").deal.code == listed[0][1]


def test_an_unfinished_pool_is_not_finished_by_an_id(pool, tmp_path):
    records = read_records(pool.path)[: IDS.index("summary") + 2]
    with pytest.raises(ys.PoolError, match="unfinished"):
        ys.Pool(write_records(tmp_path / "pool", records))


def test_a_pool_without_ids_gains_them_and_other_ids_are_refused(pool, listed, tmp_path):
    path = quick_pool(tmp_path / "pool", None, deals=[code for _, code in listed])
    assert quick_pool(path, None, deals=listed).read_bytes() == pool.path.read_bytes()
    with pytest.raises(ys.PoolError, match="its deal '007' is '008' in the list"):
        quick_pool(path, None, deals=[("008", listed[0][1]), *listed[1:]])
    assert path.read_bytes() == pool.path.read_bytes()


@pytest.mark.parametrize("form", ["csv", "spreadsheet", "jsonl"])
def test_an_export_reads_back_as_its_list(pool, form, tmp_path):
    ys.export_pool(pool, tmp_path / "out", format=form, steps=True, day_one="2027-01-01")
    assert [deal.id for deal in read_list(tmp_path / "out")] == IDS
    again = quick_pool(tmp_path / "again", None, deals=tmp_path / "out")
    assert again.read_bytes() == pool.path.read_bytes()


def test_an_id_never_becomes_a_formula_a_number_or_a_date(pool):
    notes = []
    plain = dict(zip(IDS, id_cells(exported(pool, "csv", note=notes.append)), strict=True))
    assert {name for name, cell in plain.items() if cell != name} == {
        *("=1+1", "'=quoted", "@me", IDS[-2])
    }
    assert all(cell == "-5" or cell[0] not in "=+-@" for cell in plain.values())
    assert "--format spreadsheet" in notes[0]
    sheet = dict(zip(IDS, id_cells(exported(pool, "spreadsheet")), strict=True))
    assert [sheet[name] for name in ("007", "MAR1", "=1+1", '"summary"', "plain", IDS[-2])] == [
        *('="007"', '="MAR1"', '="=1+1"', '="""summary"""', "plain", f"'{IDS[-2]}")
    ]


def test_a_terminal_gets_no_control_characters(pool):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    for form in ("csv", "codes", "jsonl"):
        ys.export_pool(pool, screen := Terminal(), format=form, ids=True)
        assert screen.getvalue().count("\n") == len(IDS) + (form == "csv")
        assert not {"\x1b", "\r"} & set(screen.getvalue())


def test_a_list_of_codes_has_ids_on_request_and_says_when_it_has_not(pool, listed):
    notes = []
    assert exported(pool, "codes", note=notes.append).split() == [code for _, code in listed]
    assert "--ids" in notes[0]
    assert exported(pool, "codes", ids=True).startswith(f"{listed[0][1]}\t007\n")


def test_sqlite_and_shards_find_each_id(pool, listed, tmp_path):
    ys.export_pool(pool, tmp_path / "deals.db")
    with closing(sqlite3.connect(tmp_path / "deals.db")) as database:
        for name, code in listed:
            rows = database.execute("SELECT code, id FROM deals WHERE id = ?", (name,))
            assert rows.fetchall() == [(code, name)]
    ys.export_pool(pool, tmp_path / "shards", format="shards")
    with served(tmp_path / "shards") as url:
        *found, absent = ask_javascript("pool", url, [("findId", name) for name in (*IDS, "7")])
    assert [(deal["id"], deal["code"]) for deal, _ in found] == listed
    assert absent[0] is None


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_export_carries_its_game_into_rates_and_pools(form, tmp_path, capsys):
    source = quick_pool(tmp_path / "pool", 5, game="whitehorse")
    ys.export_pool(source, out := tmp_path / "out", format=form)
    assert run(["rate", "--deals", str(out), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["game"], result["winnable"]) == ("whitehorse", 5)
    assert ys.Pool(quick_pool(tmp_path / "again", None, deals=out)).game == "whitehorse"
    with pytest.raises(ys.InputError, match="whitehorse"):
        ys.rate(deals=out, game="yukon")


def test_a_list_of_seeds_reads_back_as_its_note_says(tmp_path, capsys):
    source = quick_pool(tmp_path / "pool", 5, dealer="pysolfc", first_seed="ms40000")
    assert run(["export", str(source), "--format", "seeds", "--out", str(tmp_path / "out")]) == 0
    flags = re.search(r"read it back with (.*)\.", capsys.readouterr().err)[1].split()
    assert run(["rate", "--seeds", f"@{tmp_path / 'out'}", *flags, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["dealer"], result["winnable"]) == ("pysolfc-ms", 5)
    deal = ys.Pool(source)[0]
    assert ys.Pool(source).lookup(f"#ms{deal.seed}").deal == deal


def test_pysolfcs_largest_numbers_are_pooled_exported_and_rated(tmp_path):
    first = 5 * 10**19
    pool = ys.Pool(quick_pool(tmp_path / "pool", 5, dealer="pysolfc", first_seed=first))
    assert ys.verify(pool.path).ok
    assert all(deal.seed >= first and pool.lookup(deal.seed).deal == deal for deal in pool)
    assert exported(pool, "seeds").split() == [str(deal.seed) for deal in pool]
    ys.export_pool(pool, tmp_path / "deals.db")
    with closing(sqlite3.connect(tmp_path / "deals.db")) as database:
        assert database.execute("SELECT seed FROM deals").fetchone() == (str(pool[0].seed),)
    call = {"seeds": range(first, first + 30), "dealer": "pysolfc"}
    assert ys.rate(**call, max_nodes=10, out=tmp_path / "rate").unknown
    assert ys.rate(retry=tmp_path / "rate", max_nodes=500) == ys.rate(**call, max_nodes=500)
