"""The quick way of reading a record takes ours, and only what the full reading would."""

import random

import pytest
from support.pools import codes_of

import yukon_solver as ys
from yukon_solver.pool.audit import check_record, require_win
from yukon_solver.pool.files import Line
from yukon_solver.pool.records import read_deal, read_header
from yukon_solver.pool.shortcut import Shortcut

KINDS = {
    "graded": {"count": 8},
    "ungraded": {"count": 8, "grade": False, "game": "whitehorse", "first_seed": 2**63},
    "quotas": {"tiers": "easy=3,hard=3"},
    "list": {"deals": [(f"deal {n}", code) for n, code in enumerate(codes_of(range(8)))]},
}


def read_in_full(text, header):
    record = Line(1, 0, text).record()
    deal = read_deal(record, header)
    check_record(record, deal, header)
    require_win(deal)
    return deal


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_record_is_declined_or_read_as_in_full(kind, tmp_path):
    ys.make_pool(tmp_path / "pool", **KINDS[kind])
    first, *texts, _ = (tmp_path / "pool").read_bytes().splitlines(keepends=True)
    header = read_header(Line(1, 0, first).record())
    shortcut, rng, taken = Shortcut(header), random.Random(kind), 0
    for text in texts:
        assert shortcut.deal(text, True) == read_in_full(text, header)
        for _ in range(1500):
            at = rng.choice([rng.randrange(len(text)), rng.randrange(-100, 110) % len(text)])
            new = bytes(rng.choices(b'0123456789AHSFaz-.,"\\ \x00\xe9', k=rng.randrange(3)))
            changed = text[:at] + new + text[at + rng.randrange(2) :]
            if changed != text and (deal := shortcut.deal(changed, True)):
                assert deal == read_in_full(changed, header)
                taken += 1
    assert taken
