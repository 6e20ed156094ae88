"""An explanation's cards deadlock, none of them is needless, and what it says is true."""

import re
import statistics

import pytest
from support.boards import endgame
from support.losses import lost_deals, lost_mid_games

import yukon_solver as ys
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import get_game

CARD = r"\b[A2-9TJQK][CDHS]\b"


def wins_if_only_these_obey(board, bound):
    """A plain search on real piles. Any other card may be set aside, with its pile, once."""
    rules = get_game(board.game)

    def successors(piles, heights):
        for source, (is_column, hidden, cards) in enumerate(piles):
            for depth in range(hidden, len(cards)):
                card, lifted = cards[depth], cards[depth:]
                rest = list(piles)
                rest[source] = (is_column, max(0, min(hidden, depth - 1)), cards[:depth])
                if len(lifted) == 1 and heights[card.suit] == card.rank - 1:
                    yield rest, tuple(h + (suit == card.suit) for suit, h in enumerate(heights))
                if card not in bound:
                    if depth or is_column:
                        yield [*rest, (False, 0, lifted)], heights
                    continue
                for target, (stands, down, pile) in enumerate(piles):
                    fits = lands_on(rules, card, pile[-1]) if pile else stands and card.rank == 13
                    if fits and target != source:
                        yield (
                            [*rest[:target], (stands, down, pile + lifted), *rest[target + 1 :]],
                            heights,
                        )

    columns = zip(board.face_down, board.columns, strict=True)
    stack = [
        ([(True, hidden, tuple(cards)) for hidden, cards in columns], tuple(board.foundations))
    ]
    seen = set()
    while stack:
        piles, heights = stack.pop()
        if sum(heights) == 52:
            return True
        key = tuple(sorted(pile for pile in piles if pile[0] or pile[2])), heights
        if key not in seen:
            seen.add(key)
            after = list(successors(*key))
            # Setting a free card aside never hurts, so it needs no alternative.
            aside = [state for state in after if len(state[0]) > len(key[0])]
            stack += aside[:1] or sorted(after, key=lambda state: sum(state[1]))
    return False


def test_the_cards_deadlock_on_real_piles_and_none_can_be_dropped():
    boards = [board for board in lost_mid_games(300) if sum(board.foundations) >= 52 - 20]
    print(len(boards))
    assert len(boards) > 25
    for board in boards:
        cards = set(ys.explain(board).cards)
        assert not wins_if_only_these_obey(board, cards), board
        for card in cards:
            assert wins_if_only_these_obey(board, cards - {card}), f"{card}\n{board}"


def lies_under(board, card, lid):
    return any(
        card in column and lid in column[column.index(card) + 1 :]
        for column in ([str(each) for each in column] for column in board.columns)
    )


def test_every_loss_is_explained_truly_and_most_briefly():
    sizes, claims = [], 0
    for board in lost_deals(1500) + lost_mid_games(300) + lost_deals(120, "russian"):
        found = ys.explain(board)
        assert (found.verdict, found.limit) == ("unwinnable", None)
        assert found.cards
        named = set(re.findall(CARD, found.text))
        assert named >= set(map(str, found.cards))
        sizes.append(len(named))
        for card, awaited, lids in re.findall(
            rf"({CARD}) cannot go up before ({CARD}), which lies under ([^.]*)", found.text
        ):
            assert card[1] == awaited[1]
            assert ys.Card.parse(awaited).rank < ys.Card.parse(card).rank
            for lid in re.findall(CARD, lids) or [card]:
                assert lies_under(board, awaited, lid)
                claims += 1
    assert statistics.median(sizes[: len(lost_deals(1500))]) <= 10
    assert claims > 200


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (
            ys.deal(47),
            "JD can never move. JD needs a black queen, but both lie under it. "
            "JD cannot go up before 6D, which lies under it.",
        ),
        (
            ys.deal(120),
            "9C and 9S deadlock: even if every other card could be laid anywhere, some of these "
            "would always be left in each other's way. 9C and 9S each need a red 10, but one lies "
            "under 9S, and the other lies under 9C. 9C cannot go up before AC, which lies under "
            "it. 9S cannot go up before 2S, which lies under 9C.",
        ),
    ],
)
def test_the_words(board, text):
    assert ys.explain(board).text == text


def test_only_a_loss_has_cards():
    won, undecided = ys.explain(ys.deal(1)), ys.explain(ys.deal(116), max_nodes=5)
    assert (won.verdict, won.cards, won.limit) == ("winnable", (), None)
    assert (undecided.verdict, undecided.cards, undecided.limit) == ("unknown", (), "nodes")


def test_a_limit_leaves_a_larger_deadlock():
    board = ys.deal(116)
    hurried = ys.explain(board, max_nodes=ys.solve(board).nodes + 1)
    assert (hurried.verdict, hurried.limit) == ("unwinnable", "nodes")
    assert set(hurried.cards) > set(ys.explain(board).cards)


def test_another_game_says_that_it_can_name_no_cards():
    found = ys.explain(endgame("QS | KS", game="yukon:empty=none"))
    assert (found.verdict, found.cards) == ("unwinnable", ())
    assert "no cards can be named" in found.text


def test_the_pictures_mark_the_cards():
    from rich.console import Console

    found = ys.explain(ys.deal(17))
    names = sorted(map(str, found.cards))
    assert sorted(re.findall(r'data-marked="(..)"', found._repr_html_())) == names
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(found)
    assert captured.get().count("*") == len(names) == 3
