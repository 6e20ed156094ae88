"""The play page's JavaScript, run in Node and judged by the Python rules."""

import random
import re
import runpy

import pytest
from support.games import FIRST_GAMES
from support.web import SAMPLE_POOLS, TESTS, ask_javascript, run_node

import yukon_solver as ys
from yukon_solver.model.board import replay
from yukon_solver.model.cards import deck_to_code
from yukon_solver.site.writing import STATIC

each_game = pytest.mark.parametrize("game", FIRST_GAMES)


def random_walk(board, length, chance):
    moves = []
    while len(moves) < length and board.legal_moves:
        moves.append(str(chance.choice(board.legal_moves)))
        board = board.play(moves[-1])
    return moves


def random_games(game, count, length):
    """Random play from fresh shuffles, and from along winning lines, which reach the end game."""
    chance = random.Random(8)
    codes = [deck_to_code(bytes(chance.sample(range(52), 52))) for _ in range(count)]
    starts = [(code, []) for code in codes]
    for deal in ys.Pool(SAMPLE_POOLS[game]):
        line = deal.line_text.split()
        starts += [(deal.code, line[:cut]) for cut in (10, 40, len(line) - 15)]
    for code, opening in starts:
        board = after(game, code, opening)[-1]
        yield code, opening + random_walk(board, length, chance)


def after(game, code, moves):
    boards = [ys.Board.from_code(code, game)]
    for move in moves:
        boards.append(boards[-1].play(move))
    return boards


def test_modules_pass_their_own_tests():
    report = run_node("--test", "--test-reporter=tap", *TESTS.glob("js/*.test.js"))
    assert re.search(r"# pass [1-9]", report)


@each_game
def test_rules_agree_with_python_along_random_games(game):
    games = list(random_games(game, 30, 120))
    answers = ask_javascript("positions", game, games)
    for (code, moves), positions in zip(games, answers, strict=True):
        for board, (text, legal) in zip(after(game, code, moves), positions, strict=True):
            assert text == str(board).rstrip("\n")
            assert legal == sorted(map(str, board.legal_moves))


@each_game
def test_module_replays_every_ready_line(game):
    deals = [(deal.code, deal.line_text) for deal in ys.Pool.ready(game)]
    unfinished = (deals[0][0], deals[0][1].rsplit(" ", 1)[0])
    assert ask_javascript("wins", game, [*deals, unfinished]) == [True] * len(deals) + [False]


@each_game
def test_stored_lines_win_as_the_page_follows_them(game):
    pool = ys.Pool(SAMPLE_POOLS[game])
    lines = ask_javascript("storedLines", game, [(deal.code, deal.line_text) for deal in pool])
    for deal, moves in zip(pool, lines, strict=True):
        assert replay(deal.board, " ".join(moves)).is_won


def test_the_modules_table_of_games_is_the_packages(monkeypatch):
    monkeypatch.setattr("sys.argv", ["js_games.py", "--check"])
    runpy.run_path(str(TESTS.parent / "tools" / "js_games.py"), run_name="__main__")


def run_documented_example(folder, number, *files):
    """With copies of these files alone in a folder, as a developer would use them."""
    page = (TESTS.parent / "docs" / "javascript.md").read_text(encoding="utf-8")
    example = re.findall(r"```js\n(.*?)```", page, re.DOTALL)[number]
    for name in files:
        (folder / name).write_bytes((STATIC / "js" / name).read_bytes())
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "example.js").write_text(example, encoding="utf-8")
    return run_node(folder / "example.js")


def test_documented_example_of_the_rules_runs(tmp_path):
    printed = run_documented_example(tmp_path, 0, "solitaire.js")
    assert ys.Board.parse(printed) == ys.deal(1).play("TC-2")


def test_documented_example_of_the_solver_runs(tmp_path):
    printed = run_documented_example(tmp_path, 1, "solitaire.js", "engine.js", "engine.wasm")
    verdict, line = printed.split(maxsplit=1)
    assert verdict == "winnable"
    assert replay(ys.deal(1), line).is_won
