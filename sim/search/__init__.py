"""Looking ahead from one seat: sampled worlds, rollouts and solvers. Knows no game."""
