"""Hints, the solution and lost positions, from the engine in the page's Web Worker."""

import random
import re
from functools import cache
from types import SimpleNamespace

import pytest
from support.deals import DETOUR, YUKON, in_storage, saved

import yukon_solver as ys
from yukon_solver.model.board import replay

pytestmark = pytest.mark.slow


@cache
def lost_game():
    """Random moves that go on for three after the one that loses, and how many come before it."""
    chance = random.Random(1)
    while True:
        moves, board, good = [], YUKON.board, 0
        while board.legal_moves and len(moves) < good + 4:
            moves.append(chance.choice(board.legal_moves))
            board = board.play(moves[-1])
            good += ys.solve(board).verdict == "winnable"
        if len(moves) == good + 4 and good > 1:
            return moves, good


def solution_length(player):
    player.press("Show the solution")
    player.sees_text("#message", "The solution wins")
    return int(re.search(r"\d+", player.page.inner_text("#message"))[0])


def test_a_no_peek_hint_does_not_know_that_the_game_is_lost(visit):
    moves, good = lost_game()
    player = visit(storage=in_storage(saved(YUKON, moves[: good + 1]))).open_deal(YUKON)
    player.press("Menu", "Settings")
    player.page.get_by_label("cards in view").check()
    player.press("Close")
    assert player.hint() == ys.hint(replay(YUKON.board, moves[: good + 1]), no_peek=True).move
    player.sees_text("#message", "A guess")


def test_a_no_peek_hint_that_is_stuck_offers_a_way_on(visit):
    moves, board = [], ys.deal(3341)
    deal = SimpleNamespace(game="yukon", code=board.to_text("code").strip())
    while move := ys.hint(board, no_peek=True).move:
        moves.append(move)
        board = board.play(move)
    player = visit(storage=in_storage(saved(deal, moves), noPeek=True))
    player.open(f"#yukon/{deal.code}", "not winnable").press("Hint", "Undo a move", "Redo")
    player.sees(board)
    player.press("Hint", "Hint that sees every card")
    player.sees_text("#message", "lost from the start")


def test_a_lost_position_is_called_lost_and_has_a_way_back(visit):
    moves, good = lost_game()
    player = visit(storage=in_storage(saved(YUKON, moves))).open_deal(YUKON)
    for button in ("Show the solution", "Undo", "Hint"):
        player.press(button)
        if button != "Undo":
            player.sees_text("#message", "This position is lost")
    assert player.statistics("yukon")["Hints"] == "0"
    assert player.page.is_hidden("#helped")
    player.press("Back to the last winnable position")
    player.sees_text("#message", "3 moves back")
    player.sees(replay(YUKON.board, moves[:good]))
    player.sees_text("#helped", "with help")


def test_why_marks_the_deadlock_and_counts_as_help(visit):
    board = ys.deal(3341)
    cards = {str(card) for card in ys.explain(board).cards}
    hidden = zip(board.columns, board.face_down, strict=True)
    assert cards & {str(card) for column, count in hidden for card in column[:count]}
    player = visit().open(f"#yukon/{board.to_text('code').strip()}", "not winnable")
    player.press("Hint", "Why?")
    player.sees_text("#helped", "with help")
    signs = str.maketrans("♣♦♥♠", "CDHS")
    pages = 0
    while True:
        text = re.sub("10(?=[♣♦♥♠])", "T", player.page.inner_text("#message")).translate(signs)
        nodes = player.page.locator(".deadlocked")
        marked = set(nodes.evaluate_all("(all) => all.map((card) => card.dataset.card)"))
        named = set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))
        assert named <= marked
        assert len(marked - named) <= 2 * len(re.findall("a (red|black) ", text))
        assert "deadlock" not in text
        pages += 1
        if "Another deal" in player.page.inner_text("#offers"):
            break
        player.page.keyboard.press("Enter")
    assert pages > 1
    player.type(board.legal_moves[0], board)
    player.sees(board.play(board.legal_moves[0]))
    assert player.page.locator(".deadlocked").count() == 0


