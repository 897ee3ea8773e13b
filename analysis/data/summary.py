"""How each side did in a batch."""

from typing import Any

from sim.core import WHOLE_WIN
from sim.runner import Spec, Totals

from ..stats.intervals import Estimate

DEFAULT_DEALS = 100_000


def side_estimates(totals: Totals, side: int) -> tuple[Estimate, Estimate]:
    """A side's mean score and its share of the wins."""
    score = Estimate.from_sums(totals.units, totals.score[side], totals.score_squared[side])
    return score, Estimate.from_sums(totals.units, totals.wins[side], totals.wins_squared[side], WHOLE_WIN)


def batch_summary(spec: Spec, totals: Totals, seconds: float) -> dict[str, Any]:
    """The value that `tefuda simulate --json` prints."""
    sides = []
    for side, player in enumerate(spec.players if totals.units else ()):
        score, wins = side_estimates(totals, side)
        sides.append(
            {
                "player": player.name,
                "mean_score": score.mean,
                "score_low": score.low,
                "score_high": score.high,
            }
            | {"win_rate": wins.mean, "win_low": max(wins.low, 0), "win_high": min(wins.high, 1)}
        )
    counts = {"deals": totals.deals, "moves": totals.moves}
    counts |= {"matches": totals.units, "cut_off": totals.cut_off} if spec.whole_match else {}
    played = {"game": spec.game.name, "rules": spec.rules, "seed": spec.seed}
    return played | counts | {"seconds": seconds, "checksum": f"{totals.checksum:016x}", "sides": sides}
