"""Hands and records as people read them, in a terminal and in Jupyter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from numbers import Integral
from typing import Any

import sim
from sim.core import Game
from sim.games import find_game

from .html import render


def _faces(game: Game, text: str) -> list[tuple[str, str]]:
    """Each word of a hand or a move, and its colour if it is a card."""
    return [game.deck.faces.get(word, (word, "")) for word in text.split()]


class Hand(tuple[str, ...]):
    """The names of some cards."""

    _game: str

    def __repr__(self) -> str:
        return " ".join(self)

    def _repr_html_(self) -> str:
        return render("cards.html", hand=_faces(find_game(self._game), repr(self)), deals=[])


def cards(game: str, given: int | str | Iterable[str]) -> Any:
    """The names of some cards, as a tuple that Jupyter draws. For a column of masks, a column of texts.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        given: A mask, such as one from the `hand` column of `forks`; that whole column; or a text, "JH 9H".

    >>> cards("mpourloto", "♥J, 9h")
    9H JH
    """
    found = find_game(game)
    if getattr(getattr(given, "dtype", None), "kind", "") == "i" and hasattr(given, "map"):
        return given.astype(object).map(found.deck.write, na_action="ignore")  # type: ignore[union-attr]
    mask = int(given) if isinstance(given, int | Integral) else found.deck.choose(found.deck.wanted(given))
    hand = Hand(found.deck.names(mask))
    hand._game = found.name
    return hand


@dataclass(frozen=True, repr=False)
class ShownRecord:
    record: Mapping[str, Any]
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        headings: list[str] = []
        result = sim.replay(
            self.record, lambda table, _: headings.append(table.game.notation.heading(table.look()))
        )
        game, remaining = result.table.game, iter(headings)
        deals = [
            {
                "dealer": deal.cards.get("dealer"),
                "hands": [_faces(game, hand) for hand in deal.cards["hands"]],
                "turned": _faces(game, deal.cards["stock"])[:1] if game.turned_pile is not None else [],
                "parts": [
                    (heading, [(number, step.seat, _faces(game, step.move)) for number, step in steps])
                    for heading, steps in groupby(enumerate(deal.steps, 1), lambda _step: next(remaining))
                ],
                "outcome": "" if deal.score is None else game.notation.outcome(deal.columns),
                "score": deal.score,
            }
            for deal in result.rounds
        ]
        lines = self.text.splitlines()
        return render("cards.html", hand=[], deals=deals, title=lines[0], ending=lines[-1])


def show(record: Mapping[str, Any]) -> ShownRecord:
    """A record to read: with its cards drawn in Jupyter, and as `sim.tell` has it elsewhere.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.

    >>> show(next(sim.records("kanpai"))).text.splitlines()[0]
    'Kanpai'
    """
    return ShownRecord(record, sim.tell(record))
