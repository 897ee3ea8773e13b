"""A record told as a player would read it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from ..core.rules import title_with_rules
from ..core.table import Table
from .replay import Round, Trace, open_record, trace_deals
from .scores import spell_score


def _tell_moves(table: Table, trace: Trace) -> Iterator[str]:
    notation, states = table.game.notation, list(table.game.plain_states.each(trace.states))
    parts: dict[str, list[str]] = {}
    for number, ((before, after), move, words) in enumerate(
        zip(pairwise(states), trace.moves, trace.words, strict=True), 1
    ):
        view, remark = before.seen, notation.remark(before, move, after)
        told = f"{number}. [{view.seats[view.seat]}] {words}"
        parts.setdefault(notation.heading(view), []).append(f"{told} ({remark})" if remark else told)
    return (f"  {heading}: {', '.join(moves)}" for heading, moves in parts.items())


def _tell_deal(table: Table, deal: Round, trace: Trace) -> Iterator[str]:
    for seat, hand in enumerate(deal.cards["hands"]):
        yield f"  Seat {seat}: {hand or 'sits out'}"
    yield from _tell_moves(table, trace)
    if deal.score is None:
        yield f"  The record stops here, with seat {table.seat} to move."
    else:
        yield f"  {table.game.notation.outcome(deal.columns)} Score {spell_score(deal.score)}."


def _ending(table: Table) -> str:
    winners = table.winners
    if winners is None:
        return "The match is not finished."
    return (
        f"Side {winners[0]} wins."
        if len(winners) == 1
        else f"Sides {' and '.join(map(str, winners))} share the win."
    )


def tell(record: Mapping[str, Any]) -> str:
    """A record's deals in words. Each move has its number, as in a review, and its seat in brackets.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.

    >>> tell(next(records("kanpai"))).splitlines()[0]
    'Kanpai'
    """
    table, fields = open_record(record)
    lines = [title_with_rules(table.game, table.rules)]
    for number, (deal, trace) in enumerate(trace_deals(table, fields), 1):
        lines.append(
            f"Deal {number}" + (f", dealt by seat {deal.cards['dealer']}" if "dealer" in deal.cards else "")
        )
        lines.extend(_tell_deal(table, deal, trace))
    return "\n".join([*lines, f"Total {spell_score(table.total)}. {_ending(table)}"])
