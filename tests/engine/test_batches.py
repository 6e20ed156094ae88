"""`solve_many` and its results."""

import itertools
import pickle

import numpy as np
import pytest
from support.games import FIRST_GAMES
from support.judging import judged

import yukon_solver as ys
from yukon_solver.dealing.dealers import DEALERS
from yukon_solver.engine import Limits, ordered_map, solve_batches


def without_times(results):
    return [(result.verdict, result.line, result.nodes, result.limit) for result in results]


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_results_depend_on_neither_jobs_nor_neighbours(game):
    seeds = range(1, 400)
    alone = without_times(ys.solve(ys.deal(seed, game=game)) for seed in seeds)
    assert without_times(ys.solve_many(seeds, game=game, jobs=1)) == alone
    assert without_times(ys.solve_many(seeds, game=game, jobs=3)) == alone
    assert without_times(ys.solve_many(seeds[::-1], game=game)) == alone[::-1]
    assert without_times(ys.solve_many(ys.deal(seed, game=game) for seed in seeds)) == alone


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_lines_win_by_the_plain_rules(game):
    batch = ys.solve_many(range(1, 200), game=game)
    for index, result in enumerate(batch):
        board = ys.deal(result.seed, game=game)
        assert judged(board, result.line).is_won == (result.verdict == "winnable")
        assert batch.line_text(index) == result.line_text
        assert batch.moves[index] == len(result.line)


@pytest.mark.parametrize("dealer", DEALERS.values(), ids=DEALERS)
def test_batches_deal_what_the_dealer_deals(dealer):
    seeds = [dealer.first_seed, 5, 77, 2**31 - 1, dealer.last_seed]
    game = "yukon" if dealer.deals("yukon") else "freecell"
    batch = ys.solve_many(seeds, game=game, dealer=dealer.name, max_nodes=0)
    assert batch.seeds.tolist() == seeds
    assert b"".join(map(batch.deck, range(5))) == dealer.decks(seeds, game)


def test_columns_and_indexing():
    batch = pickle.loads(pickle.dumps(ys.solve_many(np.array([1, 17]))))
    assert batch.verdicts.tolist() == ["winnable", "unwinnable"]
    assert (batch[-1].seed, batch[-1].dealer, batch[-1].line_text) == (17, "default", None)
    assert repr(batch) == "<Batch of 2 yukon deals: 1 winnable, 1 unwinnable, 0 unknown>"
    with pytest.raises(IndexError):
        batch[2]


def test_no_deals_give_an_empty_batch():
    batch = ys.solve_many([])
    assert (len(batch), batch.verdicts.size, batch.seeds.size) == (0, 0, 0)


@pytest.mark.parametrize(
    ("deals", "options", "cause"),
    [
        ([-1], {}, "negative"),
        (range(9, 1), {}, "backwards"),
        ([1.5], {}, "whole number"),
        (ys.deal(1), {}, "not one Board"),
        ([ys.deal(1), 2], {}, "expected a Board"),
        ([*[1] * 64, ys.deal(1)], {}, "mixed"),
        ([ys.deal(1), ys.deal(1, game="whitehorse")], {}, "cannot be solved as yukon"),
        ([1], {"jobs": 0}, "jobs"),
        ([1], {"game": "golf"}, "not a game"),
    ],
)
def test_bad_arguments_are_refused(deals, options, cause):
    with pytest.raises(ys.InputError, match=cause):
        ys.solve_many(deals, **options)


@pytest.mark.parametrize("not_a_board", [1, None, "7D"])
def test_solve_takes_only_a_board(not_a_board):
    with pytest.raises(ys.InputError, match="expected a Board"):
        ys.solve(not_a_board)


def test_an_endless_source_streams():
    batches = solve_batches(itertools.count(), game="yukon", limits=Limits(), jobs=2)
    results = itertools.chain.from_iterable(batches)
    assert [result.seed for result in itertools.islice(results, 200)] == list(range(200))
    batches.close()


@pytest.mark.parametrize("jobs", [1, 3])
def test_answers_before_a_fault_in_the_input_still_arrive(jobs):
    answers = []
    with pytest.raises(ZeroDivisionError):
        for answer in ordered_map(str, (6 // n for n in (3, 2, 1, 0, 5)), jobs=jobs):
            answers.append(answer)
    assert answers == ["2", "3", "6"]
