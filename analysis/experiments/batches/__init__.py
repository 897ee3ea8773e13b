"""Every combination of some rules and some players, on the same cards, as one table."""
