"""Decks: cards as masks inside, and as names outside."""
