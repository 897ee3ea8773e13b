"""Playing deals into a DataFrame."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sim.core import RulesLike
from sim.players import PlayersLike
from sim.runner import Fixed, Play, Spec, Workers, make_spec, read_size, run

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
    """Play, and give a DataFrame with a row for each deal. `catalogue` explains the columns.

    Args:
        game: One of `sim.GAMES`.
        players: One for each side, or one for all: "tuned", "heuristic:take_at=44", a file or a function.
        deals: How many lone first deals to play, such as 1000 or "1M". By default, 100,000.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> deals = simulate("kanpai", "tuned,greedy", matches=2)
    >>> deals["number"].tolist()
    [0, 0, 0, 1, 1, 1]
    """
    count, whole_match = read_size(deals, matches, DEFAULT_DEALS)
    spec = make_spec(game, players, rules=rules, seed=seed, whole_match=whole_match, fixed=fixed)
    return pd.concat(deal_blocks(spec, count, workers), ignore_index=True)


def by_side(deals: pd.DataFrame, name: str, sides: int) -> np.ndarray:
    """The columns `name_0`, `name_1` and so on, as [side, deal]. Categories come as their codes."""
    columns = (deals[f"{name}_{side}"] for side in range(sides))
    return np.stack([(c.cat.codes if c.dtype == "category" else c).to_numpy() for c in columns])
