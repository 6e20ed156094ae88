"""The copy of the site that a visit leaves in the browser. The network is cut at the server."""

import shutil
from contextlib import ExitStack

import pytest
from support.deals import POOLS, YUKON
from support.web import served

import yukon_solver as ys
from yukon_solver.site import offline

pytestmark = pytest.mark.slow

CACHES = "caches.keys()"
KEEP_LOOKING_FOR_UPDATES = """navigator.serviceWorker.ready.then((registration) => {
    setInterval(() => registration.waiting ?? registration.update().catch(() => {}), 500);
})"""
BACKDATE_MISMATCH = """async () => {
    const cache = await caches.open((await caches.keys()).at(-1));
    const isNoted = Boolean(await cache.match("first-mismatch"));
    if (isNoted) await cache.put("first-mismatch", Response.json(0));
    return isNoted;
}"""
IS_UNREGISTERED_BY_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration?.update().catch(() => {});
    return !registration;
}"""


@pytest.fixture
def site(sites, tmp_path):
    return shutil.copytree(sites / "cards", tmp_path / "site")


@pytest.fixture
def server():
    """Closing it cuts the network."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def first_visit(visit, site, server):
    def arrive():
        player = visit(service_workers="allow")
        player.url = server.enter_context(served(site.parent)) + "site/"
        player.open_deal(YUKON)
        player.wait_until(lambda: player.page.evaluate("!!navigator.serviceWorker.controller"))
        return player

    return arrive


def forgive_failed_fetches(player):
    player.faults[:] = [fault for fault in player.faults if "load resource" not in fault]
    player.faults[:] = [fault for fault in player.faults if "fetching the script" not in fault]


def test_after_one_visit_the_site_plays_with_no_network_and_can_be_installed(first_visit, server):
    player = first_visit()
    devtools = player.page.context.new_cdp_session(player.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    server.close()
    player.page.goto(player.url + "rules-whitehorse.html")
    player.sees_text("main", "draw three cards")
    player.open("#whitehorse")
    assert player.hint() == ys.hint(player.board_at_address()).move
    player.press("New deal", "Deal of the day")
    player.sees_text("#message", "Deal of the day for")
    forgive_failed_fetches(player)


def test_a_pool_too_large_to_copy_gives_way_to_fresh_deals(first_visit, site, server, monkeypatch):
    monkeypatch.setattr(offline, "KEPT_POOL_BYTES", 0)
    ys.make_site(site, POOLS.values(), games=POOLS)
    player = first_visit()
    server.close()
    player.open("#whitehorse", "winnable").sees_text("#message", "no connection")
    forgive_failed_fetches(player)


def test_a_rebuilt_site_replaces_the_copy_whole_or_not_at_all(first_visit, site, server):
    player = first_visit()
    (old_cache,) = player.page.evaluate(CACHES)
    player.drag(YUKON.line[0])
    old_offer = (site / "js" / "offered.js").read_bytes()
    ys.make_site(site, POOLS["yukon"].filter("hard"), games=(), extend=False)
    new_offer = (site / "js" / "offered.js").read_bytes()

    (site / "js" / "offered.js").write_bytes(old_offer)  # An upload that is not yet whole.
    player.reload()
    player.wait_until(lambda: len(player.page.evaluate(CACHES)) == 2)
    player.reload()
    player.sees_text("#tabs", "Whitehorse")

    (site / "js" / "offered.js").write_bytes(new_offer)
    player.page.evaluate(KEEP_LOOKING_FOR_UPDATES)
    player.sees_label("winnable")
    assert "Whitehorse" not in player.page.inner_text("#tabs")
    player.sees(YUKON.board.play(YUKON.line[0]))
    (new_cache,) = player.page.evaluate(CACHES)
    assert new_cache != old_cache


def test_a_copy_gives_way_in_time_to_a_site_that_was_edited_by_hand(first_visit, site):
    player = first_visit()
    ys.make_site(site, POOLS["yukon"], games=())
    with (site / "css" / "play.css").open("a") as sheet:
        sheet.write("/* mine */")
    player.reload()
    player.wait_until(lambda: player.page.evaluate(BACKDATE_MISMATCH))
    player.wait_until(lambda: player.page.evaluate(IS_UNREGISTERED_BY_UPDATE))
    player.reload()
    assert "Whitehorse" not in player.page.inner_text("#tabs")


def test_a_copy_does_not_outlive_its_site(first_visit, site):
    player = first_visit()
    shutil.rmtree(site)
    site.mkdir()
    (site / "index.html").write_text('<link rel="icon" href="data:,"><h1>Something else</h1>')
    player.page.reload()
    player.sees_text("h1", "Something else")
    assert player.page.evaluate(CACHES) == []
    forgive_failed_fetches(player)


def test_the_privacy_page_lists_the_copy_and_clears_it(first_visit):
    player = first_visit()
    player.page.goto(player.url + "privacy.html")
    player.sees_text("#cache", "js/engine.wasm")
    player.press("Clear everything")
    player.sees_text("#cache", "Nothing stored")
    player.page.reload()
    player.sees_text("#cache", "Nothing stored")
    assert player.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
