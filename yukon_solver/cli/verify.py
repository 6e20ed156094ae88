"""The `verify` command."""

from pathlib import Path
from typing import Annotated

from yukon_solver import pool
from yukon_solver.analysis.certificates import is_certificate
from yukon_solver.cli import options, output
from yukon_solver.cli.certificates import verify_certificate
from yukon_solver.cli.parameters import Argument
from yukon_solver.cli.progress import job_progress
from yukon_solver.errors import counted, printable

EXIT_FAULT = 1


def verify(
    file: Annotated[
        Path,
        Argument("FILE", help="A pool file, a ready one (ready:yukon), or a certificate."),
    ],
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> int:
    """Replay a pool, or check a certificate. The exit status is 1 if it has a fault."""
    if is_certificate(file):
        return 0 if verify_certificate(file, as_json) else EXIT_FAULT
    with job_progress("Verifying bytes") as progress:
        report = pool.verify(file, jobs=jobs, progress=progress)
    name = printable(str(file))
    if as_json:
        faults = [fault._asdict() for fault in report.faults]
        output.say_json(
            {"file": str(file), "ok": report.ok, "deals": report.deals, "faults": faults}
        )
    elif report.ok:
        output.say(f"{name} is sound: {counted(report.deals, 'deal')}, and every line wins.")
    else:
        for fault in report.faults:
            output.say(f"{name}, {fault}")
        output.say(f"{name} has {counted(len(report.faults), 'fault')}.")
    return 0 if report.ok else EXIT_FAULT
