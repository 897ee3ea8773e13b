"""Messages for mistakes in users' code, in a player or in a game: the line at fault, and what is wrong."""
