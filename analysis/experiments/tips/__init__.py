"""Measuring a player's tips: each alone, and in every combination."""
