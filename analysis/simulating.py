"""Playing deals into a DataFrame."""

from collections.abc import Iterator

import pandas as pd

from sim.batches import Play
from sim.players import PlayersLike
from sim.rulesets import RulesLike
from sim.spec import Fixed, Spec, make_spec, read_size
from sim.workers import Workers, run

from .frames import deal_frame, in_blocks
from .summary import DEFAULT_DEALS


def deal_blocks(spec: Spec, count: int, workers: Workers = None, first: int = 0) -> Iterator[pd.DataFrame]:
    """The rows of `simulate`, a block of units at a time."""
    batches = run(Play(spec, rows=True), count, workers, first=first, label=spec.game.title)
    return (deal_frame(spec, rows) for rows in in_blocks((batch.rows for batch in batches), spec))


def simulate(
    game: str,
    players: PlayersLike = "heuristic",
    *,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    fixed: Fixed = None,
    workers: Workers = None,
) -> pd.DataFrame:
    """Play lone first deals (100,000 by default) or whole matches, and give a row for each deal.

    `players` is one for each side, or one for all. `rules` is a preset, a TOML file or a mapping of options.
    `fixed` places cards before the rest is dealt, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
    `workers` is a number of threads or a Dask client; results never depend on it.
    """
    count, whole_match = read_size(deals, matches, DEFAULT_DEALS)
    spec = make_spec(game, players, rules=rules, seed=seed, whole_match=whole_match, fixed=fixed)
    return pd.concat(deal_blocks(spec, count, workers), ignore_index=True)
