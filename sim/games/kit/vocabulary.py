"""The words that a user's player has in every game. A game without a `vocabulary.py` has only these."""

from sim.games.common.vocabulary import *
from sim.games.common.vocabulary import __all__ as __all__
