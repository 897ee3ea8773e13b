"""The words for what happened in a match. They are made from its events, with each game's notation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

from ..core.events import BY_NUMBER, SeatNames
from ..core.game import Game
from ..core.rules import title_with_rules
from ..core.table import DealResult, Table
from ..runner.match import Deal, Ply
from ..text.wording import counted
from .replay import open_record, replay_deals
from .scores import spell_score
from .writer import move_writer, write_cards


def _remark(game: Game, ply: Ply, seat: int | None, names: SeatNames) -> str:
    words = game.notation.tell_events(ply.effects, seat, names) if ply.effects else ""
    return words and f" ({words})"


def tell_ply(game: Game, ply: Ply, seat: int, names: SeatNames = BY_NUMBER) -> str:
    """Return the words for one of the plies that a seat saw, such as "JH (seat 2 wins)" or "give 2 cards"."""
    words = move_writer(game)(ply.move)
    if ply.face_down:
        words = f"{words.strip()} {counted(ply.face_down, 'card')}".strip()
    return words + _remark(game, ply, seat, names)


class ToldDeal:
    """A deal's moves in words, as each seat saw them. Only the deal's new moves are worked out."""

    def __init__(self, deal: Deal) -> None:
        self._deal, self._table = deal, deal.first_table()
        self._state = deal.game.plain_states.one(deal.opening)
        self._plies: list[Ply] = []
        self._told: dict[int, list[tuple[int, str]]] = defaultdict(list)

    def follows(self, deal: Deal) -> bool:
        return deal is self._deal  # an undo makes a new deal

    def moves(self, seat: int) -> list[tuple[int, str]]:
        """Return each move so far with the seat that made it."""
        game, table, told = self._deal.game, self._table, self._told[seat]
        for move in self._deal.moves[len(self._plies) :]:
            table.move(move)
            table.legal()
            before, self._state = self._state, game.plain_states.one(table.states)
            self._plies.append(Ply.of(game, before, move, self._state))
        told += [
            (ply.seat, tell_ply(game, ply.seen_by(game, seat), seat)) for ply in self._plies[len(told) :]
        ]
        return told


def stages(deal: Deal, seat: int | None = None) -> list[tuple[str, list[Ply]]]:
    """Return a deal's plies as a seat saw them, grouped under headings such as "Trick 3"."""
    return [(stage, list(plies)) for stage, plies in groupby(deal.plies(seat), attrgetter("stage"))]


def tell_result(result: DealResult) -> str:
    """Return how a deal ended and its score, without a final full stop."""
    return f"{result.outcome} Score {spell_score(result.score)}"


def tell_ending(table: Table) -> str:
    """Return the match's total, and who has won it."""
    if (winners := table.winners) is None:
        ending = "The match is not finished."
    elif len(winners) == 1:
        ending = f"Side {winners[0]} wins."
    else:
        ending = f"Sides {' and '.join(map(str, winners))} share the win."
    return f"Total {spell_score(table.total)}. {ending}"


def _tell_deal(deal: Deal, spellings: list[str]) -> Iterator[str]:
    told: dict[str, list[str]] = defaultdict(list)
    for number, (ply, words) in enumerate(zip(deal.plies(), spellings, strict=True), 1):
        told[ply.stage].append(f"{number}. [{ply.seat}] {words}{_remark(deal.game, ply, None, BY_NUMBER)}")
    return (f"  {stage}: {', '.join(moves)}" for stage, moves in told.items())


def tell(record: Mapping[str, Any]) -> str:
    """Return a record's deals in words. Each move has its number, as in a review, and its seat in brackets.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.

    >>> tell(next(records("kanpai"))).splitlines()[0]
    'Kanpai'
    """
    match, fields = open_record(record)
    lines = [title_with_rules(match.game, match.rules)]
    for number, (deal, spellings) in enumerate(replay_deals(match, fields), 1):
        cards = write_cards(deal)
        lines.append(f"Deal {number}" + (f", dealt by seat {cards['dealer']}" if "dealer" in cards else ""))
        lines += [f"  Seat {seat}: {hand or 'sits out'}" for seat, hand in enumerate(cards["hands"])]
        lines += _tell_deal(deal, spellings)
        if deal.result:
            lines.append(f"  {tell_result(deal.result)}.")
        else:
            lines.append(f"  The record stops here, with seat {match.table.seat} to move.")
    return "\n".join([*lines, tell_ending(match.table)])
