"""What must hold for every game, under every preset and option. `tefuda games --check` runs it.

A check takes a game and rules. It returns the number of cases that it tried, or raises `ConformanceError`.
"""

from .suite import CHECKS, check_game, variants
from .tables import ConformanceError
