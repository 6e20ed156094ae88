"""Wide layouts, dealt rows, suits that leave and repeated cards, on a phone."""

import json
import random
from types import SimpleNamespace

import pytest
from support.deals import PHONE, in_storage, saved

import yukon_solver as ys
from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.model.cards import deck_to_code
from yukon_solver.site.offer import DEFAULT_GAMES

pytestmark = pytest.mark.slow

OFF_SCREEN = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const { left, right, bottom } = node.getBoundingClientRect();
    return left < 0 || right > innerWidth || bottom > innerHeight;
}).length"""


def code_of(seed, game):
    return deck_to_code(get_dealer("default", game).deck(seed, game), ys.Rules.parse(game).deck)


def open_board(visit, game, code, moves=(), **device):
    storage = in_storage(saved(SimpleNamespace(game=game, code=code), moves))
    player = visit(site="undecided", storage=storage, **PHONE | device)
    player.page.goto(f"{player.url}#{game}/{code}")
    player.page.wait_for_selector(".card")
    return player


@pytest.mark.parametrize(
    "game",
    [
        "spider:suits=2",
        "double-yukon:suits=1,build=suit",
        "forty-thieves:suits=2,columns=13x4,filled=3,take-back=yes,cells=4",
    ],
)
def test_copies_are_told_apart_by_tap_drag_and_undo(visit, game):
    board, chance = ys.deal(3, game), random.Random(5)
    player = open_board(visit, board.game, code_of(3, game))
    history = [board]
    for number in range(16):
        deeper = [move for move in board.legal_moves if move.count]
        move = chance.choice(deeper if deeper and number % 4 < 2 else board.legal_moves)
        (player.tap if number % 2 else player.drag)(move)
        history.append(board := board.play(move))
        player.sees(board)
    assert player.page.evaluate(OFF_SCREEN, ".card") == 0
    for earlier in history[-2:-7:-1]:
        player.page.keyboard.press("u")
        player.sees(earlier)


def test_a_suit_leaves_and_a_row_waits_for_the_gap(visit):
    game = ys.Rules.parse("spider:suits=1,columns=12.9x1,face-down=none").name
    run = list(range(51, 38, -1))
    deck = [*run[:-1], *run[::-1], *run * 6, run[-1]]
    player = open_board(visit, game, deck_to_code(bytes(deck), ys.Rules.parse(game).deck))
    board = player.board_at_address()
    player.tap(ys.Move.parse("2:AS-1"))
    board = board.play("2:AS-1")
    assert board.foundations[0] == 13
    player.sees(board)
    player.sees_text("#announcement", "A suit is complete")
    player.tap(ys.Move.parse("draw"))
    player.sees_text("#message", "cannot be dealt while a column is empty")
    player.tap(ys.Move.parse("3:2S-F"))
    player.sees_text("#message", "only a whole suit leaves")
    for key in ("0", "Enter", "1", "1", "Enter", "0"):
        player.page.keyboard.press(key)
    player.sees(ys.replay(board, "10:9S-1 1:9S-10"))


def test_spider_is_dealt_hinted_and_won(visit, sites):
    game = "spider:suits=1"
    deal = ys.make_site(sites / "spider", games=game)[game][0]
    player = visit(site="spider", storage=in_storage(saved(deal, deal.moves - 5)), **PHONE)
    player.open(f"#{game}/{deal.code}")
    board = ys.replay(deal.board, deal.line[:-5])
    while not board.is_won:
        move = ys.hint(board).move
        player.press("Hint")
        player.sees_text("#message", f"from column {move.source} to")
        assert player.source(move).get_attribute("class") == "card hinted"
        player.tap(move)
        player.sees(board := board.play(move))
    player.sees_text("#win", "with help")
    player.choose_deal("Winnable only")
    player.sees_label("winnable")
    player.press("Show the solution")
    player.sees_text("#message", "The solution wins")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 340), (1280, 720)])
def test_the_chooser_fits_ten_games(visit, width, height):
    offers = [{"game": game, "pool": None, "tiers": []} for game in DEFAULT_GAMES]
    module = f"export const OFFERED = {json.dumps(offers)};"
    player = visit(site="undecided", viewport={"width": width, "height": height})
    player.page.route(
        "**/offered.js", lambda route: route.fulfill(body=module, content_type="text/javascript")
    )
    player.page.goto(f"{player.url}#spider/{code_of(1, 'spider')}")
    player.sees_text("#tabs [aria-current=true]", "Spider, 4 suits")
    player.press("All games")
    assert player.page.locator("#game-list a").count() == 10
    assert player.page.evaluate(OFF_SCREEN, "#game-list a, header > *, #tabs a") == 0
