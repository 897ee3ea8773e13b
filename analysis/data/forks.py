"""Forked decisions as a DataFrame: what the seat could see, and what each option led to."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd

from sim.core import WHOLE_WIN, RulesLike
from sim.errors import InputError
from sim.players import PlayersLike
from sim.runner import Fixed, Fork, Spec, Workers, find_decision, make_spec, read_size, run
from sim.text import whole_number

from .frames import in_blocks, to_frame


def _fork_frame(task: Fork, rows: np.ndarray, peek: bool) -> pd.DataFrame:
    game, answers = task.spec.game, task.decision.answers
    frame = to_frame(rows, game.fork_columns, task.spec.sides)
    frame["won"] = frame["won"] / WHOLE_WIN
    frame.insert(frame.columns.get_loc("played"), "chosen", frame["move"] == frame["played"])
    if answers:
        frame["move"] = pd.Categorical.from_codes(frame["option"], answers)
    else:
        codes, moves = pd.factorize(frame["move"], sort=True)
        frame["move"] = pd.Categorical.from_codes(codes, [game.notation.write_move(move) for move in moves])
    return frame.drop(columns=["played"] if peek else ["played", "dealt"])


def fork_blocks(
    task: Fork, count: int, workers: Workers = None, first: int = 0, peek: bool = False
) -> Iterator[pd.DataFrame]:
    """Yield the rows of `forks`, a block of units at a time."""
    label = f"{task.spec.game.title}: {task.decision.name}"
    chunks = (forked.rows for forked in run(task, count, workers, first=first, label=label))
    return (_fork_frame(task, rows, peek) for rows in in_blocks(chunks, task.spec))


def make_fork(
    spec: Spec, decision: str, first_only: bool = False, to_match_end: bool = False, side: int | None = None
) -> Fork:
    if to_match_end and not spec.whole_match:
        raise InputError("Playing each option to the end of the match needs `matches`, not `deals`.")
    side = -1 if side is None else whole_number(side, "The side", 0, spec.sides - 1)
    return Fork(spec, find_decision(spec.game, decision), first_only, to_match_end, side)


def forks(
    game: str,
    decision: str,
    players: PlayersLike = "heuristic",
    *,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    fixed: Fixed = None,
    side: int | None = None,
    first_only: bool = False,
    to_match_end: bool = False,
    peek: bool = False,
    workers: Workers = None,
) -> pd.DataFrame:
    """Play out every option of each decision of one kind on the same cards, and return a row for each.

    `number`, `deal` and `step` name a decision. `move` is the option, `chosen` says whether the player
    took it, and `score`, `value` and `won` are its result. The other columns are what the seat could see.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        decision: The kind of decision, such as "bid". `catalogue` lists them.
        players: One for each side, or one for all: "tuned", "heuristic:take_at=44", a file or a function.
        deals: How many lone first deals to play. By default, 20,000.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
        side: Fork only this side's decisions.
        first_only: Fork only each seat's first such decision in a deal.
        to_match_end: Take the results at the end of the match, and not of the deal.
        peek: Add the column `dealt`: the hand, even where the seat has not seen it.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> forks("kakeya", "lead-or-partner", deals=1)["move"].tolist()
    ['lead', 'partner']
    """
    count, whole_match = read_size(deals, matches, default=20_000)
    spec = make_spec(game, players, rules=rules, seed=seed, whole_match=whole_match, fixed=fixed)
    task = make_fork(spec, decision, first_only, to_match_end, side)
    frame = pd.concat(fork_blocks(task, count, workers, peek=peek), ignore_index=True)
    if frame.empty:
        advice = "Play more, or check that the rules have it."
        if not (task.decision.in_first_deal or whole_match):
            advice = "A lone first deal has none: play `matches`, not `deals`."
        warnings.warn(f"No '{task.decision.name}' decision came up. {advice}", stacklevel=2)
    return frame.astype({"move": "category"})
