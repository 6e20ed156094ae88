import re
import subprocess
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase
from support.boards import SEED_1_CODE
from support.peers import peer

from yukon_solver import Board, Card, InputError, deal
from yukon_solver.dealing.dealers import DEALERS, choose_seeds
from yukon_solver.dealing.program_deals import PYSOLFC_SPIDER
from yukon_solver.dealing.programs import PYSOLFC_GAMES
from yukon_solver.dealing.shuffles import mulberry32
from yukon_solver.model.rules import GAMES, get_game

DATA = Path(__file__).parent.parent / "data"


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
@pytest.mark.parametrize(
    ("dealer", "seed", "code"),
    [
        ("default", 0, "ukIoOYsJPAKGiHymeBcEaFqWRhUNlwLXpQbVCZntvTxfzDgrSdMj"),
        ("default", 1, SEED_1_CODE),
        ("default", 2**64 - 1, "KztDNkRbaTSsQnqgPOilUprvAuYWGyIdXmMfVhHjFZocLxCewBJE"),
        ("mulberry32", 1, "YsXKrfypGdjWoiLDxhIOEbtmeHVQMBklZvCRnJPFUTqSzcNuwaAg"),
    ],
)
def test_published_codes(game, dealer, seed, code):
    assert deal(seed, game=game, dealer=dealer) == Board.from_code(code, game)


def test_mulberry32_outputs():
    assert list(islice(mulberry32(1), 3)) == [2693262067, 11749833, 2265367787]


@pytest.mark.parametrize(("dealer", "seed"), [("kpat", 172), ("pysolfc", 1)])
def test_boards_from_the_programs_themselves(dealer, seed):
    assert deal(seed, dealer=dealer) == Board.read(DATA / f"{dealer}-{seed}.txt")


@pytest.mark.parametrize(
    ("seed", "code"),
    [
        (5 * 10**19, "gajDUShJqQmMFKtGLorOzBeIdXiERpAZnNscxYTwuCHkfbWVlvPy"),
        ("ms40000", "pQIuhNbFtMSnJHmGvkKrACDPcLEBOaRoxVTyXsqzwYigZWldjefU"),
    ],
)
def test_published_pysolfc_codes(seed, code):
    assert deal(seed, dealer="pysolfc").to_text("code") == code


def cards_from_pysol_cards(game, seed, numbering):
    """The deck in our dealing order, taken from the oracle's text without our readers."""
    text = Game(game, seed, numbering).calc_layout_string(CardRenderer(print_ts=True))
    lines = sorted(text.splitlines(), key=lambda line: line.startswith("Talon"))
    return bytes(map(Card.parse, re.findall(r"\b[2-9TJQKA][CDHS]\b", " ".join(lines))))


MICROSOFT_EDGES = [1, 11982, 40_000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 6 * 10**9, 2**33 - 1]


@pytest.mark.parametrize("game", ["yukon", "klondike", "freecell"])
def test_pysolfc_agrees_with_pysol_cards(game):
    # At exactly 32,000 pysol-cards still uses the old generator, and PySolFC does not.
    for seed in [*range(1, 20), 31_999, *range(32_001, 32_020), 2**32, 2**64, 10**20]:
        expected = cards_from_pysol_cards(game, seed, RandomBase.DEALS_PYSOLFC)
        assert DEALERS["pysolfc"].deck(seed, game) == expected
    for seed in MICROSOFT_EDGES:
        expected = cards_from_pysol_cards(game, seed, RandomBase.DEALS_MS)
        assert deal(f"#ms{seed}", game, "pysolfc") == Board.from_deck(expected, game)


def test_pysolfc_agrees_with_what_its_own_games_dealt():
    _, *rows = (DATA / "pysolfc-deals.tsv").read_text().splitlines()
    checked = {"yukon", "klondike", "freecell"}
    for number, seed, code in map(str.split, rows):
        game = get_game(PYSOLFC_GAMES[int(number)])
        numbered = seed if seed.startswith("ms") else int(seed)
        assert deal(numbered, game, "pysolfc") == Board.from_code(code, game)
        checked.add(game.layout)
    assert checked == {get_game(game).layout for game in PYSOLFC_GAMES.values()}


