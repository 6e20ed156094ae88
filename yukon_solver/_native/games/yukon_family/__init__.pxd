# Games in which any face-up card moves with all that lies on it.
