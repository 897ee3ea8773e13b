"""An exhibit as the book draws it. The reader sits South, as in a bridge column."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.core import Table
from sim.notation import open_record, trace_deals
from sim.text import sentences

from ..display.phrases import capital, join_words
from ..display.positions import Scene
from .exhibits import READER, Exhibit

COMPASS, PAIR = ("South", "West", "North", "East"), ("you", "your opponent")


def _names(table: Table) -> tuple[str, ...]:
    return PAIR if table.game.seats(table.rules) == len(PAIR) else COMPASS


def _named(text: str, names: tuple[str, ...]) -> str:
    text = text.replace("The other seat", capital(names[1]))
    return re.sub(r"[Ss]eat (\d)", lambda seat: names[int(seat[1])], text)


def seating_words(sides: int, seats: int) -> str:
    if seats == len(PAIR):
        return ""
    partner = " North is your partner." if sides < seats else ""
    return f"You are South, and {join_words(COMPASS[1:])} play after you in that order.{partner}"


def _score(table: Table, names: tuple[str, ...]) -> str:
    sides = names if len(table.total) == len(names) else ("your team", "theirs")
    totals = ", ".join(f"{side} {total}" for side, total in zip(sides, table.total, strict=True))
    rounds = table.rules.get("rounds")
    return f"{f'Deal {table.look().deal + 1} of {rounds}. ' if rounds else ''}Score: {totals}."


def _seen(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    """What the reader may remember of the deal."""
    view, deck = table.look(), table.game.deck
    if names == PAIR:
        thrown = zip(("You have", "Your opponent has"), view.discarded, strict=False)
        yield from (f"{who} thrown {deck.write(cards)}." for who, cards in thrown if cards)
    elif gone := view.played & ~getattr(view, "trick", 0):
        seen = Counter(deck.names(view.played) + deck.names(view.hand))  # by name: a lone joker has one bit
        out = deck.read(" ".join((Counter(deck.all_names) - seen).elements()))
        label, cards = ("Played", gone) if gone.bit_count() <= out.bit_count() else ("Still out", out)
        groups = table.game.notation.arrange(view, cards)
        yield f"{label}: {' '.join(deck.name(card) for group in groups for card in group)}."


def _story(exhibit: Exhibit, names: tuple[str, ...]) -> list[tuple[str, str]]:
    """The moves of the deal so far, as the reader saw them, under their headings."""
    game, parts = exhibit.position.table.game, dict[str, list[str]]()
    *_, (_, trace) = trace_deals(*open_record(exhibit.record))
    states = [game.plain_states.one(trace.states[place : place + 1]) for place in range(len(trace.states))]
    for before, move, after in zip(states, trace.moves, states[1:], strict=False):
        told = _named(game.notation.witness(before, move, after, READER), names)
        parts.setdefault(game.notation.heading(before.seen), []).append(f"{names[before.seen.seat]}: {told}")
    return [(heading, "; ".join(moves)) for heading, moves in parts.items()]


@dataclass(frozen=True)
class Diagram:
    scene: Scene
    story: list[tuple[str, str]]
    move: str
    slip: str

    @classmethod
    def of(cls, exhibit: Exhibit) -> "Diagram":
        position, names = exhibit.position, _names(exhibit.position.table)
        scene, score = Scene.of(position), position.scored and _score(position.table, names)
        situation = sentences(score, _named(scene.situation, names), *_seen(position.table, names))
        moves = map(exhibit.spelt, (exhibit.move, exhibit.slip))
        return cls(replace(scene, situation=situation), _story(exhibit, names), *moves)
