"""Taps, drags and keys on the play page, and screens of awkward sizes."""

from itertools import accumulate, pairwise

import pytest
from support.deals import PHONE, SLOW_MOTION, WHITEHORSE, YUKON, in_storage, saved

import yukon_solver as ys

pytestmark = pytest.mark.slow

MOVE = next(move for move in YUKON.board.legal_moves if move.column)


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
    player.sees_text("#message", "cannot go there: it goes only on")
    player.page.click('[data-pile="7"] .card', position={"x": 14, "y": 2})
    player.sees_text("#message", "face-down card cannot move")


def test_a_card_in_flight_takes_no_click(visit):
    player = visit(reduced_motion="no-preference")
    player.page.add_init_script(SLOW_MOTION)
    player.open_deal(WHITEHORSE)
    stock = player.spot(player.page.locator('[data-pile="stock"] > .slot'))
    for _ in range(12):
        player.page.mouse.click(*stock)
    assert player.page.evaluate("document.getAnimations().length") > 0
    player.sees(ys.replay(WHITEHORSE.board, "draw " * 12))


def test_labels_for_screen_readers(visit):
    player = visit().open_deal(YUKON)
    column = player.page.get_by_role("group", name="Column 2, 6 cards, 1 face down")
    assert column.get_by_role("button").count() == 5
    player.page.get_by_role("button", name="10 of clubs, column 7").press("Enter")
    player.sees_text("#announcement", "It can go to column 2")
    column.get_by_role("button", name="Jack of diamonds").press("Enter")
    player.sees_text("#announcement", "10 of clubs to column 2. Turned up the 8 of clubs.")
    assert player.page.locator('#table [tabindex="0"]').count() == 1


def test_a_dragged_card_goes_to_the_pile_that_it_is_mostly_over(visit):
    count, board, move = next(
        (count, board, move)
        for count, board in enumerate(accumulate(YUKON.line, ys.Board.play, initial=YUKON.board))
        for move in board.legal_moves
        if move.column and move.column > 1 and move.card in board.columns[move.column - 2]
    )
    player = visit(storage=in_storage(saved(YUKON, count)), **PHONE).open_deal(YUKON)
    width = player.card(move.card).bounding_box()["width"]
    for pixels, after in [(16, board), (width * 0.45, board), (width * 0.7, board.play(move))]:
        player.hold(move.card, pixels, 0)
        player.page.mouse.up()
        player.sees(after)
        assert player.chosen() is None


def test_a_tap_that_slips_still_chooses_and_bare_felt_puts_the_card_back(visit):
    player = visit(**PHONE).open_deal(YUKON)
    x, y = player.spot(player.card(MOVE.card))
    player.touch_along((x, y), (x + 11, y))
    player.wait_until(lambda: player.chosen() == str(MOVE.card))
    table = player.page.locator("#table").bounding_box()
    player.page.touchscreen.tap(
        player.spot(player.target(MOVE))[0], table["y"] + table["height"] - 9
    )
    player.wait_until(lambda: player.chosen() is None)
    player.sees(YUKON.board)


def test_a_held_enter_picks_up_once_and_a_russian_keyboard_undoes(visit):
    player = visit().open_deal(YUKON)
    player.card(MOVE.card).focus()
    for _ in range(4):
        player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    assert player.chosen() == str(MOVE.card)
    player.page.keyboard.press(str(MOVE.column))
    player.sees(YUKON.board.play(MOVE))
    russian = {"key": "\N{CYRILLIC SMALL LETTER YA}", "code": "KeyZ", "ctrlKey": True}
    player.page.dispatch_event("body", "keydown", russian)
    player.sees(YUKON.board)


def test_escape_ends_a_drag_and_a_new_choice_ends_a_refusal(visit):
    player = visit().open_deal(YUKON)
    player.hold(MOVE.card, 0, 30)
    player.page.keyboard.press("Escape")
    player.page.mouse.move(*player.spot(player.card(MOVE.card)))
    player.page.mouse.up()
    assert player.chosen() is None

    movable = {move.card for move in YUKON.board.legal_moves}
    stuck = next(column[-1] for column in YUKON.board.columns if column[-1] not in movable)
    player.page.mouse.click(*player.spot(player.card(stuck)))
    player.sees_text("#message", "has no move")
    player.page.mouse.click(*player.spot(player.card(MOVE.card)))
    assert (player.chosen(), player.page.inner_text("#message")) == (str(MOVE.card), "")


def test_a_double_click_with_one_tap_on_plays_once_and_says_nothing(visit):
    cards = [move.card for move in YUKON.board.legal_moves]
    only = next(move for move in YUKON.board.legal_moves if cards.count(move.card) == 1)
    player = visit(storage=in_storage(oneTap=True)).open_deal(YUKON)
    player.double_click(only.card)
    player.sees(YUKON.board.play(only))
    assert (player.chosen(), player.page.inner_text("#message")) == (None, "")


def test_a_click_from_a_screen_reader_chooses_a_card(visit):
    player = visit().open_deal(YUKON)
    player.card(MOVE.card).dispatch_event("click")
    assert player.chosen() == str(MOVE.card)


def test_the_focus_stays_in_the_game_after_finish_and_a_new_deal(visit):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves - 4))).open_deal(YUKON)
    player.page.press("#finish", "Enter")
    assert player.page.locator("#win:focus").count() == 1
    for start in (lambda: player.page.press("#win-new", "Enter"), player.type_new_deal):
        before = player.page.url
        start()
        player.page.wait_for_url(lambda url, before=before: url != before)
        assert player.page.locator("#table :focus").count() == 1


# For each card that may be picked up: how many pixels of its height a finger can reach.
REACH = """() => [...document.querySelectorAll(".card[role]")].map((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    const rows = Array.from({ length: Math.floor(height) }, (_, row) => y + row + 0.5);
    return rows.filter((row) => document.elementFromPoint(x + width / 2, row) === card).length;
})"""


@pytest.mark.parametrize(("width", "height", "strip"), [(844, 340, 18), (568, 260, 14)])
def test_a_long_column_can_be_read_and_played_on_a_sideways_phone(visit, width, height, strip):
    moves, board = [], YUKON.board
    while max(map(len, board.columns)) < 20:
        moves.append(
            max(board.legal_moves, key=lambda m, b=board: max(map(len, b.play(m).columns)))
        )
        board = board.play(moves[-1])
        assert len(moves) < 20
    storage = in_storage(saved(YUKON, moves), saved(WHITEHORSE, WHITEHORSE.moves - 2))
    player = visit(storage=storage, **PHONE | {"viewport": {"width": width, "height": height}})
    player.open_deal(YUKON)
    assert min(player.page.evaluate(REACH)) >= strip
    player.tap(board.legal_moves[0])
    player.sees(board.play(board.legal_moves[0]))

    player.open_deal(WHITEHORSE).sees_text("#finish", "Finish")
    for control in player.page.locator("#finish, #toolbar button, header > *").all():
        box = control.bounding_box()
        assert box["x"] + box["width"] <= width + 0.5
        assert box["y"] + box["height"] <= height + 0.5
    assert player.page.evaluate("document.documentElement.scrollHeight") == height
