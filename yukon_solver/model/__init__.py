"""Cards, moves, rules and boards, and the plain judge of play."""
