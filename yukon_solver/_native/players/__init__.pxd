# What the simulated players, who do not peek, share.
