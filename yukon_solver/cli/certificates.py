"""What `solve` and `verify` do with a certificate."""

from dataclasses import asdict
from pathlib import Path

from yukon_solver import certificates
from yukon_solver.cli import output
from yukon_solver.engine import Limits, Verdict
from yukon_solver.model.board import Board


def write_certificate(
    board: Board, verdict: Verdict, limits: Limits, path: Path, overwrite: bool
) -> None:
    if verdict is not Verdict.UNWINNABLE:
        output.note(f"No certificate was written: only a loss has one, and this is {verdict}.")
        return
    certificates.save(certificates.certify(board, **asdict(limits)), path, overwrite=overwrite)
    output.note(f"Wrote a checked certificate to {path}.")


def report_on_certificate(
    found: certificates.Verification, file: Path, name: str, as_json: bool
) -> None:
    if as_json:
        faults = [] if found.ok else [{"line": None, "message": found.fault}]
        output.say_json({"file": str(file), "ok": found.ok, "board": found.board, "faults": faults})
    elif found.ok:
        output.say(f"{name} is sound: it proves that this board cannot be won.\n{found.board}")
    else:
        output.say(f"{name} proves nothing: {found.fault}.")
