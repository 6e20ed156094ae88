# Every native job, the check of its input, and the choice of an engine for it.
