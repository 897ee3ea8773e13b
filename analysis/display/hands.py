"""Hands and records as people read them, in a terminal and in Jupyter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import sim
from sim.core import title_with_rules
from sim.games import find_game
from sim.notation import open_record, replay_deals, stages, tell_ending, write_cards
from sim.runner import Deal

from .html import render


class Hand(tuple[str, ...]):
    """The names of some cards."""

    _game: str

    def __repr__(self) -> str:
        return " ".join(self)

    def _repr_html_(self) -> str:
        return render("notebook_hand.html", game=self._game, cards=self)


def cards(game: str, given: int | str | Iterable[str]) -> Any:
    """Return the names of some cards, as a tuple that Jupyter draws. A column of masks gives one of texts.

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


def _drawn(deal: Deal, spellings: list[str]) -> dict[str, Any]:
    """Return what the template needs to draw one deal."""
    game, dealt, numbered = deal.game, write_cards(deal), enumerate(spellings, 1)
    parts = []
    for stage, plies in stages(deal):
        moves = zip(plies, numbered, strict=False)
        parts.append((stage, [(number, ply.seat, words) for ply, (number, words) in moves]))
    return {
        "dealer": dealt.get("dealer"),
        "hands": dealt["hands"],
        "turned": dealt["stock"].partition(" ")[0] if game.turned_pile is not None else "",
        "parts": parts,
        "outcome": deal.result.outcome if deal.result else "",
        "score": deal.result and deal.result.score,
    }


def drawn_record(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return what templates/record.html needs to draw a record."""
    match, fields = open_record(record)
    deals = [_drawn(deal, spellings) for deal, spellings in replay_deals(match, fields)]
    title = title_with_rules(match.game, match.rules)
    return {"game": match.game.name, "deals": deals, "title": title, "ending": tell_ending(match.table)}


@dataclass(frozen=True, repr=False)
class ShownRecord:
    """A record that prints as text, and that Jupyter draws with its cards."""

    record: Mapping[str, Any]
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return render("notebook_record.html", shown=drawn_record(self.record))


def show(record: Mapping[str, Any]) -> ShownRecord:
    """Return a record to read. Jupyter draws its cards, and elsewhere it prints as `sim.tell` has it.

    Args:
        record: A record, such as `sim.records` gives, or one line of a record file as a dict.

    >>> show(next(sim.records("kanpai"))).text.splitlines()[0]
    'Kanpai'
    """
    return ShownRecord(record, sim.tell(record))
