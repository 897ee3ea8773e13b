"""The compiled engine: bit tricks, random numbers, and the loops that play and fork. It knows no game."""
