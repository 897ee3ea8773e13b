"""One position, or one game."""
