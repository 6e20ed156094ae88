"""Playing on the play page, to the win."""

import json
import random
import subprocess
import sys

import pytest
from support.deals import PHONE, POOLS, WHITEHORSE, YUKON, in_storage, saved

import yukon_solver as ys
from yukon_solver.model.board import replay

pytestmark = pytest.mark.slow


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

    player.press("Undo", "Redo")
    statistics = player.statistics(deal.game)
    assert (statistics["Played"], statistics["Won without help"]) == ("1", "1")
    assert statistics["Fewest moves"] == player.page.inner_text("#moves")
    assert statistics["Won with help"] == "0"


def test_the_finish_and_the_win_with_animation(visit):
    storage = in_storage(saved(YUKON, YUKON.moves - 4))
    player = visit(storage=storage, reduced_motion="no-preference").open()
    player.press("Finish")
    player.sees_text("#win", f"{YUKON.moves} moves")
    player.press("Next deal")
    player.page.wait_for_url(lambda url: YUKON.code not in url)
    player.sees(player.board_at_address())


def test_copied_board_is_read_by_solve(visit):
    player = visit().open_deal(WHITEHORSE)
    for move in WHITEHORSE.line[:12]:
        player.click(move)
    player.press("Menu", "Copy board")
    command = [sys.executable, "-m", "yukon_solver", "solve", "-", "--json"]
    done = subprocess.run(command, input=player.clipboard(), capture_output=True, text=True)
    board = replay(WHITEHORSE.board, WHITEHORSE.line[:12])
    assert replay(board, json.loads(done.stdout)["line"]).is_won


def test_the_table_says_that_it_is_won_however_the_player_comes_to_it(visit):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves - 1))).open_deal(YUKON)
    player.double_click(YUKON.line[-1].card)
    player.sees_text("#win", "You won")
    player.reload()
    player.sees_text("#win", "Next deal")
    player.press("Next deal")
    player.page.wait_for_url(lambda url: YUKON.code not in url)
    assert player.page.is_hidden("#win")
    player.open_deal(YUKON).sees_text("#win", f"{YUKON.moves} moves")


@pytest.mark.parametrize(
    "game", ["alaska", "klondike:draw=1", "freecell", "whitehorse:draw=7,redeals=1,cells=8"]
)
def test_any_game_is_played_by_its_record(visit, game):
    player = visit(**PHONE)
    player.page.goto(f"{player.url}#{game}/{YUKON.code}")
    player.page.wait_for_selector(".card")
    board, chance = ys.Board.from_code(YUKON.code, game), random.Random(5)
    for number in range(12):
        move = chance.choice([move for move in board.legal_moves if board.play(move).legal_moves])
        if number % 3 == 0:
            player.type(move, board)
        else:
            (player.tap if number % 3 == 1 else player.drag)(move)
        board = board.play(move)
        player.sees(board)


def test_a_card_stays_in_the_cell_that_it_was_given(visit):
    board = ys.Board.from_code(YUKON.code, "freecell")
    player = visit().open(f"#freecell/{YUKON.code}", "winnable")
    third, first = board.columns[0][-1], board.columns[1][-1]
    for card, cell in ((third, "C2"), (first, "C0")):
        player.page.mouse.click(*player.spot(player.card(card)))
        player.page.click(f'[data-pile="{cell}"] .slot')
    assert player.page.get_attribute('[data-pile="C2"] .card', "data-card") == str(third)
    assert player.page.get_attribute('[data-pile="C0"] .card', "data-card") == str(first)

    def cells():
        nodes = player.page.locator('[data-pile^="C"]')
        return nodes.evaluate_all("(all) => all.map((cell) => cell.lastChild.dataset.card ?? null)")

    player.press("Undo", "Undo", "Redo", "Redo")
    assert cells() == [str(first), None, str(third), None]
    player.page.reload()
    player.sees_label("winnable")
    assert cells() == [str(first), None, str(third), None]


def test_redeals_are_counted_down_and_run_out(visit):
    player = visit()
    player.page.goto(f"{player.url}#klondike:draw=7,redeals=1/{YUKON.code}")
    player.sees_text("#redeals", "1")
    for _ in range(4 + 1 + 4 + 1):
        player.click(ys.Move.parse("draw"))
    player.sees_text("#message", "No redeals are left")
    assert (player.page.inner_text("#redeals"), player.page.inner_text("#moves")) == ("0", "9")
