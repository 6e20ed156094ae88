"""Repeated cards, dealt rows and suits that leave."""

import random

import pytest
from support.endgames import endgame_of_any_record

import yukon_solver as ys
from yukon_solver import Board, BoardError, IllegalMoveError, Move, _core
from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.engine import check_line
from yukon_solver.model.board import in_hindsight, steps
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.encoding import decode_line, encode_line
from yukon_solver.model.moves import parse_line
from yukon_solver.model.reveals import turned_up
from yukon_solver.model.rules import GAMES

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
DOWN_TO_TWO = SPADES.removesuffix(" AS")


def board_of(game, *columns, foundations, **fields):
    count = ys.Rules.parse(game).column_count
    columns = [*columns, *[""] * (count - len(columns))]
    return Board(game=game, columns=columns, foundations=foundations, **fields)


def names(items):
    return " ".join(map(str, items))


@pytest.mark.parametrize("dealer", ["default", "mulberry32"])
@pytest.mark.parametrize("game", ["spider:suits=1", "spiderette:suits=2", "double-yukon"])
def test_a_dealer_shuffles_the_whole_deck(game, dealer):
    whole, source = ys.Rules.parse(game).deck, get_dealer(dealer, game)
    decks = [source.deck(seed, game) for seed in range(20)]
    assert source.decks(range(20), game) == b"".join(decks)
    assert len(set(decks)) == 20 and sorted(decks[1]) == sorted(whole)
    assert Board.from_code(deck_to_code(decks[1], whole), game) == ys.deal(1, game, dealer)


def test_the_deck_goes_to_the_columns_then_the_cells_then_the_stock():
    board = Board.from_deck(bytes(range(52)), "eight-off:columns=8x5")
    assert (board.cells, board.stock) == (tuple(range(40, 44)), tuple(range(44, 52)))


def test_a_row_goes_as_far_as_the_stock_does():
    before = ys.deal(1, "scorpion")
    after = before.play("draw")
    assert tuple(column[-1] for column in after.columns[:3]) == before.stock
    assert (after.columns[3:], after.stock) == (before.columns[3:], ())


def test_no_row_is_dealt_into_a_gap_where_the_game_forbids_it():
    piles = {"foundations": [13, 13, 13, 0], "stock": ["AS"]}
    with pytest.raises(IllegalMoveError, match="while a column is empty"):
        board_of("spiderette", DOWN_TO_TWO, **piles).play("draw")
    assert board_of("spiderette:gaps=yes", DOWN_TO_TWO, **piles).play("draw").is_won


def test_a_suit_leaves_at_once_and_shows_the_card_beneath():
    game, hidden = "spiderette:suits=1", [1, 0, 0, 0, 0, 0, 0]
    board = board_of(
        game, f"AS {DOWN_TO_TWO}", "AS", DOWN_TO_TWO, foundations=[13, 13, 0, 0], face_down=hidden
    )
    with pytest.raises(IllegalMoveError, match="only a whole suit goes up"):
        board.play("2:AS-F")
    after = board.play("2:AS-1")
    assert (names(after.columns[0]), after.face_down[0]) == ("AS", 0)
    assert after.foundations == (13, 13, 13, 0)
    assert check_line(board, game, "2:AS-1 1:AS-3")
    assert not check_line(board, game, "AS-1 AS-3")
    assert board_of(game, f"{SPADES} {SPADES}", foundations=[13, 13, 0, 0]).is_won


def test_a_move_means_the_copy_nearest_the_end_unless_it_counts_cards():
    board = board_of("double-yukon", "QH KS QH", "KS KH KH", foundations=[13, 13, 11, 12] * 2)
    assert names(board.play("2:KH-3").columns[2]) == "KH"
    assert names(board.play("2.2:KH-3").columns[2]) == "KH KH"
    assert {"2:KH-3", "2.2:KH-3"} <= set(map(str, board.legal_moves))
    assert [str(move) for move, _ in steps(board, "2.1:KH-3")] == ["2:KH-3"]
    assert board.play("1:QH-F").foundations == (13, 13, 12, 12, 13, 13, 11, 12)
    for move, cause in [
        ("KH-3", "names its source"),
        ("1:KH-3", "not in column 1"),
        ("2.3:KH-3", "do not begin"),
    ]:
        with pytest.raises(IllegalMoveError, match=cause):
            board.play(move)


