"""The `learned` and `master` players, from the weights that ship with a game or from a user's own."""

from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np

from ..core.game import NEEDED_BY, Game, Strategy
from ..core.player import Lineup, Player, built_in
from ..core.rules import read_rules
from ..kernel.bits import when
from ..kernel.cache import version_of
from ..kernel.jit import address_of
from ..kernel.preferences import RANKING
from ..kernel.state import CommonView, Row, Settings, record
from ..network.features import DECISION, Encoding, scratch_decision
from ..network.inference import appraise, best_move, list_inputs, play_by_network
from ..network.layout import ROWS, network_type
from ..network.weights import SUFFIX, Weights
from ..text.shell import path_from, readable
from ..text.values import Setting, Value
from .beliefs import beliefs_address
from .casual import casual
from .learned_lanes import LearnedLanes
from .master import master
from .proofs import claiming, proof_address, view_to_play
from .sampling import scratch_states

GUIDE = "tuned"  # this player moves where the network has nothing to score, and its move may be an input
# Chains that are far shorter than advice's, since `master` takes its worlds to be independent.
MASTER_CHAINS = 8, 128, 16


@cache
def _shipped(file: Path, game: str, encoding: str, _written: object) -> Weights:
    """Read a game's own weights. An outside game may be trained again, so the file's time is in the key."""
    return Weights.read(file, game, encoding)


def listing_address(game: Game, width: int, rows: int = ROWS) -> int:
    """Return the address of `list_inputs`, for networks of this size."""
    return address_of(
        list_inputs, game.name, game.state["seen"], int, int, network_type(width, rows), DECISION
    )


def network_links(game: Game, lineup: Lineup, network: np.ndarray, is_guided: bool) -> dict[str, int]:
    """Return the settings of a player with this network: what `claiming` and `best_move` read."""
    view = game.state["seen"]
    policy = {
        "guide": lineup.handle(built_in(game, GUIDE)),
        "appraise": address_of(appraise, game.name, view, int, int, network.dtype, DECISION),
        "is_guided": is_guided,
        "network": lineup.keep(network),
    }
    bare = lineup.link(game, play_by_network, policy)
    return {"policy": bare, "proof": proof_address(game), **policy}


def as_settings(links: dict[str, int]) -> np.ndarray:
    """Return an array of one record with these fields."""
    return np.array([tuple(links.values())], record(dict.fromkeys(links, 1)))


def rank_by_scores(view: CommonView, moves: int, choices: int, settings: Settings, ranking: Row) -> int:
    """Keep the first move of the order, and sort the others by score. Return 0 unless all are scored."""
    decision = scratch_decision()
    best_move(view_to_play(view, settings, scratch_states(view, 1)[0]), moves, settings, decision)
    if decision.options != choices:
        return 0
    scores, chosen = decision.scores, ranking.order[0]
    for option in range(choices):
        scores[option] = when(decision.moves[option] == chosen, 1 << 41, scores[option])
    for option in range(choices):
        place = 0
        for other in range(choices):
            place += scores[other] + (other < option) > scores[option]
        ranking.order[place] = decision.moves[option]
    return choices


def trained_rules(game: Game, weights: Weights) -> list[dict[str, Value]]:
    """Return each set of rules that a network trained under, the main one first.

    An option that is newer than the weights had its default.
    """
    return [read_rules(game) | own for own in (weights.rules, *weights.also)]


@dataclass(frozen=True, kw_only=True)
class NetworkStrategy(Strategy):
    game: str
    trained: Weights | None = field(default=None, repr=False)  # a user's weights, in place of the game's own
    file: Path = Path()  # where the user's weights are

    @property
    def weights(self) -> Weights:
        if self.trained:
            return self.trained
        own = Path(import_module(f"..games.{self.game}", __package__).__path__[0], f"learned{SUFFIX}")
        return _shipped(own, self.game, self.encoding.name, version_of(self.game) and own.stat().st_mtime_ns)

    @property
    def encodes_in_lanes(self) -> bool:
        # An outside game's copy of an encoder may have left the Python that lanes take.
        is_built_in = self.encoding.in_lanes and not version_of(self.game)
        return (
            is_built_in and self.play is claiming and not self.weights.is_guided and self.weights.fits_bytes
        )

    def lanes(self, lineup: Lineup, eager: bool, default_rules: bool) -> LearnedLanes:
        return LearnedLanes(lineup, (self.weights.width, self.weights.rows), eager, default_rules)

    def made_under(self, game: Game, rules: dict[str, Value]) -> tuple[str, dict[str, Value]]:
        known = trained_rules(game, self.weights)
        return "train", min(known, key=lambda own: len(own.items() - rules.items()))

    def spec_from(self, folder: Path) -> str:
        return f"{path_from(folder, self.file)}:{self.name}" if self.trained else self.name

    def ranker(self, game: Game, lineup: Lineup) -> tuple[int, int]:
        if self.play is not claiming:
            return 0, 0
        settings = as_settings(self.links(game, lineup))
        code = address_of(rank_by_scores, game.name, game.state["seen"], int, int, settings.dtype, RANKING)
        return code, lineup.keep(settings)

    def links(self, game: Game, lineup: Lineup) -> dict[str, int]:
        links = network_links(game, lineup, self.weights.network, self.weights.is_guided)
        if self.play is not master:
            return links
        return links | {
            "rollout_policy": lineup.link(game, claiming, links),
            "beliefs": beliefs_address(game, lineup, [links], *MASTER_CHAINS),
            "spread": self.encoding.spread,
        }


def network_strategies(game: str, encoding: Encoding, budget: int, doubt: int = 6) -> tuple[Strategy, ...]:
    """Make a game's `learned`, `master` and `casual`. The budget should keep a move well under 20 ms."""
    learned = NetworkStrategy(
        "learned",
        "A small network that taught itself. It plays for the match, and never lets a forced result slip.",
        claiming,
        game=game,
        encoding=encoding,
    )
    strongest = NetworkStrategy(
        "master",
        "Plays learned's best few moves out, in dealings that fit how the others have played.",
        master,
        (
            Setting("budget", budget, "the most deals played out for one decision", 1, 10_000_000),
            Setting("doubt", doubt, "learned's usual error, in hundredths of a deal's spread", 1, 100),
            Setting("infer", True, "favour the hidden cards that fit how the others have played"),
        ),
        slow=True,
        game=game,
        encoding=encoding,
    )
    easier = NetworkStrategy(
        "casual",
        "An easier opponent: makes the natural move, unless learned finds it much worse than the best.",
        casual,
        (
            Setting("slack", 10, "the most that a move may lose, in hundredths of a deal's spread", 0, 100),
            Setting("naive", False, "the natural move is greedy's, and not heuristic's"),
        ),
        helpers=(("greedy", "greedy"), ("heuristic", "heuristic")),
        game=game,
        encoding=encoding,
    )
    return learned, strongest, easier


def trained_player(game: Game, weights: Weights, file: Path, kind: str = "learned") -> Player:
    """Make `learned` or `master` with a user's own weights."""
    for part in ("encoder", *NEEDED_BY.get(kind, ())):
        game.needs(part, f"The player {kind}")
    player = Player.of(game, next(one for one in game.strategies if one.name == kind))
    assert isinstance(player.strategy, NetworkStrategy)
    strategy = replace(player.strategy, trained=weights, file=file.resolve())
    return replace(player, strategy=strategy, name=readable(file) + ("" if kind == "learned" else f":{kind}"))
