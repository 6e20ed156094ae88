# Cards, rules, positions and moves, and the checker that replays every line.
