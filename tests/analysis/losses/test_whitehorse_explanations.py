"""A Whitehorse explanation's cards deadlock, none is needless, and what it says is true."""

import re

import pytest
from support.boards import endgame
from support.plain_solver import TooBig
from support.plain_whitehorse import can_be_won
from support.whitehorse_methods import borderline_losses
from support.whitehorse_positions import cards_left

import yukon_solver as ys
from yukon_solver.model.cards import CARDS

CARD = r"\b[A2-9TJQK][CDHS]\b"
GAMES = {"whitehorse": 900, "whitehorse:take-back=no,draw=2": 300, "whitehorse:redeals=0": 150}


def wins_if_only_these_obey(board, cards):
    in_play = {card for card in CARDS if card.rank > board.foundations[card.suit]}
    return can_be_won(board, 2000, set(map(int, in_play - cards)))


@pytest.mark.parametrize("game", GAMES)
def test_the_cards_deadlock_on_real_piles_and_none_can_be_dropped(game):
    confirmed = 0
    for board in sorted(borderline_losses(game, GAMES[game]), key=cards_left)[:12]:
        cards = set(ys.explain(board).cards)
        try:
            for card in cards:
                assert wins_if_only_these_obey(board, cards - {card}), f"{card}\n{board}"
            assert not wins_if_only_these_obey(board, cards), board
        except TooBig:
            continue
        confirmed += 1
    assert confirmed >= 8


def test_every_loss_is_explained_truly():
    boards = [ys.deal(seed, "whitehorse") for seed in (390, 1337, 1722, 2740, 22823, 90053)]
    boards += [board for game, count in GAMES.items() for board in borderline_losses(game, count)]
    claims = 0
    for board in boards:
        found = ys.explain(board)
        assert (found.verdict, found.limit) == ("unwinnable", None)
        assert set(found.cards) & set(board.waste + board.stock)
        assert set(re.findall(CARD, found.text)) >= set(map(str, found.cards))
        row = list(map(str, board.waste + board.stock))
        pairs = [" ".join(map(str, column)) for column in board.columns]
        for card, cover in re.findall(
            rf"({CARD})(?:, which)? is buried under ({CARD})", found.text
        ):
            assert row.index(card) < row.index(cover)
            claims += 1
        for card, rider in re.findall(rf"({CARD}) carries ({CARD})", found.text):
            assert any(f"{card} {rider}" in column for column in pairs)
        for card in map(ys.Card.parse, re.findall(rf"({CARD}) has gone up", found.text)):
            assert card.rank <= board.foundations[card.suit]
        for card in re.findall(rf"({CARD}) (?:needs|has no place)", found.text):
            assert card in row
            assert card not in [str(move.card) for move in board.legal_moves]
    assert claims > 50


def test_the_words():
    assert ys.explain(ys.deal(90053, "whitehorse")).text == (
        "7C, 9D, 9H, TC, TS, JD, JH, QC and QS deadlock: even if every other card could be laid "
        "anywhere, some of these would never leave the stock and waste. JH needs a black queen, "
        "but QC has no place either and QS is buried under 2D. It cannot go up before 9H, which is "
        "buried under 7C. JD needs a black queen, but QC has no place either and QS is buried "
        "under 2D. It cannot go up before 8D, which is buried under JH. 9D needs a black 10, but "
        "TC is buried under 8C and TS has no place either. It cannot go up before 8D, which is "
        "buried under JH. The remaining cards close the other ways out."
    )


def test_the_words_for_a_parent_that_is_taken():
    board = endgame(
        *("KC QD", "", "6D", "KD QS JD TC 9D 8S", "KS QH JC TD", "JS TH 9C 8H", "KH QC JH TS 9H"),
        game="whitehorse:take-back=no,draw=7",
        waste="9S 7S 7D 7H 6S 8D 8C",
    )
    words = "8D needs a black 9, but 9C carries 8H and 9S is buried under 8C."
    assert words in ys.explain(board).text


def test_the_words_for_a_king():
    words = "KD needs an empty column, but there is none."
    assert words in ys.explain(ys.deal(12773, "whitehorse")).text


def test_a_limit_leaves_a_larger_deadlock():
    board = ys.deal(390, "whitehorse")
    hurried = ys.explain(board, max_nodes=ys.solve(board).nodes + 1)
    assert (hurried.verdict, hurried.limit) == ("unwinnable", "nodes")
    assert set(hurried.cards) > set(ys.explain(board).cards)


def test_a_stricter_game_names_cards_only_where_whitehorse_is_lost_too():
    plain = ys.explain(ys.deal(390, "whitehorse"))
    assert ys.explain(ys.deal(390, "whitehorse:empty=none")).cards == plain.cards
    board = ys.Board(
        game="whitehorse:empty=none",
        columns=[[]] * 7,
        foundations=[13, 13, 13, 11],
        waste=["QS", "KS"],
    )
    found = ys.explain(board)
    assert (found.verdict, found.cards) == ("unwinnable", ())
