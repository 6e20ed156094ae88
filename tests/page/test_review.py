"""The review of a game, and the ways on from a lost one."""

import re
from types import SimpleNamespace

import pytest
from support.deals import DETOUR, WHITEHORSE, YUKON, in_storage, saved
from support.reviews import FREECELL_SLIP, YUKON_SLIP

import yukon_solver as ys
from yukon_solver.model.board import replay

DEAL = SimpleNamespace(game="yukon", code=ys.deal(386).to_text("code").strip())
# After these the game is won however the cards lie. GAMBLE wins for half of the ways, but not this.
MOVES = (
    "7S-4 JH-2 5S-1 6S-1 QC-4 TS-5 6H-3 KC-1 5D-1 7H-5 4C-1 5H-2 3H-1 6C-5 KH-3 JS-7 TH-2 8S-4 "
    "JC-5 QD-1 AC-F KD-5 TH-7 TD-1 2C-F 2H-7 3S-6 4C-4 4S-1 3C-F 5S-7 6H-7 6D-4 5C-4 AD-F 4H-4 "
    "QD-6 QH-1 KS-7 AS-F AH-F 2H-F 2D-4 2S-F"
)
GAMBLE = "9S-1"
BOARD = replay(ys.deal(386), MOVES)


def visit_game(visit, board, played):
    deal = SimpleNamespace(game=board.game, code=board.to_text("code").strip())
    player = visit(storage=in_storage(saved(deal, played.split())))
    return player.open(f"#{deal.game}/{deal.code}", "winnable")


@pytest.mark.slow
def test_the_losing_move_is_marked_and_what_follows_is_already_lost(visit):
    board, played = YUKON_SLIP
    player = visit_game(visit, board, played)
    player.press("Menu", "Review this game")
    player.sees_text("#review-loss", "Move 7: the losing move")
    assert player.page.get_attribute("#curve .losing-move", "x1").startswith("77.7")
    titles = [
        row.split("\n")[0] for row in player.page.locator("#setbacks button").all_inner_texts()
    ]
    assert titles == [
        f"Move {one.number}: {one.kind}" + ", already lost" * (one.number > 7)
        for one in ys.review(board, played).setbacks[:5]
    ]
    player.page.locator("#setbacks button").first.click()
    player.press("Take over from here")
    player.sees_text("#take-over-cost", "already lost")
    player.press("Keep watching", "Back to the review", re.compile("7: the losing move"))
    player.press("Take over from here")
    player.sees(replay(board, played.split()[:6]))
    player.sees_text("#message", "lost the game")


@pytest.mark.slow
def test_the_curve_takes_clicks_and_keys(visit):
    board, played = YUKON_SLIP
    player = visit_game(visit, board, played)
    player.press("Menu", "Review this game")
    player.sees_text("#review-loss", "Move 7")
    box = player.page.locator("#curve").bounding_box()
    player.page.mouse.click(box["x"] + box["width"] * 7 / 9, box["y"] + box["height"] / 2)
    player.sees_text("#review-position", re.compile("After move 7.*already lost"))
    player.page.keyboard.press("ArrowLeft")
    player.sees_text("#review-position", re.compile(r"After move 6.*winnable\.$"))
    player.page.keyboard.press("Enter")
    player.sees(replay(board, played.split()[:6]))


@pytest.mark.slow
def test_taking_over_keeps_the_advice(visit):
    board, played = FREECELL_SLIP
    player = visit_game(visit, board, played)
    player.press("Menu", "Review this game", re.compile("42: mistake"))
    better = player.marked_move()
    player.press("Take over from here")
    player.sees_text("#message", "would have left 100%")
    assert player.page.is_hidden("#solution-bar")
    assert player.marked_move() == better == ys.review(board, played).setbacks[0].better[0]


@pytest.mark.slow
def test_where_no_cards_can_be_named_why_comes_last_and_names_the_losing_move(visit):
    player = visit_game(visit, *FREECELL_SLIP)
    player.press("Hint")
    player.sees_text("#message", "This position is lost")
    assert player.page.locator("#offers button").all_inner_texts()[-1] == "Why?"
    player.press("Why?")
    player.sees_text("#message", "was lost at move 42, 7♣ to")


@pytest.mark.slow
def test_a_lost_game_is_reviewed_and_played_on_from_its_mistake(visit):
    player = visit(storage=in_storage(saved(DEAL, [*MOVES.split(), GAMBLE])))
    player.open(f"#yukon/{DEAL.code}", "winnable").press("Hint", "Review")
    player.sees_text("#setbacks", re.compile("45: mistake9♠ to column 1 left 50%, and .* 100%"))
    player.sees_text("#setbacks", re.compile("45: bad luck9♠ .* turned up .* 50% fell to 0%"))
    for key, text in [
        ("End", "45, 9♠ to column 1: certainly lost"),
        ("ArrowLeft", "certainly win"),
    ]:
        player.page.press("#review-move", key)
        player.sees_text("#review-position", text)

    player.press(re.compile("45: mistake"))
    player.sees(BOARD)
    player.sees_text("#helped", "with help")
    player.press("Back to the review", "Close")
    player.sees(BOARD.play(GAMBLE))
    player.press("Menu", "Review this game", re.compile("45: mistake"))
    better = player.marked_move()
    assert ys.solve(BOARD.play(better)).verdict == "winnable"
    player.press("Next move", "Take over from here", "Drop my moves")
    player.sees(BOARD.play(better))


@pytest.mark.slow
def test_a_review_after_a_win_leaves_the_win_as_it_was(visit):
    player = visit(storage=in_storage(saved(WHITEHORSE, WHITEHORSE.moves, won=True)))
    player.open_deal(WHITEHORSE).press("Review")
    player.sees_text("#review-position", re.compile(r"At the deal: about \d+% winnable"))
    player.press("Show this position")
    player.sees(WHITEHORSE.board)
    player.press("Back to my game")
    player.sees_text("#win", "without help")


@pytest.mark.slow
def test_a_review_without_the_engine_says_why_and_is_no_help(visit):
    player = visit(site="broken", storage=in_storage(saved(YUKON, [DETOUR]))).open_deal(YUKON)
    player.press("Menu", "Review this game")
    player.sees_text("#review-summary", "The solver could not be loaded")
    player.sees_text("#review-again", "Try again")
    assert player.page.is_hidden("#helped")
