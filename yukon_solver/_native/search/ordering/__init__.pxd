# A clause-learning search over orders of events, for any game that can state its clauses.
