"""Each feature as Python and the command line call it. `features.js` has JavaScript's calls.

As a script, it times one request a line. It uses only documented names, so that another build of
the package can run it too.
"""

import json
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yukon_solver as ys

STEPS = 40
MOST_HINTS = 2000
POOL = "pool.jsonl"

Findings = dict[str, Any]
Job = Callable[[], Findings | None]


class Feature(NamedTuple):
    prepare: Callable[[str, range], Job]
    """Does what is not timed, in the working folder, and returns what is."""
    command: str | None
    """The same work as a command, after `prepare`."""
    is_usual: bool = True
    """Otherwise it takes seconds a deal, and runs only when it is named."""


def boards(game: str, seeds: range) -> list[ys.Board]:
    return [ys.deal(seed, game) for seed in seeds]


def for_each(call: Callable[[Any], object], inputs: Callable[..., Any] = boards) -> Any:
    def prepare(game: str, seeds: range) -> Job:
        given = inputs(game, seeds)

        def job() -> None:
            for each in given:
                call(each)

        return job

    return prepare


def at_once(call: Callable[[str, range], Findings | None]) -> Callable[[str, range], Job]:
    return lambda game, seeds: partial(call, game, seeds)


def with_pool(call: Callable[[], object]) -> Callable[[str, range], Job]:
    def prepare(game: str, seeds: range) -> Job:
        make_pool(game, seeds, out=POOL, grade=False)

        def job() -> None:
            call()

        return job

    return prepare


def deal(game: str, seeds: range) -> None:
    for seed in seeds:
        ys.deal(seed, game)


def texts(game: str, seeds: range) -> list[str]:
    return list(map(str, boards(game, seeds)))


def play_at_random(board: ys.Board) -> None:
    chance = random.Random(1)
    for _ in range(STEPS):
        if moves := board.legal_moves:
            board = board.play(chance.choice(moves))


def solve(game: str, seeds: range, **options: Any) -> Findings:
    batch = ys.solve_many(seeds, game=game, jobs=1, **options)
    lines = batch.moves[batch.verdicts == "winnable"]
    gaps = [len(win.line) - win.lower_bound for win in batch if win.line] if options else []
    return ({"mean gap": round(statistics.mean(gaps), 1)} if gaps else {}) | {
        "unknown": int((batch.verdicts == "unknown").sum()),
        "most nodes": int(batch.nodes.max()),
        "mean moves": round(float(lines.mean()), 1) if len(lines) else None,
    }


def solve_optimally(game: str, seeds: range) -> Findings:
    limits = {"max_nodes": 10**15, "max_seconds": 10}
    batch = ys.solve_many(seeds, game=game, jobs=1, optimal=True, **limits)
    wins = [result for result in batch if result.line]
    return {"winnable": len(wins), "proved": sum(win.optimal for win in wins)}


def make_frame(game: str, seeds: range) -> Job:
    batch = ys.solve_many(seeds, game=game, jobs=1)
    return lambda: {"columns": batch.to_pandas().shape[1]}


def follow_hints(game: str, seeds: range, no_peek: bool = False) -> Findings:
    endings = Counter[str]()
    for board in boards(game, seeds):
        for _ in range(MOST_HINTS):
            hint = ys.hint(board, no_peek=no_peek)
            if hint.move is None:
                endings["won" if board.is_won else str(hint.verdict or "stuck")] += 1
                break
            endings["hints"] += 1
            board = board.play(hint.move)
        else:
            endings["looped"] += 1
    return dict(endings)


def review(game: str, seeds: range) -> Job:
    games = []
    for start in boards(game, seeds):
        board, line = start, []
        while move := ys.hint(board, no_peek=True).move:
            line.append(move)
            board = board.play(move)
        games.append((start, line))
    return lambda: {"moves": sum(len(ys.review(*played, jobs=1).moves) for played in games)}


def lost_boards(game: str, seeds: range) -> list[ys.Board]:
    batch = ys.solve_many(seeds, game=game, jobs=1)
    return [ys.deal(seed, game) for seed in batch.seeds[batch.verdicts == "unwinnable"].tolist()]


def certify(game: str, seeds: range) -> Job:
    lost = lost_boards(game, seeds)

    def job() -> Findings:
        sizes = [len(json.dumps(ys.certify(board), separators=(",", ":"))) for board in lost]
        return {"losses": len(sizes), "median bytes": sizes and statistics.median(sizes)}

    return job


def make_pool(game: str, seeds: range, out: str = "made.jsonl", grade: bool = True) -> None:
    Path(out).unlink(missing_ok=True)
    ys.make_pool(out, count=len(seeds), game=game, first_seed=seeds[0], grade=grade, jobs=1)


def rate(game: str, seeds: range) -> None:
    ys.rate(seeds, game=game, jobs=1)


def export(format: str, *flags: str) -> Feature:
    options = dict.fromkeys(flags, True) | {"format": format, "overwrite": True}
    return Feature(
        with_pool(lambda: ys.export_pool(POOL, format, **options)),
        " ".join([f"export {POOL} --format {format} --out out", *(f"--{flag}" for flag in flags)]),
    )


DEALS = "--game {game} --seeds {first}-{last}"
SOLVE = f"solve {DEALS} --json --jobs {{jobs}}"

FEATURES = {
    "deal": Feature(at_once(deal), f"deal {DEALS}"),
    "parse": Feature(for_each(ys.Board.parse, texts), None),
    "play": Feature(for_each(play_at_random), None),
    "solve": Feature(at_once(solve), SOLVE),
    "frame": Feature(make_frame, None),
    "short": Feature(at_once(partial(solve, short=True)), f"{SOLVE} --short"),
    "optimal": Feature(at_once(solve_optimally), None, is_usual=False),
    "hint": Feature(for_each(ys.hint), f"hint {DEALS} --json"),
    "no-peek": Feature(for_each(partial(ys.hint, no_peek=True)), f"hint {DEALS} --json --no-peek"),
    "hinted-game": Feature(at_once(follow_hints), None),
    "no-peek-game": Feature(at_once(partial(follow_hints, no_peek=True)), None, is_usual=False),
    "difficulty": Feature(for_each(ys.difficulty), f"difficulty {DEALS} --json"),
    "odds": Feature(for_each(partial(ys.odds, jobs=1)), None, is_usual=False),
    "review": Feature(review, None, is_usual=False),
    "explain": Feature(for_each(ys.explain), f"explain {DEALS} --json"),
    "certify": Feature(certify, None),
    "rate": Feature(at_once(rate), f"rate {DEALS} --json --jobs {{jobs}}"),
    "pool": Feature(
        at_once(make_pool),
        "pool --game {game} --count {count} --first-seed {first} --jobs {jobs} --out out",
    ),
    "read": Feature(with_pool(lambda: sum(deal.moves for deal in ys.Pool(POOL))), None),
    "verify": Feature(with_pool(lambda: ys.verify(POOL, jobs=1)), f"verify {POOL} --jobs {{jobs}}"),
    "csv": export("csv"),
    "steps": export("jsonl", "steps"),
    "sqlite": export("sqlite"),
    "shards": export("shards"),
}


def answer(feature: str, game: str, first: int, count: int) -> Findings:
    start = time.process_time()
    try:
        job = FEATURES[feature].prepare(game, range(first, first + count))
        prepared = time.process_time()
        findings = job()
    except (ys.InputError, ys.NoCertificate) as refusal:
        return {"refused": str(refusal)}
    end = time.process_time()
    return {"seconds": end - prepared, "spent": end - start, "findings": findings or {}}


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(answer(*json.loads(request))), flush=True)
