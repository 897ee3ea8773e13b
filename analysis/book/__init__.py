"""The strategy book."""
