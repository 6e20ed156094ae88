# The next move, with or without sight of the hidden cards, and the reason for it.
