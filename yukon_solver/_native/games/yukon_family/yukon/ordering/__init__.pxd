# The ordering search: clause learning over "this event comes before that one".
