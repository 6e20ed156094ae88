import json

from support.boards import endgame
from support.hinting import as_seen

import yukon_solver as ys


def test_odds_as_json(cli):
    position = as_seen(ys.deal(1))
    status, out, err = cli("odds in.txt --json --samples 40 --played TC-2=8C", str(position))
    record = json.loads(out)
    assert (status, err, record["game"], record["unseen"]) == (0, "", "yukon", 20)
    assert record.items() >= ys.odds(position, "TC-2=8C", samples=40).to_json().items()
    assert record.keys() >= {"arrangements", "exact", "winnable", "unknown", "interval", "moves"}


def test_odds_say_that_they_are_a_ceiling(cli):
    status, out, err = cli("odds in.txt --samples 40 --games 1", str(ys.deal(1)))
    assert (status, "Certainly" in out, "taken for ??" in err) == (0, False, True)
    for words in ("40 sampled arrangements", "ceiling", "the hints win", "\n  TC-2 "):
        assert words in out


def test_odds_and_hint_say_when_a_game_is_certainly_lost(cli):
    text = str(as_seen(endgame("TS 9S | QS", "JS | KS", "KH", game="yukon:empty=none")))
    assert cli("odds in.txt", text)[1] == "Certainly lost, however the 3 unseen cards lie.\n"
    assert "lost however the unseen cards lie" in cli("hint in.txt --no-peek", text)[1]


def test_odds_name_the_limit_that_was_reached(cli):
    status, out, err = cli("odds --seeds 1 --samples 10 --max-nodes 0")
    assert (status, "100% are undecided" in " ".join(out.split())) == (0, True)
    assert "--max-nodes" in err
