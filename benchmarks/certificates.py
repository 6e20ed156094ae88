"""Certify and check every loss among some deals, or explain each. Times are CPU time."""

import argparse
import json
import re
import statistics
import time

import yukon_solver as ys

CARD_NAME = re.compile(r"\b[A2-9TJQK][CDHS]\b")
BLOCK = 10_000


def lost_boards(seeds, game):
    first, last = map(int, seeds.split("-"))
    for start in range(first, last + 1, BLOCK):
        batch = ys.solve_many(range(start, min(start + BLOCK, last + 1)), game=game, jobs=1)
        for seed in batch.seeds[batch.verdicts == "unknown"].tolist():
            print(f"Seed {seed} is unknown")
        for seed in batch.seeds[batch.verdicts == "unwinnable"].tolist():
            yield seed, ys.deal(seed, game)


def timed(function, board):
    start = time.process_time()
    return function(board), 1e3 * (time.process_time() - start)


def measure_certificate(board):
    certificate, milliseconds = timed(ys.certify, board)  # which runs the checker too
    size = len(json.dumps(certificate, separators=(",", ":")))
    return {"kB": size / 1e3, "ms to make and check": milliseconds}


def measure_explanation(board):
    found, milliseconds = timed(ys.explain, board)
    if found.limit:
        print(f"The {found.limit} limit left a deadlock of {len(found.cards)} cards")
    return {
        "cards in the deadlock": len(found.cards),
        "cards named in the text": len(set(CARD_NAME.findall(found.text))),
        "ms to explain": milliseconds,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="yukon")
    parser.add_argument("--seeds", default="1-10000", help="FIRST-LAST; default: 1-10000")
    parser.add_argument("--explain", action="store_true", help="explain instead of certifying")
    arguments = parser.parse_args()
    measure = measure_explanation if arguments.explain else measure_certificate
    rows, losses = [], 0
    for seed, board in lost_boards(arguments.seeds, arguments.game):
        losses += 1
        try:
            rows.append(measure(board))
        except ys.NoCertificate as reason:
            print(f"Seed {seed}: {reason}")
    print(f"{len(rows):,} of {losses:,} losses {'explained' if arguments.explain else 'certified'}")
    for name in rows[0] if rows else ():
        values = sorted(row[name] for row in rows)
        print(
            f"  {name}: median {statistics.median(values):.3g}, "
            f"mean {statistics.mean(values):.3g}, most {values[-1]:,.0f}"
        )


if __name__ == "__main__":
    main()
