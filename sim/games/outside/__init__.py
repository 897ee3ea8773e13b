"""Games outside the package: where they are, importing them, and writing one to start from."""
