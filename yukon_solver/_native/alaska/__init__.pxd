# Alaska: Yukon, built up or down in suit.
