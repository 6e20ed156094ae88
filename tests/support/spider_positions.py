"""Small positions of the Spider family, and a search that prunes nothing at all."""

import random
from collections import deque
from functools import cache
from itertools import pairwise

from yukon_solver import Board, BoardError
from yukon_solver.model.cards import CARDS
from yukon_solver.model.rules import get_game

SPIDER_FAMILY = ("spider", "spider:suits=2", "spider:suits=1", "spiderette", "simple-simon")
# With few columns, a few cards can lose.
SMALL_GAMES = (
    "spider:columns=4x6",
    "spider:suits=2,columns=4x6,gaps=yes",
    "spider:suits=1,columns=4x6",
    "spiderette:columns=5x4",
    "spiderette:columns=4x5,gaps=yes",
    "spiderette:columns=4x13",
)


def small_position(game, rng):
    """One to three suits, cut into runs that lie anywhere. A whole one may lie under another."""
    rules = get_game(game)
    while True:
        foundations, runs = [13] * len(rules.foundation_suits), []
        for pile in rng.sample(range(len(foundations)), rng.choice([1, 2, 2, 3])):
            foundations[pile] = 0
            suit = rules.foundation_suits[pile]
            cards = CARDS[13 * suit : 13 * suit + 13][::-1]
            cuts = sorted(rng.sample(range(1, 13), rng.choice([0, 2, 4, 7])))
            runs += [list(cards[start:end]) for start, end in pairwise([0, *cuts, 13])]
        rng.shuffle(runs)
        stock = []
        while rules.stock_size and rng.random() < 0.7 and len(run := rng.choice(runs)) > 1:
            stock.append(run.pop(rng.choice([0, -1])))
        columns, face_down = [[] for _ in rules.heights], [0] * rules.column_count
        for place, run in enumerate(runs):
            index = place if place < len(columns) else rng.randrange(len(columns))
            columns[index] += run
            if rng.random() < 0.3:
                face_down[index] = rng.randrange(len(columns[index]))
        try:
            return Board(
                game=game,
                columns=columns,
                face_down=face_down,
                foundations=foundations,
                stock=stock,
            )
        except BoardError:
            continue


def search_plainly(board, most_states):
    """The fewest moves of a win, or else every position within reach; None if there are more."""
    seen, queue = {board}, deque([(board, 0)])
    while queue and len(seen) <= most_states:
        board, length = queue.popleft()
        for after in map(board.play, board.legal_moves):
            if after.is_won:
                return length + 1
            if after not in seen:
                seen.add(after)
                queue.append((after, length + 1))
    return None if queue else seen


@cache
def small_positions(game):
    rng = random.Random(game)
    boards = dict.fromkeys(small_position(game, rng) for _ in range(70))
    return [board for board in boards if not board.is_won]


@cache
def decided_positions(game):
    """The won boards with their fewest moves, and the lost ones with all that they can reach."""
    found = {board: search_plainly(board, 1500) for board in small_positions(game)}
    return tuple(
        {board: answer for board, answer in found.items() if isinstance(answer, kind)}
        for kind in (int, set)
    )
