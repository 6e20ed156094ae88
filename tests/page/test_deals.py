"""Deals, addresses and labels on the play page."""

import re
from datetime import date

import pytest
from support.deals import DETOUR, OWN_ID, POOLS, YUKON, in_storage, saved

import yukon_solver as ys

pytestmark = pytest.mark.slow


def test_new_deals_and_the_way_back_to_an_unfinished_one(visit):
    player = visit(timezone_id="Asia/Tokyo")
    player.page.clock.set_fixed_time("2027-03-01T20:00:00Z")
    player.open()
    first = player.board_at_address()
    assert POOLS["yukon"].lookup(first).deal.tier == "easy"
    move = first.legal_moves[0]
    player.drag(move)

    assert POOLS["yukon"].lookup(player.choose_deal("Hard")).deal.tier == "hard"
    player.sees_text("#check", "hard")
    player.choose_deal("Random shuffle")
    player.sees(player.board_at_address())
    day = (date(2027, 3, 2) - date(1970, 1, 1)).days
    assert player.choose_deal("Deal of the day") == POOLS["yukon"][day % len(POOLS["yukon"])].code
    player.choose_deal("Random shuffle")
    player.choose_deal(re.compile("^1 move, .*, Mar 2, 2027"))
    player.sees(first.play(move))

    player.page.get_by_role("link", name="Whitehorse").click()
    player.page.wait_for_url(re.compile("#whitehorse/"))
    player.choose_deal("Random shuffle")
    assert player.choose_deal("Any deal from the pool") in POOLS["whitehorse"]


def test_new_deals_go_through_a_small_pool_and_then_are_fresh_and_winnable(visit):
    easy = POOLS["yukon"].filter("easy")
    player = visit()
    player.open()
    codes = [player.page.url.rsplit("/", 1)[1]]
    for _ in easy:
        player.drag(player.board_at_address().legal_moves[0])
        codes.append(player.choose_deal("Easy"))
    assert sorted(codes[:-1]) == sorted(deal.code for deal in easy)
    assert codes[-1] not in POOLS["yukon"]
    player.sees_label("winnable")


def test_broken_addresses_get_a_message_and_stay_text(visit):
    player = visit(storage=in_storage(saved(YUKON, 3)))
    for address, cause in [
        (f"#yukon/{YUKON.code[:40]}", "this one has 40"),
        (f"#clock/{YUKON.code}", "yukon, russian"),
        (f"#yukon:draw=1/{YUKON.code}", "no stock"),
        ("#yukon/%E0%A4%A", "only the letters"),
        ("#yukon/<b>&amp;</b>", "only the letters"),
    ]:
        player.page.goto(player.url + address)
        player.sees_text("#broken", cause)
    player.sees_text("#broken-address", "&amp;")
    assert player.page.locator("#broken-address *").count() == 0
    player.press("Play another deal")
    player.sees_label("checked")
    assert player.board_at_address() != YUKON.board


def test_a_link_opens_with_the_punctuation_of_its_sentence(visit):
    player = visit()
    for mark in (".", ").", "%3E,", "/!", "\N{RIGHT DOUBLE QUOTATION MARK}"):
        player.page.goto(f"{player.url}#yukon/{YUKON.code}{mark}")
        player.page.wait_for_url(f"{player.url}#yukon/{YUKON.code}")
    player.page.goto(f"{player.url}rules.html?game=klondike:draw=1.")
    player.sees_text("#title", "Klondike, draw 1")


def test_a_lost_connection_is_named_as_the_cause(visit):
    player = visit().open_deal(YUKON)
    player.drag(DETOUR)
    player.page.route("**/*", lambda route: route.abort())
    player.press("Hint")
    player.sees_text("#message", "solver could not be loaded: there is no connection")
    player.press("New deal", "Hard")
    player.sees_text("#message", "pool could not be loaded: there is no connection")
    assert all("Failed to load resource" in fault for fault in player.faults)
    player.faults.clear()


def test_no_deal_repeats_while_others_are_unplayed(visit):
    player = visit(storage=in_storage(tier="any")).open()
    codes = [player.page.url.rsplit("/", 1)[1]]
    codes += [player.choose_deal("Any") for _ in POOLS["yukon"][1:]]
    assert sorted(codes) == sorted(deal.code for deal in POOLS["yukon"])


