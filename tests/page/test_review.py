"""The review of a game, and the odds that it rests on."""

import re
from itertools import permutations
from types import SimpleNamespace

import pytest
from support.deals import DETOUR, WHITEHORSE, YUKON, in_storage, saved
from support.web import ask_javascript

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


def test_exact_odds_equal_a_plain_enumeration():
    hidden = re.findall(r"<\w\w>", str(BOARD))
    gaps = re.sub(r"<\w\w>", "{}", str(BOARD))
    boards = [ys.Board.parse(gaps.format(*order)) for order in permutations(hidden)]
    wins = {
        str(move): sum(ys.solve(board.play(move)).verdict == "winnable" for board in boards)
        for move in BOARD.legal_moves
    }
    options = {"arrangements": 200, "maxNodes": 5000}
    odds = ask_javascript("odds", "yukon", DEAL.code, MOVES.split(), options)
    assert odds.pop("moves") == {move: count / len(boards) for move, count in wins.items()}
    assert odds == {"winnable": 1, "unknown": 0, "exact": True}
    assert 2 * wins[GAMBLE] == len(boards)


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
