"""Verdicts on moves where some cards are unseen, beside a plain search of every arrangement."""

import random
import re
from itertools import permutations

import pytest
from support.boards import SEED_1_TEXT, after_random_play, endgame
from support.plain_solver import is_winnable

import yukon_solver as ys
from yukon_solver.model.board import in_hindsight


def hidden(board):
    return ys.PartialBoard.parse(re.sub("<..>", "??", str(board)))


def small_board(seed):
    cards = ["TS", *(rank + suit for rank in "JQK" for suit in "HS"), "KC"]
    random.Random(seed).shuffle(cards)
    return endgame("{} {} | {} {}".format(*cards), "{} | {} {}".format(*cards[4:]), *cards[7:])


def test_a_verdict_holds_however_the_unseen_cards_lie():
    found = set()
    for seed in range(25):
        position = hidden(small_board(seed))
        boards = list(map(position.filled, permutations(position.unseen)))
        for move, verdict in ys.move_verdicts(position).items():
            wins = [is_winnable(board.play(move)) for board in boards]
            assert verdict == (
                "winnable" if all(wins) else "unknown" if any(wins) else "unwinnable"
            )
            found.add(verdict)
    assert found == set(ys.Verdict)


def test_a_fresh_deal_gets_no_verdicts():
    position = hidden(ys.deal(1))
    assert set(ys.move_verdicts(position).values()) == {"unknown"}
    found = ys.losing_move(position, "TC-2=8C")
    assert (found.move, found.verdict) == (None, "unknown")
    assert "cards are still unseen" in found.reason


def test_a_game_that_can_turn_nothing_up_is_lost_however_the_cards_lie():
    stuck = 0
    for seed in range(40):
        board = after_random_play("yukon", seed, 30)
        if sum(board.face_down) <= 6:
            continue
        position, rng = hidden(board), random.Random(seed)
        for move, verdict in ys.move_verdicts(position, max_nodes=100).items():
            if verdict == "unwinnable":
                stuck += 1
                deals = [rng.sample(position.unseen, len(position.unseen)) for _ in range(10)]
                batch = ys.solve_many([position.filled(one).play(move) for one in deals], jobs=1)
                assert set(batch.verdicts) == {"unwinnable"}
    assert stuck


@pytest.mark.parametrize(
    "game",
    ["klondike:draw=1,redeals=0", "westcliff:empty=none", "easthaven:empty=none", "scorpion"],
)
def test_being_stuck_with_a_waste_or_dealt_rows_is_a_loss_however_the_cards_lie(game):
    stuck = 0
    for seed in range(25):
        board, rng = ys.deal(seed, game), random.Random(seed)
        for _ in range(60):
            if sum(board.face_down) <= 6 or not board.legal_moves:
                break
            position, move = board.as_seen(), rng.choice(board.legal_moves)
            board = board.play(move)
        for move, verdict in ys.move_verdicts(position, max_nodes=100).items():
            if verdict == "unwinnable":
                stuck += 1
                deals = [rng.sample(position.unseen, len(position.unseen)) for _ in range(3)]
                assert not any(is_winnable(position.filled(one).play(move)) for one in deals)
    assert stuck


def reported(board, moves):
    for move in moves:
        after = board.play(move)
        pairs = zip(after.columns, board.face_down, after.face_down, strict=True)
        yield "=".join([str(move), *(str(column[-1]) for column, old, new in pairs if new < old)])
        board = after


def test_a_whole_game_shows_its_deal():
    line = ys.solve(ys.deal(1)).line
    start = ys.PartialBoard.parse(re.sub("<..>", "??", SEED_1_TEXT))
    assert in_hindsight(start, reported(ys.deal(1), line)) == (ys.deal(1), line)
    assert ys.losing_move(start, reported(ys.deal(1), line)).reason == "the game is won"


def test_the_move_that_is_blamed_really_lost_the_game():
    blamed = 0
    for seed in range(60):
        start = board = small_board(seed)
        rng, line = random.Random(seed), []
        while len(line) < 8 and board.legal_moves:
            line.append(rng.choice(board.legal_moves))
            board = board.play(line[-1])
        found = ys.losing_move(hidden(start), list(reported(start, line)))
        if found.last_winnable is not None:
            assert is_winnable(ys.replay(start, line[: found.last_winnable]))
        if found.first_lost is not None:
            assert not is_winnable(ys.replay(start, line[: found.first_lost]))
        blamed += bool(found.move)
    assert blamed


def test_a_move_has_to_name_what_it_turned_up():
    with pytest.raises(ys.IllegalMoveError, match="name what you saw"):
        ys.losing_move(hidden(ys.deal(1)), "TC-2")
