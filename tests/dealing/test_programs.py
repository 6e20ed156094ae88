"""Lines for a dealer's deals play in that dealer's program."""

import pytest

import yukon_solver as ys
from yukon_solver.dealing.dealers import DEALERS


def plays_after_the_opening_draw(seed, line):
    first, *rest = line.split()
    opening = ys.deal(seed, "klondike", "pysolfc").play("draw")
    return first == "draw" and ys.replay(opening, rest).is_won


def test_a_line_begins_with_the_draw_that_pysolfc_has_made():
    batch = ys.solve_many(range(1, 21), game="klondike", dealer="pysolfc", max_nodes=20_000)
    wins = [result for result in batch if result.line]
    assert len(wins) > 10
    assert all(plays_after_the_opening_draw(win.seed, win.line_text) for win in wins)


@pytest.mark.parametrize("short", [False, True])
def test_so_does_a_pools(tmp_path, short):
    path, notes = tmp_path / "pool.jsonl", []
    options = {"short": short, "grade": False, "max_nodes": 5000, "note": notes.append}
    ys.make_pool(path, 3, game="klondike", dealer="pysolfc", **options)
    with ys.Pool(path) as pool:
        assert [plays_after_the_opening_draw(one.seed, one.line_text) for one in pool] == [True] * 3
    assert "first draw already made" in notes[0]


@pytest.mark.parametrize(
    ("dealer", "game", "played"),
    [
        ("kpat", "klondike", "klondike:take-back=no"),
        ("kpat", "russian", "yukon"),
        ("pysolfc", "freecell", "freecell:take-back=yes"),
        ("microsoft", "freecell:cells=2", "freecell"),
        ("kpat", "spider:suits=2", "spider:suits=2,gaps=yes"),
        ("kpat", "klondike:draw=1", None),
        ("kpat", "freecell:cells=2", None),
        ("pysolfc", "alaska", None),
        ("default", "klondike:draw=2", None),
    ],
)
def test_a_program_that_plays_other_rules_is_remarked_on(dealer, game, played):
    remarks = DEALERS[dealer].remarks(game)
    assert [f" plays {played}, but" in remark for remark in remarks] == [True] * bool(played)
