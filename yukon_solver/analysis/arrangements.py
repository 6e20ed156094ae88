"""Verdicts that hold however a board's unseen cards lie."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Literal, NamedTuple

from yukon_solver.engine import Limit, Limits, Verdict, require_board
from yukon_solver.engine.rearranging import Rearranged, shuffled_orders
from yukon_solver.errors import InputError
from yukon_solver.model.board import Board, PartialBoard, replay
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move

MOST_UNSEEN = 6
"""Each of their 720 arrangements is solved. With more, only being stuck is looked for."""
_MOST_STUCK_POSITIONS = 2_000
_TRIALS = 30


class Judgement(NamedTuple):
    verdict: Verdict
    obstacle: Limit | Literal["depends", "too many"] | None = None
    """Why the verdict is `unknown`."""


class Arrangements:
    """Every board that looks like one position: `board`, with its `unseen` cards in any order."""

    def __init__(self, position: Board | PartialBoard, forgotten: Iterable[Card] = ()) -> None:
        """The `forgotten` cards count as unseen, although the position names them."""
        if isinstance(position, PartialBoard):
            forgotten, position = [*forgotten, *position.unseen], position.filled()
        # With the stock seen already, no redeal makes a new board of the same piles.
        self.board = replace(require_board(position), seen_stock=True)
        self.unseen = sorted(set(forgotten))
        rules = self.board.rules
        if self.unseen and (rules.repeats_cards or rules.stock == "rows"):
            raise InputError(f"{rules.title} has no odds or verdicts while cards are unseen")

    def judge(self, line: Sequence[Move], limits: Limits) -> Judgement:
        """The verdict that they share after a line. Only its last move may turn up a ``??``."""
        if len(self.unseen) > MOST_UNSEEN:
            if self.is_stuck(line, limits):
                return Judgement(Verdict.UNWINNABLE)
            return Judgement(Verdict.UNKNOWN, "too many")
        boards, verdicts = Rearranged(self.board, self.unseen, line), set()
        for order in permutations(self.unseen):
            [found] = boards.solve([bytes(order)], limits)
            verdicts.add(found.verdict)
            if found.verdict is Verdict.UNKNOWN or len(verdicts) > 1:
                return Judgement(Verdict.UNKNOWN, found.limit or "depends")
        return Judgement(verdicts.pop())

    def is_lost(self, limits: Limits) -> bool:
        """Whether all are proved lost. Unlike `judge`, this stops at the first that is not."""
        boards = Rearranged(self.board, self.unseen)
        if len(self.unseen) > MOST_UNSEEN:
            # One win rules out being stuck, and a solve costs less than a step of that search.
            trials = shuffled_orders(self.unseen, range(_TRIALS))
            wins = (
                boards.solve([order], limits)[0].verdict is Verdict.WINNABLE for order in trials
            )
            return not any(wins) and self.is_stuck((), limits)
        findings = (boards.solve([bytes(order)], limits)[0] for order in permutations(self.unseen))
        return all(found.verdict is Verdict.UNWINNABLE for found in findings)

    def is_stuck(self, line: Sequence[Move], limits: Limits) -> bool:
        """Whether nothing after the line brings an unseen card into play, as every win has to.

        Until a move does, the legal moves are the same however those cards lie.
        """
        start, unseen = replay(self.board, line), frozenset(self.unseen)
        if not unseen or _offers_any(start, unseen):
            return False
        reached, queue = {start}, deque([start])
        while queue and len(reached) <= min(limits.max_nodes, _MOST_STUCK_POSITIONS):
            board = queue.popleft()
            for after in map(board.play, board.legal_moves):
                if _offers_any(after, unseen):
                    return False
                if after not in reached:
                    reached.add(after)
                    queue.append(after)
        return not queue


def _offers_any(board: Board, cards: Collection[Card]) -> bool:
    return any(pile and pile[-1] in cards for pile in (*board.columns, board.waste))
