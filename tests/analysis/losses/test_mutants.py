"""The checker accepts no damaged proof, and no situation that a real win passes through."""

import random
from collections import Counter
from itertools import accumulate, combinations

import pytest
from support.losses import is_accepted, lost_deals, lost_mid_games, with_steps, without_step
from support.positions import random_yukon_position

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.certificates.checker import events
from yukon_solver.certificates.checker.board import CARDS, KING, NAMES, rank, read_board
from yukon_solver.certificates.checker.refusals import Refusal
from yukon_solver.certificates.checker.situations import Start
from yukon_solver.engine import Limits, solve_chunk


@pytest.fixture(scope="module")
def samples():
    boards = lost_deals(1500) + lost_mid_games(300) + lost_deals(120, "russian")
    return [found for found in map(ys.certify, boards) if len(found["proof"]["steps"]) <= 40]


def test_a_proof_fails_without_a_step_that_it_needs(samples):
    census = Counter()
    for certificate in samples:
        steps = certificate["proof"]["steps"]
        for gone in range(len(steps)):
            rest = without_step(steps, gone)
            census[is_accepted(with_steps(certificate, rest))] += 1
    print(census)
    # Trimming is not perfect. `test_dimacs.py` shows that a step that can go was not needed.
    assert census[False] > 2000
    assert census[True] < 0.05 * census[False]


def swapped(board, rng):
    cards = [card for column in board.columns for card in column]
    first, second = rng.sample(cards, 2)
    swap = {first: second, second: first}
    columns = [[swap.get(card, card) for card in column] for column in board.columns]
    return ys.Board(
        game=board.game, columns=columns, face_down=board.face_down, foundations=board.foundations
    )


def test_no_proof_fits_a_winnable_board_that_is_one_swap_away(samples):
    rng = random.Random(1)
    tried = 0
    for certificate in samples:
        lost = ys.Board.parse(certificate["board"])
        boards = [swapped(lost, rng) for _ in range(40)]
        verdicts = solve_chunk(boards, game=lost.game, limits=Limits(300)).verdicts
        for board, verdict in zip(boards, verdicts, strict=True):
            if verdict == "winnable":
                assert not is_accepted(certificate | {"board": str(board)}), board
                tried += 1
    print(tried)
    assert tried > 2000


@pytest.mark.parametrize(
    "game", ["alaska", "yukon:take-back=yes", "yukon:empty=any", "yukon:cells=1", "yukon:build=any"]
)
def test_no_proof_fits_looser_rules(game):
    certificate = ys.certify(ys.deal(47))
    found = certificates.verify(certificate | {"board": str(ys.deal(47, game))})
    assert "an order proof says nothing under" in found.fault


def test_a_russian_proof_does_not_pass_for_yukon():
    won = [
        board
        for board in lost_deals(120, "russian")
        if ys.solve(ys.Board.parse(str(board).replace("russian", "yukon"))).verdict == "winnable"
    ]
    assert len(won) > 80
    for board in won:
        text = str(board).replace("russian", "yukon")
        assert not is_accepted(ys.certify(board) | {"board": text})