def test_a_game_with_no_copies_reads_a_source_and_writes_none():
    board = ys.deal(1)
    assert [(str(move), after) for move, after in steps(board, "7:TC-2")] == [
        ("TC-2", board.play("TC-2"))
    ]
    with pytest.raises(IllegalMoveError, match="not in column 6") as caught:
        ys.replay(board, "5D-5 6:TC-2")
    assert caught.value.number == 2


def test_both_notations_agree():
    text = "4:7H-10 W:7H-3 C:7H-F F:7H-C 13.104:TS-12 10:TC-F 7H-13 draw redeal"
    line = parse_line(text.lower())
    assert names(line) == _core.line_text(encode_line(line)) == text
    assert decode_line(_core.line_moves(text)) == line
    for wrong in (
        "14:7H-3",
        "W.2:7H-3",
        "4.0:7H-3",
        "4:7H-14",
        "4:7H-W",
        "4:draw",
        "04:7H-3",
        "4:",
    ):
        assert _core.line_moves(wrong) == b""
        with pytest.raises(ys.MoveError):
            Move.parse(wrong)


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("spiderette", {"foundations": [13, 13, 13, 1]}, "whole suit or nothing"),
        ("easthaven", {"foundations": [13, 13, 13, 12], "waste": ["KS"]}, "no waste"),
        ("double-yukon", {"foundations": [13] * 4}, "8 whole numbers"),
        ("spiderette:suits=1", {"foundations": [13] * 4, "stock": ["KH"]}, "this game has none"),
    ],
)
def test_an_impossible_board_is_refused(game, fields, cause):
    with pytest.raises(BoardError, match=cause):
        board_of(game, **fields)


@pytest.mark.parametrize("game", ["spider:suits=2", "forty-thieves", "double-yukon", "easthaven"])
def test_a_player_who_names_what_turns_up_sees_the_real_game(game):
    rng, board = random.Random(game), ys.deal(1, game)
    start, line, seen = board.as_seen(), [], board.as_seen()
    while len(line) < 30 and board.legal_moves:
        assert seen.legal_moves == board.legal_moves
        move = rng.choice(board.legal_moves)
        before, board = board, board.play(move)
        shown = names(turned_up(before, board)).replace(" ", "+")
        line.append(f"{move}={shown}" if shown else str(move))
        seen = seen.play(line[-1])
        assert seen == board.as_seen()
    known, moves = in_hindsight(start, line)
    assert ys.replay(known, moves) == seen


@pytest.mark.parametrize("game", GAMES)
def test_a_batch_holds_any_game(game):
    batch = ys.solve_many(range(1, 4), game=game, max_nodes=2000, jobs=1)
    assert Board.from_code(batch.to_columns()["code"][2], game) == ys.deal(3, game)
    assert Board.from_deck(batch.deck(2), game) == ys.deal(3, game)
    for result in batch:
        assert ys.replay(ys.deal(result.seed, game), result.line).is_won == (
            result.verdict == "winnable"
        )


@pytest.mark.parametrize("game", [*GAMES, "spider:suits=1", "forty-thieves:suits=2,cells=3"])
def test_a_board_reads_back_from_its_text(game):
    rng = random.Random(game)
    for board in (ys.deal(1, game), *(endgame_of_any_record(game, rng) for _ in range(5))):
        assert Board.parse(str(board)) == board
        assert ys.PartialBoard.parse(str(board.as_seen())) == board.as_seen()
