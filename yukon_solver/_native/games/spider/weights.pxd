# What a beam's cost is made of. Less is better, and a card on its parent in suit costs nothing.
# `solver_weights.pxd` and `player_weights.pxd` have the values.

# For the link between a run's head and what it lies on.
cdef struct LinkWeights:
    int floor
    int king_on_floor
    int off_suit  # on the next rank
    int off_suit_a_row  # for each row of the stock still to come
    int gap  # on a higher rank than the next
    int gap_in_suit
    int gap_size  # for eight ranks
    int equal
    int rise  # on a lower rank
    int on_blank
    int king  # on any card
    int head_rank  # for six ranks
    int face_down
    int face_down_depth  # for two breaks under that card
    int over_parent  # a break that buries the rank that could take it away
    int over_equal
    int over_run  # a break on a run, for four cards of it
    int over_off_suit
    int run_length  # grows with its square
    int whole_suit

# For a column as a whole, in one phase.
cdef struct ColumnWeights:
    int empty
    int no_break
    int one_break
    int two_breaks
    int three_breaks
    int ends_in_ace
    int ends_in_blank
    int ends_off_suit
    int next_in_suit  # the next row's card will join its run
    int next_off_suit

# A column with few breaks is worth more if the cards to come can leave it again. In 128ths.
cdef struct FutureWeights:
    int next_can_leave  # its row has a parent for it
    int second_can_leave
    int next_is_king
    int later_king
    int next_in_suit_can_leave  # in points

# All of it is ints, so that a restart can shake them in turn.
cdef struct Weights:
    LinkWeights links
    ColumnWeights digging
    ColumnWeights preparing
    FutureWeights future
    int crowding  # for each better survivor with the same breaks in every column
