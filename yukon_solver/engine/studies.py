"""The engine's side of odds, reviews and verdicts that hold however the unseen cards lie."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.results import LIMITS, VERDICTS, Limit, Verdict
from yukon_solver.engine.workers import ordered_map, resolve_jobs
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import MAX_CARDS
from yukon_solver.model.encoding import encode_board, encode_line, encode_rules
from yukon_solver.model.moves import Move
from yukon_solver.support.numbers import whole_number

MOST_UNSEEN = 6
"""A verdict solves each of their 720 arrangements. With more, only being stuck is looked for."""

Progress = Callable[[int, int], None]

# These mirror `_native/door/chances/`.
_MOST_SAMPLES, _LAST_SEED, _BY_DEFAULT, _UNSEEN_MARK = 1_000_000, 2**32 - 1, -1, 128
_HALTED, _DEPENDS, _TOO_MANY = 3, 9, 10
_STEPS_OF_PROGRESS = 100


class Judgement(NamedTuple):
    verdict: Verdict
    obstacle: Limit | Literal["depends", "too many"] | None = None
    """Why the verdict is `unknown`."""


@dataclass(frozen=True, slots=True)
class Effort:
    """None leaves the choice to the engine. `max_seconds` is for all the work."""

    samples: int | None
    seed: int
    games: int | None
    max_nodes: int | None
    max_seconds: float | None
    max_memory_mb: int
    jobs: int | None

    def __post_init__(self) -> None:
        self.encoded()
        resolve_jobs(self.jobs)

    def encoded(self) -> tuple[int, int, int, float, float]:
        def count(value: int | None, name: str, least: int) -> int:
            return _BY_DEFAULT if value is None else whole_number(value, name, least, _MOST_SAMPLES)

        nodes = 0 if self.max_nodes is None else self.max_nodes
        limits = Limits(nodes, self.max_seconds, self.max_memory_mb)
        return (
            count(self.samples, "samples", 1),
            whole_number(self.seed, "the sample's seed", 0, _LAST_SEED),
            count(self.games, "games", 0),
            _BY_DEFAULT if self.max_nodes is None else min(limits.max_nodes, 2**63),
            math.inf if limits.max_seconds is None else limits.max_seconds,
        )


def study_odds(
    position: Board | PartialBoard, effort: Effort, progress: Progress | None, *, hides: bool
) -> dict[str, Any]:
    """The JSON of its odds. Unseen are its ``??``, or with `hides` all that a player cannot see."""
    marked, rules = _marked(position), encode_rules(position.game)
    truth, known = (marked, b"") if hides else (b"", marked)
    study = _core.Study(rules, truth, position.seen_stock, b"", known, effort.encoded(), False)
    return _carry_out(study, effort, progress)


def study_game(
    truth: Board | None,
    moves: Sequence[Move],
    known: Sequence[Board | PartialBoard],
    effort: Effort,
    progress: Progress | None,
) -> dict[str, Any]:
    """The JSON of a review, without its boards.

    `truth` is the start as its cards lay. `known` is each position as far as the player knew it,
    and may be empty if that is just what `truth` would have shown.
    """
    start = truth or known[0]
    study = _core.Study(
        encode_rules(start.game),
        encode_board(truth) if truth else b"",
        start.seen_stock,
        encode_line(moves),
        b"".join(map(_marked, known)),
        effort.encoded(),
        True,
    )
    return _carry_out(study, effort, progress)


def _carry_out(study: _core.Study, effort: Effort, progress: Progress | None) -> dict[str, Any]:
    limits, report = Limits(max_memory_mb=effort.max_memory_mb), progress or (lambda *_: None)

    def run(chunk: int) -> int:
        study.run(allowance_for(limits), chunk)
        return chunk

    report(0, _STEPS_OF_PROGRESS)
    while chunks := study.plan(allowance_for(limits)):
        with closing(ordered_map(run, chunks, jobs=effort.jobs if chunks[1:] else 1)) as done:
            for chunk in done:
                report(int(_STEPS_OF_PROGRESS * study.progress(chunk)), _STEPS_OF_PROGRESS)
    report(_STEPS_OF_PROGRESS, _STEPS_OF_PROGRESS)
    import json  # Late, because a plain hint loads this module.

    answer: dict[str, Any] = json.loads(study.answer())
    return answer


def judge_line(
    start: Board | PartialBoard, line: Sequence[Move], limits: Limits, first: int = 0
) -> list[Judgement]:
    """What holds however the ``??`` lie, after each number of the moves from `first`.

    Only the last move may turn one of them up.
    """
    rules, allowance = encode_rules(start.game), allowance_for(limits)
    findings = _core.judge_line(rules, _marked(start), allowance, encode_line(line), first)
    return list(map(_judgement_of, findings))


def _judgement_of(finding: int) -> Judgement:
    if finding < _HALTED:
        return Judgement(VERDICTS[finding])
    if finding >= _DEPENDS:
        return Judgement(Verdict.UNKNOWN, "too many" if finding == _TOO_MANY else "depends")
    return Judgement(Verdict.UNKNOWN, LIMITS[finding - _HALTED] or "nodes")


def is_certainly_lost(position: Board | PartialBoard) -> bool:
    """Whether it is proved lost however the cards lie that its player cannot see."""
    rules, allowance = encode_rules(position.game), allowance_for(Limits())
    return _core.is_certainly_lost(rules, _marked(position), allowance, knows_stock(position))


def knows_stock(position: Board | PartialBoard) -> bool:
    """Whether a guess may use the stock's order. One with any ``??`` has not been seen."""
    return position.seen_stock and None not in (*position.stock, *position.waste)


def _marked(position: Board | PartialBoard) -> bytes:
    if isinstance(position, Board):
        return encode_board(position)
    encoded = bytearray(encode_board(position.filled()))
    cards = chain(*position.columns, position.stock, position.waste)
    for place, card in enumerate(cards, len(encoded) - MAX_CARDS):
        encoded[place] += _UNSEEN_MARK if card is None else 0
    return bytes(encoded)
