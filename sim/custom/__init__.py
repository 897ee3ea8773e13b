"""Users' own players: a plain Python function is captured with all that it uses, checked, and compiled."""
