"""Verdicts that hold however a board's unseen cards lie."""

from collections import deque
from collections.abc import Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from yukon_solver.board import Board, PartialBoard, replay
from yukon_solver.engine import Limit, Limits, Verdict, require_board, solve_chunk
from yukon_solver.moves import Move

MOST_UNSEEN = 6
"""Each of their 720 arrangements is solved. With more, only being stuck is looked for."""
_MOST_STUCK_POSITIONS = 2_000


class Judgement(NamedTuple):
    verdict: Verdict
    obstacle: Limit | Literal["depends", "too many"] | None = None
    """Why the verdict is `unknown`."""


class Arrangements:
    """Every board that looks like one position."""

    def __init__(self, position: Board | PartialBoard) -> None:
        self._unseen = frozenset(position.unseen if isinstance(position, PartialBoard) else ())
        if not isinstance(position, PartialBoard):
            self._boards = [require_board(position)]
        elif len(self._unseen) > MOST_UNSEEN:
            self._boards = [position.filled()]
        else:
            self._boards = list(map(position.filled, permutations(position.unseen)))

    def judge(self, line: Sequence[Move], limits: Limits) -> Judgement:
        """The verdict that they share after a line. Only its last move may turn up a ``??``."""
        if len(self._unseen) > MOST_UNSEEN:
            if self._is_stuck(replay(self._boards[0], line), limits):
                return Judgement(Verdict.UNWINNABLE)
            return Judgement(Verdict.UNKNOWN, "too many")
        verdicts = set()
        for board in self._boards:
            result = solve_chunk([replay(board, line)], game=board.game, limits=limits)[0]
            verdicts.add(result.verdict)
            if result.verdict is Verdict.UNKNOWN or len(verdicts) > 1:
                return Judgement(Verdict.UNKNOWN, result.limit or "depends")
        return Judgement(verdicts.pop())

    def _is_stuck(self, start: Board, limits: Limits) -> bool:
        """Whether no line brings an unseen card into play, which every win has to do.

        Until one does, the legal moves are the same however those cards lie.
        """
        reached, queue = {start}, deque([start])
        while queue and len(reached) <= min(limits.max_nodes, _MOST_STUCK_POSITIONS):
            board = queue.popleft()
            if any(pile and pile[-1] in self._unseen for pile in (*board.columns, board.waste)):
                return False
            for after in map(board.play, board.legal_moves):
                if after not in reached:
                    reached.add(after)
                    queue.append(after)
        return not queue
