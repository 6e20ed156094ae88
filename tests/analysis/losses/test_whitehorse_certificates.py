"""Whitehorse losses get certificates, and the checker accepts none for a board that can be won."""

import json
import random
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

import pytest
from support.boards import after_random_play, endgame
from support.losses import is_accepted
from support.references import DATA
from support.whitehorse_methods import along_wins, borderline, borderline_losses, solve_with
from support.whitehorse_positions import SMALL_LOSS, neighbour, under

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.certificates.checker import closed_sets
from yukon_solver.certificates.checker.board import read_board
from yukon_solver.certificates.checker.dead_ends import stuck_cards
from yukon_solver.certificates.checker.fitting import can_arrive
from yukon_solver.certificates.checker.positions import Game
from yukon_solver.engine.methods import ALL_METHODS

GAMES = {"whitehorse": 900, "whitehorse:take-back=no,draw=2": 300, "whitehorse:draw=5": 300}
DEAD_END, FRONT, LARGE_FRONT = 390, 22823, 381863
HARD_WINS = [4854000, 3577085, 5856555, 834]
# No front of these is lost, but their proofs lead to positions that have a lost front.
LATER_FRONTS = [
    endgame(
        *("KD QS", "KH", "KS", "6S", "9S", "7S", "8S"),
        game="whitehorse:draw=5",
        stock="QH TS 5S QD JS",
        waste="4S",
    ),
    endgame(
        *("KD QS", "KS", "", "6S", "", "8S"),
        game="whitehorse:take-back=no",
        stock="JS TS 7S",
        waste="KH 5S 9S QH QD",
    ),
]


def deal(seed, game="whitehorse"):
    return ys.deal(seed, game)


def states_of(certificate):
    return certificate["proof"].get("states", [])


def with_states(certificate, states):
    return certificate | {"kind": "closed-set", "proof": {"states": states}}


def sort_of(certificate):
    types = frozenset(map(type, states_of(certificate)))
    names = {str: "fronts", dict: "positions"}
    return " and ".join(sorted(names[each] for each in types)) or "dead end"


def game_of(board):
    return Game(read_board(str(board)))


@pytest.fixture(scope="module")
def proofs():
    boards = [board for game, count in GAMES.items() for board in borderline_losses(game, count)]
    boards += [deal(FRONT), deal(6170), *LATER_FRONTS]
    return {board: ys.certify(board) for board in boards}


@pytest.mark.parametrize(
    ("last", "losses"), [(30_000, 45), pytest.param(100_000, 122, marks=pytest.mark.slow)]
)
def test_every_lost_deal_is_certified(last, losses):
    batch = ys.solve_many(range(1, last + 1), game="whitehorse", jobs=1)
    made = [ys.certify(deal(seed)) for seed in batch.seeds[batch.verdicts != "winnable"].tolist()]
    assert len(made) == losses
    assert set(map(sort_of, made)) == {"dead end", "fronts"}


def test_every_lost_mid_game_is_certified_and_between_them_they_use_each_sort(proofs):
    for board, certificate in proofs.items():
        assert certificates.verify(json.loads(json.dumps(certificate))).board == str(board)
    census = Counter(map(sort_of, proofs.values()))
    assert min(census["dead end"], census["fronts"], census["positions"]) >= 10, census
    assert {sort_of(proofs[board]) for board in LATER_FRONTS} == {"fronts and positions"}


def test_a_proof_is_rejected_without_any_one_of_its_states(proofs):
    rng, mutants = random.Random(1), 0
    for certificate in proofs.values():
        states = states_of(certificate)
        for gone in rng.sample(range(len(states)), min(len(states), 4 if len(states) > 30 else 30)):
            assert not is_accepted(with_states(certificate, states[:gone] + states[gone + 1 :]))
            mutants += 1
    assert mutants > 500


