"""The page's odds and reviews are the command's, to the last digit."""

import json
import random

import pytest
from support.reviews import FREECELL_SLIP, YUKON_SLIP
from support.web import ask_javascript

import yukon_solver as ys


def random_game(game, length):
    rng, start = random.Random(0), ys.deal(4, game)
    board, line = start, []
    while len(line) < length and board.legal_moves:
        line.append(rng.choice(board.legal_moves))
        board = board.play(line[-1])
    return start, " ".join(map(str, line))


def assert_same_answers(cli, games, flags, options):
    questions = [(board.game, board.to_text("code").strip(), played) for board, played in games]
    answers = ask_javascript("studies", questions, options)
    for (board, played), pair in zip(games, answers, strict=True):
        for command, answer in zip(("review", "odds"), pair, strict=True):
            out = cli(f"{command} in.txt --played '{played}' --json {flags}", str(board))[1]
            assert answer == json.loads(out)
    return [review for review, _ in answers]


@pytest.mark.slow
def test_by_default(cli):
    reviews = assert_same_answers(cli, [YUKON_SLIP, FREECELL_SLIP], "", {})
    assert [review["losing_move"] for review in reviews] == [7, 42]


def test_with_a_waste_copies_or_rows(cli):
    names = ["klondike:redeals=2", "russian", "spider:suits=1", "easthaven", "double-yukon"]
    games = [YUKON_SLIP, *(random_game(name, 14) for name in names)]
    options = {"samples": 25, "sampleSeed": 2**32 - 1, "maxNodes": 800}
    flags = f"--samples 25 --sample-seed {2**32 - 1} --max-nodes 800"
    assert any(review["setbacks"] for review in assert_same_answers(cli, games, flags, options))
