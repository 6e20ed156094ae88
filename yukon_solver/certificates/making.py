"""Making a certificate. None is handed out before the checker has accepted it."""

import json
from typing import Any

from yukon_solver.certificates.checker import envelope
from yukon_solver.certificates.checker.refusals import Refusal, TooLong
from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    Verdict,
    require_board,
)
from yukon_solver.engine.losses import find_proof, has_proofs
from yukon_solver.errors import InputError
from yukon_solver.model.board import Board
from yukon_solver.model.rules import Rules, get_game

_LIMIT_NAMES = {"nodes": "node", "memory": "memory", "seconds": "time"}
_ROOM_FOR_ENVELOPE = 1024


class NoCertificate(InputError):
    """The board is not lost, a limit was reached, or no kind of proof fits its rules."""


def certify(
    board: Board,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> dict[str, Any]:
    """A checked proof that `board` cannot be won, as a JSON object.

    The limits hold once for the verdict, and once more for the proof.
    """
    return _certify(require_board(board), Limits(max_nodes, max_seconds, max_memory_mb))


def is_certified(board: Board, limits: Limits) -> bool:
    """Make and check a certificate, and keep only whether that could be done."""
    try:
        _certify(board, limits)
    except NoCertificate:
        return False
    return True


def require_certifiable(game: str | Rules) -> None:
    if not has_proofs(game):
        raise NoCertificate(f"there are no certificates for {get_game(game).name}")


def _certify(board: Board, limits: Limits) -> dict[str, Any]:
    require_certifiable(board.game)
    verdict, limit, proof, _ = find_proof(board, limits)
    if verdict is Verdict.WINNABLE:
        raise NoCertificate("there is no certificate, since the board can be won")
    if limit:
        raise NoCertificate(f"there is no certificate within the {_LIMIT_NAMES[limit]} limit")
    if not proof:
        raise NoCertificate(
            f"there is no certificate: the proofs for {board.game} do not cover this loss"
        )
    if len(proof) + _ROOM_FOR_ENVELOPE > envelope.LARGEST_FILE:
        raise NoCertificate("there is no certificate small enough for the checker")
    certificate = {"format": envelope.FORMAT, "version": envelope.VERSION, "board": str(board)}
    certificate |= json.loads(proof)
    try:
        envelope.check(certificate)
    except TooLong:
        raise NoCertificate("there is no certificate short enough for the checker") from None
    except Refusal as refusal:
        raise RuntimeError(f"the checker rejects the engine's proof: {refusal}\n{board}") from None
    return certificate
