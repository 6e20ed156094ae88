from itertools import chain, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yukon_solver import InputError
from yukon_solver.dealing.seeds import Seeds


@pytest.mark.parametrize(
    ("given_as", "seeds"),
    [
        ("7", [7]),
        ("3,9-12", [3, 9, 10, 11, 12]),
        (" 9 - 10 , 3 ", [9, 10, 3]),
        ("1..2,1_000", [1, 2, 1000]),
        ("2,1-3", [2, 1, 3]),
        (7, [7]),
        (range(9, 2, -3), [9, 6, 3]),
        (range(0), []),
        (np.array([5, 6, 5, 1]), [5, 6, 1]),
    ],
)
def test_ways_to_give_seeds(given_as, seeds):
    assert list(Seeds.of(given_as)) == seeds
    assert Seeds.of(given_as).count == len(seeds)


@pytest.mark.parametrize(
    ("given_as", "cause"),
    [
        ("", "not a seed"),
        ("1,", "not a seed"),
        ("1-", "not a seed"),
        ("1e6", "not a seed"),
        pytest.param("9" * 5000, "not a seed", id="5000 digits"),
        ("-1", "negative"),
        ("-5-5", "negative"),
        ("9-3", "9-3 runs backwards"),
        ("1-10,000", "thousands separator"),
        (str(10**20 + 1), "at most"),
        (range(-1, 5), "negative"),
        (range(9, 3), "backwards"),
        ([1, 2.5], "whole number"),
        (None, "whole number"),
    ],
)
def test_bad_seeds(given_as, cause):
    with pytest.raises(InputError, match=cause):
        Seeds.of(given_as)


def test_every_seed_there_is_streams():
    seeds = Seeds.parse(f"0-{2**64 - 1}")
    assert seeds.count == 2**64
    assert 2**63 in seeds
    assert list(islice(seeds, 2)) == [0, 1]
    assert list(map(list, seeds.chunks(2, skip=2**64 - 3))) == [[2**64 - 3, 2**64 - 2], [2**64 - 1]]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 12)), min_size=1, max_size=6),
    st.integers(1, 9),
    st.integers(0, 30),
)
def test_ranges_behave_like_a_list_without_repeats(spans, size, skip):
    seeds = Seeds.parse(",".join(f"{first}-{first + more}" for first, more in spans))
    expected = list(dict.fromkeys(first + n for first, more in spans for n in range(more + 1)))
    assert list(seeds) == expected
    assert Seeds.parse(str(seeds)) == Seeds.of(expected) == seeds
    chunks = list(seeds.chunks(size, skip))
    assert list(chain(*chunks)) == expected[skip:]
    assert all(len(chunk) == size for chunk in chunks[:-1])
