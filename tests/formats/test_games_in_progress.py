"""A list's games in progress go wherever its deals go, except into a pool."""

import json

import pytest

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.formats.deal_lists import read_list


def saved(tmp_path, *rows):
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def as_in_javascript(board):
    return {
        "game": board.game,
        "columns": [list(map(str, column)) for column in board.columns],
        "faceDown": board.face_down,
        "foundations": board.foundations,
        **{pile: list(map(str, getattr(board, pile))) for pile in ("stock", "waste", "cells")},
        "redeals": board.redeals,
        "seenStock": board.seen_stock,
    }


@pytest.mark.parametrize("game", ["yukon", "klondike", "freecell", "spider:suits=1"])
def test_every_form_of_a_row_gives_the_same_position(tmp_path, game):
    start = ys.deal(2, game)
    line = ys.solve(start).line_text.split()
    middle, end = ys.replay(start, line[:9]), ys.replay(start, line[:30])
    path = saved(
        tmp_path,
        {"board": str(end)},
        {"board": as_in_javascript(end), "id": "js"},
        {"board": str(middle), "played": " ".join(line[9:30])},
        {"code": start.to_text("code"), "game": game, "played": " ".join(line[:30])},
    )
    batch = ys.solve_many(path)
    assert list(map(batch.board, range(4))) == [end] * 4
    assert batch.ids == (None, "js", None, None)


def test_a_table_plays_moves_but_not_dates(tmp_path):
    path, code = tmp_path / "games.csv", ys.deal(1).to_text("code")
    path.write_text(f"id,code,played\na,{code},TC-2\nb,{code},2024-01-02\n")
    assert [one.board for one in read_list(path)] == [ys.deal(1).play("TC-2"), ys.deal(1)]


@pytest.mark.parametrize("format", ["text", "deck-rows", "deck --by-rows", "solvitaire", "pysolfc"])
def test_what_deal_prints_as_json_is_a_list(tmp_path, capsys, format):
    run(["deal", "--seeds", "1-2", "--json", "--format", *format.split()])
    (tmp_path / "list").write_text(capsys.readouterr().out)
    assert [one.board for one in read_list(tmp_path / "list")] == [ys.deal(1), ys.deal(2)]


@pytest.mark.parametrize("command", ["hint", "explain", "difficulty", "deal", "solve"])
def test_commands_answer_for_the_position_after_the_moves(tmp_path, capsys, command):
    start = ys.deal(1)
    line = " ".join(ys.solve(start).line_text.split()[:-5])
    rows = {"board": str(start), "played": line}, {"board": str(ys.replay(start, line))}
    assert (
        run([command, "--deals", str(saved(tmp_path, *rows, {"board": str(start)})), "--json"]) == 0
    )
    answers = [json.loads(line) | {"seconds": 0} for line in capsys.readouterr().out.splitlines()]
    assert answers[0] == answers[1]
    assert answers[0] != answers[2] or command == "explain"


def test_a_row_is_not_taken_for_a_board_without_its_moves():
    with pytest.raises(ys.BoardError, match="give it with --deals"):
        ys.Board.parse(json.dumps({"code": ys.deal(1).to_text("code"), "played": "TC-2"}))


def test_a_verdict_refuses_unseen_cards_by_the_row(tmp_path):
    with pytest.raises(ys.BoardError, match=r"line 1: the board has \?\?"):
        ys.solve_many(saved(tmp_path, {"board": str(ys.deal(1).as_seen())}))


def test_a_pool_takes_fresh_boards_only(tmp_path):
    fresh = {"board": str(ys.deal(1))}
    ys.make_pool(tmp_path / "a.jsonl", deals=saved(tmp_path, fresh))
    path = saved(tmp_path, fresh, fresh | {"played": "TC-2", "id": "begun"})
    with pytest.raises(ys.BoardError, match=r"deal 2 .*'begun'.* a pool holds only fresh deals"):
        ys.make_pool(tmp_path / "b.jsonl", deals=path)
