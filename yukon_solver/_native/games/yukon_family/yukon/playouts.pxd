# The games of a grade, which are most of what a pool costs. They are those of `player.pxd` under
# `players/playouts.pxd`, choice for choice, but with few branches: a wrong guess at one costs as
# much as rating a step.

from libc.stddef cimport size_t
from libc.stdint cimport uint16_t

from yukon_solver._native.games.yukon_family.yukon cimport points as worth
from yukon_solver._native.games.yukon_family.yukon.moves cimport safe_promotions
from yukon_solver._native.games.yukon_family.yukon.sheet cimport (
    FLOOR_SLOT, CardFacts, DealFacts, Landing, Sheet, face_down_now, fill_sheet, gather_facts,
    note_move, note_promotion, uncovering_points,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonState, has_empty_column, landing_places, placed_cards,
)
from yukon_solver._native.model.bits cimport (
    Accelerated, bit, can_accelerate, count_bits, has_bit, highest_bit, lowest_bit, pop_bit,
)
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, FIRST_TWINS, KINGS, Card, CardSet, both_twins, next_for_foundations,
    pair_of, pairs_with_room, parents_of, riders_of, suit_of, whole_pairs,
)
from yukon_solver._native.players.noise cimport TAPE_LENGTH, Tapes
from yukon_solver._native.players.tally cimport Game, Tally, add_game, wants_game


# A bid is a step's points above one byte that names it. Of equal points, the step that
# `player.pxd` lists first has the higher bid. Zero is no bid.
cdef enum:
    _A_POINT = 256
    _BID_BASE = 1 << 20 | 127
    _PROMOTION = 128
    _CARD = -2
    _CROSSING = -1
    _MOST_BIDS = 64

cdef struct _Game:
    YukonState state
    CardSet breaks  # the depths of the floors and of the cards that have moved
    Sheet sheet

cdef struct _Auction:
    int best
    size_t count


cdef inline void tally_yukon_games(
    const YukonState* start, const Tapes* tapes, int effort, Tally* tally
) noexcept nogil:
    if can_accelerate():
        _tally_accelerated(start, tapes, effort, tally)
    else:
        _tally(start, tapes, effort, tally)


cdef inline Accelerated _tally_accelerated(
    const YukonState* start, const Tapes* tapes, int effort, Tally* tally
) noexcept nogil:
    _tally(start, tapes, effort, tally)


cdef inline void _tally(
    const YukonState* start, const Tapes* tapes, int effort, Tally* tally
) noexcept nogil:
    cdef DealFacts facts
    cdef _Game opening, game
    cdef Game course
    cdef int index
    gather_facts(start, &facts)
    fill_sheet(start, &facts, &opening.sheet)
    opening.state = start[0]
    opening.breaks = 0
    for index in range(64):
        if facts.at_depth[index] >= TABLE or has_bit(start.moved, facts.at_depth[index]):
            opening.breaks |= bit(index)
    while wants_game(tally, effort):
        game, course = opening, Game(False, 0, 0)
        if not _play_out(&facts, &game, tapes.noise[tally.games], &course):
            return
        add_game(tally, course)


cdef inline bint _play_out(
    const DealFacts* facts, _Game* game, const uint16_t* noise, Game* course
) noexcept nogil:
    """False if the tape ran out."""
    cdef const uint16_t* last_start = noise + TAPE_LENGTH - _MOST_BIDS
    cdef int bids[_MOST_BIDS]
    cdef _Auction auction
    cdef CardSet safe
    # Once no card lies on a lower one, safe promotions would do the rest.
    while facts.on_lower_rank & ~game.state.moved:
        safe = safe_promotions(&game.state)
        if safe:
            _promote(facts, game, lowest_bit(safe))
            continue
        if noise > last_start:
            return False
        auction = _Auction(0, 0)
        _collect_bids(facts, game, noise, &auction, bids)
        noise += auction.count if auction.count > 1 else 0
        while auction.best and not _avoids_cycles(facts, game, auction.best):
            _strike_best(&auction, bids)
        if auction.best == 0:
            return True
        course.turns += 1
        course.options += <int>auction.count
        if auction.best & _PROMOTION:
            _promote(facts, game, _card_of(auction.best))
        else:
            _move(facts, game, _card_of(auction.best))
            game.state.crossed |= <CardSet>_crosses(auction.best) << (_card_of(auction.best) & ~1)
    course.is_won = True
    return True


