"""Measure the speed of plain Python players, and what a model gains by taking positions in batches."""

from collections.abc import Callable

import numpy as np

from sim.games import GAMES
from sim.games.kanpai.vocabulary import *
from sim.progress import SilentProgress, watching
from sim.runner.batches import play_totals
from sim.runner.spec import make_spec

from .timing import Figure, interleaved, ratios

PEERS = ("scikit-learn",)
DEALS, MODEL_DEALS = 5000, {"one by one": 500, "in batches": 20_000}


class Counting:
    """A player that counts its decisions, and always makes its first legal move."""

    decisions = 0

    def __call__(self, view, moves):
        self.decisions += 1
        return next(choices(view, moves))


def _trivial(game: str) -> Figure:
    player = Counting()
    spec = make_spec(game, "heuristic")
    spec = spec.seating([player, *spec.players[1:]])

    def pace() -> float:
        player.decisions = 0
        seconds = play_totals(spec, DEALS, 1)[1]
        return player.decisions / seconds

    return Figure(f"a trivial plain player of {game}", interleaved({game: pace})[game], "decisions/s")


def _model_players() -> dict[str, Callable]:
    """Return Kanpai players that ask one logistic regression whether to take the top discard."""
    from sklearn.linear_model import LogisticRegression

    def features(hands, tops):
        return (np.c_[hands, tops][:, :, None] >> np.arange(48) & 1).reshape(-1, 96)

    rng = np.random.default_rng(0)
    hands, tops = rng.integers(1 << 48, size=2000), 1 << rng.integers(48, size=2000)
    model = LogisticRegression().fit(features(hands, tops), tops & KASU == 0)

    def one(view, moves):
        if not moves & TAKE:
            return heuristic(view, moves)
        return TAKE if model.predict(features([view.hand], [view.top]))[0] else DRAW

    @in_batches
    def many(views, moves):
        chosen, may_take = heuristic(views, moves), moves & TAKE != 0
        if may_take.any():
            wanted = model.predict(features(views.hand[may_take], views.top[may_take]))
            chosen[may_take] = np.where(wanted, TAKE, DRAW)
        return chosen

    return {"one by one": one, "in batches": many}


def _model() -> list[Figure]:
    specs = {name: make_spec("kanpai", [player, "heuristic"]) for name, player in _model_players().items()}
    if len({play_totals(spec, 200)[0].checksum for spec in specs.values()}) != 1:
        raise RuntimeError("The two forms of the model's player no longer play alike.")
    rates = interleaved(
        {
            name: lambda spec=specs[name], deals=deals: deals / play_totals(spec, deals, 1)[1]
            for name, deals in MODEL_DEALS.items()
        }
    )
    gain = Figure("the gain from batches", ratios(rates["in batches"], rates["one by one"]), "×")
    return [*(Figure(f"a scikit-learn model, {name}", rates[name], "deals a second") for name in rates), gain]


def measure() -> list[Figure]:
    with watching(SilentProgress()):
        return [*map(_trivial, GAMES), *_model()]
