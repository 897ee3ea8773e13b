"""A record told as a player would read it."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from ..cards.deck import remarked
from ..core.rules import title_with_rules
from ..core.table import Table
from .replay import Replay, Round, replay
from .scores import spell_score


def _tell_deal(table: Table, deal: Round, notes: Iterator[tuple[str, str]]) -> Iterator[str]:
    for seat, hand in enumerate(deal.cards["hands"]):
        yield f"  Seat {seat}: {hand or 'sits out'}"
    told = [(*next(notes), step) for step in deal.steps]
    for heading, steps in groupby(told, key=lambda entry: entry[0]):
        moves = [f"[{step.seat}] {remarked(step.move, remark)}" for _, remark, step in steps]
        yield f"  {heading}: {', '.join(moves)}"
    if deal.score is None:
        yield f"  The record stops here, with seat {table.seat} to move."
    else:
        yield f"  {table.game.notation.outcome(deal.columns)} Score {spell_score(deal.score)}."


def _ending(result: Replay) -> str:
    winners = result.table.winners
    if winners is None:
        return "The match is not finished."
    return (
        f"Side {winners[0]} wins."
        if len(winners) == 1
        else f"Sides {' and '.join(map(str, winners))} share the win."
    )


def tell(record: Mapping[str, Any]) -> str:
    """A record's deals in words. Each move has its seat in brackets.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.

    >>> tell(next(records("kanpai"))).splitlines()[0]
    'Kanpai'
    """
    notes = []

    def note(table: Table, move: int) -> None:
        after = table.copy()
        after.move(move)
        notation = table.game.notation
        notes.append((notation.heading(table.view), notation.remark(table.state, move, after.state)))

    result = replay(record, note)
    table, remaining = result.table, iter(notes)
    lines = [title_with_rules(table.game, table.rules)]
    for number, deal in enumerate(result.rounds, 1):
        lines.append(
            f"Deal {number}" + (f", dealt by seat {deal.cards['dealer']}" if "dealer" in deal.cards else "")
        )
        lines.extend(_tell_deal(table, deal, remaining))
    return "\n".join([*lines, f"Total {spell_score(table.total)}. {_ending(result)}"])