cdef inline Card _card_of(int bid) noexcept nogil:
    return ~bid >> 1 & 63


cdef inline int _crosses(int bid) noexcept nogil:
    return ~bid & 1


cdef inline void _move(const DealFacts* facts, _Game* game, Card card) noexcept nogil:
    cdef bint turns_up = face_down_now(&game.state) & facts.of[card].opens != 0
    game.state.moved |= bit(card)
    game.state.open |= facts.of[card].opens
    game.breaks |= facts.of[card].depth
    note_move(&game.state, facts, &game.sheet, card, turns_up)


cdef inline void _promote(const DealFacts* facts, _Game* game, Card card) noexcept nogil:
    _move(facts, game, card)
    game.state.found |= bit(card)
    game.state.crossed &= ~pair_of(card)
    note_promotion(facts, &game.sheet, card)


cdef inline void _collect_bids(
    const DealFacts* facts, _Game* game, const uint16_t* noise, _Auction* auction, int* bids
) noexcept nogil:
    cdef const YukonState* state = &game.state
    cdef CardSet room = pairs_with_room(landing_places(state), placed_cards(state))
    cdef CardSet waiting = ALL_CARDS & ~face_down_now(state) & ~state.moved
    cdef CardSet movable_kings = KINGS * has_empty_column(state.open, placed_cards(state))
    cdef CardSet stuck_kings = waiting & KINGS & ~movable_kings
    cdef CardSet cards = next_for_foundations(state.found) & state.open & room
    cdef Card card
    cdef int points
    game.sheet.for_uncovering[FLOOR_SLOT] = worth.CLEARS_FOR_KING * (stuck_kings != 0)
    while cards:
        card = pop_bit(&cards)
        points = uncovering_points(&game.sheet, &facts.of[card])
        if stuck_kings == bit(card) and facts.of[card].under >= TABLE:
            points -= worth.CLEARS_FOR_KING
        points = _rate_promotion(state, card) + _only_if(has_bit(waiting, card), points)
        _bid(auction, bids, points + noise[auction.count], _PROMOTION + _CARD * card, True)
    cards = ((room >> 4) | movable_kings) & waiting
    _bid_placements(facts, game, cards, noise + auction.count, auction, bids)


cdef inline void _bid_placements(
    const DealFacts* facts, const _Game* game, CardSet cards, const uint16_t* noise,
    _Auction* auction,
    int* bids,
) noexcept nogil:
    cdef const Sheet* sheet = &game.sheet
    cdef CardSet places = landing_places(&game.state), placed = placed_cards(&game.state) & ~KINGS
    cdef CardSet joining = cards & ((placed >> 1) & FIRST_TWINS | (placed & FIRST_TWINS) << 1)
    cdef CardSet left = cards & ~joining
    cdef const uint16_t* luck
    cdef const CardFacts* this
    cdef const Landing* landing
    cdef int points, agreement
    cdef size_t card
    while left:
        luck = noise + _steps_before(left, cards, joining)
        card = pop_bit(&left)
        this = &facts.of[card]
        landing = &this.landing[(places >> this.parents_shift) & 3]
        points = uncovering_points(sheet, this) + sheet.for_covering[landing.parent_slot]
        points += landing.is_lone & (sheet.for_twin[card] + sheet.for_placing[this.slot])
        _bid(auction, bids, points + luck[0], _CARD * card, game.breaks & landing.between != 0)
    left = joining
    agreement = worth.SIDES_AGREE * _agreement_of_sides(game.state.found) if left else 0
    while left:
        luck = noise + _steps_before(left, cards, joining)
        card = pop_bit(&left)
        points = uncovering_points(sheet, &facts.of[card]) + worth.JOINS_TWIN
        _bid(auction, bids, points + agreement + luck[0], _CARD * card, True)
        _bid(auction, bids, points - agreement + luck[1], _CARD * card + _CROSSING, True)


