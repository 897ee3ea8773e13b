"""The players that are made the same way in every game."""

from ...core.game import Game, Strategy
from ...core.player import Lineup, built_in
from ...kernel.interface import random_move
from ...kernel.state import CommonView, Settings
from ...search.monte_carlo import play_by_search
from ...text.values import Setting


def play_at_random(view: CommonView, moves: int, settings: Settings) -> int:
    return random_move(view, moves)


RANDOM = Strategy("random", "Picks evenly among the distinct legal choices.", play_at_random)


class _Search(Strategy):
    def links(self, game: Game, lineup: Lineup) -> dict[str, int]:
        return {"lanes": lineup.lanes([built_in(game, dict(self.helpers)["rollout_policy"])])}


def search_strategy(budget: int, caution: int = 12) -> Strategy:
    """Make a game's `search` player. The budget should take about a millisecond."""
    return _Search(
        "search",
        "Deals the hidden cards many times, and plays each option out with tuned in every seat.",
        play_by_search,
        (
            Setting("budget", budget, "the most deals played out for one decision", 1, 10_000_000),
            Setting(
                "caution", caution, "tenths of a standard error by which a move must beat tuned's", 0, 100
            ),
            Setting("infer", True, "favour the hidden cards that fit how the others have played"),
        ),
        helpers=(("rollout_policy", "tuned"),),
        slow=True,
    )
