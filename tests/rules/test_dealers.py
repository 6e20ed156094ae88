from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase
from support.boards import SEED_1_CODE

from yukon_solver import Board, InputError, deal
from yukon_solver.dealers import DEALERS, mulberry32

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


# At exactly 32,000 pysol-cards still uses the old generator, and PySolFC does not.
@pytest.mark.parametrize("seed", [*range(1, 40), 31_999, *range(32_001, 32_040), 2**32, 2**64 - 1])
def test_pysolfc_agrees_with_pysol_cards(seed):
    oracle = Game("yukon", seed, RandomBase.DEALS_PYSOLFC)
    text = oracle.calc_layout_string(CardRenderer(print_ts=seed % 2 == 0))
    assert deal(seed, dealer="pysolfc") == Board.parse(text)


@pytest.mark.parametrize("dealer", DEALERS.values(), ids=DEALERS)
def test_seeds_end_where_the_dealer_says(dealer):
    assert dealer.deck(dealer.first_seed) != dealer.deck(np.uint64(dealer.last_seed))
    for seed in (dealer.first_seed - 1, dealer.last_seed + 1):
        with pytest.raises(InputError, match=str(seed)):
            deal(seed, dealer=dealer.name)


@pytest.mark.parametrize("seed", [1.0, "1", None, True])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(InputError, match="whole number"):
        deal(seed)


def test_a_dealer_must_exist_and_deal_the_game():
    with pytest.raises(InputError, match="choose default, kpat, pysolfc or mulberry32"):
        deal(1, dealer="ms")
    with pytest.raises(InputError, match="deals only yukon"):
        deal(1, game="whitehorse", dealer="kpat")
