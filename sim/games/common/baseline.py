"""The players that are made the same way in every game."""

from dataclasses import dataclass

from ...core.game import Game, Strategy
from ...core.player import Lineup, built_in
from ...kernel.interface import random_move
from ...kernel.state import CommonView, Settings
from ...search.beliefs import beliefs_address
from ...search.double_dummy.player import solve_ending
from ...search.monte_carlo import play_by_search
from ...text.values import Setting

SHORT_CHAINS = 256, 100, 2  # the worlds in a chain, and the steps before the first and between two


def play_at_random(view: CommonView, moves: int, settings: Settings) -> int:
    return random_move(view, moves)


RANDOM = Strategy("random", "Picks evenly among the distinct legal choices.", play_at_random)


@dataclass(frozen=True)
class _Search(Strategy):
    replays: bool = False  # whether it takes the time to replay the others' moves

    def links(self, game: Game, lineup: Lineup) -> dict[str, int]:
        policy = built_in(game, dict(self.helpers)["rollout_policy"])
        models = [{"policy": lineup.handle(policy)}] if self.replays else []
        return {
            "lanes": lineup.lanes(None, [policy]),
            "beliefs": beliefs_address(game, lineup, models, *SHORT_CHAINS),
        }


def search_strategy(budget: int, caution: int = 12, replays: bool = False) -> Strategy:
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
        replays=replays,
    )


def solver_strategy(replays: bool = False) -> Strategy:
    """Make a trick game's `solver` player."""
    return _Search(
        "solver",
        "Plays as search does, but in the last tricks it solves each dealing of the hidden cards exactly.",
        solve_ending,
        (
            Setting("tricks", 4, "how many of the last tricks it solves", 1, 8),
            Setting("worlds", 100, "dealings solved for each decision", 1, 100_000),
        ),
        helpers=(("rollout_policy", "tuned"), ("early", "search")),
        slow=True,
        replays=replays,
    )