def test_a_proof_is_rejected_with_something_made_up(proofs):
    rng = random.Random(2)
    for board, certificate in proofs.items():
        size = len(board.waste + board.stock)
        if certificate["kind"] == "dead-end":
            start = game_of(board).start
            free = sorted(set(range(52)) - stuck_cards(start, board.rules.draw))
            stuck = f"{certificate['proof']['stuck']} {ys.Card(rng.choice(free))}"
            assert not is_accepted(certificate | {"proof": {"stuck": stuck}})
            continue
        slot = rng.randrange(size)  # the last card of a row always has a place
        for made_up in ("-" * slot + "o" + "-" * (size - slot - 1), "-" * slot):
            assert not is_accepted(with_states(certificate, [*states_of(certificate), made_up]))


def test_a_proof_is_rejected_for_a_winnable_board_a_card_or_two_away(proofs):
    rng, mutants = random.Random(3), 0
    for game in GAMES:
        boards = [board for board in proofs if board.game == game]
        pairs = [(board, neighbour(rng, board)) for board in boards for _ in range(12)]
        verdicts = solve_with(ALL_METHODS, [near for _, near in pairs], 2000).verdicts
        for (board, near), verdict in zip(pairs, verdicts, strict=True):
            if verdict == "winnable":
                assert not is_accepted(proofs[board] | {"board": str(near)}), near
                mutants += 1
    assert mutants > 2000


def test_a_proof_is_rejected_under_a_looser_rule_that_wins():
    board = endgame(
        *("JD", "KS", "QD", "KH", "KC", "KD QS", "QH"),
        game="whitehorse:take-back=no",
        stock="QC 9D TD JH",
    )
    assert not is_accepted(ys.certify(board) | {"board": str(under("whitehorse", board))})
    for certificate in (ys.certify(deal(DEAD_END)), ys.certify(deal(FRONT))):
        lost = ys.Board.parse(certificate["board"])
        for change in ("draw=1", "build=any", "direction=either", "empty=any", "cells=1"):
            text = str(under(f"whitehorse:{change}", lost))
            assert not is_accepted(certificate | {"board": text}), change


@pytest.mark.parametrize("game", GAMES)
def test_the_checker_knows_every_legal_move_and_no_other(game):
    boards = [after_random_play(game, seed, moves=seed) for seed in range(0, 150, 3)]
    for board in boards + list(borderline(game, GAMES[game]))[::10]:
        model, turned = game_of(board), [board]
        while (turn := next((m for m in turned[-1].legal_moves if m.card is None), None)) and (
            turned[-1].play(turn) not in turned
        ):
            turned.append(turned[-1].play(turn))
        assert model.start.reach == {int(each.waste[-1]) for each in turned if each.waste}
        real = {game_of(board.play(move)).start for move in board.legal_moves if move.card}
        for each in turned[1:]:
            moves = [move for move in each.legal_moves if move.card in each.waste[-1:]]
            real |= {game_of(each.play(move)).start for move in moves}
        known = set(model.moves(model.start))
        assert real - {model.start} <= known
        # The rest are promotions that need a hop first.
        assert all(after.found > model.start.found for after in known - real)


def test_the_checker_refutes_nothing_along_a_hard_win():
    for seed in HARD_WINS:
        line = [game_of(board).start for board in along_wins("whitehorse", [seed])]
        assert not any(stuck_cards(position, 3) for position in line)
        for start in line[:100:20]:
            for before, after in pairwise(line[line.index(start) :]):
                for card in set(before.row) - set(after.row):
                    for length in range(start.row.index(card) + 1, len(start.row) + 1, 4):
                        spare = frozenset(start.row[length:])
                        left = frozenset(after.row) - spare
                        assert can_arrive(card, left, spare, start.bases, lambda: None)


def test_the_checker_finds_no_dead_end_in_a_borderline_win():
    for game, count in GAMES.items():
        wins = [board for board, said in borderline(game, count).items() if said == "winnable"]
        assert len(wins) > 50
        assert not any(stuck_cards(game_of(board).start, board.rules.draw) for board in wins)


@pytest.mark.parametrize("change", ["redeals=2", "lift=card", "empty=none"])
def test_a_stricter_game_is_certified_where_whitehorse_is_lost_too(change):
    for seed in (DEAD_END, FRONT):
        assert is_accepted(ys.certify(deal(seed, f"whitehorse:{change}")))


