# Alaska's dives, which find most of its wins and prove no loss.
