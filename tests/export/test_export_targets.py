"""Exports that meet another export, a kill or an awkward folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.folders import contents, stopping_points

import yukon_solver as ys

POOL = Path(__file__).parents[1] / "data" / "export-pool.jsonl"
KILLED_EXPORT = """
import os, sys, yukon_solver
yukon_solver.export_pool(*sys.argv[1:3], format=sys.argv[3], progress=lambda *_: os._exit(9))
"""


@pytest.mark.parametrize("form", ["csv", "sqlite", "shards"])
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_second_export_to_one_place_is_refused(tmp_path, form, overwrite):
    out, refusals = tmp_path / "out", []

    def second_export(done, total):
        with pytest.raises(ys.StorageError, match="already writing") as refusal:
            ys.export_pool(POOL, out, format=form, tier="easy", overwrite=overwrite)
        refusals.append(refusal)

    assert ys.export_pool(POOL, out, format=form, progress=second_export) == 12
    assert refusals
    assert os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize("form", ["csv", "shards"])
def test_the_next_run_clears_what_a_killed_one_left(tmp_path, form):
    for name in ("killed", "clean"):
        (tmp_path / name).mkdir()
    out = tmp_path / "killed" / "out"
    assert subprocess.run([sys.executable, "-c", KILLED_EXPORT, POOL, out, form]).returncode == 9
    assert list(out.parent.rglob("*.tmp"))
    for name in ("killed", "clean"):
        ys.export_pool(POOL, tmp_path / name / "out", format=form)
    assert contents(tmp_path / "killed") == contents(tmp_path / "clean")


def test_shards_survive_a_kill_at_any_point_of_their_swap(tmp_path):
    out = tmp_path / "out"
    ys.export_pool(POOL, out, format="shards", tier="easy", day_one="2999-01-01")
    with stopping_points(out) as snapshots:
        ys.export_pool(POOL, out, format="shards", extend=out)
    assert len(snapshots) > 6
    for killed in snapshots:
        ys.export_pool(POOL, killed, format="shards", extend=killed)
        assert contents(killed) == contents(out)


def test_shards_need_nothing_of_the_folder_above(tmp_path):
    def nothing_is_beside_it(done, total):  # Permissions alone would not stop root.
        assert os.listdir(tmp_path) == ["out"]

    (tmp_path / "out").mkdir()
    tmp_path.chmod(0o555)
    try:
        ys.export_pool(POOL, tmp_path / "out", format="shards", progress=nothing_is_beside_it)
    finally:
        tmp_path.chmod(0o755)
    assert (tmp_path / "out" / "index.json").is_file()


def test_a_deeply_nested_index_is_not_ours(tmp_path):
    (tmp_path / "index.json").write_text("[" * 200_000)
    with pytest.raises(ys.InputError, match="other files than shards"):
        ys.export_pool(POOL, tmp_path, format="shards", overwrite=True)
    with pytest.raises(ys.InputError, match="not a whole export"):
        ys.export_pool(POOL, tmp_path / "out.csv", extend=tmp_path)
