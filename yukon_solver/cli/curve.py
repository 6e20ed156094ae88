"""A review's curve in characters."""

import math

from yukon_solver.analysis.chances import Review

_ROWS, _MOST_COLUMNS = 8, 72
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " ___===##"
_MARKS = {"mistake": "M", "bad luck": "L"}
_LABELS = {_ROWS - 1: "100%", _ROWS // 2 - 1: "50%", 0: "0%"}
_MARGIN = " " * 6


def draw_curve(review: Review, encoding: str | None) -> str:
    """A column for each position, or for each few, which then shows the lowest of their odds."""
    blocks = _BLOCKS if _can_encode(_BLOCKS, encoding) else _PLAIN_BLOCKS
    shares, steps = [share.winnable for share in review.curve], len(blocks) - 1
    span, width = (
        math.ceil(len(shares) / _MOST_COLUMNS),
        2 if len(shares) <= _MOST_COLUMNS / 2 else 1,
    )
    lows = [min(shares[start : start + span]) for start in range(0, len(shares), span)]
    heights = [max(round(low * _ROWS * steps), low > 0) for low in lows]
    lines = [
        f"{_LABELS.get(row, ''):>4} |"
        + "".join(blocks[min(max(height - row * steps, 0), steps)] * width for height in heights)
        for row in reversed(range(_ROWS))
    ]
    marks = ["-"] * len(heights) * width
    for setback in reversed(review.setbacks):
        marks[setback.number // span * width] = _MARKS[setback.kind]
    if review.losing_move:
        marks[review.losing_move // span * width + width - 1] = "X"
    lines.append(_MARGIN[:-1] + "+" + "".join(marks))
    ticks = (f"{column // width * span:<10}" for column in range(0, len(marks), 10))
    lines.append(f"{'move':<{len(_MARGIN)}}{''.join(ticks)}")
    keys = ["M marks a mistake, and L bad luck."] if review.setbacks else []
    keys += ["X marks the losing move."] if review.losing_move else []
    lines += [_MARGIN + " ".join(keys)] if keys else []
    return "\n".join(line.rstrip() for line in lines)


def _can_encode(text: str, encoding: str | None) -> bool:
    return "?" not in text.encode(encoding or "ascii", "replace").decode(encoding or "ascii")
