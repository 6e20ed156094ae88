"""What the play page keeps in the browser: games, statistics and settings."""

import json
import re
from types import SimpleNamespace

import pytest
from support.deals import FROZEN_STORAGE, WHITEHORSE, YUKON, in_storage, saved

import yukon_solver as ys
from yukon_solver.model.board import replay

pytestmark = pytest.mark.slow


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
    player.open_deal(YUKON).hint()
    player.drag(YUKON.line[0])
    player.sees(YUKON.board.play(YUKON.line[0]))
    assert player.page.is_visible("#unsaved") == (storage is not DAMAGED)
    assert player.statistics("yukon")["Hints"] == "1"
    if storage is NEWER:
        assert player.stored() == NEWER


def test_two_tabs_on_one_deal_keep_in_step(visit):
    first = visit().open_deal(YUKON)
    second = visit(beside=first).open_deal(YUKON)
    second.drag(YUKON.line[0])
    first.sees_text("#moves", "1")
    first.reload()
    first.sees(YUKON.board.play(YUKON.line[0]))


def test_two_tabs_on_one_deal_lose_no_time(visit):
    first = visit(storage=in_storage(saved(YUKON, 1)))
    first.page.clock.install()
    first.open_deal(YUKON).page.clock.fast_forward("10:00")
    second = visit(beside=first).open_deal(YUKON)
    second.sees_text("#time", "10:")
    second.drag(YUKON.line[1])
    second.page.close()
    first.sees_text("#moves", "2")
    first.reload()
    first.sees_text("#time", "10:")


def test_the_clock_runs_in_a_save_that_counted_a_watched_solution_as_won(visit):
    player = visit(storage=in_storage(saved(YUKON, 3, won=True, helped=True, seconds=60)))
    player.page.clock.install()
    player.open_deal(YUKON).page.clock.fast_forward("05:00")
    player.sees_text("#time", "6:0")


def test_abandoned_deals_displace_no_other_game_and_no_mark_of_help(visit):
    codes = [ys.deal(seed).to_text("code").strip() for seed in range(100, 125)]
    abandoned = [saved(SimpleNamespace(game="yukon", code=code), []) for code in codes[1:-1]]
    untouched = saved(SimpleNamespace(game="freecell", code=codes[0]), [], started=False)
    helped = saved(YUKON, YUKON.moves, won=True, helped=True)
    player = visit(storage=in_storage(helped, *abandoned, saved(WHITEHORSE, 3), untouched))
    player.page.goto(f"{player.url}#yukon/{codes[-1]}")
    player.page.wait_for_selector(".card")
    assert YUKON.code not in player.stored()["yukon-solver.games"]
    player.open("#whitehorse").sees(replay(WHITEHORSE.board, WHITEHORSE.line[:3]))
    player.page.goto(f"{player.url}#freecell")
    player.page.wait_for_url(f"{player.url}#freecell/{codes[0]}")
    player.open_deal(YUKON).sees_text("#helped", "with help")


def test_an_unfinished_game_can_be_removed(visit):
    player = visit(storage=in_storage(saved(YUKON, 3))).open_deal(YUKON)
    player.choose_deal("Hard")
    player.press("New deal", re.compile("^Remove the game of 3 moves"))
    assert player.page.is_visible("#new-deal")
    assert player.page.is_hidden("#unfinished-section")
    player.open_deal(YUKON).sees(YUKON.board)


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


@pytest.mark.parametrize("button", ["Clear everything", "Clear yukon-solver.statistics"])
def test_clearing_in_another_tab_leaves_counts_that_agree(visit, button):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves - 1))).open_deal(YUKON)
    player.hint()
    other = visit(beside=player)
    other.page.goto(other.url + "privacy.html")
    other.press(button)
    if button == "Clear everything":
        player.sees_text("#message", "starts afresh")
        player.sees(YUKON.board)
        player.page.close()
        assert other.stored() == {}
    else:
        player.drag(YUKON.line[-1])
        assert list(player.statistics("yukon").values())[:4] == ["1", "0", "1", "1"]


def test_a_second_win_after_a_hint_counts_as_played_with_help(visit):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves - 1, started=False)))
    player.open_deal(YUKON).hint()
    player.drag(YUKON.line[-1])
    player.press("Play again")
    player.play_out(YUKON.line)
    statistics = player.statistics("yukon")
    assert [statistics[row] for row in ("Played", "Played with help", "Won with help")] == ["2"] * 3


def test_the_clock_stands_after_a_win_and_at_the_start(visit):
    games = in_storage(saved(YUKON, YUKON.moves - 1), saved(WHITEHORSE, 3))
    player = visit(storage=games)
    player.page.clock.install()

    def runs():
        player.page.clock.run_for(500)
        before = player.page.inner_text("#time")
        player.page.clock.fast_forward("05:00")
        return player.page.inner_text("#time") != before

    player.open_deal(YUKON)
    assert runs()
    player.drag(YUKON.line[-1])
    player.press("Undo")
    assert not runs()
    player.open_deal(WHITEHORSE).press("Menu", "Start this deal again")
    assert not runs()
    player.press("Redo")
    assert runs()
