"""solitaire.js names, deals and plays any game as the plain rules do."""

import random

from support.conformance import ask_node
from support.endgames import endgame_of_any_record
from support.games import named_and_random_games, pysolfc_games, random_record

import yukon_solver as ys
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import GAMES
from yukon_solver.model.spelling import CHOICES

RECORDS = [*GAMES, *(random_record(random.Random(seed)) for seed in range(1000, 1060))]
LISTS = {
    "columns": ["7x1", "7x7", "4x13", "13x4", "10x4", "3x5", "14x1", "0.1.2.3", "2x6.2x6", "7x"],
    "face-down": ["none", "covered", "7x0", "7x1", "0.1.2.3.4.5.6", "4x3.3x0", "10x3"],
}


def unless_refused(answer, *arguments):
    try:
        return answer(*arguments)
    except ys.InputError:
        return None


def names(game):
    rules = ys.Rules.parse(game)
    return [rules.name, rules.title]


def test_every_spelling_has_the_same_name_or_is_refused_by_both():
    rng = random.Random(1)
    choices = {rule: LISTS.get(rule) or list(values) for rule, values in CHOICES.items()}
    games = [*RECORDS, *pysolfc_games().values(), *named_and_random_games(100, seed=3)]
    for _ in range(3000):
        rules = rng.sample(list(choices), rng.randint(1, 4))
        changes = ",".join(f"{rule}={rng.choice(choices[rule])}" for rule in rules)
        games.append(f"{rng.choice(list(GAMES))}:{changes}")
    expected = {game: unless_refused(names, game) for game in games}
    assert dict(zip(games, ask_node("names", games), strict=True)) == expected
    assert 500 < list(expected.values()).count(None) < 2500


def test_a_seed_gives_the_same_deal():
    deals = [(seed, game) for game in RECORDS for seed in (0, 7, str(2**64 - 1))]
    expected = [str(ys.deal(int(seed), game)).rstrip("\n") for seed, game in deals]
    assert ask_node("seededDeals", deals) == expected


def ways_to_write(board, rng):
    """Some legal moves, and each with its source or count added, changed or left out."""
    for move in rng.sample(board.legal_moves, min(len(board.legal_moves), 4)):
        yield str(move)
        if move.card is not None:
            bare = str(move).split(":")[-1]
            columns = [at for at, cards in enumerate(board.columns, 1) if move.card in cards]
            counts = [f"{at}.{count}" for at in columns for count in (1, 2, 3)]
            yield from (bare, *(f"{source}:{bare}" for source in [*"WCF1", *columns, *counts]))
    yield from ("draw", "redeal")


def text_after(board, move):
    return str(board.play(Move.parse(move))).rstrip("\n")


def test_a_move_in_any_form_gives_the_same_board_or_is_refused_by_both():
    rng = random.Random(2)
    boards = [endgame_of_any_record(game, rng) for game in RECORDS for _ in range(3)]
    questions = [(board, list(ways_to_write(board, rng))) for board in boards]
    answers = ask_node("tries", questions)
    for (board, moves), (texts, legal) in zip(questions, answers, strict=True):
        assert legal == sorted(map(str, board.legal_moves)), str(board)
        for move, text in zip(moves, texts, strict=True):
            assert text == unless_refused(text_after, board, move), f"{move} on\n{board}"
