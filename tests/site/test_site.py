"""Writing and serving the site."""

import json
import re
import shutil
import subprocess
import sys
from datetime import date, timedelta
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from support.games import FIRST_GAMES
from support.web import SAMPLE_POOLS, SITE_DATA, ask_javascript, served

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.model.board import replay
from yukon_solver.site.folder import MANIFEST
from yukon_solver.site.offer import SMALL_POOL_DEALS, small_pool_in

POOLS = list(SAMPLE_POOLS.values())
POOL_OPTIONS = ["--game=yukon", *(f"--pool={path}" for path in POOLS)]
fetch = build_opener(ProxyHandler({})).open


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def index(folder, game):
    return json.loads((folder / "pools" / game / "index.json").read_text())


@pytest.fixture
def site(tmp_path):
    ys.make_site(tmp_path / "site", POOLS, games=())
    return tmp_path / "site"


def offered(folder):
    module = (folder / "js" / "offered.js").read_text()
    return {offer["game"]: offer for offer in json.loads(module[module.index("[") : -2])}


@pytest.mark.slow
def test_the_usual_games_all_have_pools(tmp_path):
    assert run(["site", "--out", str(tmp_path)]) == 0
    games = ["yukon", "whitehorse", "russian", "alaska", "klondike:draw=1", "klondike", "freecell"]
    games += ["spider:suits=1", "spider:suits=2", "spider"]
    assert list(offered(tmp_path)) == games
    for game, offer in offered(tmp_path).items():
        shards = json.loads((tmp_path / offer["pool"] / "index.json").read_text())
        assert shards["game"] == game
        assert shards["count"] >= SMALL_POOL_DEALS
    for game in FIRST_GAMES:
        assert index(tmp_path, game)["count"] == len(ys.Pool.ready(game))
        assert set(offered(tmp_path)[game]["tiers"]) == {"easy", "medium", "hard"}


def test_a_game_without_a_pool_gets_its_ready_one(tmp_path):
    pools = ys.make_site(tmp_path, SAMPLE_POOLS["whitehorse"], games="yukon")
    assert list(pools) == list(offered(tmp_path)) == ["yukon", "whitehorse"]
    assert pools["whitehorse"].path == SAMPLE_POOLS["whitehorse"]
    assert index(tmp_path, "yukon")["count"] == len(ys.Pool.ready("yukon"))


def test_a_game_without_a_ready_pool_gets_a_small_one(tmp_path):
    game = "whitehorse:empty=any,draw=1"
    spellings = ["--game", "Whitehorse:draw=1,empty=any", "--game", game]
    assert run(["site", "--out", str(tmp_path), *spellings]) == 0
    assert list(offered(tmp_path)) == [game]
    assert ":" not in offered(tmp_path)[game]["pool"]
    deals = json.loads((tmp_path / offered(tmp_path)[game]["pool"] / "deals/0.json").read_text())
    assert len(ys.Pool(small_pool_in(tmp_path, game))) == SMALL_POOL_DEALS
    for deal in deals:
        assert replay(ys.Board.from_code(deal["code"], game), deal["line"]).is_won


def test_a_game_that_is_hardly_ever_won_is_offered_without_a_pool(tmp_path):
    game = "klondike:build=suit,lift=card,empty=none,draw=7,redeals=0"
    assert len(ys.make_site(tmp_path, games=game)[game]) == 0
    assert offered(tmp_path)[game]["pool"] is None


def deals_of_the_days(folder, days):
    calls = [["ofTheDay", f"{day}T12:00"] for day in days]
    with served(folder) as url:
        return [deal["code"] for deal, _ in ask_javascript("pool", f"{url}pools/yukon", calls)]


def test_a_site_chooses_day_one_and_keeps_its_published_days_as_the_pool_grows(tmp_path):
    pool = ys.Pool(SAMPLE_POOLS["yukon"])
    codes = [deal.code for deal in pool]
    day_one = date.today() - timedelta(5)
    days = [day_one + timedelta(number) for number in range(6 + len(pool))]
    ys.make_site(tmp_path, pool[2:5], games=(), day_one=day_one)
    assert deals_of_the_days(tmp_path, days[:6]) == codes[2:5] * 2
    assert run(["site", "--out", str(tmp_path), "--extend", *POOL_OPTIONS]) == 0
    later = deals_of_the_days(tmp_path, days)
    assert later[:6] == codes[2:5] * 2
    assert set(later) == set(codes)


def test_extending_keeps_the_small_pool_that_the_site_has(tmp_path):
    game = "whitehorse:draw=1"
    earlier = ys.make_site(tmp_path, games=game, day_one="2027-01-31")[game].path
    ys.make_pool(earlier, 400, game=game, grade=False, overwrite=True)
    assert len(ys.make_site(tmp_path, games=game, extend=True, overwrite=True)[game]) == 400


def test_a_rebuild_brings_an_earlier_small_pool_to_a_year(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("yukon_solver.site.offer.SMALL_POOL_DEALS", 60)
        old = list(ys.make_site(tmp_path, games="russian")["russian"].codes())
    new = list(ys.make_site(tmp_path, games="russian")["russian"].codes())
    assert (len(old), len(new), new[:60]) == (60, 366, old)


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
    ys.make_site(site, [easy, SAMPLE_POOLS["whitehorse"]], games=(), extend=False)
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
        ys.make_site(tmp_path, POOLS, games=(), overwrite=True)
    assert files(tmp_path) == {tmp_path / "js": b"mine"}


def test_frozen_manifest_is_honoured_but_only_inside_the_folder(tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    shutil.copy(SITE_DATA / "manifest-v1.json", out / MANIFEST)
    for name in ("index.html", "stale.js", "../outside.js"):
        (out / name).write_bytes(b"old")
    (out / "edited.js").write_bytes(b"edited")
    ys.make_site(out, POOLS, games=())
    assert (out / "index.html").read_bytes() != b"old"
    assert not (out / "stale.js").exists()
    assert (out / "edited.js").exists()
    assert (tmp_path / "outside.js").exists()


def test_a_damaged_manifest_is_rebuilt_and_a_newer_one_refused(site):
    before = files(site)
    (site / MANIFEST).write_text("{")
    ys.make_site(site, POOLS, games=())
    assert files(site) == before
    (site / MANIFEST).write_text('{"version": 2}')
    with pytest.raises(ys.InputError, match="newer"):
        ys.make_site(site, POOLS, games=())


def test_a_line_that_does_not_win_stops_the_build_and_changes_nothing(site, tmp_path):
    broken = tmp_path / "broken.jsonl"
    line = ys.Pool(POOLS[0])[2].line_text
    broken.write_text(POOLS[0].read_text().replace(line, " ".join(reversed(line.split()))))
    before = files(site)
    for out in (site, tmp_path / "new"):
        with pytest.raises(ys.PoolError, match="line 4: the line does not win"):
            ys.make_site(out, [broken, POOLS[1]], games=())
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
        (["--out", "site", "--game", "canasta"], "freecell"),
        (["--out", "site", "--day-one", "Monday", *POOL_OPTIONS], "2027-01-31"),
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
            with fetch(url + "js/engine.wasm") as response:
                assert response.headers["Content-Type"] == "application/wasm"
            with pytest.raises(HTTPError, match="404"):
                fetch(url + "pools/")
        finally:
            server.terminate()
