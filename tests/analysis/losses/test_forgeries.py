"""Order proofs for winnable boards, each with one flaw for the checker to find."""

import pytest
from support.boards import endgame

import yukon_solver as ys
from yukon_solver import certificates

DEAL = ys.deal(1)
FROZEN = endgame("KS QH KC QD", "KH", "KD", game="yukon")
FACE_UP = ys.Board(columns=ys.deal(47).columns, face_down=[0] * 7)

ACE_NEEDS_A_TWO = {"clause": "PAC<P2D PAC<P2H PAC<LAC", "placed": "AC", "promoted": "2D 2H"}
EITHER_WAY = [{"clause": f"{event}<PAC PAC<{event}", "from": []} for event in ("P2D", "P2H", "LAC")]

FORGERIES = {
    "a guess passed off as forced": (
        DEAL,
        [ACE_NEEDS_A_TWO, *EITHER_WAY, {"clause": "", "from": [1, 2, 3, 0]}],
        "step 4 fails: a step that it cites forces nothing",
    ),
    "two steps that cite each other": (
        DEAL,
        [{"clause": "", "from": [1]}, {"clause": "", "from": [0]}],
        "not an earlier step",
    ),
    "a trap on the side that the pair does not have": (
        FROZEN,
        [{"clause": "", "frozen": "QH/KC", "unmoved": "KC"}],
        "lets a pair freeze the other way",
    ),
    "as many cards as options": (FROZEN, [{"clause": "", "placed": "QH QD"}], "neither a crowd"),
    "a face-up card held down": (
        FACE_UP,
        [{"clause": "", "placed": "JD", "covered": "QC QS"}],
        "leaves a condition time",
    ),
    "parents covered by their riders": (
        FROZEN,
        [{"clause": "", "placed": "QH", "covered": "KS KC"}],
        "ended before the start",
    ),
    "a rider that cannot hop": (
        FROZEN,
        [{"clause": "", "unmoved": "QH"}],
        "ended before the start",
    ),
    "a rider that has gone up": (
        FROZEN,
        [{"clause": "", "placed": "AC", "promoted": "2D 2H"}],
        "ended before the start",
    ),
    "a card in two places": (
        FROZEN,
        [{"clause": "", "placed": "KC", "unmoved": "KC"}],
        "both unmoved and placed",
    ),
    "a stock": (
        ys.deal(1, "whitehorse:take-back=no"),
        [{"clause": "", "placed": "KS", "floors": "1 2 3 4 5 6 7"}],
        "a board with a stock or waste",
    ),
}


@pytest.mark.parametrize(("board", "steps", "message"), FORGERIES.values(), ids=FORGERIES)
def test_a_forgery_is_refused_for_its_flaw(board, steps, message):
    assert ys.solve(board).verdict == "winnable"
    forgery = ys.certify(ys.deal(47)) | {"board": str(board), "proof": {"steps": steps}}
    assert message in certificates.verify(forgery).fault
