"""Hands and records as people read them, in a terminal and in Jupyter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

import sim
from sim.deck import Deck
from sim.games import find_game

from .pages import render

SUITS = {"S": ("♠", "black"), "H": ("♥", "red"), "D": ("♦", "red"), "C": ("♣", "black")}
KINDS = {"H": "gold", "T": "green", "R": "red"}  # of hanafuda


def _faces(deck: Deck, text: str) -> list[tuple[str, str]]:
    """Each word of a hand or a move, and its colour if it is a card."""
    french = set(SUITS) <= {name[-1] for name in deck.all_names}
    faces = []
    for word in text.split():
        if word not in deck.all_names:
            faces.append((word, ""))
        elif french and word[-1] in SUITS:
            faces.append((word[:-1] + SUITS[word[-1]][0], SUITS[word[-1]][1]))
        else:
            faces.append((word, KINDS.get(word[-1], "black")))
    return faces


class Hand(tuple[str, ...]):
    """The names of some cards."""

    _game: str

    def __repr__(self) -> str:
        return " ".join(self)

    def _repr_html_(self) -> str:
        return render("cards.html", hand=_faces(find_game(self._game).deck, repr(self)), deals=[])


def cards(game: str, given: int | str | Iterable[str]) -> Hand:
    """The cards of a mask, such as one from the `hand` column of `forks`, or of a text such as "JH 9H"."""
    found = find_game(game)
    mask = int(given) if isinstance(given, int | Integral) else found.deck.read(given)
    hand = Hand(found.deck.names(mask))
    hand._game = found.name
    return hand


def held(game: str, hands: pd.Series, among: str | Iterable[str]) -> pd.Series:
    """How many of the named cards each mask holds. A name stands for all its copies: "JK" counts jokers."""
    deck = find_game(game).deck
    names = {deck.name(card) for card in deck.sequence(among)}
    mask = sum(1 << bit for bit, name in enumerate(deck.all_names) if name in names)
    return np.bitwise_count(hands & mask).astype(np.int8)


@dataclass(frozen=True, repr=False)
class Shown:
    record: Mapping[str, Any]
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        headings: list[str] = []
        result = sim.replay(
            self.record, lambda table, _: headings.append(table.game.notation.heading(table.view))
        )
        game, remaining = result.table.game, iter(headings)
        deals = [
            {
                "dealer": deal.cards.get("dealer"),
                "hands": [_faces(game.deck, hand) for hand in deal.cards["hands"]],
                "turned": _faces(game.deck, deal.cards["stock"])[:1] if game.turned_pile is not None else [],
                "parts": [
                    (heading, [(step.seat, _faces(game.deck, step.move)) for step in steps])
                    for heading, steps in groupby(deal.steps, lambda _step: next(remaining))
                ],
                "outcome": "" if deal.score is None else game.notation.outcome(deal.columns),
                "score": deal.score,
            }
            for deal in result.rounds
        ]
        lines = self.text.splitlines()
        return render("cards.html", hand=[], deals=deals, title=lines[0], ending=lines[-1])


def show(record: Mapping[str, Any]) -> Shown:
    """A record to read: with its cards drawn in Jupyter, and as `sim.tell` has it elsewhere."""
    return Shown(record, sim.tell(record))
