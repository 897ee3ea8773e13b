"""Exact play of a trick game with all four hands open."""
