"""What must hold for every game, under every preset and option. `tefuda games --check` runs it.

A check takes a game and rules. It gives the number of cases that it tried, or raises `Flaw`.
"""

from .suite import CHECKS, Finding, check_game, variants
from .tables import Flaw

__all__ = ["CHECKS", "Finding", "Flaw", "check_game", "variants"]
