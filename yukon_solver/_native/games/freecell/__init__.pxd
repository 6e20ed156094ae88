# FreeCell, with any number of cells.
