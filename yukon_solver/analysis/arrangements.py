"""Verdicts that hold however a board's unseen cards lie."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import lt
from typing import Literal, NamedTuple

from yukon_solver.engine import Limit, Limits, Verdict, require_board
from yukon_solver.engine.rearranging import Rearranged, shuffled_orders
from yukon_solver.model.board import Board, PartialBoard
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

    def __init__(self, position: Board | PartialBoard) -> None:
        board = position.filled() if isinstance(position, PartialBoard) else require_board(position)
        # With the stock seen already, no redeal makes a new board of the same piles.
        self.board = replace(board, seen_stock=True)
        self.unseen = position.unseen if isinstance(position, PartialBoard) else ()
        self._position = position
        cards = chain(*position.columns, position.stock, position.waste)
        self._places = [place for place, card in enumerate(cards) if card is None]

    def after(self, line: Sequence[Move] = ()) -> Rearranged:
        """Each of the boards after a line. Only its last move may turn up a ``??``."""
        return Rearranged(self.board, self._places, line)

    def judge(self, line: Sequence[Move], limits: Limits) -> Judgement:
        """The verdict that they share after a line. Only its last move may turn up a ``??``."""
        if len(self.unseen) > MOST_UNSEEN:
            if self.is_stuck(line, limits):
                return Judgement(Verdict.UNWINNABLE)
            return Judgement(Verdict.UNKNOWN, "too many")
        boards, verdicts = self.after(line), set()
        for order in every_order(self.unseen):
            [found] = boards.solve([order], limits)
            verdicts.add(found.verdict)
            if found.verdict is Verdict.UNKNOWN or len(verdicts) > 1:
                return Judgement(Verdict.UNKNOWN, found.limit or "depends")
        return Judgement(verdicts.pop())

    def is_lost(self, limits: Limits) -> bool:
        """Whether all are proved lost. Unlike `judge`, this stops at the first that is not."""
        boards = self.after()
        if len(self.unseen) > MOST_UNSEEN:
            # One win rules out being stuck, and a solve costs less than a step of that search.
            trials = shuffled_orders(self.unseen, range(_TRIALS))
            wins = (
                boards.solve([order], limits)[0].verdict is Verdict.WINNABLE for order in trials
            )
            return not any(wins) and self.is_stuck((), limits)
        findings = (boards.solve([order], limits)[0] for order in every_order(self.unseen))
        return all(found.verdict is Verdict.UNWINNABLE for found in findings)

    def is_stuck(self, line: Sequence[Move], limits: Limits) -> bool:
        """Whether nothing after the line brings an unseen card into play, as every win has to.

        Until a move does, the legal moves are the same however those cards lie.
        """
        position = self._position
        if not self.unseen:
            return False
        talon = tuple(card is None for card in (*position.waste, *position.stock))
        columns = [list(column) for column in position.columns]
        depths = [len(pile) - pile[::-1].index(None) if None in pile else 0 for pile in columns]
        start: _Veiled | None = _Veiled(self.board, tuple(depths), talon)
        for move in line:
            start = start and start.play(move)
        if start is None:
            return False
        reached, queue = {start}, deque([start])
        while queue and len(reached) <= min(limits.max_nodes, _MOST_STUCK_POSITIONS):
            veiled = queue.popleft()
            for after in map(veiled.play, veiled.board.legal_moves):
                if after is None:
                    return False
                if after not in reached:
                    reached.add(after)
                    queue.append(after)
        return not queue


class _Veiled(NamedTuple):
    """A board, and where its unseen cards lie."""

    board: Board
    depths: tuple[int, ...]
    """For each column, how many of its cards it takes to hold all the unseen ones."""
    talon: tuple[bool, ...]
    """For each card of the waste from its bottom and then of the stock, whether it is unseen."""

    def play(self, move: Move) -> "_Veiled | None":
        """None if that brings an unseen card to the end of a column or the top of the waste."""
        board = self.board.play(move)
        waste = len(board.waste)
        rest = len(self.talon) - len(board.stock)
        if any(self.talon[max(waste - 1, 0) : rest]) or any(map(lt, board.face_down, self.depths)):
            return None
        return _Veiled(board, self.depths, self.talon[:waste] + self.talon[rest:])


def every_order(cards: Sequence[Card]) -> Iterator[bytes]:
    """Each order of the cards once, however many are copies. Sorted cards give sorted orders."""
    if not cards:
        yield b""
    for card in dict.fromkeys(cards):
        others = list(cards)
        others.remove(card)
        yield from (bytes([card]) + rest for rest in every_order(others))