cdef inline size_t _steps_before(CardSet left, CardSet cards, CardSet joining) noexcept nogil:
    """How many placements `player.pxd` lists before those of the lowest card `left`."""
    cdef CardSet earlier = ~left & (left - 1)
    return count_bits(cards & earlier) + count_bits(joining & earlier)


cdef inline void _bid(
    _Auction* auction, int* bids, int points, int name, bint is_possible
) noexcept nogil:
    bids[auction.count] = _only_if(is_possible, points * _A_POINT + _BID_BASE + name)
    auction.best = max(auction.best, bids[auction.count])
    auction.count += 1


cdef inline void _strike_best(_Auction* auction, const int* bids) noexcept nogil:
    cdef int struck = auction.best
    cdef size_t index
    auction.best = 0
    for index in range(auction.count):
        auction.best = max(auction.best, _only_if(bids[index] < struck, bids[index]))


cdef inline int _only_if(bint condition, int points) noexcept nogil:
    return -<int>condition & points


cdef inline int _agreement_of_sides(CardSet found) noexcept nogil:
    """1 if the same twin is ahead in both colours, -1 if not, and 0 if either is level."""
    cdef int leads = count_bits(found & suit_of(0)) - count_bits(found & suit_of(1))
    leads *= count_bits(found & suit_of(2)) - count_bits(found & suit_of(3))
    return (leads > 0) - (leads < 0)


cdef inline int _rate_promotion(const YukonState* state, Card card) noexcept nogil:
    cdef int for_place = worth.PROMOTES_WANTED_PLACE
    for_place += worth.PROMOTES_LAST_PLACE * has_bit(~landing_places(state), card ^ 1)
    return (
        worth.PROMOTES
        + _only_if(riders_of(card) & ~state.moved != 0, for_place)
        + worth.PROMOTES_RIDER * (pair_of(card) & state.moved == bit(card))
        + worth.NEXT_CARD_FOLLOWS * has_bit(state.open & ALL_CARDS, (card + 4) ^ 2)
    )


cdef inline bint _avoids_cycles(const DealFacts* facts, const _Game* game, int bid) noexcept nogil:
    """As `avoids_cycles` in `moves.pxd`."""
    cdef Card card = _card_of(bid)
    cdef CardSet placed = placed_cards(&game.state), starts
    if bid & _PROMOTION:
        if riders_of(card) & placed == 0:
            return True
        return _stands_on_table(facts, game, bit(card ^ 1), bit(card), 0)
    if card >= FIRST_KING:
        return True
    starts = parents_of(card) & landing_places(&game.state)
    if has_bit(placed, card ^ 1):
        starts = bit((card + 4) ^ _crosses(bid))
        if not _stands_on_table(facts, game, parents_of(card) ^ starts, starts, 0):
            return False
    return _stands_on_table(facts, game, starts, 0, facts.of[card].depth)


cdef inline bint _stands_on_table(
    const DealFacts* facts, const _Game* game, CardSet starts, CardSet barred, CardSet lifted_depth
) noexcept nogil:
    cdef CardSet frozen = both_twins(placed_cards(&game.state))
    cdef CardSet riding_across = whole_pairs(game.state.crossed)
    cdef CardSet unseen = landing_places(&game.state) & ~starts & ~barred
    cdef CardSet parents
    cdef int depth
    cdef Card base
    while starts:
        depth = highest_bit((game.breaks | lifted_depth) & facts.of[pop_bit(&starts)].floor_to_here)
        base = facts.at_depth[depth]
        if base >= FIRST_KING:  # a king at the head of a column, or a floor
            return True
        parents = parents_of(base) & unseen & ((lifted_depth >> depth & 1) - 1)
        parents &= ~((frozen >> (base & ~1) & 1) << ((base + 4) ^ 1 ^ (riding_across >> base & 1)))
        starts |= parents
        unseen ^= parents
    return False
