"""A Whitehorse search on real piles that tries every move. It is as obvious as the plain solver,
but on bare tuples, which makes it fast enough for thousands of positions."""

from heapq import heappop, heappush

from support.plain_solver import TooBig

from yukon_solver.model.cards import CARDS
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON

_FITS = {(int(card), (int(end),)) for card in CARDS for end in CARDS if lands_on(YUKON, card, end)}
_FITS |= {(int(card), ()) for card in CARDS if card.rank == 13}
_ASIDE = (-1,)  # heads a pile that has been set aside


def _changed(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def _successors(rules, let_off, columns, heights, stock, waste, redeals):
    for index, column in enumerate(columns if let_off else ()):
        for depth in range(2 * (column[:1] == _ASIDE), len(column)):
            if column[depth] in let_off:  # setting it aside never hurts
                rest = _changed(columns, index, column[:depth])
                yield (*rest, _ASIDE + column[depth:]), heights, stock, waste, redeals
                return
    if stock:
        yield columns, heights, stock[rules.draw :], waste + stock[: rules.draw], redeals
    elif rules.redeals is None:
        yield columns, heights, waste, (), redeals
    elif redeals < rules.redeals:
        yield columns, heights, waste, (), redeals + 1
    # Each pile that can be picked up, with the columns, heights and waste that it leaves behind.
    lifts = [(waste[-1:], columns, heights, waste[:-1])] if waste else []
    for index, column in enumerate(columns):
        for depth in range(column[:1] == _ASIDE, len(column)):
            lifts.append((column[depth:], _changed(columns, index, column[:depth]), heights, waste))
    for suit, height in enumerate(heights):
        if rules.take_back and height:
            card = 13 * suit + height - 1
            lifts.append(((card,), columns, _changed(heights, suit, height - 1), waste))
    for pile, columns, heights, waste in lifts:
        suit, rank = divmod(pile[0], 13)
        if len(pile) == 1 and heights[suit] == rank:
            yield columns, _changed(heights, suit, rank + 1), stock, waste, redeals
        if pile[0] in let_off:
            yield (*columns, _ASIDE + pile), heights, stock, waste, redeals
            continue  # no column could serve it better
        for index, column in enumerate(columns):
            if (pile[0], column[-1:]) in _FITS:
                yield _changed(columns, index, column + pile), heights, stock, waste, redeals


def can_be_won(board, most_states, let_off=()):
    """A card that is `let_off` may also be set aside, with its pile."""
    *columns, stock, waste = (
        tuple(map(int, pile)) for pile in (*board.columns, board.stock, board.waste)
    )
    queue = [(0, (tuple(columns), board.foundations, stock, waste, board.redeals))]
    rules, seen = board.rules, set()
    while queue:
        _, state = heappop(queue)
        if sum(state[1]) == len(CARDS):
            return True
        if len(seen) > most_states:
            raise TooBig
        for columns, heights, stock, waste, redeals in _successors(rules, let_off, *state):
            after = tuple(sorted(filter(_ASIDE.__ne__, columns))), heights, stock, waste, redeals
            if after not in seen:
                seen.add(after)
                heappush(queue, (5 * len(stock + waste) - sum(heights), after))
    return False
