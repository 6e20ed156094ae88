# Playing a game move by move: hints, and the players that do not peek.
