"""The checker's command line."""

import argparse
import sys

from . import dimacs, envelope
from .refusals import NotACertificate, Refusal


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Check a certificate of a lost board.",
        epilog="The exit status is 0 for a proof, 1 for a fault, and 2 for an unreadable file.",
    )
    parser.add_argument("file")
    parser.add_argument(
        "--dimacs", action="store_true", help="instead, print an order proof's clauses for SAT"
    )
    arguments = parser.parse_args()
    try:
        certificate = envelope.load(arguments.file)
        if arguments.dimacs:
            sys.stdout.write(dimacs.write(certificate))
        else:
            envelope.check(certificate)
            print(f"Proved: this board cannot be won.\n{certificate['board']}")
    except (OSError, NotACertificate) as error:
        print(f"Not read: {error}.", file=sys.stderr)
        return 2
    except Refusal as error:
        print(f"Not proved: {error}.", file=sys.stderr)
        return 1
    return 0
