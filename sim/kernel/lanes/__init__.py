"""Lanes: the rules and the built-in players, compiled a second time so that each number is a vector.

Every lane holds a deal of its own. docs/lanes.md says how it works, and which Python it takes.
"""