def test_a_winnable_only_deal_keeps_its_line(visit):
    player = visit().open("#russian", "winnable")
    address = player.page.url.removeprefix(player.url)
    without_engine = visit(site="undecided", storage=player.stored()).open(address, "winnable")
    move = without_engine.hint()
    assert ys.solve(player.board_at_address().play(move)).verdict == "winnable"


def test_without_a_clipboard_or_a_pool_the_page_still_plays(visit):
    player = visit()
    player.page.add_init_script("delete Navigator.prototype.clipboard")
    player.page.route("**/pools/**", lambda route: route.fulfill(body="not JSON"))
    player.page.goto(player.url)
    player.sees_text("#message", "could not be loaded")
    player.sees(player.board_at_address())
    player.press("Copy link")
    player.sees_text("#copy-by-hand", "Copy this text")
    assert player.page.input_value("#copy-text") == player.page.url


@pytest.mark.parametrize(("seed", "label"), [(500, "winnable"), (3341, "not winnable")])
def test_a_deal_outside_the_pool_is_not_checked_until_the_engine_has_spoken(visit, seed, label):
    player = visit()
    held = []
    player.page.route("**/worker.js", lambda route: held.append(route))
    player.open(f"#yukon/{ys.deal(seed).to_text('code').strip()}", "not checked")
    player.wait_until(lambda: held)
    held[0].continue_()
    player.sees_label(label)
    assert player.page.is_hidden("#helped")


def test_winnable_only_deals_need_no_pool(visit):
    player = visit().open("#russian", "winnable")
    codes = {player.choose_deal("Winnable only") for _ in range(3)}
    assert len(codes) == 3
    for code in codes:
        assert ys.solve(ys.Board.from_code(code, "russian")).verdict == "winnable"


def test_a_pool_that_hangs_times_out_and_is_tried_again(visit):
    player = visit()
    player.page.clock.install()
    held = []
    player.page.route("**/pools/**", lambda route: held.append(route), times=1)
    player.page.goto(player.url)
    player.wait_until(lambda: held)
    player.press("New deal")
    player.sees_text("#new-deal", "Easy")
    player.press("Close")
    player.page.clock.fast_forward(10_000)
    player.sees_text("#message", "The pool could not be loaded")
    player.press("Try again")
    player.sees_label("checked")


def test_a_lookup_that_fails_once_is_tried_again(visit):
    player = visit()
    player.page.route("**/lookup/**", lambda route: route.fulfill(body="cut"), times=1)
    player.open(f"#yukon/{YUKON.code}", "winnable")
    player.sees_text("#message", "The pool could not be read")
    player.press("Try again")
    player.sees_label("checked")


def test_a_game_is_named_in_any_spelling_and_its_own_tab_adds_no_step(visit):
    player = visit().open("#Yukon")
    steps = player.page.evaluate("history.length")
    player.page.get_by_role("link", name="Yukon", exact=True).click()
    assert player.page.evaluate("history.length") == steps
    player.page.goto(f"{player.url}#Yukon%3Abuild%3Dsuit/{YUKON.code}")
    player.page.wait_for_url(f"{player.url}#russian/{YUKON.code}")


def test_a_deals_id_is_shown_as_text(visit):
    player = visit(site="own").open_deal(YUKON)
    player.sees_text("#deal-id", OWN_ID)
    player.page.click("#check")
    player.sees_text("#message", OWN_ID)
    assert player.page.locator("#deal-id *, #message *").count() == 0


def test_a_rules_page_is_made_from_the_record(visit):
    player = visit()
    for address, sentences in [
        ("rules-yukon.html", ["How to play Yukon", "Any face-up card", "it stays there"]),
        ("rules-whitehorse.html", ["other 45", "draw three cards", "as often as you like"]),
        ("rules-alaska.html", ["same suit and one rank higher or lower"]),
        ("rules-freecell.html", ["eight columns", "four empty cells", "Any card"]),
        ("rules.html?game=klondike:draw=1,redeals=2", ["draw one card", "at most two times"]),
        (
            "rules.html?game=spider",
            ["eight runs", "104 cards", "cannot be dealt while"],
        ),
        ("rules.html?game=freecell:columns=8x6,filled=4", ["four cells, with four cards"]),
        ("rules.html?game=<b>", ["not a game", "yukon, russian"]),
    ]:
        player.page.goto(player.url + address)
        for sentence in sentences:
            player.sees_text("main", sentence)