class Win:
    """A real win that wanders and hops on its way, as boards and as an order of events."""

    def __init__(self, board, rng):
        self.start = Start(read_board(str(board)))
        line, end = [], board
        for _ in range(25):
            move = rng.choice(end.legal_moves) if end.legal_moves else None
            if move and ys.solve(end.play(move)).verdict == "winnable":
                line, end = [*line, move], end.play(move)
        line += ys.solve(end).line
        boards = accumulate(line, ys.Board.play, initial=board)
        self.supports = [self._supports(each) for each in boards]
        self.placed = [set(self.start.placed)]
        self.time = {}
        for moment, move in enumerate(line, 1):
            card = CARDS[str(move)[:2]]
            is_promotion = str(move).endswith("F")
            self.time.setdefault(events.leaving(card), moment + 0.5 * is_promotion)
            if is_promotion:
                self.time[events.promotion(card)] = moment
            self.placed.append((self.placed[-1] | {card}) & self.supports[moment].keys())
        self.sides = {
            events.freezes_on(card, supports[card])
            for supports, placed in zip(self.supports, self.placed, strict=True)
            for card in placed
            if self.start.has_twins and rank(card) < KING and events.twin(card) in placed
        }

    @staticmethod
    def _supports(board):
        columns = [[CARDS[str(card)] for card in column] for column in board.columns]
        return {
            card: under
            for number, column in enumerate(columns)
            for under, card in zip([52 + number, *column], column, strict=False)
        }

    def meets(self, facts):
        in_order = combinations(sorted(self.time, key=self.time.get), 2)
        truths = [*self.sides, *(events.before(*pair) for pair in in_order)]
        return not any(events.holds(facts, truth.false) for truth in truths)

    def avoids(self, forbidden):
        beginnings, ends, sides = forbidden
        if any((side.false, side.true) in self.sides for side in sides):
            return True
        return any(self.time[end] < self.time[begin] for end in ends for begin in beginnings)

    def made_up_situation(self, rng):
        """Conditions on a few related cards: each true at some moment in a short or long span."""
        moment = rng.randrange(1, len(self.supports))
        span = min(moment + 1, rng.choice([1, 2, 2, 9, 99, 99]))
        words = {name: [] for name in ("placed", "frozen", "unmoved", "covered", "promoted")}
        floors, todo, seen = [], [rng.choice(list(self.supports[moment - 1]))], set()
        while todo and len(seen) < 14:
            card, now = todo.pop(), moment - rng.randrange(span)
            supports, placed = self.supports[now], self.placed[now]
            if card in seen:
                continue
            seen.add(card)
            over = self.start.over.get(card)
            is_covered = over is not None and self.time[events.leaving(over)] > now
            if card >= 52:
                floors += [str(card - 51)] * is_covered
            elif card not in supports:
                words["promoted"].append(NAMES[card])
                todo += [card] * (rng.random() < 0.3 and not seen.discard(card))
            elif is_covered and len(seen) > 1 and rng.random() < 0.7:
                words["covered"].append(NAMES[card])
            elif card not in placed:
                words["unmoved"].append(NAMES[card])
                todo.append(supports[card])
            elif self.start.has_twins and rank(card) < KING and rng.random() < 0.4:
                words["frozen"].append(f"{NAMES[card]}/{NAMES[supports[card]]}")
                todo += [supports[card]] + [events.twin(card)] * rng.randrange(2)
            else:
                words["placed"].append(NAMES[card])
                todo += [*self.start.places(card)] + [events.twin(card)] * rng.randrange(2)
        return {name: " ".join(said) for name, said in (words | {"floors": floors}).items()}


def test_a_made_up_situation_is_refused_unless_real_wins_avoid_it():
    rng = random.Random(2)
    boards = [random_yukon_position(rng, 12, 30) for _ in range(50)]
    boards += [ys.deal(seed) for seed in range(1, 7)]
    boards += sorted(
        {ys.deal(s, "russian") for s in range(1, 41)} - {*lost_deals(120, "russian")}, key=str
    )
    census = Counter()
    for board in boards:
        if ys.solve(board).verdict != "winnable":
            continue
        win = Win(board, rng)
        assert win.meets(win.start.fixed_facts()), board
        for _ in range(700):
            situation = win.made_up_situation(rng)
            try:
                forbidden = win.start.forbidden(situation)
            except Refusal:
                census["refused"] += 1
            else:
                assert win.avoids(forbidden), f"{situation}\n{board}"
                census["accepted"] += 1
    print(census)
    assert census["refused"] > 10_000
    assert census["accepted"] > 200


def test_a_made_up_situation_spoils_a_sound_proof(samples):
    rng = random.Random(3)
    for certificate in rng.choices(samples, k=1000):
        # One card always has room on an uncovered parent, and an ace is nobody's parent.
        made_up = {"clause": "", "placed": rng.choice(NAMES), "promoted": rng.choice(NAMES[::13])}
        steps = [*certificate["proof"]["steps"], made_up]
        assert not is_accepted(with_steps(certificate, steps))


@pytest.mark.slow
def test_no_step_can_be_made_to_claim_the_loss_of_a_winnable_board():
    rng = random.Random(4)
    tried = 0
    for lost in lost_deals(1500)[:60]:
        certificate = ys.certify(lost)
        boards = [swapped(lost, rng) for _ in range(30)]
        verdicts = solve_chunk(boards, game="yukon", limits=Limits(300)).verdicts
        for board in (b for b, said in zip(boards, verdicts, strict=True) if said == "winnable"):
            steps = certificate["proof"]["steps"][:60]
            for _ in range(8):
                last = rng.randrange(len(steps))
                mutant = [*steps[:last], steps[last] | {"clause": ""}]
                assert not is_accepted(with_steps(certificate, mutant) | {"board": str(board)})
                tried += 1
    assert tried > 1000
