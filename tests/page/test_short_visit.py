"""What `make test` asks of the play page: shared deals, hints, and what a release has stored."""

import json

from support.deals import DETOUR, FROZEN_STORAGE, YUKON, in_storage, saved

import yukon_solver as ys
from yukon_solver.model.board import replay


def test_a_friend_gets_the_same_cards_whatever_the_pool(visit):
    sender = visit().open_deal(YUKON)
    sender.drag(YUKON.line[0])
    sender.press("Copy link")
    address = sender.clipboard().removeprefix(sender.url)
    friend = visit().open(address)
    friend.sees(YUKON.board)
    friend.sees_text("#check", YUKON.tier)
    assert sum("/pools/" in url for url in friend.requests) == 3
    visit(site="rebuilt").open(address, "winnable").sees(YUKON.board)


def test_hints_off_the_line_are_the_engines_and_are_counted(visit):
    player = visit(storage=in_storage(saved(YUKON, [DETOUR], started=False))).open_deal(YUKON)
    board = YUKON.board.play(DETOUR)
    for _ in range(3):
        move = player.hint()
        assert move == ys.hint(board).move
        player.sees_text("#message", "stays winnable")
        player.drag(move)
        board = board.play(move)
    player.reload()
    player.sees_text("#helped", "with help")
    statistics = player.statistics("yukon")
    assert (statistics["Hints"], statistics["Played with help"]) == ("3", "1")
    assert player.statistics("whitehorse")["Hints"] == "0"


def test_frozen_storage_is_read_whole_and_privacy_clears_it(visit):
    texts = {key: json.dumps(entry) for key, entry in FROZEN_STORAGE.items()}
    player = visit(storage=texts | {"another-site": "keep"}).open()
    latest = FROZEN_STORAGE["yukon-solver.games"]["data"][0]
    start = ys.Board.from_code(latest["code"], latest["game"])
    player.sees(replay(start, " ".join(latest["path"]["moves"][:2])))
    player.sees_text("#helped", "with help")
    player.press("Back to my game", "Redo")
    player.sees(replay(start, " ".join(latest["ownPath"]["moves"])))
    assert player.page.text_content("#time").startswith("12:")
    assert list(player.statistics("yukon").values()) == ["9", "3", "2", "4", "17", "5:12", "88"]
    player.press("Menu", "Settings")
    for name, value in FROZEN_STORAGE["yukon-solver.settings"]["data"].items():
        if isinstance(value, bool):
            assert player.page.is_checked(f"[name={name}]") == value
    assert player.page.get_attribute("html", "data-theme") == "dark"

    player.page.goto(player.url + "privacy.html")
    listed = player.page.locator("#entries h3").all_inner_texts()
    assert set(listed) == {
        *texts,
        "yukon-solver.past",
    }
    assert set(player.stored()) == {*texts, "another-site"}
    player.press("Clear yukon-solver.games")
    assert len(player.stored()) == 3
    player.press("Clear everything")
    assert player.stored() == {"another-site": "keep"}
