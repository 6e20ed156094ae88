"""Games that KPat and PySolFC saved, which also show what those programs deal."""

import pickle
import random
import re

import pytest
from support.boards import INPUTS

from yukon_solver import Board, BoardError, InputError, deal, replay, solve
from yukon_solver.dealing.program_deals import PYSOLFC_SPIDER

KPAT_GAMES = {
    "kpat-yukon.kpat": "yukon",
    "kpat-freecell.kpat": "freecell",
    "kpat-klondike-draw-1.kpat": "klondike:draw=1",
    "kpat-klondike-undone.kpat": "klondike:take-back=no",
    "kpat-spider.kpat": "spider:gaps=yes",
    "kpat-spider-two-suits.kpat": "spider:suits=2,gaps=yes",
    "kpat-spider-one-suit.kpat": "spider:suits=1,gaps=yes",
    "kpat-simple-simon.kpat": "simple-simon",
}
YUKON = (INPUTS / "kpat-yukon.kpat").read_text()


def at_state(text, index):
    """The saved game as it would be after undoing back to this state."""
    head, *states = text.replace(' current="true"', "").split("<state")
    states[index] = ' current="true"' + states[index]
    return "<state".join([head, *states])


@pytest.mark.parametrize(("name", "game"), KPAT_GAMES.items())
def test_kpat_starts_from_our_dealers_deal_and_each_state_is_a_legal_move_on(name, game):
    text = (INPUTS / name).read_text()
    number = int(re.search(r'deal-number="(\d+)"', text)[1])
    first, *others = (Board.parse(at_state(text, n)) for n in range(text.count("<state")))
    assert first == deal(number, game, "kpat")
    for before, after in zip([first, *others], others, strict=False):
        assert after in map(before.play, before.legal_moves)


def test_the_current_position_is_read_and_not_the_undone_one():
    notes = []
    board = Board.read(INPUTS / "kpat-klondike-undone.kpat", note=notes.append)
    assert board == replay(deal(1446109291, board.game, "kpat"), "draw draw")
    assert len(notes) == 1
    assert "klondike:take-back=no" in notes[0]


def test_the_deal_that_kpat_calls_lost_is_won():
    board = Board.read(INPUTS / "kpat-172-saved.kpat")
    assert board == deal(172, dealer="kpat")
    assert solve(board).verdict == "winnable"


def test_kpats_older_format():
    board = Board.read(INPUTS / "kpat-klondike-old-format.xml")
    assert board == deal(1003484605, "klondike:draw=1", "kpat")


SPIDER = (INPUTS / "kpat-spider.kpat").read_text()


def test_kpats_options_for_spider():
    face_up = Board.parse(at_state(SPIDER, 0).replace("face-down", "face-up"))
    assert face_up == deal(1030728429, "spider:face-down=none,gaps=yes", "kpat")
    with pytest.raises(BoardError, match="has 3 suits"):
        Board.parse(SPIDER.replace("diamonds", "spades"))


def test_spider_in_kpats_older_format():
    board = Board.parse(SPIDER)
    packets = [board.stock[start : start + 10][::-1] for start in range(-10, 40, 10)]
    piles = zip([*packets, *board.columns], [*[10] * 5, *board.face_down], strict=True)
    text = ""
    for index, (pile, hidden) in enumerate(piles, 1):
        cards = (
            f'<card suit="{card.suit}" value="{card.rank}" faceup="{int(depth >= hidden)}"/>'
            for depth, card in enumerate(pile)
        )
        text += f'<pile index="{index}">{"".join(cards)}</pile>'
    assert Board.parse(f'<dealer id="17" options="4">{text}</dealer>') == board


