"""The `casual` player: an opponent for people, who errs as they do and gives nothing away at random."""

from ..kernel.bits import when
from ..kernel.calls import ask
from ..kernel.interface import canonical_move
from ..kernel.state import CommonView, Settings
from ..network.inference import best_move, scratch_features
from ..network.layout import SCORE_ONE


def casual(view: CommonView, moves: int, settings: Settings) -> int:
    features = scratch_features()
    best = best_move(view, moves, settings, features)
    if features.options < 2:
        return best
    player = when(settings.naive, settings.greedy, settings.heuristic)
    natural = canonical_move(view, ask(player, view, moves))
    most, own = features.scores[0], -(1 << 40)
    for option in range(features.options):
        most = max(most, features.scores[option])
        own = when(features.moves[option] == natural, features.scores[option], own)
    return when(100 * (most - own) <= settings.slack * SCORE_ONE, natural, best)
