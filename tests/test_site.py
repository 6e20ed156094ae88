"""Writing and serving the site."""

import json
import re
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from support.games import FIRST_GAMES
from support.web import SAMPLE_POOLS, SITE_DATA, served

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.site.folder import MANIFEST

POOLS = list(SAMPLE_POOLS.values())
POOL_OPTIONS = [word for path in POOLS for word in ("--pool", str(path))]
fetch = build_opener(ProxyHandler({})).open


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def index(folder, game):
    return json.loads((folder / "pools" / game / "index.json").read_text())


@pytest.fixture
def site(tmp_path):
    ys.make_site(tmp_path / "site", POOLS)
    return tmp_path / "site"


def test_ready_pools_are_the_default(tmp_path):
    assert run(["site", "--out", str(tmp_path)]) == 0
    for game in FIRST_GAMES:
        assert index(tmp_path, game)["count"] == len(ys.Pool.ready(game))
        assert set(index(tmp_path, game)["tiers"]) == {"easy", "medium", "hard"}


def test_a_game_without_a_pool_gets_its_ready_one(tmp_path):
    pools = ys.make_site(tmp_path, SAMPLE_POOLS["whitehorse"])
    assert pools["whitehorse"].path == SAMPLE_POOLS["whitehorse"]
    assert index(tmp_path, "yukon")["count"] == len(ys.Pool.ready("yukon"))


def test_pages_link_only_to_files_of_the_site(site):
    pages = list(site.glob("*.html"))
    assert {f"rules-{game}.html" for game in FIRST_GAMES} < {page.name for page in pages}
    for page in pages:
        for link in re.findall(r'(?:href|src)="([^"#]+)', page.read_text(encoding="utf-8")):
            assert not link.startswith("/")
            assert (site / link).exists()


def test_rebuilding_drops_old_shards_and_keeps_the_users_files(site):
    mine = [site / "CNAME", site / "js" / "mine.js", site / "pools" / "yukon" / "notes.txt"]
    for path in mine:
        path.write_text("mine")
    easy = ys.Pool(SAMPLE_POOLS["yukon"]).filter("easy")
    ys.make_site(site, [easy, SAMPLE_POOLS["whitehorse"]])
    assert [path.name for path in site.glob("pools/yukon/tiers/*")] == ["easy-0.json"]
    assert index(site, "yukon")["count"] == len(easy)
    assert [path.read_text() for path in mine] == ["mine"] * 3


@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_that_the_user_wrote_or_changed_needs_overwrite(tmp_path, capsys, built_before):
    command = ["site", "--out", str(tmp_path), *POOL_OPTIONS]
    if built_before:
        assert run(command) == 0
    (tmp_path / "index.html").write_text("my home page")
    before = files(tmp_path)
    assert run(command) == 2
    assert re.search(r"index\.html.*--overwrite", capsys.readouterr().err)
    assert files(tmp_path) == before
    assert run([*command, "--overwrite"]) == 0
    assert "solitaire" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_a_file_in_the_way_of_a_folder_stays_even_with_overwrite(tmp_path):
    (tmp_path / "js").write_text("mine")
    with pytest.raises(ys.InputError, match="that is a file"):
        ys.make_site(tmp_path, POOLS, overwrite=True)
    assert files(tmp_path) == {tmp_path / "js": b"mine"}


def test_frozen_manifest_is_honoured_but_only_inside_the_folder(tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    shutil.copy(SITE_DATA / "manifest-v1.json", out / MANIFEST)
    for name in ("index.html", "stale.js", "../outside.js"):
        (out / name).write_bytes(b"old")
    (out / "edited.js").write_bytes(b"edited")
    ys.make_site(out, POOLS)
    assert (out / "index.html").read_bytes() != b"old"
    assert not (out / "stale.js").exists()
    assert (out / "edited.js").exists()
    assert (tmp_path / "outside.js").exists()


def test_a_damaged_manifest_is_rebuilt_and_a_newer_one_refused(site):
    before = files(site)
    (site / MANIFEST).write_text("{")
    ys.make_site(site, POOLS)
    assert files(site) == before
    (site / MANIFEST).write_text('{"version": 2}')
    with pytest.raises(ys.InputError, match="newer"):
        ys.make_site(site, POOLS)


def test_a_line_that_does_not_win_stops_the_build_and_changes_nothing(site, tmp_path):
    broken = tmp_path / "broken.jsonl"
    line = ys.Pool(POOLS[0])[2].line_text
    broken.write_text(POOLS[0].read_text().replace(line, " ".join(reversed(line.split()))))
    before = files(site)
    for out in (site, tmp_path / "new"):
        with pytest.raises(ys.PoolError, match="line 4: the line does not win"):
            ys.make_site(out, [broken, POOLS[1]])
    assert files(site) == before
    assert not (tmp_path / "new").exists()


def test_an_empty_pool_is_refused(tmp_path):
    with pytest.raises(ys.PoolError, match="no deals"):
        ys.make_site(tmp_path, ys.Pool(POOLS[0])[:0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--out DIR"),
        (["--out", "site", "--pool", "absent.jsonl"], "absent.jsonl"),
        (["--out", "site", *POOL_OPTIONS, *POOL_OPTIONS], "one pool a game"),
        (["--out", str(POOLS[0]), *POOL_OPTIONS], "is a file"),
        (["--serve", "--port", "70000"], "port"),
    ],
)
def test_bad_usage_gets_one_sentence(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["site", *arguments]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert not any(tmp_path.iterdir())


def test_a_busy_port_is_named(tmp_path, capsys):
    with served(tmp_path) as url:
        port = re.search(r":(\d+)/", url)[1]
        assert run(["site", "--serve", "--port", port, *POOL_OPTIONS]) == 2
    assert f"port {port}" in capsys.readouterr().err


def test_serve_shows_the_site_on_loopback(tmp_path):
    command = [sys.executable, "-m", "yukon_solver", "site", "--serve", "--port", "0"]
    command += ["--out", str(tmp_path), *POOL_OPTIONS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with fetch(url + "js/main.js") as response:
                assert response.headers["Content-Type"] == "text/javascript"
            with pytest.raises(HTTPError, match="404"):
                fetch(url + "pools/")
        finally:
            server.terminate()