def test_a_loss_that_only_a_limit_on_redeals_causes_has_none():
    with pytest.raises(ys.NoCertificate, match="do not cover this loss"):
        ys.certify(deal(2000002, "whitehorse:redeals=1"))


def test_a_limit_gives_a_whole_certificate_or_none(proofs):
    positions = max(proofs, key=lambda board: len(str(proofs[board])))
    for board in (deal(FRONT), positions):
        outcomes = set()
        for max_nodes in (int(2.5**power) for power in range(15)):
            try:
                outcomes.add(ys.certify(board, max_nodes=max_nodes) == proofs[board])
            except ys.NoCertificate as reason:
                outcomes.add(str(reason))
        assert outcomes == {True, "there is no certificate within the node limit"}


def test_a_limit_met_while_the_proof_is_written_gives_none():
    """Some outcomes of a large front are forgotten by then, so writing it takes the last nodes."""
    board = deal(LARGE_FRONT)
    whole = ys.certify(board)

    def is_enough(max_nodes):
        try:
            assert ys.certify(board, max_nodes=max_nodes) == whole
        except ys.NoCertificate as reason:
            assert str(reason) == "there is no certificate within the node limit"
            return False
        return True

    assert ys.solve(board).nodes < bisect_left(range(20_000), True, key=is_enough) < 20_000


POSITION = {"row": "xxoxxoxo", "foundations": "", "bases": ""}


@pytest.mark.parametrize(
    ("kind", "proof", "message"),
    [
        ("dead-end", {}, "not just a list of stuck cards"),
        ("dead-end", {"stuck": ""}, "not just a list of stuck cards"),
        ("dead-end", {"stuck": ["5S"]}, "not a list of cards"),
        ("dead-end", {"stuck": "KD"}, "KD is not stuck"),
        ("closed-set", {"states": "xxo"}, "not just a list of states"),
        ("closed-set", {"states": []}, "no state covers the board"),
        ("closed-set", {"states": ["xxx"]}, "no state covers the board"),
        ("closed-set", {"states": ["xxo"]}, "state 0 fails: 8S may fit"),
        ("closed-set", {"states": ["---"]}, "so it is won"),
        ("closed-set", {"states": ["x?o"]}, "does not mark"),
        ("closed-set", {"states": ["x" * 9]}, "does not mark"),
        ("closed-set", {"states": [None]}, "does not mark"),
        ("closed-set", {"states": [{}]}, "other fields"),
        ("closed-set", {"states": [POSITION | {"row": "xxo"}]}, "a mark for each card"),
        ("closed-set", {"states": [POSITION | {"bases": 7}]}, "not a list of cards"),
        ("closed-set", {"states": ["x"] * 300_000}, "longer than this checker will follow"),
    ],
)
def test_a_faulty_proof_is_refused_by_name(kind, proof, message):
    certificate = ys.certify(SMALL_LOSS) | {"kind": kind, "proof": proof}
    assert message in certificates.verify(certificate).fault


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (str(ys.deal(47)), "needs a stock"),
        (str(ys.deal(1, "klondike")), "no card face down"),
        (str(SMALL_LOSS).replace("KD QS", "QS KD"), "every column to be a run"),
    ],
)
def test_a_board_of_another_shape_is_refused(board, message):
    assert message in certificates.verify(ys.certify(SMALL_LOSS) | {"board": board}).fault


def test_the_work_is_counted_as_it_is_done(monkeypatch):
    certificate = ys.certify(deal(FRONT))
    monkeypatch.setattr(closed_sets, "MOST_WORK", 25 * len(states_of(certificate)))
    assert "longer than this checker will follow" in certificates.verify(certificate).fault


def test_saved_certificates_of_version_1_still_hold():
    saved = (DATA / "whitehorse-certificates-v1.jsonl").read_text().splitlines()
    assert all(is_accepted(json.loads(line)) for line in saved)
    assert {sort_of(json.loads(line)) for line in saved} == {"dead end", "fronts", "positions"}