def test_other_rules_may_be_asked_for_but_not_another_layout():
    assert Board.parse(YUKON, game="russian").columns == Board.parse(YUKON).columns
    with pytest.raises(BoardError, match="a saved game of Yukon, but the game asked for is klon"):
        Board.parse(YUKON, game="klondike")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (YUKON[:900], "the XML is broken"),
        (YUKON.replace('"yukon"', '"golf"'), "'golf' is not its Yukon, Klondike, FreeCell, Spider"),
        (YUKON.replace("kpat-game", "svg"), "no game saved by KPat"),
        (YUKON.replace('"clubs"', '"cups"', 1), "'cups' for a suit"),
        (YUKON.replace("store0", "shelf0"), "'shelf0' is not one of KPat's piles"),
        (YUKON.replace("<kpat", '<!DOCTYPE a [<!ENTITY b "c">]><kpat'), "declares entities"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_damaged_kpat_game(text, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(text)


FREECELL = (INPUTS / "kpat-freecell.kpat").read_text()


def test_kpat_does_not_save_freecells_options():
    notes = []
    assert Board.read(INPUTS / "kpat-variant.kpat", note=notes.append).game == "freecell"
    assert "does not save its options" in notes[-1]
    one_cell = Board.read(INPUTS / "kpat-variant.kpat", game="freecell:cells=1")
    assert solve(one_cell).verdict == "unwinnable"


def played_in_suit():
    """The fresh deal, and then a card on the next of its own suit."""
    text = (INPUTS / "kpat-variant.kpat").read_text().replace(' current="true"', "")
    board = Board.parse(text)
    number, column = next((n, c) for n, c in enumerate(board.columns) if c[-1].rank == 11)
    suit = ("clubs", "diamonds", "hearts", "spades")[column[-1].suit]
    move = f'<move pile="store{number}" position="{len(column)}"><card suit="{suit}" rank="ten"/>'
    back = re.search("<state>.*</state>", text, re.DOTALL)[0]
    return text.replace("</kpat-game>", f"<state>{move}</move></state>{back}</kpat-game>")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FREECELL.replace("freecell3", "freecell5"), "has a cell number 6.* freecell:cells=6"),
        (played_in_suit(), "TD was played on JD, so this is not FreeCell.* freecell:build=suit"),
        (at_state(FREECELL, 0).replace("store7", "freecell0"), "a cell is dealt a card"),
        (at_state(FREECELL, 0).replace("store7", "store9"), "has 8 columns, but this has 10"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_kpat_game_that_contradicts_freecell(text, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(text)


def test_a_long_game_may_be_larger_than_any_board(tmp_path):
    path = tmp_path / "long.kpat"
    path.write_text(YUKON.replace("<state>", "<state/>" * 20_000 + "<state>", 1))
    assert Board.read(path) == Board.parse(YUKON)


@pytest.mark.parametrize(
    ("name", "game", "seed", "line"),
    [
        ("yukon", "yukon", "ms5", ""),
        ("alaska", "alaska", "ms5", ""),
        ("klondike", "klondike", 5 * 10**19, "draw"),
        ("freecell", "freecell:take-back=yes", 1, "3D-C 2C-C AC-F"),
        ("spider", PYSOLFC_SPIDER, 1, "draw"),
        ("spider-two-suits", f"{PYSOLFC_SPIDER},suits=2", 1, "draw"),
        ("simple-simon", "simple-simon", 1, ""),
        ("eight-off", "eight-off:take-back=yes", 1, ""),
        ("seahaven", "seahaven:take-back=yes", 1, ""),
        ("forty-thieves", "forty-thieves:take-back=yes", 1, "draw"),
    ],
)
def test_pysolfc_saves_our_dealers_deal(name, game, seed, line):
    assert Board.read(INPUTS / f"pysolfc-{name}.pso") == replay(deal(seed, game, "pysolfc"), line)


def test_pysolfc_keeps_the_redeals_used_and_the_places_in_the_cells():
    casino = Board.read(INPUTS / "pysolfc-casino.pso")
    assert (casino.game, casino.redeals) == ("klondike:draw=1,redeals=2", 1)
    assert Board.read(INPUTS / "pysolfc-freecell.pso").cell_places == (1, 3)


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("kpat-spider.kpat", []),
        ("kpat-simple-simon.kpat", ["finished suit may stay"]),
        ("pysolfc-spider-two-suits.pso", ["finished suit may stay", "clubs are spades"]),
    ],
)
def test_a_note_names_what_our_rules_cannot_spell(name, differences):
    notes = []
    Board.read(INPUTS / name, note=notes.append)
    assert all(words in note for words, note in zip(differences, notes[1:], strict=True))


def test_a_pickle_is_never_loaded(tmp_path):
    class Toucher:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    path = tmp_path / "game.pso"
    for start in (b"", pickle.dumps("PySolFC")):
        path.write_bytes(start + pickle.dumps(Toucher()) * 9)
        with pytest.raises(BoardError, match="PySolFC"):
            Board.read(path)
    assert not (tmp_path / "touched").exists()


@pytest.mark.parametrize("name", ["pysolfc-yukon.pso", "pysolfc-casino.pso", "kpat-freecell.kpat"])
def test_any_damage_gives_a_board_or_our_own_error(tmp_path, name):
    content, rng, path = (INPUTS / name).read_bytes(), random.Random(1), tmp_path / name
    refusals = 0
    for _ in range(100):
        at = rng.randrange(len(content))
        path.write_bytes(content[:at] + rng.randbytes(1) + content[at + rng.choice([1, 9, 9999]) :])
        try:
            Board.read(path)
        except InputError:
            refusals += 1
    assert refusals > 10
