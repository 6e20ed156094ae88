# Games of runs, with a stock and a waste.
