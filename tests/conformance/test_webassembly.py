"""engine.js gives the native engine's answers, node for node. After a change, `make wasm`."""

import re
from dataclasses import replace

import pytest
from support.boards import after_random_play, endgame
from support.conformance import ask_node, javascript_board
from support.endgames import tight_endgame
from support.games import HOUSE_GAMES, named_and_random_games
from support.spider_positions import SPIDER_FAMILY

import yukon_solver as ys
from yukon_solver.model.rules import GAMES, RECOGNISED

pytestmark = pytest.mark.slow

NO_ORIGIN = {"seed": None, "seed_text": None, "dealer": None, "id": None}
NODES = 20_000


def boards_of(games, count):
    return [after_random_play(game, seed, seed % 12) for game in games for seed in range(count)]


def assert_same_answers(job, boards, options, native):
    answers = ask_node("engine", [(job, board, options) for board in boards])
    for board, answer in zip(boards, answers, strict=True):
        expected = {"game": board.game} | NO_ORIGIN | native(board).to_json()
        assert answer | {"seconds": 0} == expected | {"seconds": 0}, str(board)
        assert answer.keys() == expected.keys()


def test_verdicts_lines_and_nodes():
    boards = [
        *(ys.deal(seed, game) for game in ("yukon", "whitehorse") for seed in range(1, 1001)),
        *boards_of([*RECOGNISED, *HOUSE_GAMES], 60),
        *boards_of(named_and_random_games(30, seed=7), 2),
    ]
    assert_same_answers(
        "solve", boards, {"maxNodes": NODES}, lambda b: ys.solve(b, max_nodes=NODES)
    )


def test_verdicts_lines_and_nodes_in_every_layout():
    boards = boards_of([*GAMES, "spider:suits=1", "double-yukon:suits=2"], 3)
    assert_same_answers(
        "solve", boards, {"maxNodes": NODES}, lambda b: ys.solve(b, max_nodes=NODES)
    )


def test_short_lines():
    options = {"maxNodes": NODES, "short": True}
    boards = [*boards_of([*RECOGNISED, *SPIDER_FAMILY], 3), endgame(), endgame("JS QS", "KS")]
    assert_same_answers(
        "solve", boards, options, lambda b: ys.solve(b, max_nodes=NODES, short=True)
    )


@pytest.mark.parametrize("no_peek", [False, True])
def test_hints(no_peek):
    options = {"maxNodes": NODES, "noPeek": no_peek}
    boards = [*boards_of([*RECOGNISED, *HOUSE_GAMES], 6), endgame(), endgame("JS QS", "KS")]
    boards += boards_of(SPIDER_FAMILY, 3)
    assert_same_answers(
        "hint", boards, options, lambda b: ys.hint(b, max_nodes=NODES, no_peek=no_peek)
    )


def test_guesses_with_a_stock_that_has_been_seen():
    options = {"maxNodes": NODES, "noPeek": True, "seenStock": True}
    boards = boards_of(["whitehorse", "klondike", "klondike:draw=1"], 8)
    assert_same_answers(
        "hint",
        boards,
        options,
        lambda b: ys.hint(replace(b, seen_stock=True), max_nodes=NODES, no_peek=True),
    )


def test_guesses_in_games_that_are_lost_however_the_cards_lie():
    boards = [after_random_play(game, seed, 25) for game in RECOGNISED for seed in range(8)]
    boards += [tight_endgame("yukon:empty=none", seed) for seed in range(30)]
    answers = ask_node("engine", [("hint", board, {"noPeek": True}) for board in boards])
    proofs = set()
    for board, answer in zip(boards, answers, strict=True):
        hint = ys.hint(board, no_peek=True)
        if hint.move and answer["move"]:
            assert ("however" in answer["reason"]) == ("however" in hint.reason), str(board)
            proofs.add(("however" in hint.reason, sum(board.face_down) > 6))
    assert len(proofs) == 4


def test_explanations():
    boards = boards_of(RECOGNISED, 30)
    assert_same_answers(
        "explain", boards, {"maxNodes": NODES}, lambda b: ys.explain(b, max_nodes=NODES)
    )


def test_bad_input_is_refused_and_the_engine_goes_on():
    good = javascript_board(ys.deal(1))
    refusals = [
        ({"game": "golf"}, {}, "RulesError: The game must be"),
        ({"game": "freecell"}, {}, "RulesError: .*8 columns"),
        ({"stock": None}, {}, "RulesError: .*arrays"),
        ({"stock": ["1X"]}, {}, "RulesError: 1X is not a card"),
        ({"foundations": [256, 0, 0, 0]}, {}, "RulesError: .*whole numbers"),
        ({"foundations": [1, 0, 0, 0]}, {}, "RulesError: .*each card once"),
        ({}, {"maxNodes": -1}, "RangeError: maxNodes"),
    ]
    calls = [("solve", good | change, options) for change, options, _ in refusals]
    *errors, last = ask_node("engine", [*calls, ("solve", good)])
    for error, (*_, pattern) in zip(errors, refusals, strict=True):
        assert re.match(pattern, error)
    assert last["line"] == ys.solve(ys.deal(1)).line_text


def test_difficulty():
    boards = boards_of([*RECOGNISED, "spider:suits=1", "whitehorse:take-back=no"], 12)
    boards += boards_of(["freecell:cells=3", "russian:empty=any"], 30)
    assert_same_answers(
        "difficulty", boards, {"maxNodes": NODES}, lambda b: ys.difficulty(b, max_nodes=NODES)
    )
