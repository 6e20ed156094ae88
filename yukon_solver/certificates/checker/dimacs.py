"""An order proof's premises as a formula, so that any SAT solver can give a second opinion.

Only the proof's situations are used: the solver has to find the contradiction for itself.
"""

from itertools import combinations, permutations
from typing import Any

from .board import read_board
from .events import Literal, before, holds
from .orders import read_steps
from .refusals import Refusal, TooLong
from .situations import Start

_MOST_LITERALS = 2_000_000


def write(certificate: dict[str, Any]) -> str:
    """The formula in DIMACS form. If it is unsatisfiable, the board is lost."""
    proof = certificate.get("proof")
    if certificate.get("kind") != "order" or not isinstance(proof, dict):
        raise Refusal("only an order proof has clauses")
    start = Start(read_board(certificate.get("board")))
    clauses: list[list[Literal]] = []
    events: set[int] = set()
    sides: set[Literal] = set()
    size = 0
    for step in read_steps(proof):
        if "from" in step:
            continue
        beginnings, ends, frozen = start.forbidden(step)
        clause = [before(end, begin) for end in ends for begin in beginnings if end != begin]
        clauses.append(clause + [_denial(side) for side in frozen])
        events |= beginnings | ends
        sides |= {*frozen, *map(_denial, frozen)}
        size += len(clause) + 100
        if size > _MOST_LITERALS:
            raise TooLong("the proof has too many situations to write out")
    fixed = start.fixed_facts()
    statements = [before(*pair) for pair in permutations(sorted(events), 2)] + sorted(sides)
    clauses += [[literal] for literal in statements if holds(fixed, literal.true)]
    for a, b, c in combinations(sorted(events), 3):  # transitivity: no cycle of three
        clauses.append([before(a, b), before(b, c), before(c, a)])
        clauses.append([before(b, a), before(c, b), before(a, c)])
    variables = [literal for literal in statements if literal.true < literal.false]
    numbers = {literal: number for number, literal in enumerate(variables, 1)}
    numbers |= {_denial(literal): -number for literal, number in numbers.items()}
    lines = [" ".join([*(str(numbers[literal]) for literal in clause), "0"]) for clause in clauses]
    return "\n".join([f"p cnf {len(variables)} {len(clauses)}", *lines, ""])


def _denial(literal: Literal) -> Literal:
    return Literal(literal.false, literal.true)
