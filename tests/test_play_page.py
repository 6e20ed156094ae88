"""The play page in a real Chromium. Every test also fails on a console error."""

import json
import re
import subprocess
import sys
from datetime import date
from itertools import pairwise

import pytest
from support.web import SAMPLE_POOLS, SITE_DATA, chromium, served

import yukon_solver as ys
from yukon_solver.board import replay

POOLS = {game: ys.Pool(path) for game, path in SAMPLE_POOLS.items()}
YUKON, WHITEHORSE = POOLS["yukon"][0], POOLS["whitehorse"][1]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FROZEN_STORAGE = json.loads((SITE_DATA / "storage-v1.json").read_text())


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The site, and beside it one that was built from other Yukon deals."""
    folder = tmp_path_factory.mktemp("web")
    ys.make_site(folder / "cards", POOLS.values())
    ys.make_site(folder / "rebuilt", [POOLS["yukon"].filter("hard"), POOLS["whitehorse"]])
    with served(folder) as url:
        yield url


@pytest.fixture
def visit(browser, root):
    """Gives a new visitor with an empty browser, or with `beside` a second tab."""
    from support.player import Player

    players = []

    def new_player(*, site="cards", storage=None, beside=None, **device):
        entries = [{"name": name, "value": value} for name, value in (storage or {}).items()]
        options = {
            "viewport": {"width": 900, "height": 640},
            "reduced_motion": "reduce",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        if entries:
            origin = {"origin": root.rstrip("/"), "localStorage": entries}
            options["storage_state"] = {"cookies": [], "origins": [origin]}
        context = beside.page.context if beside else browser.new_context(**options | device)
        players.append(Player(context.new_page(), f"{root}{site}/"))
        return players[-1]

    yield new_player
    for context in browser.contexts:
        context.close()
    for player in players:
        assert player.faults == []
        assert all(url.startswith(player.url) for url in player.requests)


def clipboard(player):
    return player.page.evaluate("navigator.clipboard.readText()")


def stored(player):
    return player.page.evaluate("({ ...localStorage })")


@pytest.mark.parametrize(("deal", "device"), [(YUKON, {}), (WHITEHORSE, PHONE)], ids=POOLS)
def test_win_by_drag_tap_and_keyboard(visit, deal, device):
    player = visit(**device).open_deal(deal)
    board = deal.board
    for number, move in enumerate(deal.line):
        if number % 3 == 0:
            player.type(move, board)
        elif number % 3 == 1:
            (player.tap if device else player.click)(move)
        else:
            (player.swipe if device and move.card is not None else player.drag)(move)
        board = board.play(move)
        if player.has_won():
            break
        player.sees(board)
    assert not board.is_won, "the finish should have played itself"
    player.sees_text("#win", "without help")

    player.press("Close", "Undo", "Redo", "Close")
    statistics = player.statistics(deal.game)
    assert (statistics["Played"], statistics["Won without help"]) == ("1", "1")
    assert statistics["Fewest moves"] == player.page.inner_text("#moves")
    assert statistics["Won with help"] == "0"


def test_a_tap_straight_after_a_drag_is_not_lost(visit):
    player = visit(**PHONE).open_deal(WHITEHORSE)
    player.page.evaluate("window.setTimeout = () => 0; null")  # A busy page runs its timers late.
    move = next(move for move in WHITEHORSE.board.legal_moves if move.card is not None)
    player.swipe(move)
    player.tap(ys.Move.parse("draw"))
    player.sees(WHITEHORSE.board.play(move).play("draw"))


def test_covered_waste_cards_show_their_suits_on_a_phone(visit):
    player = visit(**PHONE).open_deal(WHITEHORSE)
    player.tap(ys.Move.parse("draw"))
    for covered, cover in pairwise(WHITEHORSE.board.play("draw").waste):
        suit = player.card(covered).locator(".face > .suit").bounding_box()
        assert suit["x"] + suit["width"] <= player.card(cover).bounding_box()["x"]


def test_the_finish_and_the_win_with_animation(visit):
    path = {"moves": YUKON.line_text.split(), "cursor": YUKON.moves - 4}
    games = {"version": 1, "data": [{"game": "yukon", "code": YUKON.code, "path": path}]}
    storage = {"yukon-solver.games": json.dumps(games)}
    player = visit(storage=storage, reduced_motion="no-preference").open()
    player.press("Finish")
    player.sees_text("#win", f"{YUKON.moves} moves")
    player.press("Next deal")
    player.page.wait_for_url(lambda url: YUKON.code not in url)
    player.sees(player.board_at_address())


def test_undo_and_redo_survive_a_reload(visit):
    player = visit()
    player.page.clock.install()
    player.open_deal(YUKON)
    for move in YUKON.line[:4]:
        player.drag(move)
    player.press("Undo", "Undo")
    player.page.clock.fast_forward("20:00")
    player.reload()
    player.sees(replay(YUKON.board, YUKON.line[:2]))
    assert player.page.inner_text("#moves") == "2"
    assert player.page.inner_text("#time").startswith("20:")
    player.press("Redo")
    player.page.keyboard.press("Control+y")
    player.sees(replay(YUKON.board, YUKON.line[:4]))
    player.press("Menu", "Start this deal again")
    player.sees(YUKON.board)


def test_legal_targets_are_shown_and_an_illegal_drop_goes_back(visit):
    player = visit().open_deal(YUKON)
    board, card = YUKON.board, next(move.card for move in YUKON.board.legal_moves if move.column)
    legal = {move.column for move in board.legal_moves if move.card == card}
    player.card(card).click(position={"x": 14, "y": 4})
    lit = player.page.locator("[data-pile]:has(.target)").evaluate_all(
        "(piles) => piles.map((pile) => Number(pile.dataset.pile) || null)"
    )
    assert set(lit) == legal
    player.drag(ys.Move(card, min({1, 2, 3} - legal)))
    player.sees(board)
    assert player.page.locator(".target, .dragged").count() == 0


def test_a_friend_gets_the_same_cards_whatever_the_pool(visit):
    sender = visit().open_deal(YUKON)
    sender.drag(YUKON.line[0])
    sender.press("Copy link")
    address = clipboard(sender).removeprefix(sender.url)
    friend = visit().open(address)
    friend.sees(YUKON.board)
    friend.sees_text("#check", YUKON.tier)
    assert sum("/pools/" in url for url in friend.requests) == 3
    visit(site="rebuilt").open(address, "not checked").sees(YUKON.board)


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
    player.sees_label("not checked")
    player.sees(player.board_at_address())
    player.press("Show the solution")
    player.sees_text("#message", "No solution is stored")
    day = (date(2027, 3, 2) - date(1970, 1, 1)).days
    assert player.choose_deal("Deal of the day") == POOLS["yukon"][day % len(POOLS["yukon"])].code
    player.choose_deal("Random shuffle")
    player.choose_deal(re.compile("^1 move, "))
    player.sees(first.play(move))

    player.page.get_by_role("link", name="Whitehorse").click()
    player.page.wait_for_url(re.compile("#whitehorse/"))
    player.choose_deal("Random shuffle")
    assert player.choose_deal("Any deal from the pool") in POOLS["whitehorse"]


def test_a_new_deal_is_never_the_one_on_the_table(visit):
    easy = POOLS["yukon"].filter("easy")
    player = visit()
    player.page.add_init_script("Math.random = () => 0")
    player.open()
    codes = [player.page.url.rsplit("/", 1)[1]]
    for _ in easy:
        player.drag(player.board_at_address().legal_moves[0])
        codes.append(player.choose_deal("Easy"))
    assert codes == [*(deal.code for deal in easy), easy[0].code]


def test_broken_addresses_get_a_message_and_stay_text(visit):
    player = visit()
    for address, cause in [
        (f"#yukon/{YUKON.code[:40]}", "this one has 40"),
        (f"#spider/{YUKON.code}", "yukon, russian"),
        ("#yukon/%E0%A4%A", "only the letters"),
        ("#yukon/<b>&amp;</b>", "only the letters"),
    ]:
        player.page.goto(player.url + address)
        player.sees_text("#broken", cause)
    player.sees_text("#broken-address", "&amp;")
    assert player.page.locator("#broken-address *").count() == 0
    player.press("Play another deal")
    player.sees_label("checked")


def test_a_hint_follows_the_line_and_is_counted(visit):
    player = visit().open_deal(YUKON)
    player.press("Hint")
    player.sees_text("#message", "leads to a win")
    assert player.page.get_attribute(".hinted", "data-card") == str(YUKON.line[0].card)
    player.reload()
    player.sees_text("#helped", "with help")
    statistics = player.statistics("yukon")
    assert (statistics["Hints"], statistics["Played with help"]) == ("1", "1")
    assert player.statistics("whitehorse")["Hints"] == "0"


def test_the_solution_steps_plays_and_gives_the_players_game_back(visit):
    player = visit()
    player.page.clock.install()
    player.open_deal(YUKON)
    detour = next(move for move in YUKON.board.legal_moves if move not in YUKON.line)
    player.drag(detour)
    player.press("Hint")
    player.sees_text("#message", "may not win")
    player.press("Show the solution", "Next move", "Next move", "Back one move")
    player.sees(YUKON.board.play(YUKON.line[0]))
    player.press("Back to my game")
    player.sees(YUKON.board.play(detour))

    player.press("Show the solution", "Play")
    player.page.clock.run_for(1000 * YUKON.moves)
    player.sees_text("#win", "with help")
    player.press("Play again")
    player.sees(YUKON.board)
    statistics = player.statistics("yukon")
    assert (statistics["Won with help"], statistics["Won without help"]) == ("1", "0")


def test_copied_board_is_read_by_solve(visit):
    player = visit().open_deal(WHITEHORSE)
    for move in WHITEHORSE.line[:12]:
        player.click(move)
    player.press("Menu", "Copy board")
    command = [sys.executable, "-m", "yukon_solver", "solve", "-", "--json"]
    done = subprocess.run(command, input=clipboard(player), capture_output=True, text=True)
    board = replay(WHITEHORSE.board, WHITEHORSE.line[:12])
    assert replay(board, json.loads(done.stdout)["line"]).is_won


def test_without_a_clipboard_or_a_pool_the_page_still_plays(visit):
    player = visit()
    player.page.add_init_script("delete Navigator.prototype.clipboard")
    player.page.route("**/pools/**", lambda route: route.fulfill(body="not JSON"))
    player.open(label="not checked")
    player.sees_text("#message", "could not be loaded")
    player.sees(player.board_at_address())
    player.press("Copy link")
    player.sees_text("#copy-by-hand", "Copy this text")
    assert player.page.input_value("#copy-text") == player.page.url


def test_frozen_storage_is_read_whole_and_privacy_clears_it(visit):
    texts = {key: json.dumps(entry) for key, entry in FROZEN_STORAGE.items()}
    player = visit(storage=texts | {"another-site": "keep"}).open()
    saved = FROZEN_STORAGE["yukon-solver.games"]["data"][0]
    start = ys.Board.from_code(saved["code"], saved["game"])
    player.sees(replay(start, " ".join(saved["path"]["moves"][:2])))
    player.sees_text("#helped", "with help")
    player.press("Back to my game", "Redo")
    player.sees(replay(start, " ".join(saved["ownPath"]["moves"])))
    assert player.page.text_content("#time").startswith("12:")
    assert list(player.statistics("yukon").values()) == ["9", "3", "2", "4", "17", "5:12", "88"]
    player.press("Menu", "Settings")
    for name, value in FROZEN_STORAGE["yukon-solver.settings"]["data"].items():
        if isinstance(value, bool):
            assert player.page.is_checked(f"[name={name}]") == value
    assert player.page.get_attribute("html", "data-theme") == "dark"

    player.page.goto(player.url + "privacy.html")
    assert set(player.page.locator("#entries h3").all_inner_texts()) == set(texts)
    assert set(stored(player)) == {*texts, "another-site"}
    player.press("Clear yukon-solver.games")
    assert len(stored(player)) == 3
    player.press("Clear everything")
    assert stored(player) == {"another-site": "keep"}


BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
FILL = """for (let size = 1 << 22, n = 0; size; n++) {
    try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; } }"""
NEWER = dict.fromkeys(FROZEN_STORAGE, '{"version": 2, "data": "from the future"}')
ILLEGAL_GAME = {"game": "yukon", "code": YUKON.code, "path": {"moves": ["draw"], "cursor": 1}}
DAMAGED = {
    "yukon-solver.settings": "{cut",
    "yukon-solver.statistics": '{"version": 1, "data": {"yukon": {"hints": "many"}}}',
    "yukon-solver.games": json.dumps({"version": 1, "data": [None, 7, ILLEGAL_GAME]}),
}


@pytest.mark.parametrize(
    ("script", "storage"),
    [(BLOCK, None), (FILL, None), ("", NEWER), ("", DAMAGED)],
    ids=["blocked", "full", "newer", "damaged"],
)
def test_the_game_plays_whatever_the_state_of_storage(visit, script, storage):
    player = visit(storage=storage)
    player.page.add_init_script(script)
    player.open_deal(YUKON).press("Hint")
    player.drag(YUKON.line[0])
    player.sees(YUKON.board.play(YUKON.line[0]))
    assert player.page.is_visible("#unsaved") == (storage is not DAMAGED)
    assert player.statistics("yukon")["Hints"] == "1"
    if storage is NEWER:
        assert stored(player) == NEWER


def test_two_tabs_on_one_deal_keep_in_step(visit):
    first = visit().open_deal(YUKON)
    second = visit(beside=first).open_deal(YUKON)
    second.drag(YUKON.line[0])
    first.sees_text("#moves", "1")
    first.reload()
    first.sees(YUKON.board.play(YUKON.line[0]))


def test_settings_and_the_devices_preferences(visit):
    player = visit(reduced_motion="no-preference", color_scheme="dark")
    player.page.add_init_script("""
        const { animate } = Element.prototype;
        window.animations = 0;
        Element.prototype.animate = function (...given) {
            window.animations++;
            return animate.apply(this, given);
        };""")
    page = player.open_deal(YUKON).page
    felt = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(felt)
    assert page.evaluate("animations") > 0
    player.press("Menu", "Settings")
    page.get_by_label("Theme").select_option("light")
    page.get_by_label("One tap").check()

    page.emulate_media(reduced_motion="reduce")
    player.reload()
    cards = [move.card for move in YUKON.board.legal_moves]
    only = next(move for move in YUKON.board.legal_moves if cards.count(move.card) == 1)
    player.card(only.card).click(position={"x": 14, "y": 4})
    player.sees(YUKON.board.play(only))
    assert page.evaluate(felt) != dark
    assert page.evaluate("animations") == 0


def test_labels_for_screen_readers(visit):
    player = visit().open_deal(YUKON)
    column = player.page.get_by_role("group", name="Column 2, 6 cards, 1 face down")
    assert column.get_by_role("button").count() == 5
    player.page.get_by_role("button", name="10 of clubs, column 7").press("Enter")
    player.sees_text("#announcement", "It can go to column 2")
    column.get_by_role("button", name="Jack of diamonds").press("Enter")
    player.sees_text("#announcement", "10 of clubs to column 2. Turned up the 8 of clubs.")
    assert player.page.locator('#table [tabindex="0"]').count() == 1
