# Odds and reviews: what can be said of a position whose player cannot see every card.
