"""Every loss within the order proofs' rules gets a certificate, and nothing else does."""

import json

import pytest
from support.boards import endgame
from support.losses import is_accepted, lost_deals, lost_mid_games
from support.references import DATA

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.engine import Limits

HARD_LOSS = 116


def test_every_lost_deal_is_certified():
    boards = lost_deals(1500)
    assert len(boards) > 140
    for board in boards:
        certificate = json.loads(json.dumps(ys.certify(board)))
        assert (certificate["format"], certificate["version"]) == ("yukon-solver-certificate", 1)
        assert ys.Board.parse(certificates.verify(certificate).board) == board


def test_every_lost_mid_game_is_certified_and_between_them_they_use_each_condition():
    fields = set()
    for board in lost_mid_games(300):
        certificate = ys.certify(board)
        assert is_accepted(certificate)
        fields.update(*certificate["proof"]["steps"])
    conditions = {"placed", "frozen", "unmoved", "covered", "promoted", "floors"}
    assert fields == {"clause", "from", *conditions}


def test_russian_losses_pass_the_same_checker():
    boards = lost_deals(120, "russian")
    assert len(boards) > 100
    for board in boards:
        certificate = ys.certify(board)
        assert certificate["kind"] == "order"
        assert is_accepted(certificate)


def test_a_stricter_game_is_certified_where_yukon_is_lost_too():
    assert is_accepted(ys.certify(ys.deal(47, "yukon:empty=none")))
    board = endgame("KS | QS JS KH", game="yukon:empty=none")
    assert ys.solve(board).verdict == "winnable"
    board = endgame("QS | KS", game="yukon:empty=none")
    assert ys.solve(board).verdict == "unwinnable"
    with pytest.raises(ys.NoCertificate, match="do not cover this loss"):
        ys.certify(board)


@pytest.mark.parametrize("game", ["alaska", "freecell", "yukon:take-back=yes", "yukon:empty=any"])
def test_other_games_have_none_and_say_so(game):
    with pytest.raises(ys.NoCertificate, match=f"there are no certificates for {game}"):
        ys.certify(ys.deal(47, game))


def test_a_win_has_none():
    with pytest.raises(ys.NoCertificate, match="can be won"):
        ys.certify(ys.deal(1))
    assert not certificates.is_certified(ys.deal(1), Limits())
    assert certificates.is_certified(ys.deal(47), Limits())


def test_a_limit_gives_a_whole_certificate_or_none():
    board = ys.deal(HARD_LOSS)
    whole, outcomes = ys.certify(board), set()
    for max_nodes in (int(1.5**power) for power in range(30)):
        try:
            outcomes.add(ys.certify(board, max_nodes=max_nodes) == whole)
        except ys.NoCertificate as reason:
            outcomes.add(str(reason))
    assert outcomes == {True, "there is no certificate within the node limit"}


def test_a_saved_certificate_of_version_1_still_holds():
    found = certificates.verify(DATA / "certificate-v1.json")
    assert ys.Board.parse(found.board) == ys.deal(24)


def test_saving_replaces_only_a_certificate_of_the_same_board(tmp_path):
    path = tmp_path / "out.json"
    for _ in range(2):
        certificates.save(ys.certify(ys.deal(37)), path)
    with pytest.raises(ys.StorageError, match="so it is kept"):
        certificates.save(ys.certify(ys.deal(47)), path)
    assert certificates.verify(path).board == str(ys.deal(37))
    path.write_text("my notes")
    with pytest.raises(ys.StorageError, match="so it is kept"):
        certificates.save(ys.certify(ys.deal(47)), path)
    assert path.read_text() == "my notes"
