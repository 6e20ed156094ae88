# Klondike, for any draw and any number of redeals.
