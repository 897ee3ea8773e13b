"""Deals in which two players chose differently, and what that cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from sim import replay
from sim.core import Table
from sim.notation import Record, Recording
from sim.runner import A, B, Play, Spec
from sim.text import whole_number

from .comparison import Comparison

if TYPE_CHECKING:
    import pandas as pd

MAX_DIFFERENCES = 10_000
MAX_LOOKED_AT = 200_000  # The most deals or matches that are searched.
LOOKED_AT_ONCE = 500


@dataclass(frozen=True)
class Difference:
    row: dict[str, Any]
    records: tuple[Record, Record]  # The first has A on the side, and the second has B.


def _tables(result: Comparison) -> Iterator[tuple[int, Spec, Spec]]:
    """Yield each side, with two seatings that differ only in who plays it."""
    spec, others = result.duel.spec, result.field[0] if result.field else result.b
    for side in range(spec.sides):
        seated = (
            [player if place == side else others for place in range(spec.sides)]
            for player in (result.a, result.b)
        )
        yield side, spec.seating(next(seated)), spec.seating(next(seated))


def _first_difference(records: tuple[Record, Record], gain: float) -> Difference:
    ours, theirs = ([move for deal in record["rounds"] for move in deal["moves"]] for record in records)
    place = next(place for place, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    tables: list[Table] = []
    replay(records[A], lambda table, _move: tables.append(table.copy()))
    table = tables[place]
    view, notation = table.view, table.game.notation
    where = {
        "number": records[A]["number"],
        "deal": int(view.deal) + 1,
        "move": int(view.step) + 1,
        "seat": table.seat,
    }
    seen = {
        "hand": table.game.deck.write(view.hand),
        "situation": f"{notation.heading(view)}. {notation.situation(view)}",
    }
    choices = {"a": ours[place], "b": theirs[place], "gain": gain, "nth_deal": where["deal"]}
    return Difference(where | seen | choices, records)


def _leads(spec: Spec, side: int, first: int, count: int) -> np.ndarray:
    """Return the side's lead over the mean of the other sides, times their number."""
    scores = Play(spec, outcomes=True)(first, count).outcomes[:, 0, : spec.sides]
    return spec.sides * scores[:, side] - scores.sum(axis=1)


def _each_difference(result: Comparison) -> Iterator[Difference]:
    tables, units = list(_tables(result)), min(result.tally.units, MAX_LOOKED_AT)
    first = 0
    while first < units:
        count = min(first // 2 + 8, LOOKED_AT_ONCE, units - first)
        gains = np.stack(
            [_leads(a, side, first, count) - _leads(b, side, first, count) for side, a, b in tables], axis=1
        )
        for unit in np.flatnonzero(gains.any(axis=1)).tolist():
            side, a, b = tables[int(np.flatnonzero(gains[unit])[0])]
            records = Recording(a)(first + unit, 1)[0], Recording(b)(first + unit, 1)[0]
            yield _first_difference(records, int(gains[unit, side]) / (a.sides - 1))
        first += count


def find_differences(result: Comparison, count: int | str) -> list[Difference]:
    return list(islice(_each_difference(result), read_most(count)))


def read_most(count: int | str) -> int:
    return whole_number(count, "The number of differences", 1, MAX_DIFFERENCES)


def differences(result: Comparison, count: int | str = 10) -> "pd.DataFrame":
    """Return the first deals or matches of a comparison that ended differently with A than with B.

    Each row has the first decision at which they differed, their moves `a` and `b`, A's `gain` in the end,
    and both records. The other sides are played by the field's first player, or else by B. `deal` counts
    from 1 here, and from 0 in `simulate` and `forks`: merge on `number` and `nth_deal`, which all three have.

    Args:
        result: The result of `compare`.
        count: How many to find.

    >>> rows = differences(compare("kakeya", "heuristic", "random", deals=50), 3)
    >>> (rows["a"] != rows["b"]).tolist()
    [True, True, True]
    """
    import pandas as pd

    found = find_differences(result, count)
    return pd.DataFrame([one.row | {"record_a": one.records[A], "record_b": one.records[B]} for one in found])
