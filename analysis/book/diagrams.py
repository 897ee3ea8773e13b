"""An exhibit as the book draws it. The reader sits South, as in a bridge column."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.core import Table
from sim.notation import read_match, stages, tell_ply
from sim.runner import Ply
from sim.text import sentences

from ..display.phrases import join_words
from ..display.positions import Scene
from .exhibits import READER, Exhibit

COMPASS, PAIR = ("South", "West", "North", "East"), ("you", "your opponent")


def _names(table: Table) -> tuple[str, ...]:
    seats = table.game.seats(table.rules)
    return {len(PAIR): PAIR, len(COMPASS): COMPASS}.get(
        seats, ("you", *(f"seat {n}" for n in range(1, seats)))
    )


def seating_words(sides: int, seats: int) -> str:
    if seats != len(COMPASS):
        return "" if seats == len(PAIR) else "The seats after you are numbered from 1."
    partner = " North is your partner." if sides < seats else ""
    return f"You are South, and {join_words(COMPASS[1:])} play after you in that order.{partner}"


def _score(table: Table, names: tuple[str, ...]) -> str:
    others = ["theirs"] if len(table.total) == 2 else [f"{name}'s" for name in names[1 : len(table.total)]]
    sides = names if len(table.total) == len(names) else ("your team", *others)
    totals = ", ".join(f"{side} {total}" for side, total in zip(sides, table.total, strict=True))
    rounds = table.rules.get("rounds")
    return f"{f'Deal {table.look().deal + 1} of {rounds}. ' if rounds else ''}Score: {totals}."


def _seen(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    """Yield sentences on the cards that the reader may remember from this deal."""
    view, deck = table.look(), table.deck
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
    """Return the moves of the deal so far, as the reader saw them, under their headings."""
    match, by_seat = read_match(exhibit.record), dict(enumerate(names))

    def told(ply: Ply) -> str:
        return f"{names[ply.seat]}: {tell_ply(match.game, ply, READER, by_seat)}"

    return [(stage, "; ".join(map(told, plies))) for stage, plies in stages(match.deals[-1], READER)]


@dataclass(frozen=True)
class Diagram:
    """A position of the book: what the reader sees, the moves so far, the right move and the slip."""

    scene: Scene
    story: list[tuple[str, str]]
    move: str
    slip: str

    @classmethod
    def of(cls, exhibit: Exhibit) -> "Diagram":
        position, table = exhibit.position, exhibit.position.table
        scene, names, notation = Scene.of(position), _names(table), table.game.notation
        view, by_seat = table.look(), dict(enumerate(names))
        situation = sentences(
            position.scored and _score(table, names),
            notation.situation(view, by_seat),
            notation.standing(view),
            notation.voids(view, by_seat),
            *_seen(table, names),
        )
        moves = map(exhibit.spelt, (exhibit.move, exhibit.slip))
        return cls(replace(scene, situation=situation), _story(exhibit, names), *moves)