def test_the_warning_comes_at_the_losing_move(visit):
    moves, good = lost_game()
    player = visit(storage=in_storage(saved(YUKON, moves[: good - 1]), warnOfLoss=True))
    player.open_deal(YUKON).drag(moves[good - 1])
    for _ in range(2):
        player.drag(moves[good])
        player.sees_text("#message", "That move lost the game")
        player.press("Back to the last winnable position")
        player.sees_text("#message", "1 move back")


def test_undecided_is_not_called_lost(visit):
    player = visit(site="undecided", storage=in_storage(saved(YUKON, [DETOUR]))).open_deal(YUKON)
    player.press("Hint")
    player.sees_text("#message", "could not decide")
    player.sees_text("#offers", "Search longer")
    assert player.statistics("yukon")["Hints"] == "0"


def test_a_search_is_cancelled_by_its_button_or_by_a_move(visit):
    player = visit(site="endless").open_deal(YUKON)
    for cancel in (lambda: player.press("Cancel"), lambda: player.drag(DETOUR)):
        with player.page.expect_console_message(lambda line: line.text == "searching"):
            player.press("Hint")
        player.sees_text("#message", "Thinking")
        assert len(player.page.workers) == 1
        cancel()
        player.wait_until(lambda: not player.page.workers)
        assert player.page.inner_text("#message") == ""
    player.sees(YUKON.board.play(DETOUR))


def test_without_the_engine_stored_lines_work_and_the_page_says_why(visit):
    player = visit(site="broken").open_deal(YUKON)
    assert player.hint() == YUKON.line[0]
    player.sees_text("#message", "The solver could not be loaded")
    player.drag(DETOUR)
    player.press("Show the solution")
    player.sees_text("#message", "The solver could not be loaded")
    player.press("Show the stored line")
    player.sees_text("#message", "from 1 move back")
    player.press("Next move")
    player.sees(YUKON.board.play(YUKON.line[0]))


def test_the_solution_starts_here_and_the_players_moves_are_safe(visit):
    moves, good = lost_game()
    player = visit(storage=in_storage(saved(YUKON, moves[:good]))).open_deal(YUKON)
    here = replay(YUKON.board, moves[:good])
    assert solution_length(player) <= len(ys.solve(here).line)
    player.sees(here)
    player.press("Back one move", "Back one move")
    shown = replay(YUKON.board, moves[: good - 2])
    for attempt in (player.click, player.drag):
        attempt(shown.legal_moves[0])
        player.sees_text("#message", "You are watching")
        player.sees(shown)
    player.press("Take over from here", "Redo", "Redo")
    player.sees(here)


def test_taking_over_asks_before_it_drops_a_move(visit):
    player = visit(site="broken", storage=in_storage(saved(YUKON, [DETOUR]))).open_deal(YUKON)
    player.press("Show the solution", "Show the stored line", "Next move", "Take over from here")
    player.sees_text("#take-over", "drops 1 move")
    player.press("Keep watching", "Back to my game")
    player.sees(YUKON.board.play(DETOUR))
    player.press("Show the solution", "Show the stored line", "Next move", "Take over from here")
    player.press("Drop my moves")
    player.drag(YUKON.line[1])
    player.sees(replay(YUKON.board, YUKON.line[:2]))


def test_watching_to_the_end_is_no_win(visit):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves - 6)))
    player.page.clock.install()
    length = solution_length(player.open_deal(YUKON))
    player.press("Play")
    player.page.clock.run_for(1000 * length)
    assert player.has_won()
    assert player.page.is_hidden("#win")
    player.open().press("Back to my game")
    player.sees(replay(YUKON.board, YUKON.line[:-6]))
    assert player.statistics("yukon")["Won with help"] == "0"


def test_watching_leaves_a_win_as_it_was_and_marks_the_next_try(visit):
    player = visit(storage=in_storage(saved(YUKON, YUKON.moves, won=True))).open_deal(YUKON)
    assert solution_length(player) <= YUKON.moves
    player.sees(YUKON.board)
    player.press("Back to my game")
    player.sees_text("#win", "without help")
    player.press("Play again")
    player.sees_text("#helped", "with help")
