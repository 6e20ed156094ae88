import json

import pytest
from support.boards import endgame
from support.hinting import as_seen
from support.reviews import YUKON_SLIP

import yukon_solver as ys
from yukon_solver.cli.curve import draw_curve


def test_odds_as_json(cli):
    position = as_seen(ys.deal(1))
    status, out, err = cli("odds in.txt --json --samples 40 --played TC-2=8C", str(position))
    record = json.loads(out)
    assert (status, err, record["game"], record["unseen"]) == (0, "", "yukon", 20)
    assert record.items() >= ys.odds(position, "TC-2=8C", samples=40).to_json().items()
    assert record.keys() >= {"arrangements", "exact", "winnable", "unknown", "interval", "moves"}


def test_odds_say_that_they_are_a_ceiling(cli):
    status, out, err = cli("odds in.txt --samples 40 --games 1", str(ys.deal(1)))
    assert (status, "Certainly" in out, "taken for ??" in err) == (0, False, True)
    for words in ("40 sampled arrangements", "ceiling", "the hints win", "\n  TC-2 "):
        assert words in out


def test_odds_mark_the_hint_and_say_why_it_may_not_be_the_highest(cli):
    out = cli("odds --seed 1 --samples 40")[1]
    [row] = [line for line in out.splitlines() if line.endswith("<- the no-peek hint")]
    assert row.split()[0] == str(ys.hint(ys.deal(1), no_peek=True).move)
    assert "A higher ceiling need not be the better move." in out


def test_review_names_the_losing_move_and_what_came_too_late(cli):
    board, played = YUKON_SLIP
    out = cli(f"review in.txt --played '{played}' --samples 200", str(board))[1]
    for words in ("X marks the losing move", "move 7, 4C-7, lost the game", "(already lost)"):
        assert words in out


def test_odds_and_hint_say_when_a_game_is_certainly_lost(cli):
    text = str(as_seen(endgame("TS 9S | QS", "JS | KS", "KH", game="yukon:empty=none")))
    assert cli("odds in.txt", text)[1] == "Certainly lost, however the 3 unseen cards lie.\n"
    assert "lost however the unseen cards lie" in cli("hint in.txt --no-peek", text)[1]
    no_move = str(endgame("QS JS | KS", game="yukon:empty=none"))
    assert cli("hint in.txt --no-peek", no_move)[1].endswith("however the unseen cards lie.\n")


def test_odds_name_the_limit_that_was_reached(cli):
    status, out, err = cli("odds --seeds 1 --samples 10 --max-nodes 0")
    assert (status, "100% are undecided" in " ".join(out.split())) == (0, True)
    assert "--max-nodes" in err


def test_review_draws_the_curve_and_shows_the_board_of_a_mistake(cli, tmp_path):
    pytest.importorskip("matplotlib")
    moves = "4S-6  # fine\nQD-2\n"
    options = "--plot game.svg --each-move --samples 150"
    status, out, err = cli(f"review --seed 5 --played @in.txt {options}", moves)
    found = ys.review(ys.deal(5), "4S-6 QD-2", samples=150)
    [mistake] = [one for one in found.setbacks if one.better]
    assert (status, err) == (0, "")
    for words in ("100% |", "ceiling", f"Move {mistake.number}, mistake", str(mistake.board)):
        assert words in out
    assert "mistake" in (tmp_path / "game.svg").read_text()


def test_review_as_json(cli):
    status, out, _ = cli("review in.txt --played TC-2=8C --samples 9 --json", str(ys.deal(1)))
    record = json.loads(out)
    assert (status, record["moves"][0]["turned_up"]) == (0, ["8C"])
    assert record.items() >= ys.review(ys.deal(1), "TC-2", samples=9).to_json().items()


def test_a_long_curve_fits_a_terminal_without_block_characters():
    found = ys.review(ys.deal(1), ys.solve(ys.deal(1)).line, samples=2)
    curve = draw_curve(found, "ascii")
    assert (curve.isascii(), max(map(len, curve.splitlines())) <= 80) == (True, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("review --seed 1", "needs --played"),
        ("review --seeds 1-2 --played TC-2", "one deal"),
        ("review --seed 1 --played 'TC-2 TC-2'", "at move 2"),
        ("review --seed 1 --played @none.txt", "none.txt"),
        ("review in.txt --played TC-2", "name what you saw"),
        ("odds in.txt --samples 0", "samples is a whole number"),
    ],
)
def test_bad_input(cli, line, message):
    status, out, err = cli(line, str(as_seen(ys.deal(1))))
    assert (status, out, message in err) == (2, "", True)


def test_a_single_unseen_card_is_deduced_and_the_named_ones_are_known(cli):
    text = str(ys.deal(1)).replace("<9C>", "??")
    record = json.loads(cli("odds in.txt --json --games 0", text)[1])
    assert (record["arrangements"], record["exact"], record["winnable"]) == (1, True, 1)
    assert "certainly winnable" in cli("review in.txt --played 6H-7", text)[1]
