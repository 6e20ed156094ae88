# What the searches share: limits, memory, tables and the searches that suit any game.
