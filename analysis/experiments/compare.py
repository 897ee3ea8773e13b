"""Comparing two players on duplicate deals."""

import time
from collections.abc import Iterator
from math import isfinite

from sim.core import RulesLike
from sim.errors import InputError, quoted
from sim.players import PlayerLike, PlayersLike, list_players, read_player
from sim.runner import Fixed, Spec, Workers, against_field, head_to_head, make_spec, play_duels, read_size

from .comparison import Comparison

DEALS = 100_000
MAX_UNTIL_CLEAR = 10_000_000
FIRST_LOOK = 1000


def _looks(most: int) -> Iterator[int]:
    """The counts at which to see whether the answer is clear. They are fixed, so threads cannot matter."""
    count = FIRST_LOOK
    while count < most:
        yield count
        count += count // 2
    yield most


def compare_on(
    spec: Spec,
    a: PlayerLike,
    b: PlayerLike,
    count: int,
    workers: Workers = None,
    *,
    field: PlayersLike | None = None,
    first: int = 0,
    until_clear: bool = False,
    smallest: float | None = None,
) -> Comparison:
    """`compare` on `count` units of a spec's cards. The spec's own players are not used."""
    one, other = read_player(spec.game, a), read_player(spec.game, b)
    rest = () if field is None else list_players(spec.game, field)
    duel = against_field(spec, one, other, rest) if rest else head_to_head(spec, one, other)
    tally, start, label = duel(0, 0), time.perf_counter(), f"{one.name} against {other.name}"
    for look in _looks(count) if until_clear else [count]:
        tally += play_duels([duel], look - tally.units, workers, first=first + tally.units, label=label)[0]
        result = Comparison(one, other, rest, duel, tally, time.perf_counter() - start, until_clear, smallest)
        if result.verdict != "unclear":
            break
    return result


def _read_smallest(given: float | str | None) -> float | None:
    if given is None:
        return None
    try:
        if isfinite(smallest := float(given)) and smallest >= 0:
            return smallest
    except (TypeError, ValueError):
        pass
    raise InputError(f"The smallest difference worth having must be a number from 0 up, not {quoted(given)}.")


def compare(
    game: str,
    a: PlayerLike,
    b: PlayerLike = "heuristic",
    *,
    field: PlayersLike | None = None,
    deals: int | str | None = None,
    matches: int | str | None = None,
    until_clear: bool = False,
    smallest: float | str | None = None,
    rules: RulesLike = None,
    seed: int | str = 0,
    fixed: Fixed = None,
    workers: Workers = None,
) -> Comparison:
    """Play A against B on duplicate cards, through every seating.

    Args:
        game: One of `sim.GAMES`.
        a: A player: "tuned", "heuristic:take_at=44", a file or a function.
        b: The player to measure it against.
        field: One or more players. Then A and B do not meet: each takes each side in turn against them.
        deals: How many lone first deals to play. By default, 100,000.
        matches: How many whole matches to play instead.
        until_clear: Stop as soon as there is a verdict. The count is then an upper limit.
        smallest: The smallest difference worth having. By default, a hundredth of the spread of results.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> compare("kakeya", "heuristic", "random", deals=500).verdict
    'better'
    """
    count, whole_match = read_size(deals, matches, default=MAX_UNTIL_CLEAR if until_clear else DEALS)
    spec = make_spec(game, "random", rules=rules, seed=seed, whole_match=whole_match, fixed=fixed)
    worth_having = _read_smallest(smallest)
    return compare_on(spec, a, b, count, workers, field=field, until_clear=until_clear, smallest=worth_having)