@pytest.mark.parametrize(
    ("dealer", "game", "column", "row"),
    [
        ("kpat", "spider", "JD 4D KS QD 4S 7C", "KC QC 7D 5C 4D AH TD 4H 6D TD"),
        ("pysolfc", PYSOLFC_SPIDER, "3D AS KD 7D 3S 8H", "QH 9S 2S QH 3C AS 4S KS 6D TD"),
        ("kpat", "simple-simon", "JD KC KS 4C 4D TH 7D 8D", ""),
        ("pysolfc", "simple-simon", "JD KC KS 4C 4D TH 7D 8D", ""),
    ],
)
def test_deal_1_of_the_spider_family(dealer, game, column, row):
    board = deal(1, game, dealer)
    assert list(map(str, board.columns[0] + board.stock[:10])) == f"{column} {row}".split()


def test_pysolfc_refuses_our_spider_and_spells_its_own():
    with pytest.raises(InputError, match=r"spider:suits=2,columns=6\.5\.5\.6\.5\.5\.6\.5\.5\.6$"):
        deal(1, "spider:suits=2", "pysolfc")
    with pytest.raises(InputError, match=r"give the game spider:gaps=yes$"):
        deal(1, f"{PYSOLFC_SPIDER},gaps=yes", "kpat")


def test_microsoft_agrees_with_the_board_maker_of_fc_solve():
    maker = peer("make-microsoft-freecell-board", "freecell-solver-bin")
    for seed in MICROSOFT_EDGES:
        cards = subprocess.check_output([maker, "-t", str(seed)], text=True).split()
        assert DEALERS["microsoft"].deck(seed, "freecell") == bytes(map(Card.parse, cards))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("dealer", DEALERS.values(), ids=DEALERS)
def test_many_decks_at_once_are_the_decks_one_by_one(dealer, game):
    if not dealer.deals(game):
        with pytest.raises(InputError, match=r"deals (only|other columns)"):
            dealer.decks([1], game)
        return
    edges = [seed for seed in MICROSOFT_EDGES if seed <= dealer.last_seed]
    for seeds in (range(31_970, 32_000), range(31_990, 32_020), edges * 4):
        assert dealer.decks(seeds, game) == b"".join(dealer.deck(seed, game) for seed in seeds)


@pytest.mark.parametrize("dealer", DEALERS.values(), ids=DEALERS)
def test_seeds_end_where_the_dealer_says(dealer):
    first, last = np.uint64(dealer.first_seed), dealer.last_seed
    assert dealer.deck(first, "freecell") != dealer.deck(last, "freecell")
    for seed in (dealer.first_seed - 1, last + 1):
        with pytest.raises(InputError, match=str(seed)):
            deal(seed, "freecell", dealer.name)


@pytest.mark.parametrize(
    ("text", "dealer", "seeds"),
    [
        ("ms973", "pysolfc", "973"),
        ("#MS973, #50000000000000000000", "pysolfc", "973,50000000000000000000"),
        ("ms40000-ms40002", "pysolfc-ms", "40000-40002"),
        ("7,ms31999-32000", "pysolfc-ms", "7,31999-32000"),
    ],
)
def test_the_ms_of_pysolfc_chooses_the_dealer(text, dealer, seeds):
    source, chosen = choose_seeds(text, "pysolfc", "yukon")
    assert (source.name, str(chosen)) == (dealer, seeds)


@pytest.mark.parametrize(
    ("text", "dealer", "cause"),
    [
        ("ms40000,40000", "pysolfc", "two dealers"),
        ("1-ms40000", "pysolfc", "not a seed"),
        (f"ms{2**33}", "pysolfc", "takes seeds 1 to 8589934591"),
        ("ms973", "default", "needs the pysolfc dealer"),
    ],
)
def test_an_ms_that_cannot_be_obeyed(text, dealer, cause):
    with pytest.raises(InputError, match=cause):
        choose_seeds(text, dealer, "yukon")


@pytest.mark.parametrize("seed", [1.0, "1", None, True])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(InputError, match="whole number"):
        deal(seed)


def test_a_dealer_must_exist_and_deal_the_game():
    with pytest.raises(InputError, match=r"choose default, kpat, pysolfc, .* or mulberry32"):
        deal(1, dealer="ms")
    with pytest.raises(InputError, match="deals only yukon"):
        deal(1, game="whitehorse", dealer="kpat")
