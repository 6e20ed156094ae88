"""What `rate` can add to a loss: a checked certificate, and the size of its deadlock."""

import json

import pytest
from support.pools import read_records

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.rates import blocks

SEEDS = range(1, 61)


@pytest.fixture(scope="module")
def lost():
    seeds = [result.seed for result in ys.solve_many(SEEDS) if result.verdict == "unwinnable"]
    assert len(seeds) > 2
    return seeds


def test_each_loss_is_certified_and_has_its_deadlock_in_the_table(lost, tmp_path, capsys):
    table = tmp_path / "table.jsonl"
    options = ["--seeds", "1-60", "--certify", f"--table={table}", "--deadlocks", "--json"]
    assert run(["rate", *options]) == 0
    assert json.loads(capsys.readouterr().out)["certified"] == len(lost)
    assert [(row["certified"], row["deadlock"]) for row in read_records(table)] == [
        (True, len(ys.explain(ys.deal(seed)).cards)) if seed in lost else (None, None)
        for seed in SEEDS
    ]
    assert "certified" not in ys.rate(SEEDS).to_json()


def test_a_loss_without_a_certificate_is_listed_and_not_counted(
    lost, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(blocks, "is_certified", lambda board, _: board != ys.deal(lost[1]))
    out = tmp_path / "rate"
    assert run(["rate", "--seeds", "1-60", "--certify", f"--out={out}"]) == 0
    assert "1 got no certificate" in capsys.readouterr().out
    listed = [seed for record in read_records(out) for seed in record.get("uncertified", ())]
    assert listed == [str(lost[1])]
    assert ys.load_rate(out).certified == len(lost) - 1


def test_a_retry_certifies_the_losses_that_it_adds(lost, tmp_path):
    first = ys.rate(SEEDS, certify=True, max_nodes=20, out=tmp_path / "rate")
    retried = ys.rate(retry=tmp_path / "rate", max_nodes=1_000_000)
    assert first.unwinnable < retried.unwinnable == len(lost)
    assert retried.certified - first.certified == retried.unwinnable - first.unwinnable
    with pytest.raises(ys.RateFileError, match="--certify"):
        ys.rate(SEEDS, max_nodes=20, out=tmp_path / "rate")


@pytest.mark.slow
def test_processes_and_a_cluster_write_the_file_of_one_thread(dask_client, tmp_path, monkeypatch):
    call = {"seeds": SEEDS, "certify": True}
    ys.rate(**call, out=tmp_path / "alone", jobs=1)
    monkeypatch.setattr("yukon_solver.rates.run._CERTIFIED_DEALS_PER_CHILD", 10)
    monkeypatch.delattr(blocks, "is_certified")  # Only another process can certify.
    ys.rate(**call, out=tmp_path / "children", jobs=2)
    ys.rate(**call, out=tmp_path / "cluster", client=dask_client)
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1


def test_a_game_without_certificates_is_refused_before_any_is_solved(tmp_path):
    with pytest.raises(ys.NoCertificate, match="freecell"):
        ys.compare_rates(["yukon", "freecell"], SEEDS, certify=True, out=tmp_path / "rates")
    assert not list(tmp_path.iterdir())
