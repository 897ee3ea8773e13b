"""Decks of cards. The engine holds cards as bit masks, and users read and type them by name."""
