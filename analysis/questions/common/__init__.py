"""Questions that can be asked of more than one game."""
