# Klondike's schedule, player and short lines, for any draw and any number of redeals.
