"""Questions: a function for each, from a study to an answer."""
