"""Order proofs: a list of clauses that every win would satisfy, of which the last is empty."""

from typing import Any

from .board import Board
from .events import EVENTS, Literal, assume, holds, read_literal
from .refusals import Refusal, TooLong, quoted
from .situations import CONDITIONS, Start

MOST_WORK = 5_000_000
"""In literals looked at. It bounds the time that any file can take."""
_WORK_PER_ASSUMPTION = 10

Clause = list[Literal]


def check(board: Board, proof: dict[str, Any]) -> None:
    start = Start(board)
    steps = read_steps(proof)
    clauses = _read_clauses(steps)
    facts = start.fixed_facts()
    for number, (step, clause) in enumerate(zip(steps, clauses, strict=True)):
        try:
            if "from" in step:
                _check_inference(facts, clause, [clauses[earlier] for earlier in step["from"]])
            else:
                _check_situation(facts, clause, start, step)
        except Refusal as refusal:
            raise Refusal(f"step {number} fails: {refusal}") from None
        if len(clause) == 1:
            facts = assume(facts, clause[0].true)


def read_steps(proof: dict[str, Any]) -> list[dict[str, Any]]:
    steps = proof.get("steps")
    if not isinstance(steps, list) or not steps:
        raise Refusal("the proof has no list of steps")
    for number, step in enumerate(steps):
        if not isinstance(step, dict) or not isinstance(step.get("clause"), str):
            raise Refusal(f"step {number} has no clause")
        for field in step.keys() - {"clause", *(["from"] if "from" in step else CONDITIONS)}:
            raise Refusal(f"step {number} has a field that does not belong: {quoted(field)}")
    return steps


def _read_clauses(steps: list[dict[str, Any]]) -> list[Clause]:
    """Also refuses a proof that cites a later step, proves too little, or is too much work."""
    clauses: list[Clause] = []
    work = 0
    for number, step in enumerate(steps):
        words, cited = step["clause"].split(), step.get("from", [])
        if not isinstance(cited, list):
            raise Refusal(f"step {number} has no list of earlier steps")
        work += _WORK_PER_ASSUMPTION * (len(words) + len(cited) + ("from" not in step) * 10 + 1)
        for earlier in cited if work <= MOST_WORK else []:
            if type(earlier) is not int or not 0 <= earlier < number:
                raise Refusal(f"step {number} cites something that is not an earlier step")
            work += len(clauses[earlier])
        if work > MOST_WORK:
            raise TooLong("the proof is longer than this checker will follow")
        clauses.append([read_literal(word) for word in words])
    if clauses[-1]:
        raise Refusal("the last step is not the empty clause")
    return clauses


def _deny(facts: int, clause: Clause) -> int | None:
    """The facts if each literal is false, or None if that cannot be."""
    for true, false in clause:
        if holds(facts, true):
            return None
        facts = assume(facts, false)
    return facts


def _check_inference(known: int, clause: Clause, cited: list[Clause]) -> None:
    """With the clause denied, each cited one must force a literal, until one has none left."""
    facts = _deny(known, clause)
    if facts is None:
        return
    for earlier in cited:
        possible = [true for true, false in earlier if not holds(facts, false)]
        if not possible:
            return
        if len(possible) > 1:
            raise Refusal("a step that it cites forces nothing")
        facts = assume(facts, possible[0])
    raise Refusal("the steps that it cites lead to no contradiction")


def _check_situation(known: int, clause: Clause, start: Start, step: dict[str, Any]) -> None:
    """With the clause denied, the forbidden situation must come about."""
    beginnings, ends, sides = start.forbidden(step)
    facts = _deny(known, clause)
    if facts is None:
        return
    all_ends = sum(1 << end for end in ends)
    if any(facts >> beginning * EVENTS & all_ends != all_ends for beginning in beginnings):
        raise Refusal("its clause leaves a condition time to end before another begins")
    if not all(holds(facts, side.true) for side in sides):
        raise Refusal("its clause lets a pair freeze the other way")
