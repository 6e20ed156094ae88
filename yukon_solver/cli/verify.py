"""The `verify` command."""

from pathlib import Path
from typing import Annotated

from yukon_solver import certificates
from yukon_solver.certificates.checker.envelope import LARGEST_FILE
from yukon_solver.cli import options, output
from yukon_solver.cli.certificates import report_on_certificate
from yukon_solver.cli.parameters import Argument
from yukon_solver.cli.progress import job_progress
from yukon_solver.errors import counted, printable
from yukon_solver.pool.files import locate, open_located
from yukon_solver.pool.verifier import verify_open

EXIT_FAULT = 1


def verify(
    file: Annotated[
        Path,
        Argument(
            "FILE", help="A pool, a ready one (ready:yukon) or a certificate; - is standard input."
        ),
    ],
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> int:
    """Replay a pool, or check a certificate. The exit status is 1 if it has a fault."""
    path = locate(file)
    name = printable(str(path if str(file) == "-" else file))
    with open_located(path, LARGEST_FILE) as opened:
        if certificates.is_certificate(opened):
            found = certificates.verify_open(path, opened)
            report_on_certificate(found, file, name, as_json)
            return 0 if found.ok else EXIT_FAULT
        with job_progress("Verifying bytes") as progress:
            report = verify_open(path, opened, jobs, progress)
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
