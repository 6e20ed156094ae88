# Russian: Yukon, built in suit.
